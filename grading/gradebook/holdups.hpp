#pragma once

#include <string>
#include <vector>

#include "grading/gradebook/results.hpp"
#include "grading/intake/causes.hpp"

// What keeps a class's grades from being final, and what a person has accepted of that.
namespace grading {

// What a settlement is about: it lapses when this changes. `work` is the submission's fingerprint,
// and empty for a holdup of the whole class.
std::string subject_of(const Holdup& holdup, std::string_view work);

// What is settled to give a missing student 0.
Holdup missing_holdup();

// Adds it to `unsettled`, or to `settled` if a person has accepted it.
void hold(SubmissionResult& result, Holdup holdup, const Settlements& settlements);
void hold(Results& results, Holdup holdup, const Settlements& settlements);

// Those that follow from one submission's verdicts.
std::vector<Holdup> holdups_of_grounds(const SubmissionResult& result);

// Those that show only beside the rest of the class, by each submission's place.
std::vector<std::pair<std::size_t, Holdup>> holdups_among(const Results& results);

// All that one command can end.
struct HoldupGroup {
  struct Case {
    std::string id;  // Empty if it is no one submission's.
    std::string detail;
  };

  Cause cause;
  std::vector<Case> cases;

  // For the results in `folder`, which is ready for a shell. `regrade` is the command that graded
  // them.
  std::string command(std::string_view folder, std::string_view regrade) const;
};

// In the order in which to take them: a regrade first, as it may end others. An export waits until
// there is none. The absent are left out.
std::vector<HoldupGroup> holdups_by_cause(const Results& results);

}  // namespace grading
