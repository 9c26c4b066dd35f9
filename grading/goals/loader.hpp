#pragma once

#include <string_view>

#include "grading/checks/examiner.hpp"
#include "grading/goals/course.hpp"

namespace grading {

// What the evidence for a goal holds. Its one recording has these readings...
constexpr std::string_view won_label = "won";
constexpr std::string_view end_label = "end";
// ...and these facts are text, where they apply.
constexpr std::string_view file_fact = "file";
constexpr std::string_view unreadable_fact = "unreadable";  // In place of the recording.
constexpr std::string_view ignored_fact = "ignored";
constexpr std::string_view passed_over_fact = "passed_over";

// Plays the run that a submission holds.
MakeLoader loader_of_runs(const Course& course);

}  // namespace grading
