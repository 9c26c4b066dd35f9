#pragma once

#include <optional>
#include <string>

#include "grading/assignments/sokoban/discovery/planned_level.hpp"
#include "grading/assignments/sokoban/discovery/survey.hpp"

namespace grading::sokoban {

// A try at winning a level.
struct Attempt {
  PlannedLevel planned;
  std::string lurd;
  Ending ending = Ending::unreached;
  std::string obstacle;  // Why the ending was not reached.
};

// Guesses which cells are the targets, solves the level for each guess and plays the solution.
// A win confirms the guess, and the survey then knows targets by sight. Throws Mishap.
Attempt attempt_level(Survey& survey, std::optional<Point> known_target);

// A step that did not go as planned.
struct Misstep {
  Point from;
  int direction = 0;
  Step step = Step::stayed;
};

// Plays the moves, the last of which should win, until one goes wrong.
std::optional<Misstep> play_out(PlannedLevel& planned, std::string_view lurd);

// The moves that bring one box to a cell, as if that were its target. Empty if none do.
std::string plan_one_box(Board board, Point box, Point cell);

}  // namespace grading::sokoban
