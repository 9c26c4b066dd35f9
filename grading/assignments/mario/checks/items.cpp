#include <fmt/core.h>

#include <algorithm>

#include "grading/assignments/mario/checks/checks.hpp"
#include "sim/core/counted.hpp"

namespace grading::mario {
namespace {

constexpr int effect_ms = 600;

const sim::SettingSpec max_hp{"max_hp", 3, 1, 99, "The most HP that Mario may have"};

// The touches at which an item was taken. One that Mario walks through counts against the rule.
std::vector<Touch> takings(const Round& round, std::string_view kind, std::string_view name,
                           Tally& tally) {
  std::vector<Touch> taken;
  for (const Touch& touch : round.touches(kind)) {
    const std::optional<bool> gone = round.vanishes(*touch.thing, *touch.first);
    const bool is_new = std::ranges::none_of(taken, [&](const Touch& earlier) {
      return earlier.thing->id == touch.thing->id &&
             round.ms_between(*earlier.first, *touch.first) < 2'000;
    });
    if (gone == true && is_new) {
      // The first touch may have been a graze.
      Touch& taking = taken.emplace_back(touch);
      while (entity_with_id(*taking.last->seen, touch.thing->id) &&
             taking.last < &round.at(touch.first->tick, reaction_ms)) {
        ++taking.last;
      }
    } else if (gone == false && touch.is_deep) {
      tally.add_miss(
          round.failed(*touch.first, fmt::format("Mario touched a {}, and it stayed.", name)));
    }
  }
  return taken;
}

// Those after which nothing else that changes HP or size came in the way.
std::vector<Touch> clean_meals(const Round& round, Tally& tally) {
  std::vector<Touch> meals = takings(round, "super_mushroom", "super mushroom", tally);
  std::vector<Touch> others = round.touches("toxic_mushroom");
  others.insert(others.end(), meals.begin(), meals.end());
  std::erase_if(meals, [&](const Touch& meal) {
    const Frame* end = &round.at(meal.last->tick, effect_ms);
    return !round.lasts(meal.last->tick, effect_ms) ||
           std::ranges::any_of(others, [&](const Touch& other) {
             return other.thing != meal.thing && other.first <= end && other.last >= meal.before;
           });
  });
  return meals;
}

Finding judge_coin(const Rounds& rounds, const sim::Settings& /*parameters*/) {
  Tally tally;
  for (const Round& round : rounds) {
    const std::vector<Touch> coins = takings(round, "coin", "coin", tally);
    // Coins that come close together are counted together.
    for (auto first = coins.begin(), next = first; first != coins.end(); first = next) {
      const Frame* end = first->first;
      for (; next != coins.end() && next->before <= end; ++next) {
        end = std::max(end, &round.at(next->last->tick, effect_ms));
      }
      const bool is_near_a_bump = std::ranges::any_of(round.bumps(), [&](const Bump& bump) {
        return bump.before <= end && round.ms_between(*bump.strike, *first->before) < 1'500;
      });
      if (is_near_a_bump || !end->has("coins") || !end->is_playing()) continue;
      const std::int64_t scored = end->number("coins") - first->before->number("coins");
      if (scored == next - first) {
        tally.add(round.passed(*first->first, "A coin disappears when touched, and scores 1."));
      } else if (round.lasts(next[-1].last->tick, effect_ms)) {
        tally.add_miss(
            round.failed(*first->first, fmt::format("The score rose by {} for {}.", scored,
                                                    sim::counted(next - first, "coin", "coins"))));
      }
    }
  }
  return tally.finding("Mario was not seen to take a coin while `coins` was shown.");
}

Finding judge_super_mushroom(const Rounds& rounds, const sim::Settings& parameters) {
  Tally tally;
  for (const Round& round : rounds) {
    for (const Touch& meal : clean_meals(round, tally)) {
      const std::int64_t before = meal.before->number("hp");
      const std::int64_t after = round.at(meal.last->tick, effect_ms).number("hp");
      if (!meal.before->has("hp") || before >= parameters["max_hp"]) continue;
      const std::string said =
          fmt::format("A super mushroom took HP from {} to {}.", before, after);
      if (after == before + 1) {
        tally.add(round.passed(*meal.first, said));
      } else {
        tally.add_miss(round.failed(*meal.first, said + " It should add 1."));
      }
    }
  }
  return tally.finding("Mario was not seen to take a super mushroom while short of HP.");
}

Finding judge_max_hp(const Rounds& rounds, const sim::Settings& parameters) {
  const int most = parameters["max_hp"];
  Tally tally;
  Tally unused;
  for (const Round& round : rounds) {
    for (const Frame& frame : round.frames()) {
      if (frame.number("hp") <= most) continue;
      tally.add(round.failed(frame, fmt::format("Mario has {} HP, and may have {} at most.",
                                                frame.number("hp"), most)));
    }
    for (const Touch& meal : clean_meals(round, unused)) {
      if (meal.before->number("hp") != most) continue;
      tally.add(
          round.passed(*meal.first, fmt::format("At {} HP a super mushroom adds none.", most)));
    }
  }
  return tally.finding("Mario was not seen to take a super mushroom at full HP.");
}

Finding judge_size(const Rounds& rounds, const sim::Settings& /*parameters*/) {
  Tally growing, shrinking, unused;
  for (const Round& round : rounds) {
    const int small = round.frames().front().mario.height;
    const auto is_big = [&](const Frame& frame) { return frame.mario.height * 10 > small * 11; };
    for (const Touch& meal : clean_meals(round, unused)) {
      const Frame& after = round.at(meal.last->tick, effect_ms);
      if (is_big(*meal.before)) continue;
      const Box headroom{after.mario.x, after.mario.y - small, after.mario.width, small};
      if (is_big(after)) {
        growing.add(round.passed(*meal.first, {}));
      } else if (after.seen->fields.flag("big")) {
        if (solid_in(*after.seen, headroom)) continue;
        return round.run().for_review("`big` is set, but the player's size is as it was.",
                                      after.tick);
      } else {
        growing.add_miss(
            round.failed(*meal.first, "Mario took a super mushroom, and did not grow."));
      }
    }
    for (const Touch& touch : round.touches("toxic_mushroom")) {
      const Frame& after = round.at(touch.first->tick, effect_ms);
      if (!is_big(*touch.before) || after.number("hp") >= touch.before->number("hp") ||
          !after.is_playing() || !round.lasts(touch.first->tick, effect_ms)) {
        continue;
      }
      if (is_big(after)) {
        shrinking.add_miss(round.failed(*touch.first, "Big Mario was hurt, and did not shrink."));
      } else {
        shrinking.add(
            round.passed(*touch.first, "Mario grows by a super mushroom, and shrinks when hurt."));
      }
    }
  }
  Finding grew = growing.finding("Small Mario was not seen to take a super mushroom.");
  Finding shrank = shrinking.finding("Mario grew, but was not seen to be hurt while big.");
  const bool is_settled_by_growth =
      grew.outcome != Finding::Outcome::pass && shrank.outcome != Finding::Outcome::fail;
  return is_settled_by_growth ? grew : shrank;
}

Finding judge_fire_flower(const Rounds& rounds, const sim::Settings& /*parameters*/) {
  Tally tally;
  std::string unseen = "Mario was not seen to take a fire flower.";
  for (const Round& round : rounds) {
    const std::vector<const Frame*> shots = shots_in(round);
    for (const Touch& touch : takings(round, "fire_flower", "fire flower", tally)) {
      unseen = "Mario took a fire flower, but no bullet or count of bullets was seen.";
      const Frame& after = round.at(touch.last->tick, effect_ms);
      if (after.number("bullets") > 0 || (!shots.empty() && shots.back() >= touch.first)) {
        tally.add(
            round.passed(*touch.first, "A fire flower disappears when touched, and arms Mario."));
      } else if (after.has("bullets") && after.number("hp") >= touch.before->number("hp") &&
                 round.lasts(touch.last->tick, effect_ms)) {
        tally.add_miss(round.failed(*touch.first, "Mario took a fire flower, and has no bullets."));
      }
    }
  }
  return tally.finding(unseen);
}

// Clicks after the first flower, until something else may have changed the bullets.
void tally_clicks(const Round& round, const std::vector<const Frame*>& shots, int due,
                  Tally& tally) {
  Tally unused;
  const std::vector<Touch> taken = takings(round, "fire_flower", "fire flower", unused);
  if (taken.empty()) return;
  const Touch& flower = taken.front();
  sim::Tick end = round.ending() ? round.ending()->tick : round.run().length() + 1;
  for (const char* kind : {"fire_flower", "toxic_mushroom"}) {
    for (const Touch& touch : round.touches(kind)) {
      if (touch.thing->id != flower.thing->id && touch.last >= flower.before) {
        end = std::min(end, touch.first->tick);
      }
    }
  }
  int idle_clicks = 0;
  for (const auto& [tick, input] : round.run().inputs_between(flower.last->tick, end)) {
    const Frame& from = round.at(tick);
    const Frame& to = round.at(tick, 300);
    // A game may allow only one in flight.
    if (!input.click || !round.lasts(tick, 300) || to.tick >= end || from.seen->first("bullet")) {
      continue;
    }
    const auto seen = std::ranges::upper_bound(shots, &to) - shots.begin();
    if ((seen > 0 && shots[seen - 1] > &from) || to.number("bullets") < from.number("bullets"))
      continue;
    // One may hit something before it is seen.
    const std::int64_t spent = flower.last->number("bullets") - to.number("bullets");
    if (seen == due) {
      tally.add(round.passed(from, fmt::format("A flower gives {} bullets, and no more.", due)));
    } else if (++idle_clicks > 1 && seen < due && spent <= seen) {
      tally.add_miss(
          round.failed(from, fmt::format("Clicks fired {} of a flower's {} bullets.", seen, due)));
    }
  }
}

Finding judge_bullets(const Rounds& rounds, const sim::Settings& parameters) {
  const int due = parameters["bullets"];
  Tally tally;
  for (const Round& round : rounds) {
    const std::vector<const Frame*> shots = shots_in(round);
    // Any touch may have armed him, and a game may add a second flower's bullets to the first's.
    const std::vector<Touch> flowers = round.touches("fire_flower");
    for (int index = 0; index < std::ssize(shots); ++index) {
      const auto count = std::ranges::count_if(
          flowers, [&](const Touch& flower) { return flower.first <= shots[index]; });
      if (index < due * count) continue;
      tally.add(round.failed(
          *shots[index], count == 0
                             ? "Mario fired a bullet before he had a fire flower."
                             : fmt::format("Mario fired more than {} bullets for a flower.", due)));
    }
    tally_clicks(round, shots, due, tally);
  }
  return tally.finding("Mario was not seen to use up a fire flower's bullets.");
}

}  // namespace

std::vector<const Frame*> shots_in(const Round& round) {
  std::vector<const Frame*> shots;
  for (const Frame& frame : std::span(round.frames()).subspan(1)) {
    for (const sim::Entity* bullet : frame.seen->all("bullet")) {
      if (!entity_with_id(*(&frame)[-1].seen, bullet->id) &&
          grown(frame.mario, 100).overlaps(area_of(*bullet))) {
        shots.push_back(&frame);
      }
    }
  }
  return shots;
}

std::vector<Rule> item_rules() {
  return {
      behaviour({.id = "coin",
                 .rule = "A coin disappears when touched, and adds 1 to the score.",
                 .scenario = reach_the_flag_poor_and_rich,
                 .judge = by_rounds(judge_coin),
                 .rests_on = {"coins"}}),
      behaviour({.id = "super-mushroom",
                 .rule = "A super mushroom disappears when touched, and adds 1 HP.",
                 .parameters = {max_hp},
                 .scenario = grow_shrink_and_heal,
                 .judge = by_rounds(judge_super_mushroom),
                 .rests_on = {"hp"}}),
      behaviour({.id = "super-mushroom-moves",
                 .rule = "A super mushroom moves about, and falls to the ground.",
                 .scenario = grow_shrink_and_heal,
                 .judge = walks_and_falls("super_mushroom", "super mushroom")}),
      behaviour({.id = "max-hp",
                 .rule = "Mario never has more than {max_hp} HP.",
                 .parameters = {max_hp},
                 .scenario = grow_shrink_and_heal,
                 .judge = by_rounds(judge_max_hp),
                 .rests_on = {"hp"}}),
      behaviour({.id = "size",
                 .rule = "A super mushroom makes Mario big, and a toxic one makes him small again.",
                 .scenario = grow_shrink_and_heal,
                 .judge = by_rounds(judge_size)}),
      behaviour({.id = "fire-flower",
                 .rule = "A fire flower disappears when touched, and gives Mario bullets.",
                 .scenario = fire_every_bullet,
                 .judge = by_rounds(judge_fire_flower)}),
      behaviour(
          {.id = "bullets",
           .rule = "The mouse fires {bullets} bullets after a fire flower, and none without one.",
           .parameters = {{"bullets", 3, 1, 4, "How many bullets a flower gives"}},
           .scenario = fire_every_bullet,
           .judge = by_rounds(judge_bullets)}),
  };
}

}  // namespace grading::mario
