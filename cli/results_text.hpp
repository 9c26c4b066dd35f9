#pragma once

#include <string>

#include "cli/command.hpp"
#include "grading/gradebook/gradebook.hpp"

namespace cli {

// A row of verdicts for each submission, then the reasons for what did not pass.
std::string class_text(const grading::Results& results);

// Every verdict, note and replay. `folder` is the results' folder.
std::string submission_text(const grading::SubmissionResult& result, const std::string& folder);

// "ann: 60/100 (20 more pending); veto pending: interview"
std::string score_text(const grading::SubmissionResult& result);

// "kim's mark of pass, 2025-03-09T14:05:00Z: seen on the board"
std::string mark_text(const grading::Mark& mark, bool is_penalty = false);

// The status of `check` and `hil grade`: an `error` is a fault, and a `fail` a failure.
Exit exit_of(const grading::Results& results);

// A line for each.
std::string changes_text(const std::vector<grading::Change>& changes, bool colour);

}  // namespace cli
