#pragma once

#include <string>
#include <vector>

#include "grading/gradebook/results.hpp"

namespace grading {

struct FeedbackNames {
  // For each submission, in order, a file's name for each of its students. None for the absent.
  std::vector<std::vector<std::string>> files;
  std::vector<std::string> warnings;
};

// Names by which Canvas and Moodle give each page of a zip to its student. A page whose student
// they could mistake gets a name that they pass over. `download` is the names of the files that the
// class was graded from.
FeedbackNames name_feedback(const Results& results, const std::vector<std::string>& download);

}  // namespace grading
