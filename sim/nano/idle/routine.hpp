// The course's driver sends the LCD one byte at a time, through several calls, and waits for each.
// Given an idle link, the path through such a routine never varies, so it is followed when the
// image is loaded, and only what it leaves behind is done at run time.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "sim/nano/cpu/instruction.hpp"

namespace sim::nano {

struct Machine;

struct Routine {
  // The sources are the registers at the start, the flash's address, then each step's result.
  static constexpr std::uint8_t code_source = discard;
  static constexpr std::size_t most_steps = 64;
  static constexpr std::size_t most_bytes = 64;

  struct Scratch {
    std::array<Word, code_source + 1 + most_steps> sources;
    std::array<Word, most_bytes> messages;  // The bytes of each, the first highest.
    Word last_value;  // The last byte, with all else that was written with it.
  };

  struct Value {
    std::uint8_t source = 0;
    Word plus = 0;

    bool constant() const { return source == 0; }
    bool operator==(const Value&) const = default;
  };

  struct Step {
    Op op = Op::add;
    Value a;
    Value b;
  };

  struct Push {
    Word depth = 0;  // Below the stack pointer at the start.
    Word size = 0;
    Value value;
  };

  struct Byte {
    Word pins = 0;  // All changes to port B by the time it is sent, as its set register takes them.
    Word sent_at = 0;  // In the image.
    Value value;
  };

  // Up to four bytes in a row with the same pins.
  struct Message {
    Word first = 0;
    Word count = 0;
  };

  struct Result {
    std::uint8_t rd = 0;
    Value value;
  };

  bool suits_stack(const Machine& machine) const;
  // Does all but pass the time and move the pc. `code_base` is the address of the flash.
  void apply(Machine& machine, Word code_base) const;
  // The part of that which sets registers and the stack, and works out the messages.
  void calculate(Machine& machine, Word code_base, Scratch& scratch) const;

  void (*translation)(Machine&, Word, Scratch&) = nullptr;  // Of `calculate`, if there is one.
  Cycle frame_cycles = 0;  // The speed of the link for which it holds.
  int cycles = 0;
  int instructions = 0;
  Word end = 0;  // The index of the next instruction.
  Word depth = 0;
  Word pins = 0;
  std::vector<std::uint8_t> inputs;  // The registers that any value comes from.
  std::vector<Step> steps;
  std::vector<Push> pushes;
  std::vector<Byte> bytes;
  std::vector<Message> messages;
  std::vector<Result> results;
};

// One for each of the link's faster speeds, or none if the code at `head` is not such a routine.
// `instructions` has one for each halfword, and `head` is an index into it.
std::vector<Routine> find_routines(const std::vector<Instruction>& instructions, Word head);

}  // namespace sim::nano
