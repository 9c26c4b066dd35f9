// ADC0, converting one regular channel, once or continuously. A pin reads full scale or zero.
// Not emulated: the time a conversion takes, scans, inserted channels, DMA, oversampling, the
// analog watchdog, triggers from timers, the internal sensors, noise.
#pragma once

#include <array>

#include "sim/core/hasher.hpp"
#include "sim/nano/chip.hpp"

namespace sim::nano {

class Adc {
 public:
  // Bit n of `high_channels` says that channel n is at the supply's voltage.
  Word read(Word offset, Word high_channels) const {
    if (continuous_ && offset / 4 == status) return registers_[status] | converted;
    if (continuous_ && offset / 4 == data) return sample(high_channels);
    return register_at(registers_, offset);
  }

  bool changed_by_reading(Word offset) const {
    return offset / 4 == data && (registers_[status] & converted) != 0;
  }
  void after_read(Word offset) {
    if (changed_by_reading(offset)) registers_[status] &= ~converted;
  }

  void write(Word offset, Word value, Word high_channels) {
    const Word index = offset / 4;
    if (index >= registers_.size() || index == data) return;
    if (index == status) value &= registers_[status];
    if (index == control1) {
      // Switching it on when it is on already, and changing nothing else, starts a conversion.
      const bool starts = value == registers_[control1] || (value & software_start) != 0;
      value &= ~(software_start | calibration);
      registers_[control1] = value;
      if (starts && (value & on) != 0) {
        registers_[data] = sample(high_channels);
        registers_[status] |= converted | started;
      }
      continuous_ = (continuous_ || starts) && (value & (on | repeats)) == (on | repeats);
    }
    registers_[index] = value;
  }

  bool interrupt() const {
    return bits(registers_[control0], 5, 1) != 0 && (read(0, 0) & converted);
  }

  bool in_unemulated_mode() const {
    const bool scans = bits(registers_[sequence0], 20, 4) != 0;
    return scans || (registers_[control0] & (bit(10) | bit(22) | bit(23))) != 0 ||
           (registers_[control1] & (bit(8) | bit(15) | bit(21) | bit(23))) != 0 ||
           registers_[oversampling] != 0;
  }

  void hash(Hasher& hasher) const {
    hasher.add_each(registers_);
    hasher.add(continuous_);
  }

 private:
  // clang-format off
  enum Register {
    status, control0, control1, sequence0 = 11, sequence2 = 13, data = 19, oversampling = 32,
  };
  // clang-format on

  static constexpr Word converted = bit(1);
  static constexpr Word started = bit(4);
  static constexpr Word on = bit(0);
  static constexpr Word repeats = bit(1);
  static constexpr Word calibration = bit(2) | bit(3);
  static constexpr Word software_start = bit(22);

  Word sample(Word high_channels) const {
    if (bits(high_channels, bits(registers_[sequence2], 0, 5), 1) == 0) return 0;
    return bits(registers_[control1], 11, 1) != 0 ? 0xFFF0 : 0x0FFF;
  }

  std::array<Word, oversampling + 1> registers_{};
  bool continuous_ = false;
};

}  // namespace sim::nano
