#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <set>
#include <tuple>

#include "grading/assignments/mario/checks/checks.hpp"

namespace grading::mario {
namespace {

const sim::SettingSpec coins_to_win{"coins_to_win", 21, 1, 999, "The fewest coins that win"};

void expect_loss(const Round& round, const Frame& from, std::string_view cause, Tally& tally) {
  const Frame* end = round.ending();
  if (end && round.ms_between(from, *end) <= ending_ms && end->seen->status == sim::Status::lost) {
    tally.add(round.passed(*end, fmt::format("Mario {}, and the game was lost.", cause)));
  } else if (round.lasts(from.tick, ending_ms) || (end && end->seen->status != sim::Status::lost)) {
    tally.add_miss(round.failed(from, fmt::format("Mario {}, and the game was not lost.", cause)));
  }
}

// How far Mario's feet are below the top of the lowest floor; 0 if there is none in view.
int depth_in_floor(const Frame& frame) {
  const std::optional<int> floor = lowest_floor(*frame.seen);
  return floor ? frame.mario.bottom() - *floor : 0;
}

Finding judge_hole(const Rounds& rounds, const sim::Settings& /*parameters*/) {
  Tally tally;
  for (const Round& round : rounds) {
    for (const Frame& frame : round.frames()) {
      // With no HP left, a fall through the floor is only an animation.
      if (&frame != &round.frames().front() && (&frame)[-1].number("hp", 1) <= 0) break;
      if (2 * depth_in_floor(frame) > frame.mario.height) {
        expect_loss(round, frame, "fell into a hole", tally);
        break;
      }
      if (!frame.is_playing()) break;
    }
  }
  return tally.finding("Mario did not get to a hole.");
}

Finding judge_no_hp(const Rounds& rounds, const sim::Settings& /*parameters*/) {
  Tally tally;
  for (const Round& round : rounds) {
    const auto spent = std::ranges::find_if(
        round.frames(), [](const Frame& frame) { return frame.number("hp", 1) <= 0; });
    if (spent != round.frames().end()) expect_loss(round, *spent, "lost his last HP", tally);
  }
  return tally.finding("Mario was not seen to run out of HP.");
}

// The round's last frame, if the flag brought it about.
const Frame* ending_at_the_flag(const Round& round) {
  const Frame* end = round.ending();
  if (!end || end->number("hp", 1) <= 0 || 2 * depth_in_floor(*end) > end->mario.height) {
    return nullptr;
  }
  for (const Frame* frame = &round.at(end->tick, -ending_ms); frame <= end; ++frame) {
    if (is_at_the_flag(frame->mario, *frame->seen)) return end;
  }
  return nullptr;
}

void tally_flag(const Round& round, Tally& tally) {
  std::optional<int> top;
  const Frame *at_pole = nullptr, *on_pole = nullptr, *at_flag = nullptr, *on_flag = nullptr;
  bool has_fallen = false;
  for (const Frame& frame : round.frames()) {
    const sim::Entity* flag = frame.seen->first("flag");
    const sim::Entity* pole = frame.seen->first("flag_pole");
    if (!flag || !pole) continue;
    top = top.value_or(area_of(*flag).y);
    has_fallen |= area_of(*flag).y >= *top + 30;
    if (!at_pole && grown(frame.mario, 20).overlaps(area_of(*pole))) at_pole = &frame;
    if (!on_pole && overlap_deeply(frame.mario, area_of(*pole))) on_pole = &frame;
    if (!at_flag && grown(frame.mario, 30).overlaps(area_of(*flag))) at_flag = &frame;
    if (!on_flag && at_pole && overlap_deeply(frame.mario, area_of(*flag))) on_flag = &frame;
    if (has_fallen && !at_pole) {
      return tally.add(round.failed(frame, "The flag fell before Mario touched the pole."));
    }
    if (!frame.is_playing()) break;
  }
  const Frame* end = ending_at_the_flag(round);
  if (end && top && !at_flag) {
    tally.add_miss(round.failed(*end, "The game ended before Mario had touched the flag."));
  } else if (end && has_fallen) {
    tally.add(round.passed(*end, "The flag falls when the pole is touched, and ends the game."));
  } else if (!end && on_pole && !has_fallen && round.lasts(on_pole->tick, 2'000)) {
    tally.add_miss(round.failed(*on_pole, "Mario touched the pole, and the flag did not fall."));
  } else if (!round.ending() && on_flag && round.lasts(on_flag->tick, ending_ms)) {
    tally.add_miss(round.failed(*on_flag, "Mario touched the flag, and the game went on."));
  }
}

Finding judge_flag(const Rounds& rounds, const sim::Settings& /*parameters*/) {
  Tally tally;
  for (const Round& round : rounds) tally_flag(round, tally);
  return tally.finding("Mario did not get to the flag pole.");
}

Judge at_the_flag(bool with_enough) {
  return by_rounds([with_enough](const Rounds& rounds, const sim::Settings& parameters) {
    const int needed = parameters["coins_to_win"];
    Tally tally;
    for (const Round& round : rounds) {
      const Frame* end = ending_at_the_flag(round);
      // A game may clear the score as it ends.
      const std::int64_t coins = end ? std::max(end->number("coins"), end[-1].number("coins")) : 0;
      if (!end || !end->has("coins") || (coins >= needed) != with_enough) continue;
      if (end->seen->status == sim::Status::quit) continue;
      const bool has_won = end->seen->status == sim::Status::won;
      const std::string said = fmt::format("Mario reached the flag with {} coins, and {}.", coins,
                                           has_won ? "won" : "lost");
      if (has_won == with_enough) {
        tally.add(round.passed(*end, said));
      } else {
        tally.add(round.failed(*end, fmt::format("{} It takes {} or more to win.", said, needed)));
      }
    }
    return tally.finding(fmt::format("No game ended at the flag with {} {} coins.",
                                     with_enough ? "at least" : "fewer than", needed));
  });
}

using Scenery = std::set<std::tuple<int, int, std::string_view>>;

Scenery scenery_near_start(const Round& round) {
  const Frame& start = round.frames().front();
  Scenery found;
  for (const sim::Entity& entity : start.seen->entities) {
    if (is_solid(entity) || entity.kind == "coin") {
      found.emplace(entity.position.x, entity.position.y, entity.kind);
    }
  }
  return found;
}

// Empty if the second round begins as the first did.
std::string left_over(const Round& first, const Round& second) {
  const Frame& was = first.frames().front();
  const Frame& is = second.at(second.frames().front().tick, 200);
  for (const char* field : {"coins", "hp", "bullets"}) {
    const std::int64_t at_once = second.frames().front().number(field);
    if (is.number(field) != was.number(field) && at_once != was.number(field)) {
      return fmt::format("`{}` is {}, and not {}", field, at_once, was.number(field));
    }
  }
  if (std::abs(is.mario.x - was.mario.x) > 200) return "Mario is not back at the start";
  // A map that is made at random differs in both directions.
  const Scenery before = scenery_near_start(first);
  const Scenery after = scenery_near_start(second);
  if (after.size() >= before.size() || !std::ranges::includes(before, after)) return {};
  for (const auto& thing : before) {
    const auto& [x, y, kind] = thing;
    if (!after.contains(thing) && std::abs(x - was.mario.x) < 500) {
      return fmt::format("the {} at ({}, {}) is not back", kind == "coin" ? "coin" : "brick", x, y);
    }
  }
  return {};
}

Finding judge_reset(const Rounds& rounds, const sim::Settings& /*parameters*/) {
  Tally tally;
  const Round* first = nullptr;
  for (const Round& round : rounds) {
    const Run& run = round.run();
    if (!first || &first->run() != &run) first = &round;
    if (!round.ending()) continue;
    if (&round != &rounds.back() && &(&round)[1].run() == &run) {
      const Round& next = (&round)[1];
      const std::string fault = left_over(*first, next);
      if (fault.empty()) {
        tally.add(next.passed(next.frames().front(), "After the game is over, it starts afresh."));
      } else {
        tally.add(next.failed(next.frames().front(), fmt::format("In the new game {}.", fault)));
      }
      continue;
    }
    for (const sim::InputChange& change : run.inputs_between(round.ending()->tick, run.length())) {
      if (presses(change.input, run.at(change.tick), "restart") &&
          round.lasts(change.tick, 3'000)) {
        tally.add_miss(
            round.failed(round.at(change.tick), "Restart was pressed, and no new game began."));
      }
    }
  }
  return tally.finding("No game was seen to begin after one had ended.");
}

}  // namespace

std::vector<Rule> ending_rules() {
  return {
      behaviour({.id = "hole",
                 .rule = "Falling into a hole loses the game.",
                 .scenario = fall_and_restart,
                 .judge = by_rounds(judge_hole)}),
      behaviour({.id = "no-hp",
                 .rule = "Losing the last HP loses the game.",
                 .scenario = stay_with_a_toxic,
                 .judge = by_rounds(judge_no_hp)}),
      behaviour({.id = "flag",
                 .rule = "Touching the pole makes the flag fall, and touching the flag then ends "
                         "the game.",
                 .scenario = reach_the_flag_poor_and_rich,
                 .judge = by_rounds(judge_flag)}),
      behaviour({.id = "win",
                 .rule = "Reaching the flag with {coins_to_win} coins or more wins.",
                 .parameters = {coins_to_win},
                 .scenario = reach_the_flag_poor_and_rich,
                 .judge = at_the_flag(true)}),
      behaviour({.id = "too-few-coins",
                 .rule = "Reaching the flag with fewer than {coins_to_win} coins loses.",
                 .parameters = {coins_to_win},
                 .scenario = reach_the_flag_poor_and_rich,
                 .judge = at_the_flag(false)}),
      behaviour({.id = "reset",
                 .rule = "After the game is over it is reset: Mario, the score, bricks and coins.",
                 .scenario = fall_and_restart,
                 .judge = by_rounds(judge_reset)}),
  };
}

}  // namespace grading::mario
