#pragma once

#include <optional>
#include <set>
#include <string>

#include "grading/assignments/mario/sprites.hpp"
#include "grading/checks/hand_in.hpp"

namespace grading::mario {

// What a student's source suggests. It decides nothing alone, and only confirms what play has
// shown.
struct SourceTraces {
  // Kinds of entity, with "flag" for the pole too, and "ending", "restart" and "chance".
  std::set<std::string, std::less<>> features;
  // Chance is used near code about boxes or what they hold.
  bool has_chance_at_boxes = false;
  // The fewest coins that win, if every comparison with the score gives the same.
  std::optional<int> coins_to_win;
};

// A class that only its own files mention is never used, and so leaves no trace.
SourceTraces traces_in(const std::vector<Source>& sources, const Words& words);

}  // namespace grading::mario
