// The fast way to run: in bursts, from slot to slot, with shortcuts through the loops of drawing.
#pragma once

#include <vector>

#include "sim/nano/cpu/slots.hpp"

namespace sim::nano {

// `instructions` are those that `code` was made from.
void add_shortcuts(const std::vector<Instruction>& instructions, Slots& code);

// Whether the program is at the head of a loop that only tests one word.
bool is_polling(const Machine& machine);

// Runs at least one instruction, and then up to the first jump that ends at or after `deadline`
// or Bus::next_event(). It also stops after any instruction that it leaves to Machine::step().
void run(Machine& machine, Cycle deadline);

}  // namespace sim::nano
