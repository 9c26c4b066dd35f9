#pragma once

#include <string>

#include "grading/scene/scene.hpp"

// What a sprite's pixels say about it.
namespace grading::mario {

// How much of its box is not clear.
int percent_filled(const scene::Look& look);
// More than any round thing does.
bool fills_its_box(const scene::Look& look);
// Its picture may be as high as ever, with the upper part clear.
bool is_squashed(const scene::Look& look);

// Its main colours, as `#73a#fec`, which most frames of a figure share. Bricks may differ only in
// their pattern, so the name of one also ends in a digest of its pixels.
std::string name_by_colours(const scene::Look& look);

}  // namespace grading::mario
