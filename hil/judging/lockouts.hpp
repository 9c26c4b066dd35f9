// What trials on a board say of each key's lockout.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "grading/checks/check.hpp"

namespace hil {

// Both of two triggers lie within their trial, however late they are shown or logged. So the
// bounds rest on the times of the presses alone.
struct Lockout {
  std::string key;
  int trials = 0;
  int doubles = 0;
  std::int64_t above_us = 0;     // From the trials with one trigger, short of any with two.
  std::int64_t shortest_us = 0;  // The shortest with two.
  std::int64_t below_us = 0;     // Enough witnesses were no longer than this.
  std::string pattern;           // That of the shortest.
  grading::Moment moment;        // The shortest with two, or else the longest with one.

  bool is_arrow() const { return key != "boot" && key != "sw1"; }
  bool is_surely_under(int ms) const;
  bool may_be_under(int ms) const { return (doubles > 0 ? shortest_us : above_us) < ms * 1000; }
  std::int64_t middle_us() const { return (above_us + below_us) / 2; }
  std::int64_t error_us() const { return below_us - middle_us(); }
  // "300.0 ± 1.0 ms", "over 1300 ms"
  std::string text() const;
};

// In the order in which the keys were tried. Moments count from the first of these recordings.
std::vector<Lockout> lockouts_in(std::span<const grading::Recording> recordings);

// The arrow key's that is shortest; null if no arrow was tried.
const Lockout* shortest_of(const std::vector<Lockout>& lockouts);

}  // namespace hil
