#pragma once

#include <optional>
#include <string>

#include "grading/checks/runs.hpp"

namespace grading {

// One verdict from the many times that a rule was put to the test: the first failure, or else the
// first `review`, or else the first pass. `Found` is a Finding, or what stands for one.
template <class Found>
class TallyOf {
 public:
  void add(std::optional<Found> finding) {
    if (finding && weight(*finding) > weight(finding_)) finding_ = std::move(*finding);
  }

  // A failure that rests on a guess, such as at what the game calls a touch. It counts only if the
  // rule is never kept, and is otherwise for review.
  void add_miss(Found failure) {
    if (!miss_) miss_ = std::move(failure);
  }

  // As far as a trial went, which was not far enough for a pass. A miss is then for review.
  void add_kept_in_part() { is_kept_in_part_ = true; }

  bool has_only_passes() const { return finding_.outcome == Finding::Outcome::pass; }

  // `unseen` says why, if the rule was never put to the test.
  Found finding(std::string unseen) const {
    using enum Finding::Outcome;
    if (finding_.outcome == fail) return finding_;
    if (!miss_)
      return finding_.outcome == not_exercised ? Found{not_exercised, std::move(unseen)} : finding_;
    Found missed = *miss_;
    if (finding_.outcome == not_exercised && !is_kept_in_part_) return missed;
    missed.outcome = review;
    missed.message += " At another time the rule was kept.";
    return missed;
  }

 private:
  static int weight(const Found& finding) {
    using enum Finding::Outcome;
    return finding.outcome == fail ? 3 : finding.outcome == review ? 2 : finding.outcome == pass;
  }

  Found finding_;
  std::optional<Found> miss_;
  bool is_kept_in_part_ = false;
};

using Tally = TallyOf<Finding>;

}  // namespace grading
