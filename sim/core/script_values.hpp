#pragma once

#include <cstdint>
#include <string_view>

#include "sim/core/game_info.hpp"
#include "sim/core/script_words.hpp"

namespace sim {

// The longest that a script may run, in virtual time.
constexpr std::int64_t longest_script_ms = std::int64_t{24} * 60 * 60 * 1000;

// The values on a script's lines. Each reader throws InputError, saying what it expected.

std::int64_t read_count(std::string_view word);

// "300ms", "1.5 s" or "7 ticks", rounded up to whole ticks.
Tick read_time(ScriptWords& words, const GameInfo& game);

// "X Y", inside the game's size.
Point read_point(ScriptWords& words, const GameInfo& game);

}  // namespace sim
