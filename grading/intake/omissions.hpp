#pragma once

#include <string>
#include <vector>

#include "grading/intake/submission.hpp"

namespace grading {

// A file that was handed in and is not among those that are graded.
struct Omission {
  enum class Why {
    link,       // It is broken, loops, or leads to a folder or out of the submission.
    video,      // It is too large.
    duplicate,  // Another file has its name.
    fault       // Its whole submission is refused.
  };

  std::string name;
  Why why = Why::fault;
  std::string fault;  // Reads on from the archive's name.
};

// "demo.mp4 is a video past the limit of 512 MiB"
std::string described(const Omission& omission);

// One holdup of each cause, for those that could change a grade. All could, if nothing else is
// left.
std::vector<Holdup> holdups_for(const std::vector<Omission>& omissions, bool is_nothing_left);

}  // namespace grading
