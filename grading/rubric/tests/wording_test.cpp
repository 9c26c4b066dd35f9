#include <fmt/core.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <regex>

#include "grading/assignments/assignments.hpp"
#include "grading/checks/doubts.hpp"
#include "grading/checks/wording.hpp"
#include "sim/core/error.hpp"

namespace grading {
namespace {

using testing::HasSubstr;
using testing::Not;

RubricCheck entry_of(const std::string& head, const std::string& id, const std::string& keys) {
  const Rubric rubric =
      parse_rubric(fmt::format("{}\n[checks.{}]\n{}", head, id, keys), "r.toml", all_assignments());
  return *std::ranges::find(rubric.checks, id, [](const auto& entry) { return entry.check.id; });
}

// Whether the text gives that number in digits, as milliseconds in seconds, or as a word.
bool shows(const std::string& text, int number) {
  const std::vector<std::string> words{"",          "",           "two|second", "three|third",
                                       "four(th)?", "five|fifth", "six(th)?"};
  std::string forms = std::to_string(std::abs(number));
  if (number >= 100) forms += fmt::format("|{:g} s(econds?)?", std::round(number / 100.0) / 10);
  if (number > 1 && number < std::ssize(words)) forms += '|' + words[number];
  return std::regex_search(text, std::regex("(^|[^0-9a-z])(" + forms + ")($|[^0-9a-wyz])"));
}

TEST(Wording, NoRuleShowsADefaultAfterItsParameterIsChanged) {
  int followed = 0;
  for (const Assignment* assignment : all_assignments()) {
    const std::string head = fmt::format("assignment = '{}'", assignment->name);
    for (const Check& check : assignment->checks) {
      const std::string usual = entry_of(head, check.id, "").check.rule;
      EXPECT_THAT(usual, Not(HasSubstr("{"))) << check.id;
      for (const sim::SettingSpec& spec : check.parameters) {
        if (spec.highest == 1) continue;
        const int value = spec.highest - 1 == spec.initial ? spec.highest : spec.highest - 1;
        const std::string rule =
            entry_of(head, check.id, fmt::format("parameters.{} = {}", spec.name, value))
                .check.rule;
        EXPECT_FALSE(shows(rule, spec.initial)) << rule;
        EXPECT_EQ(shows(rule, value), shows(usual, spec.initial)) << rule;
        followed += shows(rule, value) ? 1 : 0;
      }
    }
  }
  EXPECT_GE(followed, 20);
}

TEST(Wording, AMessageThatIsAddedToStillQuotesItsRule) {
  std::string manual = "For a person to decide: {rule}";
  add_sentence(manual, "No game was found.");
  EXPECT_EQ(with_rule(manual, "It is fun."),
            "No game was found. For a person to decide: It is fun.");

  const Finding doubted =
      heeding({Finding::Outcome::fail, "This does not hold: {rule}"}, {"A score is blurred."});
  EXPECT_EQ(with_rule(doubted.message, "It counts."),
            "This may be wrong. A score is blurred. This does not hold: It counts.");
}

TEST(Wording, TheDebounceRuleGivesTheRubricsLockout) {
  EXPECT_EQ(
      entry_of("assignment = 'sokoban'", "debounce", "parameters.lockout_ms = 200").check.rule,
      "A button that has triggered cannot trigger again for at least 200 ms.");
}

TEST(Wording, ARubricRewordsAnyCheckAndNothingIsRunAgain) {
  const std::string sokoban = "assignment = 'sokoban'";
  const std::string goals = "assignment = 'puzzle'\ngame = 'sokoban'";
  for (const auto& [head, id, keys] : std::vector<std::array<std::string, 3>>{
           {sokoban, "builds", ""},
           {sokoban, "debounce", "parameters.lockout_ms = 200"},
           {sokoban, "paradox", ""},
           {sokoban, "talk", "manual = 'Talks.'"},
           {"assignment = 'wheel'", "secret", "script = 'absent.txt'\nhidden = true"},
           {goals, "solved", "win = true"}}) {
    const RubricCheck before = entry_of(head, id, keys);
    const RubricCheck after = entry_of(head, id, keys + "\nrule = 'My {lockout_ms} words.'");
    EXPECT_EQ(after.check.rule, "My {lockout_ms} words.");
    EXPECT_EQ(after.scenario_key, before.scenario_key) << id;
    EXPECT_EQ(after.judge_key, before.judge_key) << id;
  }
  EXPECT_THAT([&] { entry_of(sokoban, "boots", "rule = ' '"); },
              testing::ThrowsMessage<sim::InputError>("r.toml:3: a rule cannot be empty"));
}

}  // namespace
}  // namespace grading
