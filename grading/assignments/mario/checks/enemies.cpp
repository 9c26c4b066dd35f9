#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "grading/assignments/mario/checks/checks.hpp"

namespace grading::mario {
namespace {

const std::vector<sim::SettingSpec> immunity_parameters{
    {"immunity_ms", 2'000, 500, 4'000, "How long a toxic mushroom is harmless after it has hurt"},
    {"tolerance_ms", 300, 60, 2'000, "How far off that may be"}};

// A fall in HP while Mario was at a toxic mushroom.
struct Wound {
  const Frame* frame = nullptr;
  std::int64_t hp_lost = 0;
  std::vector<const Touch*> suspects;
};

struct Fight {
  explicit Fight(const Round& round) : touches(round.touches("toxic_mushroom")) {
    for (const Frame& frame : std::span(round.frames()).subspan(1)) {
      Wound wound{&frame, (&frame)[-1].number("hp") - frame.number("hp")};
      if (wound.hp_lost <= 0) continue;
      for (const Touch& touch : touches) {
        if (touch.first <= &frame && &frame <= touch.last + 1) wound.suspects.push_back(&touch);
      }
      if (!wound.suspects.empty()) wounds.push_back(std::move(wound));
    }
  }

  const Wound* wound_in(const Touch& touch) const {
    for (const Wound& wound : wounds) {
      if (std::ranges::count(wound.suspects, &touch) > 0) return &wound;
    }
    return nullptr;
  }

  std::vector<Touch> touches;
  std::vector<Wound> wounds;
};

// Mario walked right into it, and it lived.
bool is_collision(const Round& round, const Touch& touch) {
  // A super mushroom at the same moment would hide the wound.
  const auto is_at_a_meal = [&](const sim::Entity* mushroom) {
    return grown(touch.before->mario, 100).overlaps(area_of(*mushroom));
  };
  return touch.is_deep && touch.is_from_the_side() && touch.first->has("hp") &&
         std::ranges::none_of(touch.before->seen->all("super_mushroom"), is_at_a_meal) &&
         entity_with_id(*round.at(touch.last->tick, 300).seen, touch.thing->id);
}

Finding judge_toxic_hurts(const Rounds& rounds, const sim::Settings& /*parameters*/) {
  Tally tally;
  for (const Round& round : rounds) {
    const Fight fight(round);
    for (const Wound& wound : fight.wounds) {
      if (wound.hp_lost == 1) {
        tally.add(round.passed(*wound.frame, "A toxic mushroom takes 1 HP."));
      } else if (wound.suspects.size() == 1 && wound.frame->tick - wound.frame[-1].tick == 1) {
        tally.add_miss(round.failed(
            *wound.frame,
            fmt::format("A toxic mushroom took {} HP at once, and not 1.", wound.hp_lost)));
      }
    }
    for (const Touch& touch : fight.touches) {
      if (!fight.wounds.empty() || !is_collision(round, touch)) continue;
      tally.add_miss(
          round.failed(*touch.first, "Mario walked into a toxic mushroom, and lost no HP."));
    }
  }
  return tally.finding("Mario was not seen to walk into a toxic mushroom while `hp` was shown.");
}

// For a game that does not show its bullets: a click after the wound tells.
void tally_click_after(const Round& round, const Wound& wound, const std::vector<Touch>& flowers,
                       Tally& tally) {
  const Run& run = round.run();
  const std::vector<const Frame*> shots = shots_in(round);
  const auto shots_between = [&](const Frame* from, const Frame* to) {
    return std::ranges::count_if(shots,
                                 [&](const Frame* shot) { return from <= shot && shot <= to; });
  };
  for (const auto& [tick, input] :
       run.inputs_between(wound.frame->tick + run.ticks_in(300), run.length())) {
    const Frame& after = round.at(tick, 300);
    if (!input.click || !round.lasts(tick, 300) || !after.is_playing()) continue;
    const Touch* flower = nullptr;
    for (const Touch& touch : flowers) flower = touch.first <= &after ? &touch : flower;
    if (!flower || flower->last >= wound.frame - 1) return;
    if (shots_between(&round.at(tick) + 1, &after) > 0) {
      tally.add(
          round.failed(*wound.frame, "A toxic mushroom hurt Mario, and he could still fire."));
    } else if (shots_between(flower->first, &after) == 1 && !round.at(tick).seen->first("bullet") &&
               !solid_in(*after.seen,
                         {after.mario.x - 60, after.mario.y - 30, after.mario.width + 120, 50})) {
      tally.add(round.passed(*wound.frame, "A toxic mushroom takes Mario's bullets away."));
    }
    return;
  }
}

Finding judge_toxic_disarms(const Rounds& rounds, const sim::Settings& /*parameters*/) {
  Tally tally;
  for (const Round& round : rounds) {
    const Fight fight(round);
    const std::vector<Touch> flowers = round.touches("fire_flower");
    for (const Wound& wound : fight.wounds) {
      if (!wound.frame->has("bullets")) tally_click_after(round, wound, flowers, tally);
      const Frame& after = round.at(wound.frame->tick, 300);
      const bool is_at_a_flower = std::ranges::any_of(flowers, [&](const Touch& flower) {
        return flower.first <= &after && flower.last >= wound.frame - 1;
      });
      if (wound.frame[-1].number("bullets") <= 0 || is_at_a_flower || !after.is_playing()) continue;
      if (after.number("bullets") <= 0) {
        tally.add(round.passed(*wound.frame, "A toxic mushroom takes Mario's bullets away."));
      } else if (round.lasts(wound.frame->tick, 300)) {
        tally.add(round.failed(
            *wound.frame, fmt::format("A toxic mushroom hurt Mario, and he kept {} of his bullets.",
                                      after.number("bullets"))));
      }
    }
  }
  return tally.finding("Mario was not seen to be hurt while he had bullets.");
}

// Whether Mario was right on top of it all that time.
bool stays_on(const Round& round, int id, const Frame& until, int ms) {
  for (const Frame* frame = &round.at(until.tick, -ms); frame < &until; ++frame) {
    const sim::Entity* toxic = entity_with_id(*frame->seen, id);
    if (!toxic || !overlap_deeply(frame->mario, area_of(*toxic))) return false;
  }
  return true;
}

Finding judge_immunity(const Rounds& rounds, const sim::Settings& parameters) {
  const int due = parameters["immunity_ms"];
  const int tolerance = parameters["tolerance_ms"];
  Tally tally;
  for (const Round& round : rounds) {
    const Fight fight(round);
    for (auto wound = fight.wounds.begin(); wound != fight.wounds.end(); ++wound) {
      if (wound->suspects.size() != 1) continue;
      const int id = wound->suspects.front()->thing->id;
      const auto is_it = [&](const Touch* touch) { return touch->thing->id == id; };
      const auto next = std::find_if(wound + 1, fight.wounds.end(), [&](const Wound& later) {
        return std::ranges::any_of(later.suspects, is_it);
      });
      for (const Touch& touch : fight.touches) {
        const std::int64_t ms = round.ms_between(*wound->frame, *touch.first);
        if (is_it(&touch) && next == fight.wounds.end() && ms > due + tolerance &&
            is_collision(round, touch)) {
          tally.add_miss(round.failed(
              *touch.first,
              fmt::format("A toxic mushroom was still harmless {} ms after it hurt Mario. "
                          "That should last {} ms.",
                          ms, due)));
        }
      }
      if (next == fight.wounds.end() || next->suspects.size() != 1) continue;
      const std::int64_t ms = round.ms_between(*wound->frame, *next->frame);
      const std::string said = fmt::format("A toxic mushroom hurt Mario again after {} ms.", ms);
      const std::string wrong = fmt::format("{} He should be immune to it for {} ms.", said, due);
      // Only if he was there all along does the second wound time the first one's immunity.
      const bool was_waiting = stays_on(round, id, *next->frame, 150);
      if (ms < due - tolerance) {
        tally.add(round.failed(*next->frame, wrong));
      } else if (ms <= due + tolerance && next->suspects.front()->first < next->frame - 1) {
        tally.add(round.passed(*next->frame, said));
      } else if (ms > due + tolerance + 150 && was_waiting) {
        tally.add_miss(round.failed(*next->frame, wrong));
      }
    }
  }
  return tally.finding("Mario did not stay with one toxic mushroom until it hurt him again.");
}

Finding judge_immunity_each(const Rounds& rounds, const sim::Settings& parameters) {
  const int surely_immune_ms = parameters["immunity_ms"] - parameters["tolerance_ms"];
  Tally tally;
  for (const Round& round : rounds) {
    const Fight fight(round);
    for (const Wound& wound : fight.wounds) {
      if (wound.suspects.size() != 1) continue;
      for (const Touch& touch : fight.touches) {
        const bool is_stranger = std::ranges::none_of(fight.touches, [&](const Touch& earlier) {
          return earlier.thing->id == touch.thing->id && earlier.first < touch.first &&
                 round.ms_between(*earlier.last, *touch.first) < 2 * parameters["immunity_ms"];
        });
        const std::int64_t ms = round.ms_between(*wound.frame, *touch.first);
        if (!is_stranger || ms <= 0 || ms > surely_immune_ms - 300) continue;
        const Wound* second = fight.wound_in(touch);
        if (second && round.ms_between(*wound.frame, *second->frame) <= surely_immune_ms) {
          tally.add(
              round.passed(*second->frame,
                           "While Mario is immune to one toxic mushroom, another can hurt him."));
        } else if (is_collision(round, touch)) {
          tally.add_miss(round.failed(
              *touch.first,
              fmt::format("Mario walked into a second toxic mushroom {} ms after the "
                          "first, and was not hurt. Each has an immune time of its own.",
                          ms)));
        }
      }
    }
  }
  return tally.finding("Mario did not meet a second toxic mushroom while immune to the first.");
}

Finding judge_stomp(const Rounds& rounds, const sim::Settings& /*parameters*/) {
  Tally tally;
  for (const Round& round : rounds) {
    const Fight fight(round);
    for (const Touch& touch : fight.touches) {
      const Box box = area_of(*touch.thing);
      const Frame& before = *touch.before;
      const bool is_falling = round.at(before.tick, -40).mario.bottom() < before.mario.bottom();
      if (!is_falling || before.mario.bottom() > box.y + 4) continue;
      const std::optional<bool> died = round.vanishes(*touch.thing, *touch.first);
      const bool is_square =
          3 * std::abs(touch.first->mario.centre_x() - box.centre_x()) < box.width;
      const Wound* wound = fight.wound_in(touch);
      if (died == true && !wound) {
        tally.add(round.passed(*touch.first, "A jump on its head kills a toxic mushroom."));
      } else if (is_square && died == false) {
        tally.add_miss(
            round.failed(*touch.first, "Mario came down on a toxic mushroom, and it lived."));
      } else if (is_square && wound && wound->suspects.size() == 1) {
        tally.add_miss(
            round.failed(*touch.first, "Mario came down on a toxic mushroom, and was hurt."));
      }
    }
  }
  return tally.finding("Mario was not seen to come down on a toxic mushroom.");
}

Finding judge_bullet_kills(const Rounds& rounds, const sim::Settings& /*parameters*/) {
  Tally tally;
  for (const Round& round : rounds) {
    for (const Frame& frame : round.frames()) {
      if (&frame == &round.frames().back() || !frame.is_playing()) break;
      for (const sim::Entity* bullet : frame.seen->all("bullet")) {
        const Box shot = area_of(*bullet);
        const bool is_spent = !entity_with_id(*(&frame)[1].seen, bullet->id);
        for (const sim::Entity* toxic : frame.seen->all("toxic_mushroom")) {
          const Box box = area_of(*toxic);
          if (!grown(box, 60).overlaps(shot)) continue;
          const bool is_level = shot.centre_y() > box.y && shot.centre_y() < box.bottom();
          const bool ends_there = is_spent && is_level && !solid_in(*frame.seen, shot.widened(60));
          const std::optional<bool> died = round.vanishes(*toxic, frame);
          if (died == true) {
            tally.add(round.passed(frame, "A bullet kills a toxic mushroom."));
          } else if (died == false && (ends_there || overlap_deeply(shot, box))) {
            tally.add_miss(round.failed(frame, "A bullet hit a toxic mushroom, and it lived."));
          }
        }
      }
    }
  }
  return tally.finding("No bullet was seen to hit a toxic mushroom.");
}

}  // namespace

std::vector<Rule> enemy_rules() {
  return {
      behaviour({.id = "toxic-moves",
                 .rule = "A toxic mushroom moves about, and falls to the ground.",
                 .scenario = stay_with_a_toxic,
                 .judge = walks_and_falls("toxic_mushroom", "toxic mushroom")}),
      behaviour({.id = "toxic-hurts",
                 .rule = "Touching a toxic mushroom costs 1 HP.",
                 .scenario = stay_with_a_toxic,
                 .judge = by_rounds(judge_toxic_hurts),
                 .rests_on = {"hp"}}),
      behaviour({.id = "toxic-disarms",
                 .rule = "Touching a toxic mushroom costs Mario all his bullets.",
                 .scenario = fight_with_bullets,
                 .judge = by_rounds(judge_toxic_disarms)}),
      behaviour(
          {.id = "immunity",
           .rule = "A toxic mushroom that has hurt Mario cannot do so again for {immunity_ms} ms.",
           .parameters = immunity_parameters,
           .scenario = stay_with_a_toxic,
           .judge = by_rounds(judge_immunity),
           .rests_on = {"hp"}}),
      behaviour({.id = "immunity-each",
                 .rule = "Being immune to one toxic mushroom does not protect Mario from another.",
                 .parameters = immunity_parameters,
                 .scenario = run_into_two_toxics,
                 .judge = by_rounds(judge_immunity_each),
                 .rests_on = {"hp"}}),
      behaviour({.id = "stomp",
                 .rule = "Jumping on a toxic mushroom's head kills it.",
                 .scenario = jump_on_a_toxic,
                 .judge = by_rounds(judge_stomp),
                 .rests_on = {"hp"}}),
      behaviour({.id = "bullet-kills",
                 .rule = "A bullet kills a toxic mushroom.",
                 .scenario = fight_with_bullets,
                 .judge = by_rounds(judge_bullet_kills)}),
  };
}

}  // namespace grading::mario
