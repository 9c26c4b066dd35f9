// What every slot's handler is handed, whether it is the interpreter's or a translation.
#pragma once

#include <algorithm>

#include "sim/nano/bus.hpp"
#include "sim/nano/cpu/interpreter.hpp"

namespace sim::nano {

// One addition counts both cycles and instructions. The high half is the time relative to the
// deadline, so the sign says when to stop; the low half is the instructions of this burst.
using Meter = std::int64_t;

// For one instruction.
constexpr Meter charge(int cycles) {
  return (Meter{cycles} << 32) + 1;
}

struct Burst {
  const Slot* slots = nullptr;
  const Slots* code = nullptr;
  Word base = 0;  // The address of the first slot: the flash's own, or its alias.
  Word size = 0;
  Cycle deadline = 0;
  Access access;  // As a handler's local, it would keep the handler from ending in a jump.

  Word pc(const Slot* slot) const { return base + static_cast<Word>(slot - slots) * 2; }
  Cycle now(Meter meter) const { return deadline + (meter >> 32); }

  // The meter for a deadline that a device may have brought forward.
  Meter heed(Cycle event, Meter meter) {
    if (event >= deadline) return meter;
    const Cycle sooner = deadline - std::max(event, now(meter));
    deadline -= sooner;
    return meter + (sooner << 32);
  }
};

}  // namespace sim::nano
