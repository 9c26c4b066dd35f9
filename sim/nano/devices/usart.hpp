// USART0's transmitter, at its real speed. Nothing ever arrives at its receiver.
// Not emulated: DMA, the interrupt on completion, its pins, frames of other than ten bits.
#pragma once

#include <algorithm>
#include <array>
#include <optional>

#include "sim/core/hasher.hpp"
#include "sim/nano/chip.hpp"

namespace sim::nano {

class Usart {
 public:
  Word read(Word offset, Cycle now) const {
    if (offset / 4 != status) return register_at(registers_, offset);
    return (now >= buffer_free_ ? buffer_empty : 0) | (now >= line_free_ ? complete : 0);
  }

  // Gives the character that this sends, if any.
  std::optional<char> write(Word offset, Word value, Cycle now, int divider) {
    if (offset / 4 != data) {
      if (offset / 4 != status && offset / 4 < registers_.size()) registers_[offset / 4] = value;
      return std::nullopt;
    }
    const bool sends = (registers_[control0] & sending_on) == sending_on && now >= buffer_free_;
    if (!sends) return std::nullopt;
    buffer_free_ = std::max(now, line_free_);
    line_free_ = buffer_free_ + Cycle{10} * divider * (registers_[baud] & 0xFFFF);
    return static_cast<char>(value);
  }

  Cycle next_change(Cycle now) const {
    return now < buffer_free_ ? buffer_free_ : now < line_free_ ? line_free_ : never;
  }

  // The enable bit is in the same place as its flag.
  bool has_interrupts() const { return (registers_[control0] & buffer_empty) != 0; }
  bool interrupt(Cycle now) const { return has_interrupts() && now >= buffer_free_; }

  bool in_unemulated_mode() const {
    return bits(registers_[control2], 7, 1) != 0 || (registers_[control0] & complete) != 0;
  }

  void hash(Hasher& hasher) const {
    hasher.add_each(registers_);
    hasher.add(buffer_free_, line_free_);
  }

 private:
  enum Register { status, data, baud, control0, control1, control2, guard_time };

  static constexpr Word complete = bit(6);
  static constexpr Word buffer_empty = bit(7);
  static constexpr Word sending_on = bit(3) | bit(13);

  std::array<Word, guard_time + 1> registers_{};
  Cycle buffer_free_ = 0;
  Cycle line_free_ = 0;
};

}  // namespace sim::nano
