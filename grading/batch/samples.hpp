#pragma once

#include <map>
#include <string>
#include <vector>

#include "grading/gradebook/results.hpp"
#include "grading/rubric/rubric.hpp"

// Whether a rubric gives its own sample solutions the verdicts that it lists for them.
namespace grading {

struct SampleResult {
  struct Surprise {
    std::string check;
    Verdict expected = Verdict::pass;
  };

  SubmissionResult result;
  std::vector<Surprise> surprises;
  std::map<std::string, std::string> replays;  // Their bytes, by check.
};

// Which of a rubric's scripts and Python checks a sample with listed verdicts is played on.
enum class SampleScope { every_check, listed_checks };

// In the order given. Throws InputError, before anything is graded, for a sample that is not there
// or a change that fits no one place.
std::vector<SampleResult> grade_samples(const Rubric& rubric, const std::vector<Sample>& samples,
                                        SampleScope scope, int jobs);

// The checks that are played and that no sample is meant to fail, so may be unable to.
std::vector<std::string_view> checks_never_failed(const Rubric& rubric);

}  // namespace grading
