// Losing the game, and the new one after it.
#include <algorithm>

#include "grading/assignments/mario/scenarios/errand.hpp"

namespace grading::mario {
namespace {

// The ends of the floor, each with the side on which its hole lies.
std::vector<std::pair<Box, int>> brinks_on(const Explorer& map, const Box& mario) {
  std::vector<std::pair<Box, int>> brinks;
  const std::vector<Box> floor = map.sightings("floor_brick");
  for (const Box& brick : floor) {
    for (const int side : {1, -1}) {
      const int width = mario.width * 4 / 5;
      const Box hole{side > 0 ? brick.right() + 2 : brick.x - 2 - width, brick.y, width, farthest};
      const bool is_inside = hole.x > std::max(floor.front().x, 0);
      if (is_inside && !map.terrain().has_solid_in(hole) &&
          !map.terrain().has_solid_in({brick.centre_x(), brick.y - 10, 1, 5})) {
        brinks.emplace_back(ground_about(side > 0 ? brick.right() - 45 : brick.x + 45, brick.y, 40),
                            side);
      }
    }
  }
  return brinks;
}

// Some games let him walk on air until he jumps, and some holes are no wider than he is.
std::optional<Pilot> step_off(const Pilot& from, int edge, int side) {
  for (const int way : {from.box().width * 3 / 5, from.box().width / 2, from.box().width * 3 / 2}) {
    Pilot pilot = from;
    const int x = edge + side * way - pilot.box().width / 2;
    pilot.make({x});
    if (pilot.is_playing()) pilot.make({x, 0});
    if (pilot.wounds() == from.wounds() ? !pilot.is_playing() : pilot.has_fallen()) return pilot;
  }
  return std::nullopt;
}

// With no coin, a game that puts him back cannot be told from one that starts afresh.
Pilot with_a_coin(Errand& errand) {
  return earn_a_coin(errand.map(), only(errand.start()), errand.map().sightings("coin"),
                     {.most_moves = 20})
      .value_or(errand.start());
}

// Changes what a restart has to put back. Gives how far along the map that reaches.
int use_things_up(Errand& errand, Pilot& pilot) {
  constexpr int near_the_start = 1'800;
  int furthest = pilot.box().x;
  for (const char* kind : {"box_brick", "broken_brick"}) {
    std::vector<Box> bricks = errand.map().sightings(kind);
    std::erase_if(bricks, [&](const Box& brick) {
      return gap_between(brick, errand.start().box()) > near_the_start;
    });
    Checkpoints from = only(pilot);
    errand.map().visit(from, kind, bricks, Stance::beneath, 1,
                       [&](Pilot& there, const sim::Entity& brick) {
                         strike(there, area_of(brick));
                         if (there.is_playing()) pilot = there;
                         furthest = std::max(furthest, pilot.box().x);
                         return true;
                       },
                       {.most_moves = 16});
  }
  errand.meet_toxics(only(pilot), 1,
                     [&](Meeting& toxic) {
                       get_hurt_by(toxic.pilot, toxic.id, 2'000);
                       toxic.pilot.settle();
                       if (toxic.pilot.is_playing()) pilot = toxic.pilot;
                       return true;
                     },
                     {.most_moves = 8});
  return furthest;
}

// Says whether a new game began.
bool restart_and_look(Errand& errand, Pilot pilot, int as_far_as) {
  const bool has_begun = pilot.has_ended() && restart_the_game(pilot);
  Checkpoints from = only(pilot);
  const int x = as_far_as - 300;
  const std::optional<Pilot> there =
      has_begun ? errand.map().reach(
                      from, {.targets =
                                 [&](const Pilot&) {
                                   return std::vector{Box{x, -farthest, farthest, 2 * farthest}};
                                 },
                             .is_met = [&](const Pilot& one) { return one.box().right() >= x; },
                             .most_moves = 20})
                : std::nullopt;
  errand.keep((there ? *there : pilot).recording());
  return has_begun;
}

}  // namespace

std::optional<Pilot> fall_from(Explorer& map, const Checkpoints& from) {
  std::vector<std::pair<Box, int>> brinks = brinks_on(map, from.front()->box());
  const auto brink_of = [&](const Pilot& pilot) {
    return std::ranges::find_if(brinks, [&](const auto& brink) {
      return brink.first.widened(20).overlaps(
          {pilot.box().centre_x(), pilot.box().bottom() - 1, 1, 1});
    });
  };
  const Goal goal{.targets =
                      [&](const Pilot&) {
                        std::vector<Box> places;
                        places.reserve(brinks.size());
                        for (const auto& [place, side] : brinks) places.push_back(place);
                        return places;
                      },
                  .is_met = [&](const Pilot& pilot) { return brink_of(pilot) != brinks.end(); }};
  for (int tries = 0; tries < 4; ++tries) {
    Checkpoints tree = from;
    const std::optional<Pilot> there = map.reach(tree, goal);
    if (!there) break;
    const auto [place, side] = *brink_of(*there);
    brinks.erase(brink_of(*there));
    if (std::optional<Pilot> fallen = step_off(*there, place.centre_x() + side * 45, side)) {
      await_the_end(*fallen);
      return fallen;
    }
  }
  return std::nullopt;
}

std::optional<Pilot> perish_from(Errand& errand, const Checkpoints& from) {
  std::optional<Pilot> perished;
  errand.meet_toxics(from, 3, [&](Meeting& toxic) {
    for (const bool grazes : {false, true}) {
      Pilot pilot = toxic.pilot;
      for (int wounds = 0;
           wounds < 6 && pilot.is_playing() && get_hurt_again_by(pilot, toxic.id, grazes);) {
        ++wounds;
      }
      if (pilot.is_playing() && pilot.entity(toxic.id)) return false;
      if (pilot.is_playing() || (pilot.has_fallen() && pilot.field("hp") > 0)) continue;
      await_the_end(pilot);
      perished = std::move(pilot);
      return true;
    }
    return false;
  });
  return perished;
}

Recordings fall_into_a_hole(Lab& lab) {
  Errand errand(lab, fall_into_a_hole, course("..M..o....___....G."));
  std::optional<Pilot> fallen = fall_from(errand.map(), errand.map().trail());
  if (fallen && fallen->scored() == 0 && fallen->now().status != sim::Status::lost) {
    if (auto again = fall_from(errand.map(), only(with_a_coin(errand)))) fallen = std::move(again);
  }
  if (fallen) errand.keep(fallen->recording());
  return errand.evidence();
}

Recordings lose_every_hp(Lab& lab) {
  Errand errand(lab, lose_every_hp, course("X..M.o........X...G.", "...........<"), 80);
  std::optional<Pilot> perished = perish_from(errand, errand.map().trail());
  if (perished && perished->scored() == 0 && perished->now().status != sim::Status::lost) {
    if (auto again = perish_from(errand, only(with_a_coin(errand)))) perished = std::move(again);
  }
  if (perished) errand.keep(perished->recording());
  return errand.evidence();
}

Recordings lose_and_restart(Lab& lab) {
  Errand errand(lab, lose_and_restart, course("..M..o......X....<.X..___....G.", ".......B.?"),
                120);
  Pilot pilot = with_a_coin(errand);
  const int furthest = use_things_up(errand, pilot);
  const std::optional<Pilot> fallen = fall_from(errand.map(), only(pilot));
  const bool has_lost = fallen && fallen->now().status != sim::Status::playing;
  if (has_lost && restart_and_look(errand, *fallen, furthest)) return errand.evidence();
  const std::optional<Pilot> perished = perish_from(errand, only(pilot));
  if (perished && restart_and_look(errand, *perished, furthest)) return errand.evidence();
  if (const std::optional<Pilot> finished = finish_from(errand.map(), errand.map().trail())) {
    restart_and_look(errand, *finished, 0);
  }
  return errand.evidence();
}

}  // namespace grading::mario
