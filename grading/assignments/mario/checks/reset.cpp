// The new game after one has ended.
#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "grading/assignments/mario/checks/checks.hpp"
#include "grading/assignments/mario/checks/fight.hpp"

namespace grading::mario {
namespace {

// A game may take a moment to draw its counters anew.
constexpr int settling_ms = 200;

std::string state_left_over(const Round& first, const Round& second) {
  const Frame& was = first.frames().front();
  const Frame& at_once = second.frames().front();
  const Frame& settled = second.at(at_once.tick, settling_ms);
  for (const char* field : {"coins", "hp", "bullets"}) {
    // A click tells more surely than a counter, which a game may forget to draw anew.
    if (field == std::string_view("bullets") && fires_unarmed(second) == false) continue;
    const std::int64_t value = at_once.number(field);
    if (was.has(field) && value != was.number(field) &&
        settled.number(field) != was.number(field) &&
        (value != 0 || field == std::string_view("hp"))) {
      return fmt::format("`{}` is {}, and not {}", field, value, was.number(field));
    }
  }
  if (std::abs(settled.mario.x - was.mario.x) > 300) return "Mario is not back at the start";
  const bool is_big = is_taller(at_once.mario, was.mario) && is_taller(settled.mario, was.mario) &&
                      is_taller(second.at(at_once.tick, effect_ms).mario, was.mario) &&
                      (second.alive().empty() || is_taller(second.alive().back().mario, was.mario));
  return is_big ? "Mario is still big" : "";
}

// The bricks and coins that Mario used up.
std::vector<const sim::Entity*> used_up_in(const Round& round) {
  std::vector<const sim::Entity*> used;
  for (const Bump& bump : round.bumps()) {
    if (bump.after->is_playing() && bump.has_changed_it()) used.push_back(bump.brick);
  }
  for (const Touch& taking : takings(round, "coin")) {
    // Not one that came out of a brick.
    const auto first_sight = std::ranges::find_if(round.frames(), [&](const Frame& frame) {
      return entity_with_id(*frame.seen, taking.thing->id);
    });
    const Box place = area_of(*taking.thing);
    if (thing_at(*first_sight->seen, "coin", place) &&
        (first_sight == round.frames().begin() || gap_between(first_sight->mario, place) > 300)) {
      used.push_back(taking.thing);
    }
  }
  return used;
}

// A map that is made at random is not expected to come back.
bool has_the_same_map(const Frame& one, const Frame& other) {
  int bricks = 0;
  int moved = 0;
  for (const sim::Entity& brick : other.seen->entities) {
    if (!is_solid(brick) || brick.kind == "floor_brick" ||
        gap_between(area_of(brick), one.mario) > 600)
      continue;
    ++bricks;
    moved += !solid_at(*one.seen, area_of(brick));
  }
  return 4 * moved <= bricks;
}

// What the comparisons have put to the test.
struct Tried {
  bool brick = false;
  bool coin = false;
};

// As in a game where no brick ever changes, and so none has to come back.
bool has_a_brick_that_stays(const Round& round) {
  return std::ranges::any_of(round.bumps(), [](const Bump& bump) {
    const std::string_view kind = bump.brick->kind;
    return (kind == "box_brick" || kind == "broken_brick") && bump.is_square &&
           !bump.has_changed_it();
  });
}

std::string scenery_left_over(const Round& first, const Round& second, Tried& tried) {
  const Frame& start = second.at(second.frames().front().tick, settling_ms);
  if (second.alive().empty()) return {};
  if (!has_the_same_map(first.frames().front(), start)) {
    tried = {true, true};
    return {};
  }
  tried.brick |= has_a_brick_that_stays(first);
  for (const sim::Entity* thing : used_up_in(first)) {
    const Box place = area_of(*thing);
    const Frame* in_sight = nullptr;
    bool is_back = false;
    for (const Frame& frame : second.alive()) {
      is_back |= thing_at(*frame.seen, thing->kind, place) != nullptr;
      if (!in_sight && &frame >= &start && gap_between(frame.mario, place) < 500 &&
          second.has_in_view(frame, place)) {
        in_sight = &frame;
      }
    }
    (is_solid(*thing) ? tried.brick : tried.coin) |= is_back;
    if (in_sight && !is_back) {
      return fmt::format("the {} at ({}, {}) is not back", spoken(thing->kind), place.x, place.y);
    }
  }
  return {};
}

// Only those near the start can be compared, as the others have walked about unseen.
std::string enemies_left_over(const Round& first, const Round& second) {
  const Frame& was = first.frames().front();
  const auto at_first =
      std::ranges::count_if(was.seen->all("toxic_mushroom"), [&](const sim::Entity* toxic) {
        return gap_between(area_of(*toxic), was.mario) < 700 &&
               first.has_in_view(was, area_of(*toxic));
      });
  const Frame& now = second.at(second.frames().front().tick, settling_ms);
  return std::ssize(now.seen->all("toxic_mushroom")) < at_first && has_the_same_map(was, now)
             ? "a toxic mushroom is not back"
             : "";
}

// One that was killed further on may be back, and have walked off since. So it is only a doubt.
bool misses_a_dead_toxic(const Round& first, const Round& second) {
  return std::ranges::any_of(first.touches("toxic_mushroom"), [&](const Touch& touch) {
    if (dies(first, *touch.thing, *touch.last) != true) return false;
    const Box grave = area_of(*touch.thing);
    const auto is_it = [&](const Frame& frame) {
      return entity_with_id(*frame.seen, touch.thing->id);
    };
    const Frame& first_sight = *std::ranges::find_if(first.frames(), is_it);
    const Box haunt = area_of(*is_it(first_sight));
    const auto count_in = [&](const Frame& frame) {
      return std::ranges::count_if(frame.seen->all("toxic_mushroom"), [&](const sim::Entity* one) {
        return std::min(gap_between(area_of(*one), grave), gap_between(area_of(*one), haunt)) < 300;
      });
    };
    const auto due = std::min(count_in(first_sight), count_in(*touch.before));
    const auto is_there = [&](const Frame& frame) { return second.has_in_view(frame, grave); };
    const auto shows_it = [&](const Frame& frame) {
      return is_it(frame) || count_in(frame) >= due;
    };
    return std::ranges::any_of(second.alive(), is_there) &&
           std::ranges::none_of(second.alive(), shows_it);
  });
}

// In a game that fires with no flower at all, bullets are another rule's fault.
bool is_unarmed_at_first(const Rounds& rounds) {
  return std::ranges::any_of(rounds, [&](const Round& round) {
    const bool is_first = &round == &rounds.front() || !rounds.after((&round)[-1]);
    return is_first && fires_unarmed(round) == false;
  });
}

void compare_starts(const Rounds& rounds, const Round& first, const Round& second, Tried& tried,
                    Votes& votes) {
  const Frame& start = second.frames().front();
  if (!second.lasts(start.tick, settling_ms)) return;
  const bool is_armed = fires_unarmed(second) == true && is_unarmed_at_first(rounds);
  for (const std::string& fault :
       {state_left_over(first, second), scenery_left_over(first, second, tried),
        enemies_left_over(first, second), std::string(is_armed ? "Mario can still fire" : "")}) {
    if (fault.empty()) continue;
    return votes.broken(second.failed(start, fmt::format("In the new game {}.", fault)));
  }
  if (misses_a_dead_toxic(first, second)) {
    votes.broken(second.run().for_review(
        "In the new game a toxic mushroom that Mario had killed was not seen again.", start.tick));
  }
  votes.kept(second.passed(start, "After the game is over, it starts afresh."));
}

// The first that the map has, and that was never used up and then seen again. Empty if none.
std::string_view left_untried(const Rounds& rounds, const Tried& tried) {
  const auto was_seen = [&](const char* kind) {
    return std::ranges::any_of(rounds, [&](const Round& round) {
      return std::ranges::any_of(round.alive(),
                                 [&](const Frame& frame) { return frame.seen->first(kind); });
    });
  };
  if (!tried.brick && (was_seen("box_brick") || was_seen("broken_brick"))) return "brick";
  return !tried.coin && rounds.facts.flag(fact::has_loose_coins) ? "coin" : "";
}

void expect_a_restart(const Round& round, bool lacks_any, Votes& votes) {
  const Run& run = round.run();
  const Frame& end = *round.ending();
  for (const auto& [tick, input] : run.inputs_between(end.tick, run.length())) {
    if (!round.lasts(tick, 3'000)) break;
    if (presses(input, run.at(tick), "restart")) {
      votes.missed(round.failed(round.at(tick), "Restart was pressed, and no new game began."));
    }
  }
  if (lacks_any && round.lasts(end.tick, ending_ms)) {
    votes.missed(round.failed(end,
                              "No new game began after the end, and the source has no trace of "
                              "a restart."));
  }
}

Finding judge_reset(const Rounds& rounds, const sim::Settings& /*parameters*/) {
  Votes votes;
  Votes waits;
  Tried tried;
  for (const Round& round : rounds) {
    const Round* next = rounds.after(round);
    if (next && (round.ending() || loss_of_last_hp(round, next))) {
      compare_starts(rounds, round, *next, tried, votes);
    } else if (round.ending()) {
      expect_a_restart(round, rounds.facts.flag(fact::lacks("restart")), waits);
    }
  }
  const std::string unseen = "No game was seen to begin after one had ended.";
  Finding finding = votes.finding(unseen);
  const std::string_view untried = left_untried(rounds, tried);
  if (finding.outcome == Finding::Outcome::pass && !untried.empty()) {
    finding.outcome = Finding::Outcome::review;
    finding.message = fmt::format(
        "A new game began, but Mario did not get to see whether a {} that he has used up comes "
        "back.",
        untried);
  }
  return finding.outcome == Finding::Outcome::not_exercised ? waits.finding(unseen) : finding;
}

}  // namespace

std::vector<Rule> reset_rules() {
  return {
      behaviour({.id = "reset",
                 .rule = "After the game is over it is reset: Mario, the score, bricks and coins.",
                 .scenario = lose_and_restart,
                 .judge = by_rounds(judge_reset, {"ending"})})};
}

}  // namespace grading::mario
