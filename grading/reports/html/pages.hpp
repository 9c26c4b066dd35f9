#pragma once

#include <functional>
#include <map>
#include <string>

#include "grading/gradebook/results.hpp"
#include "grading/reports/html/template.hpp"

// What the two kinds of page say. Neither touches a file.
namespace grading::html {

// What shows one verdict's moment. Files are in the student's folder, and any may be empty.
struct Exhibit {
  std::string replay;
  std::string picture;
  bool is_clip = false;  // A film then plays by itself.
  std::string text;      // What a terminal showed.
  // For a page that has no folder.
  std::string picture_url;
  std::string film;
};

// By check.
using Exhibits = std::map<std::string, Exhibit, std::less<>>;

// Its replay is shown in motion. A mark that passes it does not change that, so nothing is redrawn.
inline bool is_loss(const CheckResult& check) {
  return check.verdict != Verdict::pass || check.unmarked != Verdict::pass;
}

// Whether the student is to see no more of the check than its verdict.
bool is_hidden(const Outline& outline, const CheckResult& check);

// It is given no other student's result, and so can show none. `code` has the line that each of
// the comments on lines is about, where that is known.
Values student_values(const std::string& assignment, const Outline& outline,
                      const SubmissionResult& result, const Exhibits& exhibits,
                      const std::vector<std::string>& code = {});

// `folders` has that of each submission, in order. The table's rows are given one at a time, as
// those of a large class would take much memory.
Values class_values(const Results& results, const std::vector<std::string>& folders,
                    const std::function<void(const Values&)>& take_row);

// For both pages.
std::string_view sign_of(Verdict verdict);
// A CSS width or height.
std::string percent_text(double part, double whole);

}  // namespace grading::html
