#pragma once

#include "sim/games/sokoban/solver/solver.hpp"

namespace sim::sokoban {

// As `solve`, but for a level as the game plays it: only a push wins, so one that starts with every
// box at home must have a box pushed and all of them brought home again.
Solution solve_level(const Puzzle& puzzle, const SolveOptions& options = {});

}  // namespace sim::sokoban
