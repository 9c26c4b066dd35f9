#pragma once

#include <vector>

#include "grading/screen/font.hpp"
#include "grading/screen/screen.hpp"
#include "grading/subjects/subject.hpp"

// The screen of a board, which has only pixels.
namespace grading::screen {

// Firmware erases and redraws its screen bit by bit, and an eye sees only the whole. So this is
// the picture once the drawing next pauses, found on a fork with those keys held.
std::shared_ptr<const sim::Picture> settled_picture(const Subject& board,
                                                    const sim::Observation& now, sim::KeySet held);

// Turned back by that many quarter turns clockwise.
std::shared_ptr<const sim::Picture> upright(std::shared_ptr<const sim::Picture> picture,
                                            int quarter_turns);

// A thing in a picture of that size, turned back by that many quarter turns clockwise.
Thing upright(Thing thing, sim::Point size, int quarter_turns);

// Its text, and a shape for each patch of one colour but the background's.
Screen screen_of_lcd(std::shared_ptr<const sim::Picture> picture, const std::vector<Font>& fonts);

}  // namespace grading::screen
