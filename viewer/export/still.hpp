#pragma once

#include "viewer/model/reel.hpp"

// One frame alone, in its game's own proportions.
namespace viewer {

sim::Point still_size_of(const Frame& frame, int width);
Bitmap still_of(const Frame& frame, sim::Point size);

// Names the input in a corner, and rings the place of a click.
void mark_input(Bitmap& still, const Frame& frame, const Reel::LastInput& input);

}  // namespace viewer
