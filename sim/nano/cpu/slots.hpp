// A program as the interpreter runs it: each instruction is a slot, whose handler jumps straight to
// the next one's.
#pragma once

#include <cstdint>
#include <vector>

#include "sim/nano/cpu/instruction.hpp"
#include "sim/nano/idle/fill.hpp"
#include "sim/nano/idle/poll.hpp"
#include "sim/nano/idle/routine.hpp"

namespace sim::nano {

struct Burst;
struct Machine;
struct Slot;

// One addition counts both cycles and instructions. The high half is the time relative to the
// deadline, so the sign says when to stop; the low half is the instructions of this burst.
using Meter = std::int64_t;

// `first` is the value of the slot's register `first`. That is often what the slot before has just
// worked out, which then need not be read back from memory.
using Handler = void (*)(const Slot* slot, Machine& machine, Meter meter, Burst& burst, Word first);

// What a handler does, whatever the slot's registers and constant.
struct Form {
  enum Operands : std::uint8_t {
    in_order,
    swapped,    // `first` is rs2, and `second` is rs1.
    immediate,  // Arithmetic takes `imm` for `second`.
    stack,      // It adds `imm` to the stack pointer.
  };

  Op op = Op::illegal;
  Operands operands = in_order;
  bool feeds_next = false;  // Its result is the next slot's `first`.

  bool operator==(const Form&) const = default;
};

struct Slot {
  Handler run = nullptr;
  const Slot* target = nullptr;  // Of a branch or a jal.
  Word imm = 0;
  Word offset = 0;  // Of its instruction, in the image.
  std::uint8_t rd = discard;
  std::uint8_t first = 0;
  std::uint8_t second = 0;
  std::uint8_t shortcut = 0;  // At the head of one, its index in its list in Slots.
  Form form;
  // Its handler just runs its instruction, with no shortcut and without Machine::step().
  bool is_ordinary = false;
};

struct Slots {
  // Each kind of shortcut keeps the handler of the instruction at its head.
  struct Wait {
    Poll poll;
    Handler run = nullptr;
  };

  struct Send {
    std::vector<Routine> routines;
    Handler run = nullptr;
  };

  struct Clear {
    Fill fill;
    Handler run = nullptr;
  };

  // `instructions` has one for each halfword.
  explicit Slots(const std::vector<Instruction>& instructions);
  // Slots point at each other.
  Slots(const Slots&) = delete;
  Slots& operator=(const Slots&) = delete;

  // Each is followed by that of the next instruction, so a handler need not know its own length.
  std::vector<Slot> slots;
  std::vector<Slot*> by_halfword;
  std::vector<Clear> clears;
  std::vector<Wait> waits;
  std::vector<Send> sends;
};

}  // namespace sim::nano
