// The fast way to run: each instruction is a slot whose handler jumps straight to the next one's.
#pragma once

#include <cstdint>
#include <vector>

#include "sim/nano/cpu/instruction.hpp"
#include "sim/nano/idle/fill.hpp"
#include "sim/nano/idle/poll.hpp"
#include "sim/nano/idle/routine.hpp"

namespace sim::nano {

struct Machine;
struct Burst;

struct Slot {
  void (*run)(const Slot* slot, Machine& machine, std::int64_t meter, Burst& burst) = nullptr;
  Word imm = 0;
  std::uint8_t rd = discard;
  std::uint8_t rs1 = 0;
  std::uint8_t rs2 = 0;
  std::uint8_t shortcut = 0;  // At the head of one, its index in its list in Slots.
};

struct Slots {
  struct Wait {
    Poll poll;
    decltype(Slot::run) run = nullptr;  // The handler of the instruction at its head.
  };

  struct Send {
    std::vector<Routine> routines;
    decltype(Slot::run) run = nullptr;
  };

  struct Clear {
    Fill fill;
    decltype(Slot::run) run = nullptr;
  };

  std::vector<Slot> slots;
  std::vector<Clear> clears;
  std::vector<Wait> waits;
  std::vector<Send> sends;
};

Slots prepare_slots(const std::vector<Instruction>& instructions, bool with_shortcuts);

// Whether its handler just runs its instruction, with no shortcut and without Machine::step().
bool is_ordinary(const Slot& slot);

// Whether the program is at the head of a loop that only tests one word.
bool is_polling(const Machine& machine);

// Runs at least one instruction, and then up to the first jump that ends at or after `deadline`
// or Bus::next_event(). It also stops after any instruction that it leaves to Machine::step().
void run(Machine& machine, Cycle deadline);

}  // namespace sim::nano
