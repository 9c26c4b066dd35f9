#pragma once

#include <string>
#include <vector>

#include "hil/judging/stations.hpp"

namespace hil {

// The label of the reading after each trial. Its fields are `trial_key`, `pattern`,
// `trial_triggers`, `least_us` and `most_us`, between which lies the time that the trial really
// lasted, and `blind_us`, for how much of that a second trigger could have been missed.
constexpr std::string_view trial_label = "trial on the board";

// How often a key must be seen to trigger twice before that counts against it.
constexpr int witnesses = 3;

struct Trials {
  std::vector<grading::Recording> recordings;  // One for each reset.
  std::string difference;    // Set if the board could not be steered as the emulator was.
  bool uncountable = false;  // A move draws for too long to be told from the next by DC.
};

// Searches for each key's lockout on the board. Throws RigError.
Trials try_lockouts(Bench& bench, const std::vector<Station>& stations, Means means, int guess_ms);

}  // namespace hil
