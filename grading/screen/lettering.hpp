#pragma once

#include <vector>

#include "grading/screen/font.hpp"
#include "grading/screen/screen.hpp"

namespace grading::screen {

// Finds the text that is drawn in these fonts, pixel for pixel, and paints it over with what is
// around it. The picture is at most 160 pixels wide.
std::vector<Thing> lift_text(sim::Picture& picture, const std::vector<Font>& fonts);

}  // namespace grading::screen
