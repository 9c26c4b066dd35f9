#pragma once

#include <span>

#include "viewer/draw/bitmap.hpp"

// Filling shapes whose coordinates are in pixels. Any coordinates are safe.
namespace viewer {

using Outline = std::vector<Vec>;

void fill_box(Bitmap& target, PixelBox clip, PixelBox box, const Fill& fill);

// With smooth edges. An outline that runs the other way round is a hole.
void fill_outlines(Bitmap& target, PixelBox clip, std::span<const Outline> outlines,
                   const Fill& fill);

}  // namespace viewer
