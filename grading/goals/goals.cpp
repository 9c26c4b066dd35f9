#include "grading/goals/goals.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "grading/goals/loader.hpp"
#include "grading/rubric/settings_reader.hpp"
#include "replays/level_file.hpp"
#include "sim/core/games.hpp"
#include "sim/core/script_player.hpp"
#include "sim/core/text.hpp"

namespace grading {
namespace {

using Outcome = Finding::Outcome;

constexpr std::int64_t seconds_in_a_day = 86'400;
constexpr std::int64_t largest = std::numeric_limits<std::int64_t>::max();

struct Goal {
  bool win = false;
  std::optional<std::int64_t> within_moves;
  std::optional<std::int64_t> within_ms;
  std::vector<sim::Script::Expect> expectations;
  std::string rule;
};

std::string seconds(std::int64_t ms) {
  return fmt::format("{} s", static_cast<double>(ms) / 1000);
}

std::vector<std::string> shortfalls(const Goal& goal, const sim::Observation& seen, int tick_ms) {
  std::vector<std::string> found;
  const std::int64_t moves = seen.fields.number("moves");
  if (goal.within_moves && moves > *goal.within_moves) {
    found.push_back(
        fmt::format("it took {} moves, and the limit is {}", moves, *goal.within_moves));
  }
  if (goal.within_ms && seen.tick * tick_ms > *goal.within_ms) {
    found.push_back(fmt::format("it took {}, and the limit is {}", seconds(seen.tick * tick_ms),
                                seconds(*goal.within_ms)));
  }
  for (const sim::Script::Expect& expect : goal.expectations) {
    sim::Answer answer = sim::test_field(expect, seen);
    if (!answer.holds()) found.push_back(std::move(answer.message));
  }
  return found;
}

Finding finding_at(const Goal& goal, const sim::Observation& seen, int tick_ms) {
  const std::vector<std::string> missed = shortfalls(goal, seen, tick_ms);
  Finding finding{.outcome = Outcome::fail, .moment = Moment{0, seen.tick}};
  const std::string when = seconds(seen.tick * tick_ms);
  if (goal.win && seen.status != sim::Status::won) {
    finding.message = fmt::format("No round was won; after {} the status is {}.", when,
                                  sim::to_text(seen.status));
  } else if (missed.empty()) {
    finding.outcome = Outcome::pass;
    finding.message = fmt::format("Met after {}: {}.", when, goal.rule);
  } else {
    finding.message = fmt::format("{}{}.", goal.win ? "Won, but " : "At the end of the run, ",
                                  sim::joined({missed.begin(), missed.end()}, "; "));
  }
  finding.measured.set("time_ms", seen.tick * tick_ms);
  if (const sim::Value* moves = seen.fields.find("moves")) finding.measured.set("moves", *moves);
  for (const sim::Script::Expect& expect : goal.expectations) {
    const sim::Value* value = seen.fields.find(expect.field);
    if (value) finding.measured.set(expect.field, *value);
  }
  return finding;
}

Finding judge_goal(const Goal& goal, const Evidence& evidence) {
  if (evidence.recordings.empty()) return {.message = "No run was played."};
  const Recording& run = evidence.recordings.front();
  const int tick_ms = run.game().tick_ms;
  const auto wins = run.readings(won_label);
  const auto moments = goal.win && !wins.empty() ? wins : run.readings(end_label);
  const auto* best = *std::ranges::min_element(moments, {}, [&](const sim::Observation* seen) {
    return shortfalls(goal, *seen, tick_ms).size();
  });
  Finding finding = finding_at(goal, *best, tick_ms);
  const std::string_view ignored = evidence.facts.text(ignored_fact);
  if (finding.outcome == Outcome::fail && !ignored.empty()) {
    finding.message += fmt::format(" {}", ignored);
  }
  return finding;
}

Finding judge_builds(const Evidence& evidence, const sim::Settings& /*parameters*/) {
  if (const std::string_view cause = evidence.facts.text(unreadable_fact); !cause.empty()) {
    return {.outcome = Outcome::fail, .message = std::string(cause)};
  }
  if (evidence.recordings.empty()) return {.message = "No run was played."};
  const Recording& run = evidence.recordings.front();
  Finding finding{.outcome = Outcome::pass,
                  .message = fmt::format("{} holds a run of {}.", evidence.facts.text(file_fact),
                                         seconds(run.length() * run.game().tick_ms))};
  for (const std::string_view fact : {ignored_fact, passed_over_fact}) {
    if (evidence.facts.find(fact)) finding.notes.emplace_back(evidence.facts.text(fact));
  }
  return finding;
}

Goal read_goal(const Toml& table, const sim::GameInfo& game) {
  Goal goal;
  std::vector<std::string> parts;
  if (const Toml* moves = table.find("within_moves")) {
    if (!sim::index_of(game.fields, "moves")) {
      moves->fail(fmt::format("{} counts no moves; use expect with one of {}", game.name,
                              sim::joined(game.fields)));
    }
    const std::int64_t limit = moves->integer(0, 1'000'000'000);
    goal.within_moves = limit;
    parts.push_back(fmt::format("at most {} moves", limit));
  }
  if (const Toml* time = table.find("within_seconds")) {
    const std::int64_t limit = time->fixed_point(3, seconds_in_a_day);
    goal.within_ms = limit;
    parts.push_back("at most " + seconds(limit));
  }
  if (!parts.empty() && table.find("win") && !table.is_set("win")) {
    table.find("win")->fail("within_moves and within_seconds are limits on a win");
  }
  goal.win = table.is_set("win") || !parts.empty();
  if (goal.win) parts.insert(parts.begin(), "a win");
  if (const Toml* expect = table.find("expect")) {
    for (const Toml* item : expect->list()) {
      const std::string& text = parts.emplace_back(item->text());
      goal.expectations.push_back(
          item->located([&] { return sim::parse_expectation(text, game); }));
    }
  }
  if (parts.empty()) {
    table.fail(fmt::format("{} sets no goal; give it manual or one of {}", table.key,
                           sim::joined(Goals::check_keys())));
  }
  goal.rule = sim::joined({parts.begin(), parts.end()});
  return goal;
}

}  // namespace

std::vector<std::string_view> Goals::rubric_keys() {
  return {"seed", "level", "rules", "settings", "time_limit_seconds"};
}

std::vector<std::string_view> Goals::check_keys() {
  return {"win", "within_moves", "within_seconds", "expect"};
}

Goals::Goals(const Toml& rubric) {
  const Toml& name = *rubric.find("game");
  const std::string& written = name.text();
  course_.game = name.located([&] { return &sim::find_game(written); });
  const sim::GameInfo& game = *course_.game;
  if (game.takes_firmware)
    name.fail(fmt::format("{} needs firmware, so takes no goals", game.name));

  sim::Setup& setup = course_.setup = game.setup();
  setup.settings = read_settings(rubric.entries_of("settings"), game.settings, "setting");
  if (const Toml* seed = rubric.find("seed")) setup.seed = seed->integer(0, largest);
  if (const Toml* rules = rubric.find("rules")) {
    setup.rules_version = static_cast<int>(rules->integer(1, game.rules_version));
  }
  if (const Toml* level = rubric.find("level")) read_level(*level);
  if (const Toml* limit = rubric.find("time_limit_seconds")) {
    course_.time_limit_seconds = limit->integer(1, seconds_in_a_day);
  }
  // What cannot be played is the rubric's fault, and must not fail every student.
  const Toml* settings = rubric.find("settings");
  (settings ? *settings : name).located([&] {
    game.make(setup);
    sim::script_length({}, game, setup.settings);
  });
}

void Goals::read_level(const Toml& level) {
  const std::string& written = level.text();
  level.located([&] {
    const replays::LevelFile file = replays::locate_level(written, *level.file);
    course_.setup.level = file.read(*course_.game);
    level_file_ = file.path;
  });
}

Check Goals::check(const Toml& table) const {
  const Goal goal = read_goal(table, *course_.game);
  return {.id = table.key,
          .rule = goal.rule,
          .needs = {"builds"},
          .judge = [goal](const Evidence& evidence, const sim::Settings& /*parameters*/) {
            return judge_goal(goal, evidence);
          }};
}

Assignment Goals::assignment(std::string name) const {
  return assemble(std::move(name),
                  {.id = "builds",
                   .rule = "The submission holds one script, replay or LURD file.",
                   .judge = judge_builds},
                  {.game = course_.game, .hints = {{"file"}}}, loader_of_runs(course_));
}

}  // namespace grading
