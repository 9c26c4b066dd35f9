#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "sim/nano/bus.hpp"
#include "sim/nano/cpu/instruction.hpp"
#include "sim/nano/cpu/interpreter.hpp"
#include "sim/nano/images/image.hpp"

namespace sim::nano {

// The ways to run faster, none of which changes a result.
struct FastPaths {
  bool skipping = true;  // Of idle loops, and of the waits in a driver.
  bool translation = true;
};

constexpr FastPaths no_fast_paths{.skipping = false, .translation = false};

// All that never changes while a firmware runs, which its snapshots share.
struct Program {
  Program(Image loaded, FastPaths fast_paths);
  // A translation holds the addresses of the flash and the slots.
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;

  // Null outside the image.
  const Instruction* instruction_at(Word address) const {
    const Word index = address % flash_size / 2;
    return in_flash(address, 2) && index < instructions.size() ? &instructions[index] : nullptr;
  }

  Image image;
  std::uint64_t hash = 0;
  Flash flash{};
  // One for every halfword of the image, since code cannot be told from data.
  std::vector<Instruction> instructions;
  Slots code;
  std::shared_ptr<void> translation;
  Word variables_end = 0;  // Where the program's variables end in RAM; 0 if that is not known.
};

}  // namespace sim::nano
