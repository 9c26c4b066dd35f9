#pragma once

#include <algorithm>

#include "sim/core/hasher.hpp"
#include "sim/nano/chip.hpp"

namespace sim::nano {

// Follows the stack pointer, telling a stack that grows from one that is set up or switched.
class StackWatch {
 public:
  // Values that it has had already need not be reported.
  bool has_seen(Word sp) const { return sp - lowest_ <= top_ - lowest_; }

  // It was given a value that does not derive from the old one. An address can take two
  // instructions to load, and the second, at `completed_at`, looks like an adjustment.
  void set(Word sp, Word completed_at = no_address) {
    top_ = lowest_ = sp;
    completed_at_ = completed_at;
  }

  void adjust(Word sp, Word pc) {
    if (pc == completed_at_) return set(sp);
    if (sp > top_) top_ = sp;
    if (sp >= lowest_) return;
    lowest_ = sp;
    deepest_ = std::max(deepest_, top_ - lowest_);
  }

  // Whether a stack in RAM grew from above that address to below it.
  bool crossed(Word address) const {
    return in_ram(top_ - 1) && top_ > address && lowest_ < address;
  }
  Word top() const { return top_; }
  Word deepest() const { return deepest_; }

  void hash(Hasher& hasher) const { hasher.add(top_, lowest_, deepest_, completed_at_); }

 private:
  friend struct Layout;
  static constexpr Word no_address = 1;

  Word top_ = 0;
  Word lowest_ = 0;
  Word deepest_ = 0;
  Word completed_at_ = no_address;
};

}  // namespace sim::nano
