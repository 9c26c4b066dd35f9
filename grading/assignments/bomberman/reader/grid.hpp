#pragma once

#include <optional>

#include "grading/assignments/bomberman/rounds.hpp"
#include "grading/scene/scene.hpp"

namespace grading::bomberman {

// A place on the board, in hundredths of a cell. The middle of a cell is at a whole hundred.
using Spot = sim::Point;

sim::Point cell_of(Spot spot);
// The larger of the distances across and down.
int apart(Spot one, Spot other);

// Where the cells lie in a window.
struct Grid {
  struct Axis {
    double first = 0;  // The middle of the first cell, in pixels.
    double pitch = 1;
  };

  Spot spot_of(const scene::Node& node) const;
  // The node's width and height, in hundredths of a cell.
  sim::Point extent_of(const scene::Node& node) const;
  sim::Point pixel_of(sim::Point cell) const;
  bool has(sim::Point cell) const;
  int index_of(sim::Point cell) const { return cell.y * size.x + cell.x; }
  sim::Point cell_at(int index) const { return {index % size.x, index / size.x}; }
  int count() const { return size.x * size.y; }
  // From the one cell up to and with the other.
  Grid cropped(sim::Point from, sim::Point to) const;

  Axis across;
  Axis down;
  sim::Point size;
  int pane = 0;
};

// By the things of one size that lie in rows and columns. It has cells to spare on every side, as
// the outermost may be empty.
std::optional<Grid> find_grid(const scene::Scene& scene);

}  // namespace grading::bomberman
