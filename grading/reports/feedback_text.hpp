#pragma once

#include <optional>
#include <string>

#include "grading/gradebook/results.hpp"
#include "grading/intake/sheet.hpp"

// A student's feedback in a few lines, for the comments in Moodle's worksheet.
namespace grading {

// None if the assignment takes no comments.
std::optional<std::size_t> moodle_feedback_column(const Sheet& worksheet);

// The cell's HTML: what a person had written in it, and then the score, each check that lost points
// or has a marker's words, and the comments on lines. It replaces that of an earlier export.
std::string moodle_feedback(std::string_view old_cell, const Outline& outline,
                            const SubmissionResult& result, bool is_ascii_only);

}  // namespace grading
