// Time passes in a console program only when it sleeps, or looks at the clock or for a key.

#include <unistd.h>

#include "grading/hosts/clock/clock.hpp"
#include "grading/hosts/console/preload/preload.hpp"

// A game that seeds afresh for each roll must not roll the same for ever, so each reading is later.
preloaded::Pace preloaded::pace_for(std::uint64_t seed) {
  const std::int64_t date =
      (1'700'000'000 + static_cast<std::int64_t>(seed % 10'000) * 10'007) * second;
  if (runs_by_the_clock()) return {date, date, seed << 32, 1, millisecond / 20, millisecond / 20};
  return {date, date, seed << 32, 1, millisecond + 1009, second};
}

// The C library's own ask the kernel directly, and so would not follow from the seed.
#pragma GCC visibility push(default)
extern "C" {

std::uint32_t arc4random() noexcept {
  std::uint32_t bits = 0;
  return getentropy(&bits, sizeof bits) == 0 ? bits : 0;
}

std::uint32_t arc4random_uniform(std::uint32_t bound) noexcept {
  return std::uint64_t{arc4random()} * bound >> 32;
}
}
#pragma GCC visibility pop
