#pragma once

#include <optional>
#include <string>

#include "grading/assignments/sokoban/discovery/walker.hpp"
#include "grading/assignments/sokoban/discovery/way_in.hpp"

namespace grading::sokoban {

// How far discovery got on the carrier board that suits the firmware best.
struct Entry {
  RecordedSubject power_on;
  std::vector<Stage> stages;
  std::optional<Walker> start;  // In the first level, if one was found.
  bool keys_act = false;
  // A direction that no key gives here does work when the board is wired otherwise.
  bool uses_other_pins = false;
  Recording furthest;
  std::string obstacle;  // With no start: the step that failed, and the hint that replaces it.
  Pacing pacing;
  std::vector<Grid> rivals;  // Other grids that the first level may have.
};

// `second_first` tries the second carrier board before the handout's.
Entry find_entry(const Program& program, const Known& known, bool second_first);

// The first level as it reads on one of the entry's rival grids, if the player walks on that.
std::optional<Walker> start_on(const Entry& entry, const Grid& rival, const Known& known);

}  // namespace grading::sokoban
