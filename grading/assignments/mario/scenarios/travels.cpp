// The keys, the view, and the solids that only stand in the way.
#include "grading/assignments/mario/scenarios/errand.hpp"

namespace grading::mario {
namespace {

std::string obstacle_course() {
  return course("..M....X.......G.", "....X");
}

// `press` is the look of his fall in which the key is pressed again.
void jump_twice(Pilot& pilot, std::optional<int> press) {
  const int ground = pilot.box().bottom();
  for (int looks = 0, falling = 0; looks < 110 && pilot.is_playing(); ++looks) {
    const int feet = pilot.box().bottom();
    const bool presses_again = press && falling >= *press && falling < *press + 2;
    pilot.step(0, looks < std::max(pilot.gait().hold - 1, 3) || presses_again);
    falling += falling > 0 || pilot.box().bottom() > feet;
    if (looks > 16 && pilot.is_grounded() && (falling > 8 || feet == ground)) return;
  }
}

// From every side that can be reached, as a game may mind one and forget another.
void meet_an_obstacle(Errand& errand, std::string_view kind) {
  std::optional<Stance> other_side;
  const auto push = [&](Pilot& pilot, const sim::Entity& solid) {
    other_side =
        side_of(area_of(solid), pilot.box()) > 0 ? Stance::to_the_right : Stance::to_the_left;
    push_against(pilot, area_of(solid));
    return errand.offer(pilot);
  };
  errand.visit(kind, Stance::beside, 2, push);
  if (other_side) errand.visit(kind, *other_side, 1, push, 8);
  if (errand.is_done() || !errand.has_passed()) {
    errand.visit(kind, Stance::on_top, 1, [&](Pilot& pilot, const sim::Entity& /*solid*/) {
      pilot.wait(300);
      return errand.offer(pilot);
    });
  }
}

}  // namespace

Recordings try_the_keys(Lab& lab) {
  Errand errand(lab, try_the_keys, course("....M.........G."));
  for (const int first : {1, -1}) {
    Pilot pilot = errand.start();
    for (const int side : {first, 0, -first}) {
      for (int looks = 0; looks < (side == 0 ? 2 : 10) && pilot.is_playing(); ++looks)
        pilot.step(side, false);
    }
    errand.keep(pilot.recording());
  }
  // There may be a brick overhead.
  for (const int aside : {0, 60, -60, 120, 240, -120}) {
    Pilot pilot = errand.start();
    if (aside != 0) pilot.make({pilot.box().x + aside});
    Pilot once = pilot;
    jump_twice(once, std::nullopt);
    errand.keep(once.recording());
    // A game may only wait for a while between two jumps.
    Pilot late = pilot;
    jump_twice(late, static_cast<int>(pilot.gait().arc.size() - pilot.gait().apex()) * 2 / 3);
    errand.keep(late.recording());
    jump_twice(pilot, aside % 120 == 0 ? 2 : 1);
    if (errand.offer(pilot)) break;
  }
  return errand.evidence();
}

Recordings cross_the_map(Lab& lab) {
  Errand errand(lab, cross_the_map, course("..M....................................G."));
  Pilot standing = errand.start();
  standing.wait(300);
  errand.keep(standing.recording());
  // A view that stays behind shows only when he walks on out of it.
  Pilot pilot = errand.map().furthest();
  if (!errand.offer(pilot) && !errand.map().pole()) {
    pilot.make({pilot.box().x + 400});
    errand.offer(pilot);
  }
  return errand.evidence();
}

Recordings meet_a_stone_brick(Lab& lab) {
  Errand errand(lab, meet_a_stone_brick, obstacle_course());
  meet_an_obstacle(errand, "stone_brick");
  const auto strike_it = [&](Pilot& pilot, const sim::Entity& brick) {
    strike(pilot, area_of(brick));
    return errand.offer(pilot);
  };
  errand.visit("stone_brick", Stance::beneath, 1, strike_it);
  // Some maps have no stone but what their boxes turn to.
  if (errand.map().sightings("stone_brick").empty() || !errand.is_done()) {
    errand.visit("box_brick", Stance::beneath, 1, [&](Pilot& pilot, const sim::Entity& box) {
      strike(pilot, area_of(box));
      return strike_it(pilot, box);
    });
  }
  return errand.evidence();
}

Recordings meet_a_pipe(Lab& lab) {
  Errand errand(lab, meet_a_pipe, course("..M....P.......G."));
  meet_an_obstacle(errand, "pipe");
  return errand.evidence();
}

}  // namespace grading::mario
