#pragma once

#include <optional>

#include "grading/assignments/sokoban/vocabulary.hpp"

namespace grading::sokoban {

// The colour of all of a cell but its rim, if it has just one.
std::optional<sim::Colour> inner_colour(const sim::Picture& picture, const Area& cell);

// The colour of a square that is drawn round the cell, and is not `inside`. The course's driver
// includes both corners of a rectangle, so the square is often a pixel too large: two of its sides
// then lie in the neighbours, which may have painted over them.
std::optional<sim::Colour> outline_colour(const sim::Picture& picture, const Area& cell,
                                          sim::Colour inside);

}  // namespace grading::sokoban
