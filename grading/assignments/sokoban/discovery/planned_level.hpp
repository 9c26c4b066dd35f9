#pragma once

#include <string_view>

#include "grading/assignments/sokoban/discovery/walker.hpp"

namespace grading::sokoban {

// A level being played by plan, with the boxes where the rules say that they should be.
struct PlannedLevel {
  Walker walker;
  Cells boxes;
  Cells targets;
  int moves = 0;
  Cells busy;  // Cells that have changed for reasons other than the moves: counters, effects.

  Step step(int direction);

  // The cells in which the screen differs from `before` for no reason seen so far.
  Cells news_since(const sim::Picture& before, Point from, int direction) const;

  bool is_complete() const;
  void keep(std::string_view label, const sim::Fields& extra = {});
};

// What the game did once the plan had covered the targets.
enum class Ending {
  unreached,
  won,
  won_early,  // The level ended with a target uncovered.
  goes_on,    // Nothing happened, and the player still moves.
  unclear,
};

// Makes the push that should win, and keeps the readings that `ending_of` needs.
void finish(PlannedLevel& planned, int direction);

// Pure, so that scenarios and judges agree.
Ending ending_of(const Recording& recording);

// The labels of the readings just before and after the last push.
constexpr std::string_view before_last_push = "before the last push";
constexpr std::string_view last_push = "last push";

}  // namespace grading::sokoban
