#include "grading/rubric/rubric.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <map>

#include "grading/assignments/assignments.hpp"
#include "sim/core/error.hpp"
#include "sim/core/rng.hpp"

namespace grading {
namespace {

using testing::ElementsAre;
using testing::StartsWith;
using testing::ThrowsMessage;
using enum Standing;

Rubric whole_rubric(const std::string& text) {
  static const Assignment toy{
      .name = "toy",
      .checks = {{.id = "builds"},
                 {.id = "boots", .needs = {"builds"}},
                 {.id = "move",
                  .needs = {"boots"},
                  .parameters = {{"lag_ms", 50, 0, 999},
                                 {"strict", 0, 0, 1},
                                 sim::choice_setting("keys", {"arrows", "wasd"}, 0, "")}},
                 {.id = "a"},
                 {.id = "b"},
                 {.id = "c"},
                 {.id = "d"}}};
  return parse_rubric(text, "r.toml", {&toy});
}

Rubric rubric_of(const std::string& body) {
  return whole_rubric("assignment = 'toy'\n" + body);
}

std::vector<std::string> ids_of(const Rubric& rubric) {
  std::vector<std::string> ids;
  ids.reserve(rubric.checks.size());
  for (const RubricCheck& entry : rubric.checks) ids.push_back(entry.check.id);
  return ids;
}

// Checks that are not named have passed.
Score score(const Rubric& rubric, std::map<std::string, Standing> named) {
  std::vector<Standing> standings;
  for (const std::string& id : ids_of(rubric)) standings.push_back(named[id]);
  return rubric.scheme.score(standings);
}

std::string shown(const Total& total) {
  return fmt::format("{}+{}/{}", points_text(total.earned), points_text(total.pending),
                     points_text(total.most));
}

std::string regular(const Rubric& rubric, const std::map<std::string, Standing>& named) {
  return shown(score(rubric, named).regular);
}

TEST(Rubric, RunsWhatItMentionsAndWhatThatNeedsInTheAssignmentsOrder) {
  EXPECT_THAT(ids_of(rubric_of("[checks]\nz = {manual = 'Z'}\ny = {manual = 'Y', needs = 'z'}\n"
                               "move = {}\n[groups.g]\nall = ['c']")),
              ElementsAre("builds", "boots", "move", "c", "z", "y"));
}

TEST(Rubric, SetsParameters) {
  const Rubric rubric =
      rubric_of("[checks.move]\nparameters = {lag_ms = 7, strict = true, keys = 'wasd'}");
  const sim::Settings& parameters = rubric.checks.back().parameters;
  EXPECT_EQ(parameters["lag_ms"], 7);
  EXPECT_EQ(parameters["strict"], 1);
  EXPECT_EQ(parameters["keys"], 1);
}

TEST(Rubric, ReadsWhatWindowsSaves) {
  const Rubric rubric = whole_rubric(
      "\xEF\xBB\xBF"
      "assignment = 'TOY'\r\n[checks.a]\r\npoints = 2\r\n");
  EXPECT_EQ(rubric.assignment, "toy");
  EXPECT_EQ(regular(rubric, {}), "2+0/2");
}

TEST(Rubric, EveryBuiltInOneIsValid) {
  for (const Assignment* assignment : all_assignments()) {
    EXPECT_GT(score(load_rubric(assignment->name), {}).regular.most, 0) << assignment->name;
  }
  EXPECT_THAT([] { load_rubric("chess"); },
              ThrowsMessage<sim::InputError>(StartsWith("unknown assignment 'chess'")));
}

TEST(Scheme, AddsDecimalsExactly) {
  const Rubric rubric =
      rubric_of("[checks]\na.points = 0.1\nb.points = 0.2\nc.points = 0.29\nd.points = 1.15");
  EXPECT_EQ(regular(rubric, {{"c", pending}, {"d", failed}}), "0.3+0.29/1.74");
}

TEST(Scheme, EachTierNeedsTheOneBefore) {
  const Rubric rubric = rubric_of(R"(
    [groups]
    extras = {any = ['b', 'c', 'd'], count = 2, needs = ['required'], points = 20}
    required = {all = ['a'], needs = ['playable'], points = 20}
    playable = {all = ['boots', 'move'], points = 60})");
  EXPECT_EQ(regular(rubric, {{"b", failed}}), "100+0/100");
  EXPECT_EQ(regular(rubric, {{"b", failed}, {"c", failed}}), "80+0/100");
  EXPECT_EQ(regular(rubric, {{"b", failed}, {"c", pending}}), "80+20/100");
  EXPECT_EQ(regular(rubric, {{"a", failed}}), "60+0/100");
  EXPECT_EQ(regular(rubric, {{"a", pending}}), "60+40/100");
  EXPECT_EQ(regular(rubric, {{"move", lost}}), "0+0/100");
}

TEST(Scheme, TakesTheBetterPartButNotTheSecondAlone) {
  const Rubric rubric = rubric_of(R"(
    checks = {a.points = 70, b.points = 30, c.points = 90, d.points = 10}
    [groups]
    one = {sum = ['a', 'b']}
    two = {sum = ['c', 'd'], needs = ['a']}
    project = {best = ['one', 'two']})");
  EXPECT_EQ(regular(rubric, {{"c", failed}}), "100+0/100");
  EXPECT_EQ(regular(rubric, {{"b", failed}, {"d", failed}}), "90+0/100");
  EXPECT_EQ(regular(rubric, {{"a", failed}, {"b", failed}}), "0+0/100");
}

TEST(Scheme, AVetoActsOnlyOnceItHasFailed) {
  const Rubric rubric = rubric_of(
      "[checks]\na.veto = true\nb.points = 5\nc.points = 3\nd = {points = 2, extra_credit = true}");
  EXPECT_EQ(regular(rubric, {{"a", pending}}), "8+0/8");
  EXPECT_EQ(regular(rubric, {{"a", lost}}), "8+0/8");
  EXPECT_EQ(regular(rubric, {{"a", failed}, {"c", pending}}), "0+0/8");
  EXPECT_EQ(shown(score(rubric, {{"a", failed}}).extra_credit), "0+0/2");
  EXPECT_EQ(shown(score(rubric, {{"d", pending}}).extra_credit), "0+2/2");
}

std::string random_rubric(sim::Rng& rng) {
  std::vector<std::string> unpooled{"builds", "boots", "move", "a", "b", "c", "d"};
  std::vector<std::string> all = unpooled;
  std::string text = "[checks]\n";
  for (const std::string& id : all) text += fmt::format("{}.points = {}.5\n", id, rng.below(20));
  text += "[groups]\n";
  for (int group = 0; group < 4 && unpooled.size() >= 3; ++group) {
    const std::string kind = std::array{"all", "any", "sum", "best"}[rng.below(4)];
    const bool pools = kind == "sum" || kind == "best";
    std::vector<std::string> choices = unpooled;
    std::string members;
    for (int i = 0; i < 3; ++i) {
      const auto member = choices.begin() + rng.below(static_cast<int>(choices.size()));
      members += fmt::format("'{}', ", *member);
      choices.erase(member);
    }
    if (pools) unpooled = choices;
    text += fmt::format("g{} = {{{} = [{}]", group, kind, members);
    if (!pools) text += ", points = 7";
    if (kind == "any" || kind == "best") text += fmt::format(", count = {}", 1 + rng.below(3));
    if (rng.below(2) == 0) {
      text += fmt::format(", needs = '{}'", all[rng.below(static_cast<int>(all.size()))]);
    }
    text += "}\n";
    unpooled.push_back(all.emplace_back(fmt::format("g{}", group)));
  }
  return text;
}

TEST(Scheme, ScoreAndPendingAreTheExactBoundsOfEveryWayToDecide) {
  sim::Rng rng(1);
  for (int round = 0; round < 300; ++round) {
    const std::string text = random_rubric(rng);
    const Scheme scheme = rubric_of(text).scheme;
    std::vector<Standing> standings(7);
    for (Standing& standing : standings) standing = static_cast<Standing>(rng.below(3));
    std::vector<Points> outcomes;
    for (int passing = 0; passing < 1 << 7; ++passing) {
      std::vector<Standing> decided = standings;
      for (int i = 0; i < 7; ++i) {
        if (decided[i] == pending) decided[i] = (passing >> i & 1) ? earned : failed;
      }
      outcomes.push_back(scheme.score(decided).regular.earned);
    }
    const Total total = scheme.score(standings).regular;
    ASSERT_EQ(std::ranges::min(outcomes), total.earned) << text;
    ASSERT_EQ(std::ranges::max(outcomes), total.earned + total.pending) << text;
    ASSERT_LE(total.earned + total.pending, total.most) << text;
  }
}

void expect_refusals(const std::string& head,
                     const std::vector<std::pair<std::string, std::string>>& cases) {
  for (const auto& mistake : cases) {
    EXPECT_THAT([&] { whole_rubric(head + mistake.first); },
                ThrowsMessage<sim::InputError>(StartsWith("r.toml:" + mistake.second)))
        << mistake.first.substr(0, 200);
  }
}

TEST(Rubric, NamesTheLineAndTheCauseOfAMistake) {
  std::string endless_key;
  for (int i = 0; i < 100'000; ++i) endless_key += "a.";
  expect_refusals("", {{"", "1: a rubric starts by naming its assignment"},
                       {"assignment = 'tyo'\nchecks.a = {}", "1: unknown assignment 'tyo'"}});
  expect_refusals(
      "assignment = 'toy'\n",
      {{"", "1: the rubric has no [checks]"},
       {"[checks", "2: not valid TOML"},
       {endless_key + "a = 1", "2: nested more than 32 deep"},
       {"[check.a]", "2: unknown key 'check' (did you mean checks?); choose from assignment"},
       {"[checks.mvoe]", "2: unknown check 'mvoe' (did you mean move?); choose from builds, boots"},
       {"[checks.a]\npoint = 1", "3: unknown key 'point' (did you mean points?)"},
       {"checks.a = {}\nwords.won = 'Gewonnen'", "3: the checks of toy read no words"},
       {"[checks]\na = 5", "3: 'a' must be a table"},
       {"[checks.a]\npoints = -1", "3: 'points' must be a number from 0"},
       {"[checks.a]\npoints = 0.125", "3: 'points' must be a number from 0"},
       {"[checks.a]\npoints = nan", "3: 'points' must be a number from 0"},
       {"[checks.a]\npoints = '5'", "3: 'points' must be a number from 0"},
       {"[checks.a]\nveto = 1", "3: 'veto' must be true or false"},
       {"[checks.a]\nmanual = 'A'", "3: a is one of the assignment's checks"},
       {"[checks.a]\nparameters.x = 1", "3: unknown parameter 'x'; there are none"},
       {"[checks.move]\nparameters.lagms = 1", "3: unknown parameter 'lagms' (did you mean lag_ms"},
       {"[checks.move]\nparameters.lag_ms = true", "3: 'lag_ms' must be a whole number from 0 to"},
       {"[checks.move]\nparameters.keys = 'x'", "3: unknown keys 'x'; choose from arrows, wasd"},
       {"[checks.'../x']\nmanual = 'X'", "2: '../x' cannot be an id"},
       {"[checks.x]\nmanual = 'X'\nneeds = 'x'", "4: unknown earlier check 'x'"},
       {"[groups.a]\nall = ['b']", "2: a is already the id of a check"},
       {"[groups.g]\npoints = 1", "2: the group g must have one of all, any, sum and best"},
       {"[groups.g]\nall = []", "3: the group g has no members"},
       {"[groups.g]\nall = ['a',\n'boot']", "4: unknown check or group 'boot' (did you mean boots"},
       {"[groups.g]\nany = ['a', 'a']", "3: a is listed twice"},
       {"[groups.g]\nany = ['a']\ncount = 2", "4: 'count' must be a whole number from 1 to 1"},
       {"[groups.g]\nall = ['a']\ncount = 1", "4: count goes with any or best"},
       {"[groups]\ng.all = ['h']\nh.all = ['g']", "4: the group g depends on itself"},
       {"[groups.g]\nsum = ['a']", "3: a has no points"},
       {"[groups.g]\nsum = ['a']\npoints = 1", "4: a sum is worth what its members earn"},
       {"checks.a.points = 1\n[groups]\ng.sum = ['a']\nh.best = ['a']", "5: a already counts"},
       {"checks.a = {points = 1, extra_credit = true}\ngroups.g.sum = ['a']",
        "3: a is extra credit"}});
}

TEST(Rubric, NamesTheLineAndTheCauseOfAMistakeInGoals) {
  expect_refusals(
      "assignment = 'x'\nchecks.g.win = true\n",
      {{"game = 'sokobn'", "3: unknown game 'sokobn' (did you mean sokoban?)"},
       {"game = 'sokoban'\nseed = -1", "4: 'seed' must be a whole number"},
       {"game = 'sokoban'\nlevel = 'none.xsb'", "4: none.xsb: cannot read"},
       {"game = 'pairs'\nlevel = 'none.xsb'", "4: pairs takes no level"},
       {"game = 'pairs'\nsettings.row = 1", "4: unknown setting 'row' (did you mean rows?)"},
       {"game = 'pairs'\nsettings.rows = 3", "4: "},
       {"game = 'pairs'\nsettings.tap_ms = 5000", "4: tap_ms (5000) must not be more"},
       {"game = 'pairs'\nchecks.h.points = 1", "4: h sets no goal"},
       {"game = 'pairs'\nchecks.h.wins = true", "4: unknown key 'wins' (did you mean win?)"},
       {"game = 'pairs'\nchecks.h.expect = 'move < 3'", "4: unknown field 'move'"},
       {"game = 'pairs'\nchecks.h = {win = false, within_moves = 3}", "4: within_moves and"},
       {"game = 'wheel'\nchecks.h.within_moves = 3", "4: wheel counts no moves"}});
}

}  // namespace
}  // namespace grading
