#pragma once

#include "grading/assignments/sokoban/investigation.hpp"
#include "grading/assignments/sokoban/readings.hpp"

namespace grading::sokoban {

// A scenario that goes on from what is known of the firmware. It may throw Mishap.
template <Evidence (*scenario)(Investigation&)>
Recordings watching(Lab& lab) {
  return lab.hand_over(scenario(lab.exploration<Investigation>()));
}

// Nothing fails on a grid that is not confirmed, nor on a board that scrolls and was not pieced
// together.
inline Evidence with_doubts_of_board(Evidence evidence, Investigation& investigation) {
  if (!investigation.all_was_in_view()) {
    evidence.doubts.push_back(
        {"The board scrolls, so some of it may have been missed or misplaced; watch the replay."});
  } else if (!investigation.grid_is_confirmed()) {
    evidence.doubts.push_back(
        {"Neither lines of steps nor a win confirmed the grid; if the replay marks the wrong "
         "cells, give the hint `grid`."});
  }
  return evidence;
}

// A scenario that reads the board. It may throw Mishap.
template <Evidence (*scenario)(Investigation&)>
Recordings investigating(Lab& lab) {
  auto& investigation = lab.exploration<Investigation>();
  return lab.hand_over(with_doubts_of_board(scenario(investigation), investigation));
}

// One file each.
Rule boots();
Rule debounce();
Rule movement();
Rule push();
Rule win();
Rule sprite();
Rule level_select();
Rule box_count();
Rule board();
Rule box_on_target();
Rule move_counter();
Rule solvable();
Rule incremental_rendering();
Rule welcome();
Rule scoreboard();
Rule paradox();

inline sim::SettingSpec strictness(std::string_view name, std::string_view meaning) {
  return {name, 0, 0, 1, meaning};
}

}  // namespace grading::sokoban
