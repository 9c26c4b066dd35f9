// Fuses runs of instructions into the host's own code, where the host is x86-64.
#pragma once

#include <memory>

namespace sim::nano {

struct Program;

// Points the slots at which a run starts to its translation, which lives as long as the result.
// Gives null, and leaves the slots to the interpreter, where the host cannot run one.
#if defined(__x86_64__)
std::shared_ptr<void> translate(Program& program);
#else
inline std::shared_ptr<void> translate(Program& /*program*/) {
  return nullptr;
}
#endif

}  // namespace sim::nano
