#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/core/game_info.hpp"
#include "sim/core/playable.hpp"
#include "sim/core/script.hpp"

namespace sim {

struct UnmetExpectation {
  int line = 0;
  Tick tick = 0;
  std::string message;  // "expected moves == 12, but it is 11"
  bool lacks_field = false;
};

// Nothing if the expectation holds; otherwise what was expected and what was seen.
std::optional<std::string> check_expectation(const Script::Expect& expect,
                                             const Observation& observation);

// How many ticks the script lasts. Throws InputError if it is past the limits.
Tick script_length(const Script& script, const GameInfo& game, const Settings& settings);

// Plays the whole script, and gives the first failure of each `expect` line. Throws InputError,
// before anything is played, if the script is past the limits.
std::vector<UnmetExpectation> play_script(const Script& script, const GameInfo& game,
                                          const Settings& settings, Playable& playable);

}  // namespace sim
