#pragma once

#include <map>
#include <string>
#include <vector>

#include "grading/assignments/mario/sprites.hpp"
#include "grading/reading/way_in.hpp"
#include "grading/subjects/reader.hpp"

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
  std::map<std::string, std::string> kinds;  // By sprite_name; these come before what a name says.
  std::string obstacle;                      // Why the player cannot be steered, if he cannot.
  // The top of the floor, where that is known only by its bearing him. The same tile may then serve
  // for platforms too.
  std::optional<int> floor_top;
  // Where he stands in a game whose ground is only a part of the background.
  std::optional<int> bare_ground;
  // The width of the narrowest sprites that stand edge to edge, as bricks do; 0 if none were seen.
  int tile = 0;

  // Empty if it is not known.
  std::string_view kind_of(const scene::Look& look) const;
};

HintSchema reader_hints();

// Finds the way in, the keys, the player and what the unnamed sprites are, by trying.
Knowledge discover(const scene::Launch& launch, const sim::Fields& hints);

// Has Mario try out each sprite whose name tells nothing, and adds what it proves to be.
void study_sprites(const scene::Launch& launch, Knowledge& known);

std::unique_ptr<Reader> reader_with(Knowledge known);

}  // namespace grading::mario
