// Coins, super mushrooms and fire flowers.
#include <algorithm>

#include "grading/assignments/mario/scenarios/errand.hpp"

namespace grading::mario {
namespace {

std::string mushroom_course() {
  return course("X..M......X.........<..X.......<..X...S..X..S..X....G.", "........S");
}

// Takes the same item in other ways, as a toxic mushroom may come between.
void eat_until_done(Errand& errand, const Find& find, const std::function<bool(Pilot)>& go_on) {
  if (go_on(digested(find.taken))) return;
  for (const int pause : {600, 1'500}) {
    Meeting later = find.sighting;
    later.pilot.wait(pause);
    const std::optional<Pilot> taken = errand.map().take(later);
    if (taken && go_on(digested(*taken))) return;
  }
}

// He is hurt once, leaves the mushrooms alone on the way, and gets clear of the toxic one.
std::optional<Pilot> hurt_from(Errand& errand, const Pilot& from) {
  const Goal fasting{.is_spoilt =
                         [](const Pilot& before, const Pilot& after) {
                           return is_wounded(before, after) ||
                                  after.taken("super_mushroom") > before.taken("super_mushroom");
                         },
                     .avoided = errand.map().sightings("super_mushroom")};
  std::optional<Pilot> hurt;
  errand.meet_toxics(
      only(from), 3,
      [&](Meeting& toxic) {
        if (!get_hurt_by(toxic.pilot, toxic.id, 4'500)) return false;
        toxic.pilot.settle();
        if (toxic.pilot.is_playing()) hurt = toxic.pilot;
        return hurt.has_value();
      },
      fasting);
  return hurt;
}

bool eat_another(Errand& errand, const Pilot& from, std::vector<Box> boxes) {
  const std::optional<Find> find =
      fetch(errand.map(), only(from), "super_mushroom", std::move(boxes));
  if (find) eat_until_done(errand, *find, [&](const Pilot& pilot) { return errand.offer(pilot); });
  return errand.is_done();
}

bool has_room_for_a_shot(const Pilot& pilot) {
  return pilot.box().y - pilot.field("camera_y") >= room_for_a_shot;
}

// Takes him to where the sweep found no enemy about, if that is near.
Pilot somewhere_quiet(Explorer& map, const Pilot& pilot) {
  const auto is_quiet = [](const Pilot& one) {
    const Box around{one.box().x - 300, one.box().y - 100, 650, one.box().height + 130};
    return has_room_for_a_shot(one) &&
           std::ranges::none_of(one.hazards(),
                                [&](const Hazard& hazard) { return around.overlaps(hazard.box); });
  };
  std::vector<Box> places;
  for (const auto& one : map.trail()) {
    if (is_quiet(*one))
      places.push_back(ground_about(one->box().centre_x(), one->box().bottom(), 25));
  }
  Checkpoints from = only(pilot);
  return map
      .reach(from, {.targets = [&](const Pilot&) { return places; },
                    .is_met = is_quiet,
                    .is_spoilt = is_wounded,
                    .most_moves = 12})
      .value_or(pilot);
}

// A flower that has only lost its picture goes on arming him for as long as he stays there.
void fire_where_the_flower_was(Errand& errand, const Find& flower) {
  constexpr int most_clicks = 5;
  const Box place = area_of(*flower.sighting.pilot.entity(flower.sighting.id));
  Pilot pilot = flower.taken;
  pilot.line_up(place.centre_x() - pilot.box().width / 2);
  pilot.wait(effect_ms);
  if (pilot.entity(flower.sighting.id) || !pilot.box().overlaps(place)) return;
  for (int clicks = 0; clicks < most_clicks && pilot.is_playing(); ++clicks) {
    if (!shoot_into_the_air(pilot)) break;
  }
  errand.keep(pilot.recording());
}

// Says whether he kept out of harm's way.
bool use_up_the_bullets(Pilot& pilot) {
  const int wounds = pilot.wounds();
  pilot.wait(120);
  bool has_fired = false;
  for (int clicks = 0, idle = 0; clicks < 9 && idle < 2 && pilot.is_playing(); ++clicks) {
    const bool had_one_in_flight = has_fired && pilot.now().first("bullet");
    has_fired = shoot_into_the_air(pilot);
    if (has_fired) {
      idle = 0;
      continue;
    }
    idle += !had_one_in_flight;
    // A game may allow one bullet at a time, or one in so long.
    await_the_bullets(pilot);
    if (idle < 2) pilot.wait(750);
  }
  return pilot.wounds() == wounds;
}

}  // namespace

std::optional<Pilot> earn_a_coin(Explorer& map, Checkpoints from, std::vector<Box> coins,
                                 Goal manner) {
  const int scored = from.back()->scored();
  const int taken = from.back()->taken("coin");
  manner.must_stand = false;
  manner.is_met = [&](const Pilot& pilot) {
    return pilot.scored() > scored || pilot.taken("coin") > taken;
  };
  manner.targets = [&](const Pilot& latest) {
    std::erase_if(coins, [&](const Box& coin) {
      return gap_between(coin, latest.box()) < 400 && !thing_at(latest.now(), "coin", coin);
    });
    std::vector<Box> middles = coins;
    for (Box& coin : middles) coin = grown(coin, -coin.width / 4);
    return middles;
  };
  return map.reach(from, manner);
}

Pilot digested(Pilot pilot) {
  pilot.wait(effect_ms + 60);
  if (!pilot.is_big()) pilot.wait_until([&] { return pilot.is_big(); }, reaction_ms - effect_ms);
  return pilot;
}

Checkpoints with_the_big_ones(const Explorer& map, Pilot big) {
  big.settle();
  Checkpoints all = only(std::move(big));
  std::ranges::copy_if(map.trail(), std::back_inserter(all),
                       [](const auto& one) { return one->is_big(); });
  return all;
}

std::optional<Pilot> armed_in_the_open(Errand& errand) {
  const std::optional<Find>& find = errand.survey().find("fire_flower");
  if (!find) return std::nullopt;
  Pilot armed = find->taken;
  armed.settle();
  const Box below{-farthest, room_for_a_shot + 2 * armed.box().height, 2 * farthest, farthest};
  Checkpoints from = only(armed);
  const Goal goal{.targets = [&](const Pilot&) { return std::vector{below}; },
                  .is_met = has_room_for_a_shot,
                  .is_spoilt = is_wounded,
                  .most_moves = 12};
  return errand.map().reach(from, goal).value_or(armed);
}

Recordings take_a_coin(Lab& lab) {
  Errand errand(lab, take_a_coin, course("..M..o......o......o......G."));
  Pilot pilot = errand.start();
  for (int coins = 0; coins < 6; ++coins) {
    const int scored = pilot.scored();
    std::optional<Pilot> richer =
        earn_a_coin(errand.map(), only(pilot), errand.map().sightings("coin"));
    if (!richer) break;
    Pilot waiting = pilot = std::move(*richer);
    waiting.wait(effect_ms + 60);
    if (waiting.scored() == scored) waiting.wait(reaction_ms - effect_ms);
    if (errand.offer(waiting)) break;
  }
  return errand.evidence();
}

Recordings heal(Lab& lab) {
  Errand errand(lab, heal, mushroom_course(), 120);
  const std::optional<Find>& find = errand.survey().find("super_mushroom");
  // He may have begun short of HP.
  if (!find || errand.offer(digested(find->taken))) return errand.evidence();
  const std::vector<Box> boxes = errand.map().sightings("box_brick");
  const auto hurt_first = [&](const Pilot& from, const std::vector<Box>& among) {
    const std::optional<Pilot> hurt = hurt_from(errand, from);
    if (!hurt) return false;
    // After one wound the limit hides a mushroom that adds too much, but not one that adds nothing.
    const auto again = hurt->field("hp") > 1 ? hurt_from(errand, *hurt) : std::nullopt;
    return (again && eat_another(errand, *again, among)) || eat_another(errand, *hurt, among);
  };
  const std::vector<Box> same_box = find->box ? std::vector{*find->box} : boxes;
  if (lab.takes("level") || !hurt_first(errand.map().start(find->seed()), same_box)) {
    // Some games do not let him go back.
    if (!hurt_first(digested(find->taken), boxes) && find->box) hurt_first(errand.start(), boxes);
  }
  return errand.evidence();
}

Recordings watch_a_super_mushroom(Lab& lab) {
  Errand errand(lab, watch_a_super_mushroom, mushroom_course());
  if (const std::optional<Find>& find = errand.survey().find("super_mushroom")) {
    Pilot pilot = find->sighting.pilot;
    // It may have a long row of bricks to walk along before it can fall.
    for (const int ms : {1'800, 1'800, 4'500}) {
      pilot.wait_until([&] { return !pilot.entity(find->sighting.id); }, ms);
      errand.keep(pilot.recording());
      if (errand.has_passed()) break;
    }
  }
  // One may be seen to come out of a box and still be out of reach.
  if (!errand.has_passed() && errand.map().sightings("super_mushroom").empty()) {
    errand.visit("box_brick", Stance::beneath, 3, [&](Pilot& pilot, const sim::Entity& box) {
      if (strike(pilot, area_of(box)).kind != "super_mushroom") return false;
      pilot.wait(2'700);
      return errand.offer(pilot);
    });
  }
  return errand.evidence();
}

Recordings eat_at_full_hp(Lab& lab) {
  Errand errand(lab, eat_at_full_hp, mushroom_course(), 90);
  std::optional<Find> find = errand.survey().find("super_mushroom");
  if (find) eat_until_done(errand, *find, [&](const Pilot& pilot) { return errand.offer(pilot); });
  // He may have begun short of HP, or have been hurt on the way.
  for (int meals = 0; find && meals < 3 && !errand.is_done(); ++meals) {
    const Pilot fed = digested(find->taken);
    if (fed.field("hp") <= find->sighting.pilot.field("hp")) break;
    find = fetch(errand.map(), only(fed), "super_mushroom", errand.map().sightings("box_brick"));
    if (find) errand.offer(digested(find->taken));
  }
  return errand.evidence();
}

Recordings grow_and_shrink(Lab& lab) {
  Errand errand(lab, grow_and_shrink, mushroom_course());
  if (const std::optional<Find>& find = errand.survey().find("super_mushroom")) {
    eat_until_done(errand, *find, [&](const Pilot& pilot) {
      if (!pilot.is_big() || !pilot.is_playing()) return errand.offer(pilot);
      errand.keep(pilot.recording());
      return errand.meet_toxics(with_the_big_ones(errand.map(), pilot), 3, [&](Meeting& toxic) {
        get_hurt_by(toxic.pilot, toxic.id, 3'000);
        toxic.pilot.wait_until([&] { return !toxic.pilot.is_big(); }, reaction_ms);
        return errand.offer(toxic.pilot);
      });
    });
  }
  return errand.evidence();
}

Recordings fire_every_bullet(Lab& lab) {
  Errand errand(lab, fire_every_bullet, course("..M...F.......G."));
  Pilot unarmed = errand.start();
  shoot_into_the_air(unarmed);
  errand.keep(unarmed.recording());
  const std::optional<Pilot> armed = armed_in_the_open(errand);
  if (!armed) return errand.evidence();
  fire_where_the_flower_was(errand, *errand.survey().find("fire_flower"));
  const Pilot undisturbed = somewhere_quiet(errand.map(), *armed);
  // Elsewhere there may be more room, or fewer enemies.
  for (const int aside : {0, -90, 90, -200, 200}) {
    Pilot pilot = undisturbed;
    if (aside != 0) pilot.make({pilot.box().x + aside, 0});
    if (!pilot.is_playing()) continue;
    if (!use_up_the_bullets(pilot)) {
      errand.keep(pilot.recording());
    } else if (errand.offer(pilot) || aside > 0) {
      break;
    }
  }
  return errand.evidence();
}

}  // namespace grading::mario
