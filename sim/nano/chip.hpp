// The GD32VF103CB's basic quantities and its memory map.
#pragma once

#include <cstdint>
#include <limits>

namespace sim::nano {

using Word = std::uint32_t;

// Virtual time, in cycles of the core's clock since power-on.
using Cycle = std::int64_t;
constexpr Cycle never = std::numeric_limits<Cycle>::max();

constexpr Word flash_base = 0x08000000;  // The flash also shows at 0, where reset starts.
constexpr Word flash_size = 128 * 1024;
constexpr Word ram_base = 0x20000000;
constexpr Word ram_size = 32 * 1024;

constexpr Word bit(unsigned index) {
  return Word{1} << index;
}

constexpr Word bits(Word word, unsigned lowest, unsigned count) {
  return word >> lowest & (bit(count) - 1);
}

// The bits of a word that an access of 1, 2 or 4 bytes carries.
constexpr Word size_mask(Word size) {
  return ~Word{0} >> (32 - 8 * size);
}

// Of a device that keeps its registers in an array. Those past the last read as 0.
template <class Registers>
constexpr Word register_at(const Registers& registers, Word offset) {
  return offset / 4 < registers.size() ? registers[offset / 4] : 0;
}

// Each also demands that the address is a multiple of the size.
constexpr bool in_ram(Word address, Word size = 1) {
  return ((address - ram_base) & ~(ram_size - size)) == 0;
}

constexpr bool in_flash(Word address, Word size = 1) {
  return (address & ~flash_base & ~(flash_size - size)) == 0;
}

}  // namespace sim::nano
