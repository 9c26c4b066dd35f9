// The rig's tests of itself.
#pragma once

#include "hil/core/bench.hpp"

namespace hil {

// Flashes firmware of Playgrade's own, and tries every wire that those means need. Throws RigError,
// naming the wire.
void test_wiring(Bench& bench, Means means);

// How late the rig wakes for a deadline.
struct Jitter {
  bool real_time = false;  // It was allowed real-time priority.
  int deadlines = 0;
  int late = 0;  // Past the rig's limit.
  Time median{};
  Time worst{};
};

Jitter measure_jitter(const Rig& rig);

}  // namespace hil
