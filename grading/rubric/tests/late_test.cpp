#include "grading/rubric/late.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "grading/formats/toml.hpp"
#include "grading/intake/causes.hpp"
#include "grading/rubric/clock.hpp"
#include "grading/rubric/scheme.hpp"

namespace grading {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr std::string_view handout = R"(
steps = [{ within = "6h", percent = 5 }, { within = "24h", percent = 10 }]
each_further_day = 20
zone = "America/New_York"
)";

std::optional<LatePolicy> policy_of(std::string_view text) {
  return read_late_policy(parse_toml("[late]\n" + std::string(text), "r.toml"));
}

// A time with no Z is the reading of a wall clock, as Blackboard gives it.
Submission handed_in(std::string_view time) {
  const auto seconds = WallClock("UTC").parse(time, WallClock::Prefer::earlier);
  return {.id = "ann",
          .origin = {.handed_in = HandInTime{seconds.value_or(0), time.ends_with('Z')}}};
}

std::string penalty(std::string_view policy, const Submission& submission) {
  Intake intake{{submission}};
  apply_late_policy(policy_of(policy), intake);
  const LateRuling ruling = late_ruling(policy_of(policy), intake.submissions[0]);
  return ruling.undecided ? "undecided" : points_text(ruling.penalty);
}

std::string penalty(std::string_view due, std::string_view time, std::string_view more = "") {
  return penalty(fmt::format("{}due = {}\n{}", handout, due, more), handed_in(time));
}

TEST(Late, EachStepEndsOnItsLastSecond) {
  for (const auto& [time, percent] : {std::pair{"2025-01-10 12:00:00", "0"},
                                      {"2025-01-10 12:00:01", "5"},
                                      {"2025-01-10 18:00:00", "5"},
                                      {"2025-01-10 18:00:01", "10"},
                                      {"2025-01-11 12:00:00", "10"},
                                      {"2025-01-11 12:00:01", "30"},
                                      {"2025-01-12 12:00:01", "50"},
                                      {"2025-02-01 00:00:00", "100"},
                                      {"2025-01-10 17:00:00Z", "0"},
                                      {"2025-01-10 17:00:01Z", "5"}}) {
    EXPECT_EQ(penalty("2025-01-10T12:00:00", time), percent) << time;
  }
}

TEST(Late, ADeadlineTakesInAllOfItsMinuteOrDay) {
  for (const char* due : {"'2025-07-10 23:59'", "2025-07-10", "2025-07-10 23:59:59",
                          "2025-07-11T03:59:59Z", "2025-07-11T11:59:59+08:00"}) {
    EXPECT_EQ(penalty(due, "2025-07-11 03:59:59Z"), "0") << due;
    EXPECT_EQ(penalty(due, "2025-07-11 04:00:00Z"), "5") << due;
  }
}

TEST(Late, DaylightSavingNeverCostsALateDay) {
  // The clocks went back on 2 November, so 23:30 the next evening was over 24 hours on.
  EXPECT_EQ(penalty("2025-11-01", "2025-11-03 04:30:00Z"), "10");
  EXPECT_EQ(penalty("2025-11-01", "2025-11-03 05:00:00Z"), "30");
  // They went forward on 9 March, so 00:30 on the day after next was under 24 hours on.
  EXPECT_EQ(penalty("2025-03-08", "2025-03-10 00:30:00"), "10");
  EXPECT_EQ(penalty("2025-03-08", "2025-03-10 01:00:00"), "30");
  // 01:30 came twice.
  EXPECT_EQ(penalty("'2025-11-02 01:30'", "2025-11-02 06:30:00Z"), "0");
  EXPECT_EQ(penalty("2025-11-01", "2025-11-02 23:59:59", "extensions.ann = '1d'"), "0");
  EXPECT_EQ(penalty("2025-03-08", "2025-03-10 00:59:59", "extensions.ann = '1d'"), "0");
  // Compact zone files give the later years only as a rule.
  EXPECT_EQ(penalty("2035-07-01", "2035-07-02 04:00:00Z"), "5");
}

TEST(Late, GraceAndExtensionsMoveTheDeadline) {
  EXPECT_EQ(penalty("2025-01-10", "2025-01-11 00:14:59", "grace = '15m'"), "0");
  EXPECT_EQ(penalty("2025-01-10", "2025-01-11 06:14:59", "grace = '15 minutes'"), "5");
  EXPECT_EQ(penalty("2025-01-10", "2025-01-12 13:00:00", "extensions.ann = '1d 12h'"), "5");
  EXPECT_EQ(penalty("2025-01-10", "2025-01-12 13:00:00", "extensions.ann = 2025-01-12"), "0");
  EXPECT_EQ(penalty("2025-01-10", "2025-01-12 13:00:00", "extensions.bo = 2025-01-12"), "30");
  Submission team = handed_in("2025-01-12 13:00:00");
  team.origin.members = {{"cy"}, {"bo.li"}};
  EXPECT_EQ(penalty(fmt::format("{}due = 2025-01-10\nextensions.bo.li = '2d'", handout), team),
            "0");
}

TEST(Late, WhatThePolicyCannotSayIsLeftToAPerson) {
  const Submission flagged{.id = "ann", .origin = {.flagged_late = true}};
  const std::string dated =
      "due = 2025-01-10\nzone = 'utc'\nsteps = [{within = '1h', percent = 5}]\n";
  EXPECT_EQ(penalty(dated, flagged), "undecided");
  EXPECT_EQ(penalty(dated + "handed_in.ann = '2025-01-11 00:30'", flagged), "5");
  EXPECT_EQ(penalty(dated, handed_in("2025-01-12")), "undecided");
  EXPECT_FALSE(late_ruling({}, flagged).undecided);
}

TEST(Late, WhatLeavesAPenaltyUnsureIsHeld) {
  const auto cause_is = [](Cause cause) { return testing::Field(&Holdup::cause, cause); };
  Intake intake{{handed_in("2025-01-09"), {.id = "bo"}, {.id = "cy", .origin = {.missing = true}}}};
  apply_late_policy(policy_of("due = 2025-01-10\nzone = 'utc'\nextensions.an = '1d'"), intake);
  EXPECT_THAT(intake.holdups, ElementsAre(cause_is(Cause::unmatched_extension)));
  EXPECT_THAT(intake.submissions[0].holdups, ElementsAre());
  EXPECT_THAT(intake.submissions[1].holdups, ElementsAre(cause_is(Cause::no_time)));
  EXPECT_THAT(intake.submissions[2].holdups, ElementsAre());
  intake.holdups.clear();
  apply_late_policy(policy_of(handout), intake);
  EXPECT_THAT(intake.holdups, ElementsAre(cause_is(Cause::no_deadline)));
  EXPECT_THAT(intake.submissions[1].holdups, ElementsAre());
}

TEST(Late, TheLaterOfTheLmssExtensionAndTheRubricsCounts) {
  const std::string policy = fmt::format("{}due = 2025-01-10\n", handout);
  Submission submission = handed_in("2025-01-12 12:00:30");
  submission.extension = handed_in("2025-01-12 12:00").origin.handed_in;
  EXPECT_EQ(penalty(policy, submission), "0");
  EXPECT_EQ(penalty(policy + "extensions.ann = '1d'", submission), "0");
  submission.extension = handed_in("2025-01-12 11:59").origin.handed_in;
  EXPECT_EQ(penalty(policy, submission), "5");
  EXPECT_EQ(penalty(policy + "extensions.ann = '2d'", submission), "0");
}

TEST(Late, AWrongPolicyNamesItsLineAndCause) {
  for (const auto& [text, cause] :
       {std::pair{"due = 2025-01-10", "2: due needs the course's time zone"},
        {"due = 2025-01-10\nzone = 'EST'", "3: unknown time zone 'EST'"},
        {"due = '01/02/2025'\nzone = 'UTC'", "2: 'due' must be a date and time"},
        {"due = '2025-02-30'\nzone = 'UTC'", "2: 'due' must be a date and time"},
        {"due = '2025-02-03 11:59 pm'\nzone = 'UTC'", "2: 'due' must be a date and time"},
        {"due = 2025-01-10\nzone = 'UTC'\nextensions.ann = 2024-01-12", "4: 'ann' is before"},
        {"grace = 15", "2: 'grace' must be a length of time"},
        {"grace = '1.5h'", "2: 'grace' must be a length of time"},
        {"each_further_day = 120", "2: 'each_further_day' must be a number from 0 to 100"},
        {"steps = [{within = '2d', percent = 5}, {within = '6h', percent = 9}]", "2: each step"},
        {"extensions.ann = '1d'", "1: extensions and handed_in need a due date"}}) {
    const std::string_view policy = text;
    EXPECT_THAT([&] { policy_of(policy); },
                testing::ThrowsMessage<sim::InputError>(HasSubstr(std::string("r.toml:") + cause)));
  }
}

}  // namespace
}  // namespace grading
