#pragma once

#include <string_view>

#include "sim/core/game_info.hpp"
#include "sim/games/bomberman/stage.hpp"

// Stages written as text. docs/students/games/bomberman.md describes the notation.
namespace sim::bomberman {

// Both throw InputError with the line, the cause and the valid choices.
Level read_level(std::string_view bytes, std::string_view file, int number);
Stage stage_of(const Level& level);

}  // namespace sim::bomberman
