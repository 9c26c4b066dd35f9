#pragma once

#include "viewer/draw/canvas.hpp"

namespace viewer::geometry {

// Whether it is of an unmodified Unity project, which has shapes, colours and texts of its own.
bool has_own_scene(const sim::Observation& seen);

// From the student's camera.
void draw_own_scene(const Canvas& canvas, Vec size, const sim::Observation& seen);

}  // namespace viewer::geometry
