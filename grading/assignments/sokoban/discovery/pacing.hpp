#pragma once

#include <vector>

#include "grading/assignments/sokoban/discovery/trial.hpp"

namespace grading::sokoban {

// Where the player really goes, found without any grid.
struct Pacing {
  Point pace;                   // Pixels for a press on each axis, or 0 where none was measured.
  std::vector<Reaction> trail;  // The steps that it was measured from.

  // Whether every press moves the player by whole cells.
  bool confirms(const Grid& grid) const;
};

// Walks a few steps in a line on each axis, with presses of `hold_ms`.
Pacing measure_pace(const RecordedSubject& start, int hold_ms);

}  // namespace grading::sokoban
