#pragma once

#include <map>
#include <string>
#include <vector>

#include "grading/assignments/sokoban/discovery/entry.hpp"

namespace grading::sokoban {

// One thing that can be picked in the menus.
struct Choice {
  std::string route;  // The arrow keys that pick it, as lurd, with '/' between screens.
  Walker start;
};

// What a screen of the menu has shown of its keys. It holds whatever was chosen on the way there.
struct Habits {
  sim::KeySet acts = 0;       // The keys that have changed it.
  sim::KeySet acts_once = 0;  // Those that a firm press has been seen not to repeat.
  sim::KeySet goes_back = 0;  // Those that have been seen to undo the opposite key.
  bool is_explored = false;   // Every key has been tried in every state.
};

struct Menu {
  std::vector<Choice> choices;  // The first is what the game offers unasked.
  bool complete = true;         // Every state of the menu was visited, and each started a level.
  Screen screen;                // The last screen on which arrows change the level; else null.
  std::size_t stage = 0;        // That screen's place on the way in.
  std::size_t states = 0;       // How many were visited.
  std::map<std::size_t, Habits> habits;  // By place on the way in.
};

// A menu's preview of a level shows the player too, but not one that walks.
bool is_in_play(const Walker& any_level, const RecordedSubject& recorded);

// Walks the menus on the way into the game, from the stage `first` on. `rest` is what that gave
// from the next screen on, which need not be walked again; it is empty if there is no such screen.
Menu walk_menus(const Entry& entry, std::size_t first, Menu rest);

}  // namespace grading::sokoban
