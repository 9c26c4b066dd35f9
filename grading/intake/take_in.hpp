#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "grading/intake/intake.hpp"
#include "grading/intake/roster.hpp"

// From what a TA has, to submissions that can be graded. docs/tas/lms.md describes it.
namespace grading {

struct IntakeOptions {
  std::string lms;     // One of lms_names, or "plain". If empty, the files' names tell.
  std::string roster;  // A file, if there is one.
  int attempt = 0;     // The one that counts, from 1; the last for 0, or where there are fewer.
  std::map<std::string, int> own_attempts;  // In place of that, for these ids or names.
  Groups groups = Groups::unsaid;
  // By its place in the class, from 0. The others are listed, but not made ready to grade.
  std::function<bool(std::size_t place)> is_wanted;
};

// `path` is a folder or an archive. Archives are unpacked inside the folder `results`. Throws
// InputError if the whole cannot be used; what is wrong with one submission is its refusal.
Intake take_in_class(const std::string& path, const std::string& results,
                     const IntakeOptions& options = {},
                     const std::vector<std::string>& not_handed_in = {});

// Makes one submission ready to grade. Archives are unpacked inside the folder `results`.
Submission take_in_submission(const std::string& path, const std::string& results);

}  // namespace grading
