#pragma once

#include <map>
#include <string>

#include "grading/assignments/assignments.hpp"
#include "grading/batch/grader.hpp"
#include "grading/intake/intake.hpp"

namespace grading::sokoban {

constexpr const char* sample_class = PLAYGRADE_BUILD_DIR "/samples/sokoban";

inline std::vector<Submission> submissions_in(const std::string& folder) {
  Intake intake;
  add_submissions(entries_handed_in(folder, {}, intake.holdups), intake);
  return intake.submissions;
}

// A member of the sample class, or another variant.
inline Submission variant(const std::string& name) {
  for (Submission& sample : submissions_in(sample_class)) {
    if (sample.id == name) return std::move(sample);
  }
  return submission_at(PLAYGRADE_BUILD_DIR "/tests/variants/" + name + ".elf");
}

struct Graded {
  SubmissionResult result;
  std::map<std::string, std::string> replays;

  const CheckResult& operator[](std::string_view check) const { return *result.find(check); }
  bool operator==(const Graded&) const = default;
};

inline Graded grade(const Rubric& rubric, const Submission& submission, const Hints& hints = {}) {
  Graded graded;
  graded.result = grade_submission(rubric, submission, hints,
                                   [&](std::string_view check, std::string_view bytes) {
                                     graded.replays.emplace(check, bytes);
                                     return std::string(check);
                                   });
  return graded;
}

// Only these checks and those that they need, as lines of a rubric's [checks] table.
inline Rubric rubric_of(const std::string& checks) {
  return parse_rubric("assignment = 'sokoban'\n[checks]\n" + checks, "rubric.toml",
                      all_assignments());
}

}  // namespace grading::sokoban
