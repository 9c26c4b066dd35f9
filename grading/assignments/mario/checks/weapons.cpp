// The fire flower and its bullets.
#include <fmt/core.h>

#include <algorithm>

#include "grading/assignments/mario/checks/checks.hpp"
#include "grading/assignments/mario/checks/fight.hpp"

namespace grading::mario {
namespace {

struct Click {
  const Frame* frame = nullptr;
  bool fired = false;
  bool had_one_in_flight = false;  // A game may then refuse another.
  int flowers = 0;                 // That he has been at by then. Any touch may have armed him.
};

// Those whose effect there was time to see. Each fires one bullet at the most, as a fast one may
// look like several.
std::vector<Click> clicks_in(const Round& round) {
  std::vector<Click> clicks;
  if (round.alive().empty()) return clicks;
  const sim::Tick start = round.frames().front().tick;
  const std::vector<Touch> flowers = round.touches("fire_flower", 20);
  for (const auto& [tick, input] : round.run().inputs_between(start, round.run().length())) {
    const Frame& from = round.at(tick);
    const Frame& to = round.at(tick, 300);
    if (!input.click || !round.lasts(tick, 300) || &to > &round.alive().back()) continue;
    const auto shows_a_new_one = [&](const Frame& frame) {
      return std::ranges::any_of(frame.seen->all("bullet"), [&](const sim::Entity* bullet) {
        return grown(frame.mario, longest_stride).overlaps(area_of(*bullet)) &&
               !entity_with_id(*(&frame)[-1].seen, bullet->id);
      });
    };
    // One may hit something before it is seen.
    const bool is_spent =
        to.number("bullets") == from.number("bullets") - 1 && to.number("hp") == from.number("hp");
    const auto is_earlier = [&](const Touch& flower) { return flower.before <= &from; };
    clicks.push_back({&from, is_spent || std::any_of(&from + 1, &to + 1, shows_a_new_one),
                      has_a_bullet_in_flight(*round.at(tick, -120).seen, *from.seen),
                      static_cast<int>(std::ranges::count_if(flowers, is_earlier))});
  }
  return clicks;
}

// After a bonus or an unknown sprite, nothing is known of how many bullets he should have.
std::vector<Click> clicks_before_any_stranger(const Round& round) {
  std::vector<Click> clicks = clicks_in(round);
  std::erase_if(
      clicks, [&](const Click& click) { return round.has_met_a_stranger(*click.frame, farthest); });
  return clicks;
}

// A bullet that is not known for one would be missed, and so would one that hits something or
// leaves the view at once.
bool would_show_a_shot(const Round& round, const Click& click) {
  const Box& mario = click.frame->mario;
  const Frame& after = round.at(click.frame->tick, 90);
  const auto has_a_stranger = [&](const Frame& frame) {
    return has_stranger_in(*frame.seen, grown(mario, longest_stride));
  };
  const bool is_in_the_clear =
      !solid_in(*after.seen, {mario.x - 20, mario.y - 20, mario.width + 40, mario.height / 2}) &&
      !has_one_in(*click.frame->seen, "toxic_mushroom", grown(mario, 30));
  return mario.y - click.frame->number("camera_y") >= room_for_a_shot &&
         std::none_of(click.frame, &after + 1, has_a_stranger) &&
         (click.frame->has("bullets") || is_in_the_clear);
}

Finding judge_fire_flower(const Rounds& rounds, const sim::Settings& /*parameters*/) {
  Votes votes;
  std::string unseen = "Mario was not seen to take a fire flower.";
  for (const Round& round : rounds) {
    const std::vector<Click> clicks = clicks_in(round);
    expect_to_vanish(round, "fire_flower", votes);
    for (const Touch& touch : takings(round, "fire_flower")) {
      unseen = "Mario took a fire flower, but no bullet or count of bullets was seen.";
      const Frame& after = round.at(touch.last->tick, effect_ms);
      const bool fired = std::ranges::any_of(
          clicks, [&](const Click& click) { return click.fired && click.frame >= touch.first; });
      if (after.number("bullets") > 0 || fired) {
        votes.kept(
            round.passed(*touch.first, "A fire flower disappears when touched, and arms Mario."));
      } else if (after.has("bullets") && after.number("hp") >= touch.before->number("hp") &&
                 round.lasts(touch.last->tick, effect_ms)) {
        votes.missed(round.failed(*touch.first, "Mario took a fire flower, and has no bullets."));
      }
    }
  }
  return votes.finding(unseen);
}

// The clicks after the first flower, until something else may have changed the bullets.
std::vector<Click> clicks_on_one_flower(const Round& round) {
  const std::vector<Touch> taken = takings(round, "fire_flower");
  if (taken.empty()) return {};
  const Touch& flower = taken.front();
  const Frame* end = &round.frames().back() + 1;
  for (const char* kind : {"fire_flower", "toxic_mushroom", "bonus"}) {
    for (const Touch& touch : round.touches(kind)) {
      if (touch.thing->id != flower.thing->id && touch.last >= flower.before) {
        end = std::min(end, touch.first);
      }
    }
  }
  std::vector<Click> clicks = clicks_in(round);
  std::erase_if(clicks, [&](const Click& click) {
    return click.frame < flower.last || &round.at(click.frame->tick, 300) >= end;
  });
  return clicks;
}

void count_a_flowers_bullets(const Round& round, int due, Votes& votes) {
  int shots = 0;
  bool fires_at_will = false;
  std::vector<const Frame*> idle;  // Since the last shot.
  for (const Click& click : clicks_on_one_flower(round)) {
    shots += click.fired;
    fires_at_will |= click.fired && click.had_one_in_flight;
    if (click.fired) idle.clear();
    if (!click.fired && (fires_at_will || !click.had_one_in_flight) &&
        (shots > 0 || would_show_a_shot(round, click))) {
      idle.push_back(click.frame);
    }
  }
  if (shots == due && !idle.empty()) {
    votes.kept(round.passed(*idle[0], fmt::format("A flower gives {} bullets, and no more.", due)));
  } else if (shots < due && idle.size() > 1) {
    votes.missed(round.failed(
        *idle[0], fmt::format("Clicks fired {} of a flower's {} bullets.", shots, due)));
  }
}

Finding judge_bullets(const Rounds& rounds, const sim::Settings& parameters) {
  const int due = parameters["bullets"];
  Votes votes;
  for (const Round& round : rounds) {
    int shots = 0;
    for (const Click& click : clicks_before_any_stranger(round)) {
      // A game may add a second flower's bullets to the first's.
      if (!click.fired || ++shots <= due * click.flowers) continue;
      votes.broken(round.failed(
          *click.frame, click.flowers == 0
                            ? "Mario fired a bullet before he had a fire flower."
                            : fmt::format("Mario fired more than {} bullets for a flower.", due)));
    }
    count_a_flowers_bullets(round, due, votes);
  }
  return votes.finding("Mario was not seen to use up a fire flower's bullets.");
}

// A click tells more surely than a counter, which a game may forget to draw anew.
std::optional<bool> is_disarmed_by(const Round& round, const Wound& wound) {
  const Frame& after = round.at(wound.frame->tick, 300);
  const Touch* flower = nullptr;
  const Frame* rearmed = &round.frames().back() + 1;
  const std::vector<Touch> flowers = round.touches("fire_flower");
  for (const Touch& touch : flowers) {
    if (touch.last + 1 < wound.frame) flower = &touch;
    if (touch.last + 1 >= wound.frame) rearmed = std::min(rearmed, touch.before);
  }
  if (!after.is_playing() || rearmed <= &after || !round.lasts(wound.frame->tick, 300)) {
    return std::nullopt;
  }
  int shots = 0;
  bool is_idle = false;
  for (const Click& click : clicks_in(round)) {
    if (click.frame < wound.frame) shots += click.fired && flower && click.frame >= flower->first;
    if (click.frame < &after || click.frame >= rearmed) continue;
    if (click.fired && flower) return false;
    is_idle |= !click.had_one_in_flight && would_show_a_shot(round, click);
  }
  if (!wound.frame->has("bullets"))
    return is_idle && shots == 1 ? std::optional(true) : std::nullopt;
  if (wound.frame[-1].number("bullets") <= 0) return std::nullopt;
  return after.number("bullets") <= 0 || (is_idle && shots > 0);
}

Finding judge_toxic_disarms(const Rounds& rounds, const sim::Settings& /*parameters*/) {
  Votes votes;
  for (const Round& round : rounds) {
    for (const Fight fight(round); const Wound& wound : fight.wounds()) {
      const std::optional<bool> is_disarmed = is_disarmed_by(round, wound);
      if (is_disarmed == true) {
        votes.kept(round.passed(*wound.frame, "A toxic mushroom takes Mario's bullets away."));
      } else if (is_disarmed == false) {
        votes.broken(
            round.failed(*wound.frame, "A toxic mushroom hurt Mario, and he kept his bullets."));
      }
    }
  }
  return votes.finding("Mario was not seen to be hurt while he had bullets.");
}

void add_hits(const Round& round, const Frame& frame, const sim::Entity& bullet, Votes& votes) {
  const Box shot = area_of(bullet);
  const bool is_spent = !entity_with_id(*(&frame)[1].seen, bullet.id);
  for (const sim::Entity* toxic : frame.seen->all("toxic_mushroom")) {
    const Box box = area_of(*toxic);
    if (!grown(box, 60).overlaps(shot)) continue;
    const bool is_level = shot.centre_y() > box.y && shot.centre_y() < box.bottom();
    const bool ends_there =
        is_spent && is_level && !solid_in(*frame.seen, grown(shot, 4).widened(60));
    const std::optional<bool> died = dies(round, *toxic, frame);
    if (died == true && (is_spent || box.overlaps(shot))) {
      votes.kept(round.passed(frame, "A bullet kills a toxic mushroom."));
      if (const auto doubt = Fight(round).doubt_about_a_kill(frame, box)) votes.broken(*doubt);
    } else if (died == false && (ends_there || overlap_deeply(shot, box)) &&
               walks_on(round, toxic->id, frame)) {
      votes.missed(round.failed(frame, "A bullet hit a toxic mushroom, and it lived."));
    }
  }
}

Finding judge_bullet_kills(const Rounds& rounds, const sim::Settings& /*parameters*/) {
  Votes votes;
  for (const Round& round : rounds) {
    for (const Frame& frame : round.alive()) {
      if (&frame == &round.frames().back()) break;
      for (const sim::Entity* bullet : frame.seen->all("bullet"))
        add_hits(round, frame, *bullet, votes);
    }
  }
  return votes.finding("No bullet was seen to hit a toxic mushroom.");
}

}  // namespace

std::optional<bool> fires_unarmed(const Round& round) {
  std::optional<bool> fires;
  for (const Click& click : clicks_before_any_stranger(round)) {
    if (click.flowers == 0) fires = fires.value_or(false) || click.fired;
  }
  return fires;
}

std::vector<Rule> weapon_rules() {
  return {
      behaviour({.id = "fire-flower",
                 .rule = "A fire flower disappears when touched, and gives Mario bullets.",
                 .scenario = fire_every_bullet,
                 .judge = by_rounds(judge_fire_flower, {"fire_flower"})}),
      behaviour(
          {.id = "bullets",
           .rule = "The mouse fires {bullets} bullets after a fire flower, and none without one.",
           .parameters = {{"bullets", 3, 1, 4, "How many bullets a flower gives"}},
           .scenario = fire_every_bullet,
           .judge = by_rounds(judge_bullets, {"fire_flower", "bullet"})}),
      behaviour({.id = "toxic-disarms",
                 .rule = "Touching a toxic mushroom costs Mario all his bullets.",
                 .scenario = get_hurt_while_armed,
                 .judge = by_rounds(judge_toxic_disarms, {"toxic_mushroom", "bullet"})}),
      behaviour({.id = "bullet-kills",
                 .rule = "A bullet kills a toxic mushroom.",
                 .scenario = shoot_a_toxic,
                 .judge = by_rounds(judge_bullet_kills, {"toxic_mushroom", "bullet"})}),
  };
}

}  // namespace grading::mario
