#pragma once

#include <optional>

#include "grading/assignments/sokoban/screen/grid.hpp"
#include "grading/assignments/sokoban/screen/reaction.hpp"

namespace grading::sokoban {

// One tile, unlike any other, that went from one cell to another in its row or column. Both are
// given as they lay on the screen before the step.
struct Hop {
  Point from;
  Point to;
  Point scroll;  // By how many cells the view followed it.

  int direction() const;
  int length() const { return along(to - from, direction()); }
};

// Those of the `changed` cells that did so as they would if the view had moved by `scroll` cells.
Cells carried_along(Cells changed, const Reaction& reaction, const Grid& grid, Point scroll);

std::optional<Hop> find_hop(const Reaction& reaction, const Grid& grid);

// The pixels that changed just outside a cell of the hop, as they do when the grid is a little off.
// Those above it and to its left count double, as a sprite that is too large overruns the others.
int spill(const Reaction& reaction, const Grid& grid, Point cell, Hop hop);

}  // namespace grading::sokoban
