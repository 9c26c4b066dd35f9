#pragma once

#include <functional>
#include <optional>
#include <string>

#include "grading/assignments/sokoban/discovery/board.hpp"

namespace grading::sokoban {

// Moves that end with the player facing a box, and the direction in which to push it.
struct PushPlan {
  std::string lurd;
  int direction = 0;
};

// `others` are the boxes that stay where they are.
using Wanted = std::function<bool(Point behind, int direction, const Cells& others)>;

// The fewest moves, pushing one box over plain floor only, after which the player can push it
// towards a cell that `wanted` accepts.
std::optional<PushPlan> plan_push(const Board& board, const Wanted& wanted);

}  // namespace grading::sokoban
