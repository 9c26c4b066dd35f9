#pragma once

#include <string_view>
#include <vector>

#include "sim/core/game_info.hpp"

namespace sim {

const std::vector<const GameInfo*>& all_games();

// By its exact name. Null if there is no such one.
const GameInfo* known_game(std::string_view name);

// Ignores case. Throws InputError, naming the games, if there is no such one.
const GameInfo& find_game(std::string_view name);

}  // namespace sim
