// Coins and super mushrooms.
#include <fmt/core.h>

#include <algorithm>

#include "grading/assignments/mario/checks/checks.hpp"
#include "grading/assignments/mario/checks/fight.hpp"
#include "sim/core/counted.hpp"

namespace grading::mario {
namespace {

const sim::SettingSpec max_hp{"max_hp", 3, 1, 99, "The most HP that Mario may have"};

// Those after which nothing else that changes HP or size came in the way.
std::vector<Touch> clean_meals(const Round& round) {
  std::vector<Touch> meals = takings(round, "super_mushroom");
  std::vector<Touch> others = round.touches("toxic_mushroom");
  others.insert(others.end(), meals.begin(), meals.end());
  std::erase_if(meals, [&](const Touch& meal) {
    const Frame* end = &round.at(meal.last->tick, effect_ms);
    return !round.lasts(meal.last->tick, effect_ms) || !end->is_playing() ||
           round.has_met_a_stranger(*end, effect_ms) ||
           std::ranges::any_of(others, [&](const Touch& other) {
             return other.thing != meal.thing && other.first <= end && other.last >= meal.before;
           });
  });
  return meals;
}

// A bump or a kill may score too.
bool is_amid_other_gains(const Round& round, const Frame& from, const Frame& to,
                         const std::vector<Touch>& others) {
  const auto is_near = [&](const Frame* start, const Frame* end) {
    return start <= &to && round.ms_between(*end, from) < 1'500;
  };
  return std::ranges::any_of(round.bumps(),
                             [&](const Bump& bump) { return is_near(bump.before, bump.strike); }) ||
         std::ranges::any_of(others,
                             [&](const Touch& other) { return is_near(other.first, other.last); });
}

Finding judge_coin(const Rounds& rounds, const sim::Settings& /*parameters*/) {
  Votes votes;
  for (const Round& round : rounds) {
    expect_to_vanish(round, "coin", votes);
    const std::vector<Touch> coins = takings(round, "coin");
    std::vector<Touch> others;
    for (const char* kind :
         {"toxic_mushroom", "super_mushroom", "fire_flower", "bonus", "flag_pole"}) {
      std::ranges::copy(round.touches(kind), std::back_inserter(others));
    }
    // Coins that come close together are counted together.
    for (auto first = coins.begin(), next = first; first != coins.end(); first = next) {
      const Frame* end = first->first;
      for (; next != coins.end() && next->before <= end; ++next) {
        end = std::max(end, &round.at(next->last->tick, effect_ms));
      }
      if (!end->has("coins") || !end->is_playing() ||
          !round.lasts(next[-1].last->tick, effect_ms)) {
        continue;
      }
      const std::int64_t was = first->before->number("coins");
      const std::int64_t is = end->number("coins");
      if (is - was == next - first) {
        votes.kept(round.passed(*first->first, "A coin disappears when touched, and scores 1."));
      } else if (!is_amid_other_gains(round, *first->before, *end, others)) {
        votes.missed(
            round.failed(*first->first, fmt::format("The score went from {} to {} for {}.", was, is,
                                                    sim::counted(next - first, "coin", "coins"))));
      }
    }
  }
  return votes.finding("Mario was not seen to take a coin while `coins` was shown.");
}

Finding judge_super_mushroom(const Rounds& rounds, const sim::Settings& parameters) {
  const int most = parameters["max_hp"];
  Votes votes;
  std::string unseen = "Mario was not seen to take a super mushroom while short of HP.";
  bool has_topped_up = false;
  bool has_added_more = false;
  for (const Round& round : rounds) {
    expect_to_vanish(round, "super_mushroom", votes);
    for (const Touch& meal : clean_meals(round)) {
      const std::int64_t before = meal.before->number("hp");
      const std::int64_t after = round.at(meal.last->tick, effect_ms).number("hp");
      // At full HP one that adds 1 breaks another rule, and keeps this one.
      if (!meal.before->has("hp") || (before >= most && after != before + 1)) continue;
      const std::string said =
          fmt::format("A super mushroom took HP from {} to {}.", before, after);
      if (after == before + 1 && after == most && most > 2) {
        // The limit would hide one that adds more, or that goes on healing unseen.
        unseen = said + " Mario did not get to take one while short of 2 HP.";
        has_topped_up = true;
      } else if (after == before + 1) {
        votes.kept(round.passed(*meal.first, said));
      } else {
        votes.missed(round.failed(*meal.first, said + " It should add 1."));
        has_added_more |= after > before;
      }
    }
  }
  if (has_topped_up && !has_added_more) votes.kept_in_part();
  return votes.finding(unseen);
}

Finding judge_max_hp(const Rounds& rounds, const sim::Settings& parameters) {
  const int most = parameters["max_hp"];
  Votes votes;
  for (const Round& round : rounds) {
    for (const Frame& frame : round.alive()) {
      if (frame.number("hp") <= most) continue;
      return round.failed(frame, fmt::format("Mario has {} HP, and may have {} at most.",
                                             frame.number("hp"), most));
    }
    for (const Touch& meal : clean_meals(round)) {
      if (meal.before->number("hp") != most) continue;
      votes.kept(
          round.passed(*meal.first, fmt::format("At {} HP a super mushroom adds none.", most)));
    }
  }
  return votes.finding("Mario was not seen to take a super mushroom at full HP.");
}

// Whether he is seen at that size in time for an animation. Empty if the round is too short.
std::optional<bool> becomes(const Round& round, const Frame& from, bool big) {
  const Frame& end = round.at(from.tick, reaction_ms);
  const bool does = std::any_of(&from, &end + 1, [&](const Frame& frame) {
    return is_taller(frame.mario, round.frames().front().mario) == big;
  });
  const bool had_time =
      round.lasts(from.tick, reaction_ms * 3 / 4) && end.is_playing() && end.number("hp", 1) > 0;
  return does || had_time ? std::optional(does) : std::nullopt;
}

Finding judge_size(const Rounds& rounds, const sim::Settings& /*parameters*/) {
  Votes growing, shrinking;
  for (const Round& round : rounds) {
    const Box& small = round.frames().front().mario;
    for (const Touch& meal : clean_meals(round)) {
      if (is_taller(meal.before->mario, small)) continue;
      const std::optional<bool> grew = becomes(round, *meal.first, true);
      const Frame& after = round.at(meal.last->tick, effect_ms);
      const Box headroom{after.mario.x, after.mario.y - small.height / 2, small.width,
                         small.height / 2};
      if (grew == true) growing.kept(round.passed(*meal.first, {}));
      if (grew != false || solid_in(*after.seen, headroom)) continue;
      if (after.seen->fields.flag("big")) {
        return round.run().for_review("`big` is set, but the player's size is as it was.",
                                      after.tick);
      }
      growing.missed(round.failed(*meal.first, "Mario took a super mushroom, and did not grow."));
    }
    for (const Fight fight(round); const Wound& wound : fight.wounds()) {
      if (!is_taller(wound.frame[-1].mario, small)) continue;
      const std::optional<bool> shrank = becomes(round, *wound.frame, false);
      if (shrank == true) {
        shrinking.kept(
            round.passed(*wound.frame, "Mario grows by a super mushroom, and shrinks when hurt."));
      } else if (shrank == false && wound.is_clear) {
        shrinking.missed(round.failed(*wound.frame, "Big Mario was hurt, and did not shrink."));
      }
    }
  }
  Finding grew = growing.finding("Small Mario was not seen to take a super mushroom.");
  Finding shrank = shrinking.finding("Mario grew, but was not seen to be hurt while big.");
  const bool is_settled_by_growth =
      grew.outcome != Finding::Outcome::pass && shrank.outcome != Finding::Outcome::fail;
  return is_settled_by_growth ? grew : shrank;
}

}  // namespace

std::vector<Rule> item_rules() {
  return {
      behaviour({.id = "coin",
                 .rule = "A coin disappears when touched, and adds 1 to the score.",
                 .scenario = take_a_coin,
                 .judge = by_rounds(judge_coin, {"coin"}),
                 .rests_on = {"coins"}}),
      behaviour({.id = "super-mushroom",
                 .rule = "A super mushroom disappears when touched, and adds 1 HP.",
                 .parameters = {max_hp},
                 .scenario = heal,
                 .judge = by_rounds(judge_super_mushroom, {"super_mushroom"}),
                 .rests_on = {"hp"}}),
      behaviour({.id = "super-mushroom-moves",
                 .rule = "A super mushroom moves about, and falls to the ground.",
                 .scenario = watch_a_super_mushroom,
                 .judge = walks_and_falls("super_mushroom")}),
      behaviour({.id = "max-hp",
                 .rule = "Mario never has more than {max_hp} HP.",
                 .parameters = {max_hp},
                 .scenario = eat_at_full_hp,
                 .judge = by_rounds(judge_max_hp),
                 .rests_on = {"hp"}}),
      behaviour({.id = "size",
                 .rule = "A super mushroom makes Mario big, and a toxic one makes him small again.",
                 .scenario = grow_and_shrink,
                 .judge = by_rounds(judge_size, {"super_mushroom"})}),
  };
}

}  // namespace grading::mario
