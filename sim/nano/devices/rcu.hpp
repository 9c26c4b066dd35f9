// The reset and clock unit.
// Not emulated: start-up times (an oscillator is ready at once), its interrupts, the clock monitor.
#pragma once

#include <array>

#include "sim/core/hasher.hpp"
#include "sim/nano/chip.hpp"

namespace sim::nano {

// A peripheral's bit in the enable register of its bus, which is also its bit in the reset one.
struct Gate {
  enum Bus : std::uint8_t { ahb, apb2, apb1, always };

  Bus bus = always;
  std::uint8_t index = 0;
};

class Rcu {
 public:
  explicit Rcu(bool after_software_reset = false);

  Word read(Word offset) const { return register_at(registers_, offset); }
  void write(Word offset, Word value);

  bool holds_in_reset(Gate gate) const {
    return (gate.bus == Gate::apb2 || gate.bus == Gate::apb1) &&
           bits(registers_[gate.bus == Gate::apb2 ? apb2_reset : apb1_reset], gate.index, 1) != 0;
  }
  bool runs(Gate gate) const { return bits(running_[gate.bus], gate.index, 1) != 0; }

  // The core's cycles in one of a peripheral bus.
  int divider(Gate::Bus bus) const {
    const Word setting = bits(registers_[config0], bus == Gate::apb1 ? 8 : 11, 3);
    return setting < 4 ? 1 : 2 << (setting - 4);
  }

  Cycle cycles_per_ms() const { return cycles_per_ms_; }

  void hash(Hasher& hasher) const { hasher.add_each(registers_); }

 private:
  // clang-format off
  enum Register {
    control, config0, interrupts, apb2_reset, apb1_reset, ahb_enable, apb2_enable, apb1_enable,
    backup, reset_source, ahb_reset, config1, register_count,
  };
  // clang-format on

  void derive_clocks();
  Cycle pll_khz() const;

  std::array<Word, register_count> registers_{};
  std::array<Word, 4> running_{};  // By Gate::Bus.
  Cycle cycles_per_ms_ = 0;
};

}  // namespace sim::nano
