#pragma once

#include <optional>
#include <vector>

#include "grading/intake/sheet.hpp"
#include "grading/intake/submission.hpp"

namespace grading {

// What one row of a roster says of when its student's work came and was due.
struct Timing {
  std::optional<HandInTime> handed_in;
  std::optional<HandInTime> extension;
  std::vector<Holdup> holdups;  // A time that cannot be read, or a draft.
};

// One for each of the sheet's rows.
std::vector<Timing> timings_of(const Sheet& roster);

}  // namespace grading
