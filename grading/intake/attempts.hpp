#pragma once

#include <vector>

#include "grading/intake/downloads.hpp"

namespace grading {

struct CountedAttempt {
  Submission submission;    // With no paths yet.
  std::vector<Part> parts;  // Empty if no attempt has a file.
};

// Of all the claims of one owner. `wanted` is from 1, or 0 for the last.
CountedAttempt counted_attempt(const std::vector<Claim>& claims, int wanted);

}  // namespace grading
