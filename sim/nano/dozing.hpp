#pragma once

#include "sim/core/game_info.hpp"

namespace sim::nano {

// The board for a grader, which also jumps over idle loops that cannot be skipped exactly. The same
// calls give the same run, but one long `advance` and many short ones may differ by a lap of such
// a loop, so the inputs alone do not make a replay.
Game make_dozing(const Setup& setup);

}  // namespace sim::nano
