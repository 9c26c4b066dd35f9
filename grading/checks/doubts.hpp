#pragma once

#include "grading/checks/check.hpp"

// The one rule for doubted findings. A `pass` or a `fail` becomes `review` if, at its moment, there
// is a doubt about something that it rests on. A `fail` also does for any wide doubt in its span.
namespace grading {

// For the doubts in the evidence's recordings.
Finding heeding_doubts(Finding finding, const Evidence& evidence);

// For one that holds throughout.
Finding heeding(Finding finding, const Doubt& doubt);

}  // namespace grading
