#pragma once

#include <string_view>

#include "sim/core/hasher.hpp"
#include "sim/nano/chip.hpp"

namespace sim::nano {

// Something that the program did, kept as plain values until someone asks for the sentence.
struct Note {
  // A literal, with {value} (in hex), {number} and {name} to be filled in.
  std::string_view wording;
  Word pc = 0;
  Word value = 0;
  std::string_view name;

  bool empty() const { return wording.empty(); }
  void keep_first(const Note& note) {
    if (empty()) *this = note;
  }
  void hash(Hasher& hasher) const { hasher.add(wording, pc, value, name); }
};

}  // namespace sim::nano
