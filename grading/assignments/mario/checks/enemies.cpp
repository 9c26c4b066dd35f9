// Toxic mushrooms: their touch, the immunity after it, and a jump on their heads.
#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "grading/assignments/mario/checks/checks.hpp"
#include "grading/assignments/mario/checks/fight.hpp"

namespace grading::mario {
namespace {

const std::vector<sim::SettingSpec> immunity_parameters{
    {"immunity_ms", 2'000, 500, 4'000, "How long a toxic mushroom is harmless after it has hurt"},
    {"tolerance_ms", 300, 60, 2'000, "How far off that may be"}};

// Some games shield Mario as they begin.
constexpr int opening_grace_ms = 3'200;

void weigh_a_wound(const Round& round, const Wound& wound, Votes& votes) {
  const Frame& frame = *wound.frame;
  const std::int64_t hp = frame.number("hp");
  const bool stays = round.at(frame.tick, 300).number("hp") == hp;
  // In the arcade game big Mario only shrinks, and many students copy that.
  const int size = is_taller(wound.frame[-1].mario, round.frames().front().mario) ? 1 : 0;
  if (wound.hp_lost == 1) {
    votes.kept(round.passed(frame, "A toxic mushroom takes 1 HP."), size);
  } else if (wound.hp_lost > 1 && (frame.tick - wound.frame[-1].tick == 1 || (hp > 0 && stays))) {
    // With no immunity, several wounds of 1 HP may come between two frames.
    votes.missed(round.failed(frame, fmt::format("A toxic mushroom took {} HP at once, and not 1.",
                                                 wound.hp_lost)),
                 size);
  } else if (wound.hp_lost == 0 && frame.has("hp") && frame.is_playing() && stays &&
             round.lasts(frame.tick, 300)) {
    votes.missed(
        round.failed(
            frame, fmt::format("A toxic mushroom made Mario shrink, and his HP stayed at {}.", hp)),
        size);
  }
}

Finding judge_toxic_hurts(const Rounds& rounds, const sim::Settings& /*parameters*/) {
  Votes votes;
  for (const Round& round : rounds) {
    const Fight fight(round);
    for (const Wound& wound : fight.wounds()) {
      if (wound.is_clear) weigh_a_wound(round, wound, votes);
    }
    for (const Touch& touch : fight.touches()) {
      if (!fight.wounds().empty() || !fight.is_collision(touch) ||
          round.ms_between(round.frames().front(), *touch.last) < opening_grace_ms) {
        continue;
      }
      votes.missed(
          round.failed(*touch.first, "Mario walked into a toxic mushroom, and lost no HP."));
    }
  }
  return votes.finding("Mario was not seen to walk into a toxic mushroom while `hp` was shown.");
}

bool is_at(const Frame& frame, int id, bool deeply) {
  const sim::Entity* toxic = entity_with_id(*frame.seen, id);
  return toxic && (deeply ? overlap_deeply(frame.mario, area_of(*toxic))
                          : frame.mario.overlaps(area_of(*toxic)));
}

// Whether Mario was at it for all that time.
bool stays_at(const Round& round, int id, const Frame& until, int ms, bool deeply) {
  return std::all_of(&round.at(until.tick, -ms), &until,
                     [&](const Frame& frame) { return is_at(frame, id, deeply); });
}

void time_an_immunity(const Round& round, const Fight& fight, const Wound& wound,
                      const sim::Settings& parameters, Votes& votes) {
  const int due = parameters["immunity_ms"];
  const int tolerance = parameters["tolerance_ms"];
  const int id = wound.suspects.front()->thing->id;
  const Wound* next = fight.repeat_of(wound);
  for (const Touch& touch : fight.touches()) {
    const std::int64_t ms = round.ms_between(*wound.frame, *touch.first);
    if (next || touch.thing->id != id || ms <= due + tolerance || !fight.is_collision(touch))
      continue;
    votes.missed(round.failed(
        *touch.first, fmt::format("A toxic mushroom was still harmless {} ms after it hurt Mario. "
                                  "That should last {} ms.",
                                  ms, due)));
  }
  if (!next || !next->is_clear) return;
  const Frame& again = *next->frame;
  const std::int64_t ms = round.ms_between(*wound.frame, again);
  const std::string said = fmt::format("A toxic mushroom hurt Mario again after {} ms.", ms);
  const std::string wrong = fmt::format("{} He should be immune to it for {} ms.", said, due);
  // Only if he was there just before does the second wound time the first one's immunity.
  const bool was_there =
      std::any_of(&round.at(again.tick, -tolerance), &round.at(again.tick, -60) + 1,
                  [&](const Frame& frame) { return is_at(frame, id, false); });
  if (ms < due - tolerance) {
    votes.broken(round.failed(again, wrong));
  } else if (ms <= due + tolerance && was_there) {
    votes.kept(round.passed(again, said));
  } else if (ms > due + tolerance + 150 && next->hp_lost > 0 &&
             stays_at(round, id, again, 150, true)) {
    votes.missed(round.failed(again, wrong));
  }
}

Finding judge_immunity(const Rounds& rounds, const sim::Settings& parameters) {
  Votes votes;
  for (const Round& round : rounds) {
    for (const Fight fight(round); const Wound& wound : fight.wounds()) {
      if (wound.is_clear) time_an_immunity(round, fight, wound, parameters, votes);
    }
  }
  return votes.finding("Mario did not stay with one toxic mushroom until it hurt him again.");
}

// For how long after a wound its own toxic mushroom is known to be harmless. One immunity for all
// that ran out early would otherwise look like one for each.
std::int64_t proven_immunity_ms(const Rounds& rounds) {
  std::int64_t longest_harmless = 0;
  std::int64_t soonest_repeat = farthest;
  for (const Round& round : rounds) {
    for (const Fight fight(round); const Wound& wound : fight.wounds()) {
      if (!wound.is_clear || round.alive().empty()) continue;
      const Wound* next = fight.repeat_of(wound);
      // A wound among several of them may be from another.
      if (next && next->is_clear)
        soonest_repeat = std::min(soonest_repeat, round.ms_between(*wound.frame, *next->frame));
      for (const Frame* frame = wound.frame; frame < (next ? next->frame : &round.alive().back());
           ++frame) {
        if (!is_at(*frame, wound.suspects.front()->thing->id, false)) continue;
        longest_harmless = std::max(longest_harmless, round.ms_between(*wound.frame, *frame));
      }
    }
  }
  return std::min(longest_harmless, soonest_repeat - 90);
}

// Of two that walk together it cannot be told which hurt first. But two wounds in quick succession,
// and then none while he stays with them, are one from each.
bool are_from_a_pair(const Round& round, const Wound& first, const Wound& second,
                     const Wound* third) {
  constexpr int harmless_ms = 1'000;
  const Frame& later = round.at(second.frame->tick, harmless_ms);
  return first.hp_lost == 1 && second.hp_lost == 1 && second.suspects.size() == 2 &&
         round.ms_between(*first.frame, *second.frame) <= 300 &&
         !round.has_met_a_stranger(*second.frame, 360) &&
         round.lasts(second.frame->tick, harmless_ms) && later.is_playing() &&
         later.number("hp") > 0 && (!third || third->frame > &later) &&
         stays_at(round, second.suspects.front()->thing->id, later, harmless_ms / 2, false);
}

void add_pairs(const Round& round, const std::vector<Wound>& wounds, Votes& votes) {
  for (std::size_t second = 1; second < wounds.size(); ++second) {
    const Wound* third = second + 1 < wounds.size() ? &wounds[second + 1] : nullptr;
    if (!are_from_a_pair(round, wounds[second - 1], wounds[second], third)) continue;
    votes.kept(
        round.passed(*wounds[second].frame, "Two toxic mushrooms together each hurt Mario once."));
  }
}

Finding judge_immunity_each(const Rounds& rounds, const sim::Settings& parameters) {
  const int due = parameters["immunity_ms"];
  const std::int64_t proven = std::min<std::int64_t>(proven_immunity_ms(rounds), due);
  Votes votes;
  for (const Round& round : rounds) {
    const Fight fight(round);
    add_pairs(round, fight.wounds(), votes);
    for (const Wound& wound : fight.wounds()) {
      for (const Touch& touch : fight.touches()) {
        const bool has_hurt_him = std::ranges::any_of(fight.wounds(), [&](const Wound& earlier) {
          return earlier.is_from(touch.thing->id) && earlier.frame <= touch.before &&
                 round.ms_between(*earlier.frame, *touch.first) < 2 * due;
        });
        if (!wound.is_clear || touch.first <= wound.frame || has_hurt_him) continue;
        const Wound* second = fight.wound_in(touch);
        const std::int64_t hurt_after =
            second ? round.ms_between(*wound.frame, *second->frame) : farthest;
        const std::int64_t met_after = fight.is_collision(touch)
                                           ? round.ms_between(*wound.frame, *touch.first_deep)
                                           : farthest;
        if (met_after < due && hurt_after > met_after + 100) {
          votes.missed(round.failed(
              *touch.first_deep,
              fmt::format("Mario walked into a second toxic mushroom {} ms after the first, and "
                          "was not hurt. Each has an immune time of its own.",
                          met_after)));
        } else if (hurt_after <= proven && !round.has_met_a_stranger(*second->frame, 60)) {
          votes.kept(
              round.passed(*second->frame,
                           "While Mario is immune to one toxic mushroom, another can hurt him."));
        }
      }
    }
  }
  return votes.finding("Mario did not meet a second toxic mushroom while immune to the first.");
}

Finding judge_stomp(const Rounds& rounds, const sim::Settings& /*parameters*/) {
  Votes votes;
  for (const Round& round : rounds) {
    const Fight fight(round);
    for (const Touch& touch : fight.touches()) {
      const Box box = area_of(*touch.thing);
      const Frame& before = *touch.before;
      const bool is_falling = round.at(before.tick, -60).mario.bottom() < before.mario.bottom() ||
                              before.mario.bottom() < touch.first->mario.bottom();
      if (!is_falling || before.mario.bottom() > box.y + 4 || before.has_ground_within(2)) continue;
      const std::optional<bool> died = dies(round, *touch.thing, *touch.first);
      const bool is_square =
          3 * std::abs(touch.first->mario.centre_x() - box.centre_x()) < box.width;
      const Wound* wound = fight.wound_in(touch);
      if (died == true && !wound) {
        votes.kept(round.passed(*touch.first, "A jump on its head kills a toxic mushroom."));
        if (const auto doubt = fight.doubt_about_a_kill(*touch.first, box)) votes.broken(*doubt);
      } else if (is_square && died == false && walks_on(round, touch.thing->id, *touch.first)) {
        votes.missed(
            round.failed(*touch.first, "Mario came down on a toxic mushroom, and it lived."));
      } else if (is_square && wound && wound->is_clear) {
        votes.missed(
            round.failed(*touch.first, "Mario came down on a toxic mushroom, and was hurt."));
      }
    }
  }
  return votes.finding("Mario was not seen to come down on a toxic mushroom.");
}

}  // namespace

std::vector<Rule> enemy_rules() {
  return {
      behaviour({.id = "toxic-moves",
                 .rule = "A toxic mushroom moves about, and falls to the ground.",
                 .scenario = watch_a_toxic,
                 .judge = walks_and_falls("toxic_mushroom")}),
      behaviour({.id = "toxic-hurts",
                 .rule = "Touching a toxic mushroom costs 1 HP.",
                 .scenario = stay_with_a_toxic,
                 .judge = by_rounds(judge_toxic_hurts, {"toxic_mushroom"}),
                 .rests_on = {"hp"}}),
      behaviour(
          {.id = "immunity",
           .rule = "A toxic mushroom that has hurt Mario cannot do so again for {immunity_ms} ms.",
           .parameters = immunity_parameters,
           .scenario = stay_with_a_toxic,
           .judge = by_rounds(judge_immunity, {"toxic_mushroom"}),
           .rests_on = {"hp"}}),
      behaviour({.id = "immunity-each",
                 .rule = "Being immune to one toxic mushroom does not protect Mario from another.",
                 .parameters = immunity_parameters,
                 .scenario = run_into_two_toxics,
                 .judge = by_rounds(judge_immunity_each, {"toxic_mushroom"}),
                 .rests_on = {"hp"}}),
      behaviour({.id = "stomp",
                 .rule = "Jumping on a toxic mushroom's head kills it.",
                 .scenario = jump_on_a_toxic,
                 .judge = by_rounds(judge_stomp, {"toxic_mushroom"}),
                 .rests_on = {"hp"}}),
  };
}

}  // namespace grading::mario
