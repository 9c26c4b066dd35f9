#pragma once

#include <limits>
#include <optional>
#include <vector>

#include "grading/assignments/sokoban/discovery/controls.hpp"
#include "grading/assignments/sokoban/discovery/pacing.hpp"
#include "grading/assignments/sokoban/hints.hpp"

namespace grading::sokoban {

// A screen on the way into the game, and the press that leaves it.
struct Stage {
  std::shared_ptr<const RecordedSubject> recorded;
  Screen screen;
  Press press;
};

// 0 if they all only wait.
sim::KeySet last_key(const std::vector<Stage>& stages);

// The way from power-on to a level in which no move has been made.
struct WayIn {
  std::vector<Stage> stages;
  RecordedSubject play;
  Controls controls;
  Pacing pacing;
  std::vector<Grid> rivals;  // Other grids that fit the first steps, the likeliest first.
};

constexpr std::int64_t never = std::numeric_limits<std::int64_t>::max();

// How far to search.
struct Reach {
  int screens = 0;
  // From then on the screen is known not to change until a key is pressed.
  std::int64_t settled_ms = never;
};

struct Search {
  std::optional<WayIn> way_in;
  bool keys_act = false;  // Some key changed some screen.
  std::int64_t settled_ms = never;
  Recording furthest;        // Where the search got to, for a person to look at.
  bool saw_walking = false;  // There, something walked on both axes, but on no grid that was tried.
};

// Presses keys, from `start`, until the arrow keys move one tile on both axes.
Search find_way_in(const RecordedSubject& start, const Known& known, const Reach& reach);

}  // namespace grading::sokoban
