#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "grading/intake/intake.hpp"

namespace grading {

struct Toml;

// In hundredths of a per cent.
using Percent = std::int64_t;
constexpr Percent whole_percent = 100'00;

// The name under which a late penalty is marked.
constexpr std::string_view late_item = "late";

// A rubric's [late]. Times are seconds since 1970, and lengths of time are seconds.
struct LatePolicy {
  struct Step {
    std::optional<std::int64_t> within;  // The last may have no end.
    Percent penalty = 0;
  };

  std::optional<std::int64_t> due;  // A handout's own rubric cannot know it.
  std::string zone;
  std::int64_t grace = 0;
  std::vector<Step> steps;
  std::optional<Percent> each_further_day;
  bool of_maximum = false;
  // By what the rubric calls each student.
  std::map<std::string, std::int64_t> deadlines;
  std::map<std::string, std::int64_t> handed_in;
};

// What a policy says of one submission.
struct LateRuling {
  std::int64_t seconds = 0;  // Past this student's deadline and the grace; 0 if on time or unknown.
  Percent penalty = 0;
  bool of_maximum = false;  // The penalty is a share of the most points, not of those earned.
  // It is late, but the policy cannot say what that costs. As with a veto, it costs nothing yet
  // and holds up an export.
  bool undecided = false;
  std::string message;  // A sentence; empty unless it is late.
  std::string zone;     // The course's; empty if the policy has no deadline.
  std::optional<std::int64_t>
      extension;  // This student's deadline, if it is later than the class's.

  bool operator==(const LateRuling&) const = default;
};

// Throws InputError with the file and the line.
std::optional<LatePolicy> read_late_policy(const Toml& rubric);

// Gives each submission the time and the extension that the rubric has for any of its students.
// Adds a holdup for whatever leaves a penalty unsure, and drops those that no deadline needs.
void apply_late_policy(const std::optional<LatePolicy>& policy, Intake& intake);

// For a submission that the policy has been applied to.
LateRuling late_ruling(const std::optional<LatePolicy>& policy, const Submission& submission);

// For a student to read: in the course's zone, or where there is none, as the time was given.
std::string time_text(const HandInTime& time, const std::string& zone);

}  // namespace grading
