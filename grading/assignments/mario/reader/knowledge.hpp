#pragma once

#include <map>
#include <string>
#include <vector>

#include "grading/assignments/mario/reader/sprites.hpp"
#include "grading/reading/way_in.hpp"

namespace grading::mario {

struct Controls {
  std::string left = "a";
  std::string right = "d";
  std::string jump = "w";
  bool walks_by_repeats = false;  // It takes a step for each key event, as a held key sends them.
};

// What has been found out about one student's game, or given in hints.
struct Knowledge {
  Words words;
  Way way_in;
  Controls controls;
  std::optional<scene::Node> player;         // As play begins.
  std::map<std::string, std::string> kinds;  // By Look::name; these come before what a name says.
  std::string obstacle;                      // Why the player cannot be steered, if he cannot.

  // Empty if it is not known.
  std::string_view kind_of(const scene::Look& look) const;
};

HintSchema reader_hints();

// Finds the way in, the keys, the player and what the unnamed sprites are, by trying.
Knowledge discover(const scene::Stage& launched, const sim::Fields& hints);

}  // namespace grading::mario
