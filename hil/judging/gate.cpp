#include "hil/judging/gate.hpp"

#include "grading/assignments/sokoban/assignment.hpp"

namespace hil {

grading::Results as_gate(grading::Results results) {
  using enum grading::Verdict;
  for (grading::SubmissionResult& submission : results.submissions) {
    if (submission.origin.missing) continue;
    for (grading::CheckResult& check : submission.checks) {
      const bool is_undecided = check.verdict == review || check.verdict == skipped;
      if (!is_undecided || !grading::sokoban::is_played(check.id)) continue;
      check.verdict = fail;
      check.message.insert(0, "Not passed on the rig. ");
    }
  }
  return results;
}

}  // namespace hil
