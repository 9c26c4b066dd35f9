#pragma once

#include <optional>
#include <string_view>

#include "sim/core/game_info.hpp"
#include "viewer/painters/painter.hpp"

namespace viewer {

// All that one picture of a game depends on.
struct Frame {
  struct Click {
    Vec at;
    float age = 0;  // From 0 to 1, when it is no longer shown.
  };

  std::string_view game;
  bool is_students_program = false;  // If so, what it showed comes before the game's painter.
  sim::Observation seen;
  Context context;
  std::optional<Click> click;
};

std::vector<std::string_view> names_of(sim::KeySet keys, const auto& all_names) {
  std::vector<std::string_view> names;
  for (int key = 0; key < std::ssize(all_names); ++key) {
    if (keys & sim::key_bit(key)) names.emplace_back(all_names[key]);
  }
  return names;
}

inline Context context_of(const sim::GameInfo& game, sim::Tick tick, sim::KeySet held = 0) {
  return {.size = {game.size.x, game.size.y},
          .ms = tick * game.tick_ms,

          .held = names_of(held, game.keys)};
}

}  // namespace viewer
