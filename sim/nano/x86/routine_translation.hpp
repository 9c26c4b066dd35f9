// Routine::calculate for one routine, in the host's own code.
#pragma once

#include "sim/nano/idle/routine.hpp"
#include "sim/nano/x86/assembler.hpp"

namespace sim::nano::x86 {

bool can_translate(const Routine& routine);
std::size_t most_bytes_for(const Routine& routine);
void translate_routine(const Routine& routine, Assembler& to);

}  // namespace sim::nano::x86
