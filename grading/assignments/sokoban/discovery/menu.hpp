#pragma once

#include <string>
#include <vector>

#include "grading/assignments/sokoban/discovery/entry.hpp"

namespace grading::sokoban {

// One thing that can be picked in the menus.
struct Choice {
  std::string route;  // The arrow keys that pick it, as lurd, with '/' between screens.
  Walker start;
};

struct Menu {
  std::vector<Choice> choices;  // The first is what the game offers unasked.
  bool complete = true;         // Every state of the menu was visited, and each started a level.
  Screen screen;                // The last screen on which arrows change the level; else null.
  std::size_t stage = 0;        // That screen's place on the way in.
};

// A menu's preview of a level shows the player too, but not one that walks.
bool is_in_play(const Walker& any_level, const Take& take);

// Walks the menus on the way into the game, from the stage `first` on.
Menu walk_menus(const Entry& entry, std::size_t first);

}  // namespace grading::sokoban
