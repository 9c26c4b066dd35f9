#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "grading/rubric/scheme.hpp"

namespace grading {

struct Rubric;

// As much of a rubric as it takes to show and to score results. The gradebook keeps it, so that
// marking and exporting need neither the rubric's file nor the submissions.
struct Outline {
  struct Check {
    std::string id;
    std::string rule;
    std::vector<std::string> needs;
    Points points = 0;  // Its own, which is 0 where only a group earns any.
    bool veto = false;
    bool extra_credit = false;
    bool manual = false;  // Only a person can decide it.
    bool runs_behind_review = false;
    bool hidden = false;  // Its rule, its message and its replay are not for students to see.
    std::string terms;    // Changes with what the check asks of the work.
  };

  std::string fingerprint;
  std::vector<Check> checks;  // Each stands after those that it needs.
  Scheme scheme;

  const Check* find(std::string_view id) const;
};

Outline outline_of(const Rubric& rubric);

}  // namespace grading
