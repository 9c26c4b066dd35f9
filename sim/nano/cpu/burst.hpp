// What every slot's handler is handed, whether it is the interpreter's or a translation.
#pragma once

#include <algorithm>

#include "sim/nano/cpu/machine.hpp"
#include "sim/nano/cpu/slots.hpp"

namespace sim::nano {

// For one instruction.
constexpr Meter charge(int cycles) {
  return (Meter{cycles} << 32) + 1;
}

struct Burst {
  const Slot* const* by_halfword = nullptr;
  const Slots* code = nullptr;
  Word base = 0;  // The address of the image: the flash's own, or its alias.
  Word size = 0;
  Cycle deadline = 0;
  Access access;  // As a handler's local, it would keep the handler from ending in a jump.

  Word pc(const Slot* slot) const { return base + slot->offset; }
  Cycle now(Meter meter) const { return deadline + (meter >> 32); }

  // The meter for a deadline that a device may have brought forward.
  Meter heed(Cycle event, Meter meter) {
    if (event >= deadline) return meter;
    const Cycle sooner = deadline - std::max(event, now(meter));
    deadline -= sooner;
    return meter + (sooner << 32);
  }
};

// Goes on from any slot.
[[gnu::always_inline]] inline void enter(const Slot* slot, Machine& machine, Meter meter,
                                         Burst& burst) {
  slot->run(slot, machine, meter, burst, machine.x[slot->first]);
}

}  // namespace sim::nano
