#pragma once

#include <map>
#include <string>

#include "grading/assignments/rpg/explorer/duel_finder.hpp"

namespace grading::rpg {

// The hero's variables, as the game shows them at one moment.
struct Sheet {
  std::map<std::string, Figure> figures;  // By their labels.
  const Node* shown_at = nullptr;
  bool is_asked_for = false;  // By a choice, and not just printed on the way.

  const Figure* find(Stat stat) const;
  bool names_the_hero() const;
};

// Looks at the hero on a fork, so that looking changes nothing.
class Sheets {
 public:
  Sheets(Map& map, DuelFinder& finder) : map_(map), finder_(finder) {}

  // Whether one of the menu's choices shows the hero's variables.
  bool has_one(const Node& node) { return way_to_look(node) != nullptr; }
  // By that choice, or else as `printed_at`.
  Sheet at(const Node& node);
  Sheet printed_at(const Node& node);

 private:
  const Path* way_to_look(const Node& node);

  Map& map_;
  DuelFinder& finder_;
  std::map<std::string_view, Path> ways_;  // By the menu's place.
};

}  // namespace grading::rpg
