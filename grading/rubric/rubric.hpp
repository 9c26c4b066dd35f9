#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "grading/checks/assignment.hpp"
#include "grading/rubric/late.hpp"
#include "grading/rubric/sample.hpp"
#include "grading/rubric/scheme.hpp"

namespace grading {

struct OwnContext;

// A check as one rubric uses it.
struct RubricCheck {
  Check check;
  sim::Settings parameters;
  bool has_scenario = true;  // The Examiner knows nothing of a rubric's own manual items.
  // Hashes of what the rubric tells the scenario, and the judge.
  std::string scenario_key;
  std::string judge_key;
  // Changes with all that the rubric asks of the work, and so with what a mark on it means.
  std::string terms;
  bool keeps_evidence = false;          // Only where a rubric can change the judge.
  bool hidden = false;                  // From students.
  std::shared_ptr<const OwnCheck> own;  // For a check that the rubric adds.
  // What `parameters` points to, if the rubric gives any that the check does not always have.
  std::shared_ptr<const std::vector<sim::SettingSpec>> parameter_specs;
};

// All that is needed to grade a submission. docs/tas/rubrics.md describes the file.
struct Rubric {
  std::string assignment;
  std::string game;  // For a rubric of goals, whose recordings can be simulated again; else empty.
  decltype(Assignment::examine) examine;
  std::vector<RubricCheck> checks;  // Each stands after those that it needs.
  Scheme scheme;
  std::vector<std::string> files;  // Those that it was read from.
  bool is_built_in = false;
  std::string fingerprint;  // Changes when they do.
  std::string setup_key;    // Changes with all that every scenario depends on.
  std::optional<LatePolicy> late;
  std::optional<BuildSettings> firmware_build;  // Only for an assignment on the Longan Nano.
  std::string host;  // What `runs_on` names; empty for a built-in assignment, and for goals.
  std::shared_ptr<const OwnContext> own_context;  // Null for goals.
  std::vector<std::string> hint_names;
  std::vector<Sample> samples;
};

// The assignments must outlive the rubric. Throws InputError with the file, the line and the cause.
Rubric parse_rubric(std::string_view bytes, const std::string& file,
                    const std::vector<const Assignment*>& assignments);

}  // namespace grading
