#pragma once

#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "sim/core/input.hpp"

// The search for the shortest time in which a key can be made to trigger twice, on the emulator or
// on a board.
namespace grading::lockout {

constexpr int longest_ms = 1300;

enum class Pattern { hold, retap, chatter, interleave };

// "Holding it down", to begin a sentence.
std::string_view name_of(Pattern pattern);

struct Trial {
  Pattern pattern = Pattern::hold;
  int span_ms = 0;  // From the key's first going down to its last coming up.
  // Of the second press, where there is one; 0 for as long as the first. Firmware that acts only as
  // a key goes down shows its lockout to a short one.
  int tap_ms = 0;
  int delay_ms = 0;       // Before it begins, as a game's loop has a period.
  std::size_t place = 0;  // Which of the caller's keys or spots it is made at.
};

// The keys for each millisecond.
std::vector<sim::KeySet> keys_for(const Trial& trial, sim::KeySet key, sim::KeySet other);

// Tries the kinds of trial, whose spans are ignored, at each of `first_spans` until one `doubles`.
// Then shortens that until no kind doubles in a millisecond less, and gives it.
std::optional<Trial> shortest_double(const std::vector<Trial>& kinds,
                                     const std::vector<int>& first_spans,
                                     const std::function<bool(const Trial&)>& doubles);

}  // namespace grading::lockout
