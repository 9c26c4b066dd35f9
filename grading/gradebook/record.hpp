#pragma once

#include <string>
#include <vector>

#include "grading/gradebook/marks.hpp"

// What the gradebook stores. Skips and scores are never stored, but worked out from this, so they
// cannot go stale.
namespace grading {

// What came of running one check.
struct Judgement {
  CheckResult result;  // With no mark.
  // Hashes of what the rubric told the check's scenario, and of what it told its judge.
  std::string scenario;
  std::string judge;
  std::string replay_hash;

  bool operator==(const Judgement&) const = default;
};

// Hashes of all that every scenario of one submission depends on.
struct Basis {
  std::string submission;  // Empty if it could not be read.
  std::string hints;
  std::string playgrade;
  std::string setup;  // What the rubric says of building and running.

  bool operator==(const Basis&) const = default;
};

struct Record {
  std::string id;
  std::string rubric;  // Its outline's fingerprint.
  Basis basis;
  Origin origin;
  std::string refusal;
  LateRuling lateness;
  std::vector<Holdup> holdups;
  std::vector<Judgement> judgements;  // Of the checks that were run.
  bool outdated = false;

  const Judgement* find(std::string_view check) const;

  bool operator==(const Record&) const = default;
};

// Something that a TA gave for one submission's work, such as its hints or its time.
struct Use {
  std::string id;
  std::string given;  // Changes when that does.
  std::string work;
};

// With no checks and no score yet.
SubmissionResult begin_result(const Record& record);

// Adds the check's result to `result`, which holds those before it. `judgement` is null if it has
// not been run.
void add_check(SubmissionResult& result, const Outline::Check& check, const Judgement* judgement,
               const Marks& marks);

bool needs_pass(const SubmissionResult& result, const Outline::Check& check);

// Before any late penalty. A check that a mark has passed in part is worth only that part.
Score score_of(const std::vector<CheckResult>& checks, const Scheme& scheme);
SubmissionResult final_result(const Record& record, const Outline& outline, const Marks& marks,
                              const Settlements& settlements = {});

}  // namespace grading
