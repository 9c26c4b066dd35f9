// One of TIMER0 to TIMER6: counting up or down, once or for ever, with the update interrupt.
// Not emulated: channels (PWM, capture, compare), centre alignment, slave modes, DMA, repetition,
// and the buffering of the reload value.
#pragma once

#include <array>

#include "sim/core/hasher.hpp"
#include "sim/nano/chip.hpp"

namespace sim::nano {

// All but `advance` see the timer as it was at the last `advance`.
class Timer {
 public:
  void advance(Cycle now);

  Word read(Word offset) const { return register_at(registers_, offset); }
  // `divider` is the core's cycles in one of the timer's clock.
  void write(Word offset, Word value, int divider);

  // When that register next changes by itself.
  Cycle next_change(Word offset) const;
  Cycle next_interrupt() const { return has_interrupt() ? next_change(flags * 4) : never; }
  bool interrupt() const { return has_interrupt() && (registers_[flags] & 1) != 0; }

  bool in_unemulated_mode() const;

  void hash(Hasher& hasher) const {
    hasher.add_each(registers_);
    hasher.add(now_, phase_, count_cycles_, divider_);
  }

 private:
  // clang-format off
  enum Register {
    control, slave_mode = 2, enables, flags, events, channel_enables = 8, count, prescaler, reload,
    repetition, register_count = 20,
  };
  // clang-format on

  bool counting() const { return (registers_[control] & 1) != 0 && registers_[reload] != 0; }
  bool counts_down() const { return bits(registers_[control], 4, 1) != 0; }
  bool updates() const { return bits(registers_[control], 1, 1) == 0; }
  bool has_interrupt() const { return (registers_[enables] & 1) != 0; }
  Cycle until_overflow() const;
  void restart(bool raises_flag);

  std::array<Word, register_count> registers_{};
  Cycle now_ = 0;
  Cycle phase_ = 0;         // Since the last count.
  Cycle count_cycles_ = 1;  // In cycles of its own clock; the prescaler loads it at an update.
  int divider_ = 1;
};

}  // namespace sim::nano
