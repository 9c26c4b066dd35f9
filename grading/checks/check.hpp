#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "grading/checks/grounds.hpp"
#include "grading/subjects/recording.hpp"
#include "sim/core/settings.hpp"

namespace grading {

// A tick in one of the evidence's recordings. That recording becomes the verdict's replay.
struct Moment {
  std::size_t recording = 0;
  sim::Tick tick = 0;
};

// With both ends. It is empty if they are the wrong way round.
struct TickSpan {
  sim::Tick from = 0;
  sim::Tick to = -1;
};

// A judge's answer.
struct Finding {
  enum class Outcome {
    pass,
    fail,
    review,         // It was seen, and a person must decide.
    not_exercised,  // The evidence never gets to the rule; this too ends as `review`.
  };

  Outcome outcome = Outcome::not_exercised;
  std::string message;  // A sentence that a student can act on.
  sim::Fields measured;
  std::optional<Moment> moment;
  std::vector<std::string> notes;  // Advice that costs no points.
  Grounds grounds = Grounds::own_work;

  // These say which doubts matter to it; see doubts.hpp.
  std::vector<std::string> rests_on;
  std::optional<TickSpan> span;  // In the moment's recording. By default, all of the evidence.
};

// What a scenario leaves for its judge.
struct Evidence {
  std::vector<Recording> recordings;
  // What kept the scenario from going further, if anything did, and what a TA can supply.
  std::string obstacle;
  // What is known without running anything, such as why an image did not load.
  sim::Fields facts;
  std::vector<Doubt> doubts;   // About all of it. A recording has those about some of its time.
  std::optional<Fault> fault;  // What cut the scenario short, at the end of the last recording.
  // Where gathering is what decides, as with a build, an inspection or a TA's script. It stands
  // for the judge's answer, and is doubted like one.
  std::optional<Finding> finding;
};

// The judge for evidence that has a finding.
inline Finding as_found(const Evidence& evidence, const sim::Settings& /*parameters*/) {
  return evidence.finding.value_or(Finding{});
}

// One rule of a handout. Its scenario is the Examiner's, and never sees the parameters, so a
// change of tolerance needs only the judge to run again.
struct Check {
  std::string id;
  std::string rule;
  std::vector<std::string> needs;  // Earlier checks; unless they all pass, this one is skipped.
  std::vector<sim::SettingSpec> parameters;
  // Pure. Empty for an item that only a person can decide.
  std::function<Finding(const Evidence& evidence, const sim::Settings& parameters)> judge;
  // A `review` among its needs does not skip it, so that it can tell a person what to look for.
  bool runs_behind_review = false;
};

}  // namespace grading
