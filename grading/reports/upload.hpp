#pragma once

#include <optional>
#include <string>
#include <vector>

#include "grading/gradebook/results.hpp"

// The course's own gradebook sheet, filled in for the LMS to take back.
namespace grading {

struct UploadRequest {
  enum class Part { score, extra_credit, total };
  enum class Scale { must_agree, fit, none };  // Where the sheet's maximum is not the rubric's.

  std::string lms;     // blackboard, canvas or moodle.
  std::string sheet;   // The file that the LMS gave.
  std::string column;  // Part of a heading. If empty, the only one that can be the assignment's.
  std::optional<Part> part;  // Needed if anyone has earned extra credit.
  Scale scale = Scale::must_agree;
  std::string graded_roster;    // The fingerprint of the roster that the class was graded with.
  bool allows_pending = false;  // Even where the sheet knows of work or times that were not graded.
};

struct Upload {
  std::string bytes;  // The sheet's own, but for the grades and Moodle's comments.
  std::string column;
  int filled = 0;
  std::vector<std::string> warnings;
};

// Writes the points earned so far, whatever is pending. Throws InputError if the sheet is not that
// LMS's, or if it is unclear where a grade belongs.
Upload fill_sheet(const Results& results, const UploadRequest& request);

}  // namespace grading
