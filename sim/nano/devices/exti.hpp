// Interrupts on the edges of pins, with the part of AFIO that chooses each line's port.
// Not emulated: events, lines 16 to 18, and AFIO's remapping of peripherals to other pins.
#pragma once

#include <array>

#include "sim/core/hasher.hpp"
#include "sim/nano/chip.hpp"

namespace sim::nano {

class Afio {
 public:
  Word read(Word offset) const { return register_at(registers_, offset); }
  void write(Word offset, Word value) {
    if (offset / 4 < registers_.size()) registers_[offset / 4] = value;
  }

  Word port_of_line(unsigned line) const { return bits(registers_[2 + line / 4], line % 4 * 4, 4); }

  // Moving SPI0 is the one remapping that would show on this board.
  bool in_unemulated_mode() const { return (registers_[1] & 1) != 0; }

  void hash(Hasher& hasher) const { hasher.add_each(registers_); }

 private:
  std::array<Word, 8> registers_{};
};

class Exti {
 public:
  Word read(Word offset) const { return register_at(registers_, offset); }

  void write(Word offset, Word value) {
    if (offset / 4 == pending) {
      registers_[pending] &= ~value;
      registers_[software] &= ~value;
    } else if (offset / 4 < registers_.size()) {
      if (offset / 4 == software) registers_[pending] |= value & ~registers_[software];
      registers_[offset / 4] = value;
    }
  }

  // Unless it does, the levels need be given only before a write.
  bool watches_pins() const { return (registers_[rising] | registers_[falling]) != 0; }

  void set_levels(Word levels) {
    const Word edges = (levels & registers_[rising]) | (~levels & registers_[falling]);
    registers_[pending] |= edges & (levels ^ levels_);
    levels_ = levels;
  }

  Word interrupts() const { return registers_[pending] & registers_[enables]; }

  bool in_unemulated_mode() const { return registers_[events] != 0; }

  void hash(Hasher& hasher) const {
    hasher.add_each(registers_);
    hasher.add(levels_);
  }

 private:
  enum Register { enables, events, rising, falling, software, pending };

  std::array<Word, pending + 1> registers_{};
  Word levels_ = 0;
};

}  // namespace sim::nano
