// The interpreter's handlers of instructions.
#pragma once

#include "sim/nano/cpu/slots.hpp"

namespace sim::nano {

// For an operation past Op::jalr, it is one that ends the burst with Machine::step().
Handler handler_of(Form form);

// For a slot that only stands in for its `target`, and takes no time.
void rejoin(const Slot* slot, Machine& machine, Meter meter, Burst& burst, Word first);

// Lets each slot run the next one too, where both are of common forms. Jumping from handler to
// handler takes longer than most instructions do.
void join_pairs(Slots& code);

}  // namespace sim::nano
