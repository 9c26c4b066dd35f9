#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "grading/assignments/rpg/explorer/map.hpp"

namespace grading::rpg {

struct Errand {
  // The node at which it is done, if it is by this one: itself, or one on the way. Otherwise null.
  std::function<const Node*(const Node&)> goal;
  // Whether the search may go on from a node.
  std::function<bool(const Node&)> may_pass = [](const Node&) { return true; };
  std::vector<std::string_view> words;  // The meanings to try first, the best first.
  int most_uses = 2;                    // Of one choice of one menu.
  int most_choices = 300;
};

struct Outcome {
  const Node* found = nullptr;  // By a way with no detour.
  // If nothing was found: every choice was tried, and every prompt was understood.
  bool is_complete = false;
};

// Always takes the choice that it has used least, so no loop can hold it.
Outcome search(Map& map, const Node& from, const Errand& errand);

// For a goal that is a test of one node.
std::function<const Node*(const Node&)> where(std::function<bool(const Node&)> holds);

}  // namespace grading::rpg
