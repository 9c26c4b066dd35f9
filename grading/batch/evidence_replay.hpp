#pragma once

#include "grading/subjects/recording.hpp"
#include "replays/replay.hpp"

namespace grading {

// Both have the readings' labels as markers. Only a run of a reference game can be simulated.
replays::Replay observed_replay(const Recording& recording);
replays::Replay simulated_replay(const Recording& recording);

}  // namespace grading
