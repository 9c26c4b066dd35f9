// Toxic mushrooms.
#include <algorithm>

#include "grading/assignments/mario/scenarios/errand.hpp"

namespace grading::mario {
namespace {

// How long after one wound a second toxic mushroom still tells about immunity.
constexpr int dash_ms = 1'900;

std::string toxic_course() {
  return course("X..M..........X..S..X.......<..X...G.", "...........<");
}

std::string armed_course() {
  return course("X.M..F.............<..X.......<..X.......<..X...G.");
}

void stay_for_two_wounds(Pilot& pilot, int id, bool grazes) {
  if (!get_hurt_by(pilot, id, 4'000, grazes)) {
    pilot.wait(330);
    return;
  }
  if (pilot.is_playing()) get_hurt_again_by(pilot, id, grazes);
  if (pilot.is_playing()) pilot.wait(330);
}

bool stay_in_each_way(Errand& errand, const Meeting& toxic) {
  // In some games a deep touch kills it.
  for (const bool grazes : {false, true}) {
    Pilot pilot = toxic.pilot;
    stay_for_two_wounds(pilot, toxic.id, grazes);
    if (errand.offer(pilot)) return true;
    if (pilot.entity(toxic.id)) break;
  }
  return false;
}

std::optional<Pilot> grown_big(Errand& errand, const Pilot& from) {
  const auto find =
      fetch(errand.map(), only(from), "super_mushroom", errand.map().sightings("box_brick"));
  if (!find) return std::nullopt;
  Pilot pilot = digested(find->taken);
  pilot.settle();
  return pilot;
}

// The nearest other toxic mushroom, if it is within that distance.
const sim::Entity* companion_of(const sim::Observation& seen, const sim::Entity& toxic,
                                int within) {
  const sim::Entity* nearest = nullptr;
  for (const sim::Entity* other : seen.all("toxic_mushroom")) {
    const Box box = area_of(*other);
    const int distance =
        gap_between(box, area_of(toxic)) + 2 * std::max(area_of(toxic).y - box.y, 0);
    if (other->id == toxic.id || distance >= within) continue;
    within = distance;
    nearest = other;
  }
  return nearest;
}

// From the moment of a wound.
std::optional<Pilot> dash_to_another(Explorer& map, Pilot pilot, int first, int within) {
  const std::int64_t deadline = pilot.elapsed_ms() + dash_ms;
  const sim::Entity* other =
      pilot.entity(first) ? companion_of(pilot.now(), *pilot.entity(first), within) : nullptr;
  if (!other) return std::nullopt;
  const int id = other->id;
  if (!is_open_between(pilot.now(), pilot.box(), area_of(*other))) {
    if (!pilot.is_grounded()) pilot.settle();
    const auto is_it = [&](const sim::Observation& /*seen*/, const sim::Entity& one) {
      return one.id == id;
    };
    const auto is_late = [&](const Pilot& before, const Pilot& after) {
      return after.elapsed_ms() > deadline || is_wounded(before, after) || !after.entity(id);
    };
    std::optional<Meeting> there =
        map.meet(only(pilot), is_it, {.is_spoilt = is_late, .most_moves = 10, .is_urgent = true});
    if (!there) return std::nullopt;
    pilot = std::move(there->pilot);
  }
  get_hurt_by(pilot, id, static_cast<int>(deadline - pilot.elapsed_ms()) + 200);
  if (pilot.is_playing()) pilot.wait(330);
  return pilot;
}

bool run_into_a_pair(Errand& errand, const Meeting& toxic, int within) {
  // They may come nearer to each other.
  for (const int pause : {0, 1'500}) {
    Pilot hurt = toxic.pilot;
    hurt.wait(pause);
    if (!is_wounded(toxic.pilot, hurt) && !get_hurt_by(hurt, toxic.id, 3'000)) continue;
    const auto second =
        hurt.is_playing() ? dash_to_another(errand.map(), hurt, toxic.id, within) : std::nullopt;
    if (!second) continue;
    // The same wound, on a fork, shows for how long the first is harmless.
    if (is_wounded(hurt, *second)) {
      get_hurt_by(hurt, toxic.id, dash_ms + 200);
      errand.keep(hurt.recording());
    }
    if (errand.offer(*second)) return true;
  }
  return false;
}

// Waits for it to die, and shows whether it is only out of sight. He takes no risk to get there.
void see_it_dead(Pilot& pilot, int id, Box place) {
  const auto is_gone = [&] {
    if (pilot.entity(id)) place = area_of(*pilot.entity(id));
    return !pilot.entity(id);
  };
  const bool has_died = pilot.wait_until(is_gone, reaction_ms);
  if (pilot.is_playing()) pilot.wait(90);
  if (!has_died) return;
  Pilot there = pilot;
  there.settle();
  if (!is_open_between(there.now(), there.box(), place)) return;
  const auto is_near = [&](const Hazard& one) { return grown(there.box(), 60).overlaps(one.box); };
  for (int looks = 0; looks * look_ms < reaction_ms && there.is_playing(); ++looks) {
    if (std::ranges::any_of(there.hazards(), is_near)) break;
    there.steer_to(place.centre_x() - there.box().width / 2);
  }
  if (is_wounded(pilot, there)) pilot = std::move(there);
}

void aim_and_shoot(Pilot& pilot, int id, int height_in_quarters) {
  const Box toxic = area_of(*pilot.entity(id));
  // Some games shoot the way that he faces.
  pilot.step(toxic.x > pilot.box().x ? 1 : -1, false, 2);
  pilot.step(0, false);
  shoot_at(pilot, {toxic.centre_x(), toxic.y + toxic.height * height_in_quarters / 4});
  pilot.wait_until([&] { return !pilot.entity(id) || !pilot.now().first("bullet"); }, 1'500);
  see_it_dead(pilot, id, toxic);
}

// A bullet that is fired from inside a toxic mushroom is never seen.
void get_clear_and_click(Pilot& pilot, int id, int side) {
  const auto is_near = [&] {
    return pilot.entity(id) && gap_between(area_of(*pilot.entity(id)), pilot.box()) < 70;
  };
  for (int looks = 0; looks < 30 && pilot.is_playing() && is_near(); ++looks)
    pilot.step(side, false);
  // Some games will not fire while he has a bullet in flight.
  await_the_bullets(pilot);
  shoot_into_the_air(pilot);
}

bool get_hurt_and_click(Errand& errand, const Pilot& armed) {
  return errand.meet_toxics(only(armed), 2, [&](Meeting& toxic) {
    Pilot& hurt = toxic.pilot;
    const int back = hurt.entity(toxic.id)->position.x > hurt.box().x ? -1 : 1;
    if (!get_hurt_by(hurt, toxic.id, 3'000) || !hurt.is_playing()) return false;
    hurt.wait(330);
    for (const int side : {back, -back}) {
      Pilot pilot = hurt;
      get_clear_and_click(pilot, toxic.id, side);
      if (errand.offer(pilot)) return true;
    }
    return false;
  });
}

}  // namespace

Recordings watch_a_toxic(Lab& lab) {
  Errand errand(lab, watch_a_toxic, toxic_course());
  errand.keep(errand.map().furthest().recording());
  // Some are watched from where the sweep first came near, as one that hangs cannot be met.
  std::set<int> watched;
  for (const auto& checkpoint : errand.map().trail()) {
    for (const sim::Entity* toxic : checkpoint->now().all("toxic_mushroom")) {
      if (watched.size() == 2 || gap_between(area_of(*toxic), checkpoint->box()) > 400 ||
          !watched.insert(toxic->id).second) {
        continue;
      }
      Pilot pilot = *checkpoint;
      pilot.wait_until([] { return false; }, 2'400);
      errand.keep(pilot.recording());
    }
  }
  return errand.evidence();
}

Recordings stay_with_a_toxic(Lab& lab) {
  Errand errand(lab, stay_with_a_toxic, toxic_course(), 80);
  bool was_ever_big = false;
  const auto stay = [&](Meeting& toxic) {
    was_ever_big |= toxic.pilot.is_big();
    return stay_in_each_way(errand, toxic);
  };
  const bool is_done = errand.meet_toxics(errand.map().trail(), 4, stay);
  if (is_done && was_ever_big) return errand.evidence();
  const std::optional<Find>& find = errand.survey().find("super_mushroom");
  if (!find) return errand.evidence();
  const Checkpoints big = with_the_big_ones(errand.map(), digested(find->taken));
  // Where one wound ends small Mario's game, big Mario may take two. Elsewhere he may only shrink.
  errand.meet_toxics(big, 2, [&](Meeting& toxic) {
    if (!is_done) return stay(toxic);
    const bool is_hurt = get_hurt_by(toxic.pilot, toxic.id, 3'000);
    toxic.pilot.wait(330);
    errand.keep(toxic.pilot.recording());
    return is_hurt;
  });
  return errand.evidence();
}

Recordings run_into_two_toxics(Lab& lab) {
  Errand errand(lab, run_into_two_toxics, course("X..M.........<..<.....X...G."), 90);
  const int furthest = errand.start().gait().speed * (dash_ms / look_ms) / fine;
  std::set<int> met;
  for (const int within : {furthest / 3, furthest * 2 / 3, furthest}) {
    const auto has_company = [&](const sim::Observation& seen, const sim::Entity& one) {
      return one.kind == "toxic_mushroom" && !met.contains(one.id) &&
             companion_of(seen, one, within);
    };
    for (int pairs = 0; pairs < 3 && errand.map().has_time(); ++pairs) {
      const auto toxic = errand.map().meet(errand.map().trail(), has_company, {.most_moves = 20});
      if (!toxic) break;
      met.insert(toxic->id);
      if (run_into_a_pair(errand, *toxic, furthest)) return errand.evidence();
    }
  }
  return errand.evidence();
}

Recordings jump_on_a_toxic(Lab& lab) {
  Errand errand(lab, jump_on_a_toxic, course("X..M.........<..X...G."));
  errand.meet_toxics(errand.map().trail(), 4, [&](Meeting& toxic) {
    Pilot& near = toxic.pilot;
    const int wounds = near.wounds();
    for (int tries = 0, jumps = 0;
         tries < 12 && jumps < 3 && near.is_playing() && near.wounds() == wounds; ++tries) {
      if (Pilot pilot = near; jump_on(pilot, toxic.id)) {
        ++jumps;
        see_it_dead(pilot, toxic.id, area_of(*near.entity(toxic.id)));
        if (errand.offer(pilot)) return true;
      }
      const auto is_close = [&] {
        return gap_between(area_of(*near.entity(toxic.id)), near.box()) < 60;
      };
      chase(near, toxic.id, is_close, 150);
      near.step(0, false);
    }
    return false;
  });
  return errand.evidence();
}

Recordings shoot_a_toxic(Lab& lab) {
  Errand errand(lab, shoot_a_toxic, armed_course());
  if (const std::optional<Pilot> armed = armed_in_the_open(errand)) {
    errand.meet_toxics(only(*armed), 3, [&](Meeting& toxic) {
      for (const int height : {2, 1, 3}) {
        Pilot pilot = toxic.pilot;
        aim_and_shoot(pilot, toxic.id, height);
        if (errand.offer(pilot)) return true;
      }
      return false;
    });
  }
  return errand.evidence();
}

Recordings get_hurt_while_armed(Lab& lab) {
  Errand errand(lab, get_hurt_while_armed, armed_course(), 80);
  std::optional<Pilot> armed = armed_in_the_open(errand);
  if (!armed) return errand.evidence();
  // Without a counter, only a shot shows that he has any bullets to lose.
  armed->wait(120);
  if (!shoot_into_the_air(*armed) && !armed->now().fields.find("bullets")) return errand.evidence();
  if (get_hurt_and_click(errand, *armed) || errand.has_passed() || armed->is_big())
    return errand.evidence();
  if (const std::optional<Pilot> big = grown_big(errand, *armed)) get_hurt_and_click(errand, *big);
  return errand.evidence();
}

}  // namespace grading::mario
