// DMA0, for copies within memory (which take no time) and for feeding SPI0 from channel 2.
// Not emulated: other peripherals' requests, priorities, bus errors, cycles taken from the core.
#pragma once

#include <array>

#include "sim/core/hasher.hpp"
#include "sim/nano/chip.hpp"

namespace sim::nano {

class DmaChannel {
 public:
  struct Place {
    Word address = 0;
    Word size = 1;
  };

  bool enabled() const { return flag(0); }
  bool active() const { return enabled() && left_ != 0; }
  bool reads_memory() const { return flag(4); }
  bool copies_memory() const { return flag(14); }

  // Where the transfer of that number, from 0, reads or writes.
  Place memory(Word number) const { return place(memory_, 7, 10, number); }
  Place peripheral(Word number) const { return place(peripheral_, 6, 8, number); }
  Word done() const { return total_ - left_; }
  Word total() const { return total_; }

  // How many more transfers raise the next flag.
  Word until_flag() const { return left_ > total_ / 2 ? left_ - total_ / 2 : left_; }

  // No more than until_flag().
  void count_transfers(Word count) {
    left_ -= count;
    if (left_ == total_ / 2) flags_ |= any | half_done;
    if (left_ != 0) return;
    flags_ |= any | all_done;
    if (flag(5) && !copies_memory()) left_ = total_;
  }

  bool interrupt() const { return (flags_ & control_ & (half_done | all_done)) != 0; }

  void hash(Hasher& hasher) const {
    hasher.add(control_, total_, left_, peripheral_, memory_, flags_);
  }

 private:
  friend class Dma;

  static constexpr Word any = bit(0);
  static constexpr Word all_done = bit(1);
  static constexpr Word half_done = bit(2);

  bool flag(unsigned index) const { return bits(control_, index, 1) != 0; }

  Place place(Word start, unsigned increment_bit, unsigned width_bit, Word number) const {
    const Word width = bits(control_, width_bit, 2);
    const Word size = width >= 2 ? 4 : 1 + width;
    return {(start & ~(size - 1)) + (flag(increment_bit) ? number * size : 0), size};
  }

  Word control_ = 0;
  Word total_ = 0;
  Word left_ = 0;
  Word peripheral_ = 0;
  Word memory_ = 0;
  Word flags_ = 0;
};

class Dma {
 public:
  static constexpr Word flags_register = 0;

  Word read(Word offset) const;
  void write(Word offset, Word value);

  void hash(Hasher& hasher) const { hasher.add_each(channels); }

  std::array<DmaChannel, 7> channels;
};

}  // namespace sim::nano
