// What all code that is written for an x86-64 host shares.
#pragma once

#include <cstddef>

#define XBYAK_NO_OP_NAMES
#include <xbyak/xbyak.h>

#include "sim/nano/cpu/machine.hpp"

namespace sim::nano {

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Winvalid-offsetof"
// Where translated code finds things in a Machine.
struct Layout {
  static constexpr std::size_t registers = offsetof(Machine, x);
  static constexpr std::size_t ram = offsetof(Machine, bus) + offsetof(Bus, ram_);
  static constexpr std::size_t stack_top = offsetof(Machine, stack) + offsetof(StackWatch, top_);
  static constexpr std::size_t stack_lowest =
      offsetof(Machine, stack) + offsetof(StackWatch, lowest_);
};
#pragma GCC diagnostic pop

namespace x86 {

using namespace Xbyak::util;
using Assembler = Xbyak::CodeGenerator;

constexpr Xbyak::Reg64 machine = rsi;
constexpr std::size_t margin = 64;  // Sanitizers read the bytes before a function.

inline Xbyak::Address x(std::uint8_t index) {
  return dword[machine + Layout::registers + sizeof(Word) * index];
}

}  // namespace x86
}  // namespace sim::nano
