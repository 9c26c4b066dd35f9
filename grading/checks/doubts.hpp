#pragma once

#include "grading/checks/check.hpp"

// The one rule for doubted findings. A `pass` or a `fail` becomes `review` if, at its moment, there
// is a doubt about something that it rests on. A `fail` also does for any wide doubt in its span.
namespace grading {

// What a run is in doubt about if the program broke down with the seed that it was to have. That is
// a note on every finding from the run.
constexpr std::string_view the_seed = "seed";

// For the doubts in the evidence's recordings.
Finding heeding_doubts(Finding finding, const Evidence& evidence);

// For doubts that hold throughout.
Finding heeding(Finding finding, const Doubt& doubt);
Finding heeding_all(Finding finding, const std::vector<Doubt>& doubts);

}  // namespace grading
