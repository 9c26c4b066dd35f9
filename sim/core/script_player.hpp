#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/core/game_info.hpp"
#include "sim/core/onlooker.hpp"
#include "sim/core/playable.hpp"
#include "sim/core/script.hpp"

namespace sim {

struct UnmetExpectation {
  int line = 0;
  Tick tick = 0;
  std::string message;      // "expected moves == 12, but it is 11"
  bool is_unknown = false;  // What it asks about could not be found or read.
};

// How many ticks the script lasts. Throws InputError if it is past the limits.
Tick script_length(const Script& script, const GameInfo& game, const Settings& settings);

// Plays the script, and gives the first failure of each `expect` or `await` line. It stops early
// where something that it clicks or awaits cannot be found. Throws InputError, before anything is
// played, if the script is past the limits.
std::vector<UnmetExpectation> play_script(const Script& script, const GameInfo& game,
                                          const Settings& settings, Playable& playable,
                                          Onlooker& onlooker);
// With an onlooker that goes by the playable's observations alone.
std::vector<UnmetExpectation> play_script(const Script& script, const GameInfo& game,
                                          const Settings& settings, Playable& playable);

}  // namespace sim
