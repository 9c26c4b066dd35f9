#pragma once

#include <string_view>

#include "sim/games/sokoban/board.hpp"

namespace sim::sokoban {

// Whether `lurd`, in either case, has no blocked step and ends with the puzzle won.
inline bool is_solution(const Puzzle& puzzle, std::string_view lurd) {
  if (!is_well_formed(puzzle)) return false;
  Board board(puzzle);
  for (const char letter : lurd) {
    const int direction = direction_of(letter);
    if (direction < 0 || board.step(direction) == Step::blocked) return false;
  }
  return board.is_won();
}

}  // namespace sim::sokoban
