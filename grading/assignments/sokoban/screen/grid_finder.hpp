#pragma once

#include <vector>

#include "grading/assignments/sokoban/screen/hop.hpp"

namespace grading::sokoban {

// Whether something small enough for a board's cell seems to have moved.
bool suggests_a_step(const Reaction& reaction);

// A few grids on which the reactions show one tile moving on both axes, which a menu's cursor does
// not. The first cuts the screen into the fewest kinds of tile and best holds the player. `pace` is
// how many pixels a press moves the player on each axis, or 0 where that is not known.
std::vector<Grid> find_grids(const std::vector<Reaction>& reactions, Point pace = {});

bool moves_on_both_axes(const std::vector<Reaction>& reactions, const Grid& grid);

}  // namespace grading::sokoban
