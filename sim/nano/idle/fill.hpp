// Clearing a frame in RAM takes a lap for each byte or pixel, so loops that only store one value
// at a moving address are found when the image is loaded, and their laps are done together.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "sim/nano/cpu/instruction.hpp"

namespace sim::nano {

struct Machine;

// Every lap stores register `value`, adds constants to some registers, and goes round again unless
// `counter` has come to equal `limit`.
struct Fill {
  struct Count {
    std::uint8_t rd = 0;
    Word step = 0;
  };

  // Does up to `most` laps that are sure to store in RAM and go round again, but does not pass
  // their time. Gives how many it did.
  Word apply(Machine& machine, Word most) const;

  std::uint8_t value = 0;
  std::uint8_t base = 0;
  Word offset = 0;  // From `base` as it is at the start of a lap.
  Word size = 0;
  Word stride = 0;
  Count counter;
  std::uint8_t limit = 0;
  std::vector<Count> counts;
  int cycles = 0;
  int instructions = 0;
};

// `instructions` has one for each halfword, and `head` is an index into it.
std::optional<Fill> find_fill(const std::vector<Instruction>& instructions, Word head);

}  // namespace sim::nano
