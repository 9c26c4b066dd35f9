#pragma once

#include <cstddef>
#include <cstdint>

#include "io/png.hpp"
#include "sim/core/input.hpp"

// Writers and readers share these, so that whatever is written can be read, and a small hostile
// file cannot ask for unbounded memory.
namespace replays::limits {

constexpr std::size_t file_bytes = 128 << 20;
constexpr std::size_t unpacked_bytes = 64 << 20;  // Beyond the size of the file itself.
constexpr sim::Tick ticks = 100'000'000;
constexpr std::size_t input_changes = 1'000'000;
constexpr std::size_t markers = 100'000;
constexpr std::uint64_t unpacked_observation_bytes = std::uint64_t{4} << 30;  // Never all at once.

// In one observation.
constexpr std::size_t fields = 256;  // Also the attributes of an entity, and the settings.
constexpr std::size_t entities = 100'000;
constexpr std::size_t pixels = io::most_pixels;
constexpr std::size_t observation_bytes = 32 << 20;

}  // namespace replays::limits
