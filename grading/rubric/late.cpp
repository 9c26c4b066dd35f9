#include "grading/rubric/late.hpp"

#include <fmt/chrono.h>
#include <fmt/core.h>

#include <algorithm>

#include "grading/formats/toml.hpp"
#include "grading/intake/causes.hpp"
#include "grading/intake/identity.hpp"
#include "grading/rubric/clock.hpp"
#include "sim/core/text.hpp"

namespace grading {
namespace {

using Prefer = WallClock::Prefer;
using ByStudent = std::map<std::string, std::int64_t>;

std::string written(const Toml& value) {
  return sim::to_text(value.scalar);
}

std::int64_t read_length(const Toml& value) {
  if (const auto length = parse_length(written(value))) return *length;
  value.fail(fmt::format(R"({} must be a length of time, such as "15m", "6h" or "1d 12h")",
                         sim::excerpt(value.key)));
}

std::int64_t read_time(const Toml& value, const WallClock& clock, Prefer prefer,
                       std::string_view or_else = "") {
  if (const auto instant = clock.parse(written(value), prefer)) return *instant;
  value.fail(fmt::format(R"({} must be a date and time, such as "2025-03-09 23:59"{})",
                         sim::excerpt(value.key), or_else));
}

Percent read_percent(const Toml& value) {
  return value.fixed_point(2, 100);
}

std::vector<LatePolicy::Step> read_steps(const Toml& list) {
  std::vector<LatePolicy::Step> steps;
  for (const Toml* table : list.list()) {
    table->allow_only({"within", "percent"});
    const Toml* within = table->find("within");
    const Toml* percent = table->find("percent");
    if (!percent) table->fail(R"(a step is written { within = "6h", percent = 5 })");
    const LatePolicy::Step step{within ? std::optional(read_length(*within)) : std::nullopt,
                                read_percent(*percent)};
    if (!steps.empty()) {
      const LatePolicy::Step& last = steps.back();
      const bool is_later = last.within && (!step.within || *step.within > *last.within);
      if (!is_later || step.penalty < last.penalty) {
        table->fail("each step must end later than the one before it, and cost no less");
      }
    }
    steps.push_back(step);
  }
  return steps;
}

// A change of the clocks never shortens an extension.
std::int64_t extended(std::int64_t due, std::int64_t length, const WallClock& clock) {
  return std::max(due + length, clock.instant_of(clock.reading_at(due) + length, Prefer::later));
}

// An id with dots in it, left unquoted, is a nest of tables to TOML.
template <class Read>
void read_by_student(const std::vector<Toml>& entries, const std::string& prefix, ByStudent& values,
                     const Read& read) {
  for (const Toml& entry : entries) {
    if (entry.kind == Toml::Kind::table) {
      read_by_student(entry.children, prefix + entry.key + '.', values, read);
    } else {
      values[prefix + entry.key] = read(entry);
    }
  }
}

void read_deadlines(const Toml& table, const Toml& due, LatePolicy& policy) {
  const Toml* zone = table.find("zone");
  if (!zone) due.fail(R"(due needs the course's time zone, such as zone = "Asia/Shanghai")");
  policy.zone = zone->text();
  const WallClock clock = zone->located([&] { return WallClock(policy.zone); });
  const std::int64_t deadline = read_time(due, clock, Prefer::later);
  policy.due = deadline;
  read_by_student(table.entries_of("extensions"), "", policy.deadlines, [&](const Toml& entry) {
    if (const auto length = parse_length(written(entry))) return extended(deadline, *length, clock);
    const std::int64_t own =
        read_time(entry, clock, Prefer::later, R"(, or a length such as "2d")");
    if (own < deadline) entry.fail(sim::excerpt(entry.key) + " is before the due date");
    return own;
  });
  read_by_student(table.entries_of("handed_in"), "", policy.handed_in,
                  [&](const Toml& entry) { return read_time(entry, clock, Prefer::earlier); });
}

// By each submission's place. A team has the latest of its members'.
std::map<std::size_t, std::int64_t> match_entries(const ByStudent& entries, std::string_view table,
                                                  const Directory& directory, Intake& intake) {
  std::map<std::size_t, std::int64_t> matched;
  for (const auto& [student, time] : entries) {
    const std::vector<std::size_t> places = directory.find(student);
    if (places.size() == 1) {
      std::int64_t& latest = matched.try_emplace(places[0], time).first->second;
      latest = std::max(latest, time);
    } else {
      intake.holdups.push_back(
          {Cause::unmatched_extension, fmt::format("{} in [late.{}] {}", sim::excerpt(student),
                                                   table, directory.why_not_one(places))});
    }
  }
  return matched;
}

std::int64_t instant_of(const HandInTime& time, const WallClock& clock, Prefer prefer) {
  return time.is_utc ? time.seconds : clock.instant_of(time.seconds, prefer);
}

// An LMS's deadline that shows no seconds takes in its whole minute, as the rubric's does.
std::int64_t end_of(const HandInTime& deadline, const WallClock& clock) {
  const bool lacks_seconds = !deadline.is_utc && deadline.seconds % 60 == 0;
  return instant_of(deadline, clock, Prefer::later) + (lacks_seconds ? 59 : 0);
}

void drop_holdups(Submission& submission, Cause cause) {
  std::erase_if(submission.holdups, [&](const Holdup& holdup) { return holdup.cause == cause; });
}

// Moodle's worksheet gives everyone's due date in the same column as one student's own.
void hold_another_deadline(Intake& intake, std::int64_t due, const WallClock& clock) {
  std::map<std::int64_t, std::size_t> counts;
  for (const Submission& submission : intake.submissions) {
    if (submission.extension) ++counts[end_of(*submission.extension, clock)];
  }
  const std::size_t handed_in = std::ranges::count(
      intake.submissions, false, [](const Submission& one) { return one.origin.missing; });
  for (const auto& [deadline, count] : counts) {
    if (deadline <= due || count < 2 || 2 * count <= handed_in) continue;
    intake.holdups.push_back(
        {Cause::other_deadline, fmt::format("the roster has {}, and the rubric {}",
                                            clock.text(deadline), clock.text(due))});
  }
}

void hold_the_untimed(std::vector<Submission>& submissions) {
  // Canvas gives no times. A flag on anyone shows that it has a deadline, which the others met.
  const bool lms_has_deadline = std::ranges::any_of(
      submissions, [](const Submission& submission) { return submission.origin.flagged_late; });
  for (Submission& submission : submissions) {
    const Origin& origin = submission.origin;
    const bool is_explained = has_holdup(submission.holdups, Cause::no_time);
    if (origin.handed_in || origin.missing || lms_has_deadline || is_explained) continue;
    submission.holdups.push_back(
        {Cause::no_time, origin.lms == "canvas"
                             ? "Canvas gives no time, and flags nobody as late"
                             : "neither the download, the roster nor [late.handed_in] has a time"});
  }
}

std::optional<Percent> penalty_for(const LatePolicy& policy, std::int64_t seconds) {
  LatePolicy::Step last;
  for (const LatePolicy::Step& step : policy.steps) {
    if (seconds <= step.within.value_or(seconds)) return step.penalty;
    last = step;
  }
  if (!policy.each_further_day) return std::nullopt;
  const std::int64_t further = seconds - last.within.value_or(0);
  const std::int64_t days = (further + seconds_per_day - 1) / seconds_per_day;
  return std::min(whole_percent, last.penalty + days * *policy.each_further_day);
}

LateRuling ruling_by_the_clock(const LatePolicy& policy, std::int64_t deadline,
                               std::int64_t handed_in, const WallClock& clock) {
  // Whichever is less, so that a change of the clocks never costs a student anything.
  const std::int64_t past =
      std::min(handed_in - deadline, clock.reading_at(handed_in) - clock.reading_at(deadline));
  const std::int64_t seconds = past - policy.grace;
  if (seconds <= 0) return {};
  const std::optional<Percent> penalty = penalty_for(policy, seconds);
  return {.seconds = seconds,
          .penalty = penalty.value_or(0),
          .of_maximum = policy.of_maximum,
          .undecided = !penalty,
          .message = fmt::format("Handed in at {}, {} after the deadline of {}{}.",
                                 clock.text(handed_in), length_text(past), clock.text(deadline),
                                 penalty ? "" : ", which is later than the policy goes")};
}

}  // namespace

std::optional<LatePolicy> read_late_policy(const Toml& rubric) {
  const Toml* table = rubric.find(late_item);
  if (!table) return std::nullopt;
  table->allow_only(
      {"due", "zone", "grace", "steps", "each_further_day", "of", "extensions", "handed_in"});
  if (const Toml* checks = rubric.find("checks"); checks && checks->find(late_item)) {
    checks->find(late_item)->fail("with a [late] policy, no check can be called late");
  }
  LatePolicy policy;
  if (const Toml* grace = table->find("grace")) policy.grace = read_length(*grace);
  if (const Toml* steps = table->find("steps")) policy.steps = read_steps(*steps);
  if (const Toml* daily = table->find("each_further_day")) {
    if (!policy.steps.empty() && !policy.steps.back().within) {
      daily->fail("each_further_day can never apply, as the last step has no end");
    }
    policy.each_further_day = read_percent(*daily);
  }
  if (const Toml* base = table->find("of")) {
    const std::vector<std::string_view> bases{"score", "max_score"};
    const std::optional<int> index = sim::index_of(bases, base->text());
    if (!index) base->fail(sim::unknown_name("value", base->text(), bases));
    policy.of_maximum = index == 1;
  }
  if (const Toml* due = table->find("due")) {
    read_deadlines(*table, *due, policy);
  } else if (table->find("extensions") || table->find("handed_in")) {
    table->fail("extensions and handed_in need a due date");
  }
  return policy;
}

void apply_late_policy(const std::optional<LatePolicy>& policy, Intake& intake) {
  if (!policy || !policy->due) {
    if (policy) intake.holdups.push_back({Cause::no_deadline, "[late] has no due"});
    for (Submission& submission : intake.submissions) {
      for (const Cause cause : {Cause::no_time, Cause::doubtful_time, Cause::unread_deadline}) {
        drop_holdups(submission, cause);
      }
    }
    return;
  }
  const Directory directory(intake.submissions);
  const WallClock clock(policy->zone);
  for (Submission& submission : intake.submissions) {
    const Origin& origin = submission.origin;
    if (!origin.flagged_late || !origin.handed_in) continue;
    if (instant_of(*origin.handed_in, clock, Prefer::earlier) > *policy->due) continue;
    submission.holdups.push_back(
        {Cause::doubtful_time,
         "Canvas flags it as late, and the roster's time is before the deadline"});
  }
  for (const auto& [place, time] :
       match_entries(policy->handed_in, "handed_in", directory, intake)) {
    intake.submissions[place].origin.handed_in = HandInTime{time};
    drop_holdups(intake.submissions[place], Cause::no_time);
    drop_holdups(intake.submissions[place], Cause::doubtful_time);
  }
  hold_another_deadline(intake, *policy->due, clock);
  for (const auto& [place, time] :
       match_entries(policy->deadlines, "extensions", directory, intake)) {
    Submission& submission = intake.submissions[place];
    const std::int64_t given = submission.extension ? end_of(*submission.extension, clock) : time;
    submission.extension = HandInTime{std::max(time, given)};
    drop_holdups(submission, Cause::unread_deadline);
  }
  hold_the_untimed(intake.submissions);
}

LateRuling late_ruling(const std::optional<LatePolicy>& policy, const Submission& submission) {
  const Origin& origin = submission.origin;
  LateRuling ruling;
  if (origin.flagged_late) {
    ruling = {.of_maximum = policy && policy->of_maximum,
              .undecided = policy.has_value(),
              .message = "The download says that it was late, but not by how much."};
  }
  if (!policy || !policy->due) return ruling;
  const WallClock clock(policy->zone);
  const std::int64_t deadline = std::max(
      *policy->due, submission.extension ? end_of(*submission.extension, clock) : *policy->due);
  if (origin.handed_in) {
    ruling = ruling_by_the_clock(*policy, deadline,
                                 instant_of(*origin.handed_in, clock, Prefer::earlier), clock);
  }
  ruling.zone = policy->zone;
  if (deadline > *policy->due) ruling.extension = deadline;
  return ruling;
}

std::string time_text(const HandInTime& time, const std::string& zone) {
  if (zone.empty()) {
    return fmt::format("{:%Y-%m-%d %H:%M}{}", fmt::gmtime(static_cast<std::time_t>(time.seconds)),
                       time.is_utc ? " UTC" : "");
  }
  const WallClock clock(zone);
  return clock.text(instant_of(time, clock, Prefer::earlier));
}

}  // namespace grading
