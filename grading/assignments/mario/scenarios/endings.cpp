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

// Says whether it died, and he is none the worse.
bool stomp_on(Pilot& pilot, int id) {
  const int wounds = pilot.wounds();
  if (!jump_on(pilot, id) || !pilot.wait_until([&] { return !pilot.entity(id); }, reaction_ms))
    return false;
  pilot.settle();
  return pilot.is_playing() && pilot.wounds() == wounds;
}

// Changes what a restart has to put back. Gives how far along the map that reaches.
int use_things_up(Errand& errand, Pilot& pilot) {
  constexpr int near_the_start = 1'800;
  int furthest = pilot.box().x;
  for (const char* kind : {"box_brick", "broken_brick"}) {
    std::vector<Box> bricks = errand.map().sightings(kind);
    std::erase_if(bricks, [&, first = bricks.empty() ? 0 : bricks[0].x](const Box& brick) {
      return brick.x > first && gap_between(brick, errand.start().box()) > near_the_start;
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
                       if (!toxic.pilot.is_playing()) return true;
                       pilot = toxic.pilot;
                       if (stomp_on(toxic.pilot, toxic.id)) pilot = toxic.pilot;
                       furthest = std::max(furthest, pilot.box().x);
                       return true;
                     },
                     {.most_moves = 8});
  return furthest;
}

// Where the end is slow to come, shows whether the game goes on until then.
void pace_with_no_hp(Errand& errand, Pilot pilot) {
  pilot.wait(330);
  for (int looks = 0; looks < 16 && !pilot.has_ended(); ++looks)
    pilot.step(looks < 8 ? -1 : 1, false);
  await_the_end(pilot);
  errand.keep(pilot.recording());
}

// Has toxic mushrooms hurt Mario until he dies. Gives him once the game has had time to end.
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
      perished = pilot;
      await_the_end(*perished);
      if (perished->elapsed_ms() - pilot.elapsed_ms() > reaction_ms) pace_with_no_hp(errand, pilot);
      return true;
    }
    return false;
  });
  return perished;
}

// A loss that the game does not announce is had again with a coin.
Recordings keep_a_loss(Errand& errand,
                       const std::function<std::optional<Pilot>(const Checkpoints&)>& lose) {
  std::optional<Pilot> loser = lose(errand.map().trail());
  if (loser && loser->scored() == 0 && loser->now().status != sim::Status::lost) {
    if (auto again = lose(only(with_a_coin(errand)))) loser = std::move(again);
  }
  if (loser) errand.keep(loser->recording());
  return errand.evidence();
}

// Says whether a new game began.
bool restart_and_look(Errand& errand, Pilot pilot, int as_far_as) {
  const bool has_begun = pilot.has_ended() && restart_the_game(pilot);
  Checkpoints from = only(pilot);
  const int x = as_far_as - 300;
  const std::optional<Pilot> there =
      has_begun ? errand.map().reach(
                      from, {.targets = [&](const Pilot&) { return std::vector{all_beyond(x)}; },
                             .is_met = [&](const Pilot& one) { return one.box().right() >= x; },
                             .most_moves = 30})
                : std::nullopt;
  errand.keep((there ? *there : pilot).recording());
  return has_begun;
}

// A wound takes his size and his bullets, so those are carried into a hole in games of their own.
void fall_with_each_power(Errand& errand) {
  const auto fall_and_click = [&](const Checkpoints& from) {
    std::optional<Pilot> pilot = fall_from(errand.map(), from);
    if (!pilot || !pilot->has_ended() || !restart_the_game(*pilot)) return;
    shoot_into_the_air(*pilot);
    // A game may choose his picture only when he moves.
    for (const int direction : {1, 1, 0, 0}) pilot->step(direction, false);
    errand.keep(pilot->recording());
  };
  if (const std::optional<Find>& flower = errand.survey().find("fire_flower")) {
    Pilot unarmed = errand.start();
    shoot_into_the_air(unarmed);
    errand.keep(unarmed.recording());
    Pilot armed = flower->taken;
    armed.settle();
    fall_and_click(only(armed));
    if (armed.is_big()) return;
  }
  if (const std::optional<Find>& mushroom = errand.survey().find("super_mushroom"))
    fall_and_click(with_the_big_ones(errand.map(), digested(mushroom->taken)));
}

}  // namespace

std::optional<Pilot> fall_from(Explorer& map, const Checkpoints& from) {
  std::vector<std::pair<Box, int>> brinks = brinks_on(map, from.front()->box());
  const auto brink_of = [&](const Pilot& pilot) {
    return std::ranges::find_if(brinks, [&](const auto& brink) {
      return brink.first.widened(20).overlaps(feet_of(pilot.box()));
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

Recordings fall_into_a_hole(Lab& lab) {
  Errand errand(lab, fall_into_a_hole, course("..M..o....___....G."));
  return keep_a_loss(errand,
                     [&](const Checkpoints& from) { return fall_from(errand.map(), from); });
}

Recordings lose_every_hp(Lab& lab) {
  Errand errand(lab, lose_every_hp, course("X..M.o........X...G.", "...........<"), 80);
  return keep_a_loss(errand, [&](const Checkpoints& from) { return perish_from(errand, from); });
}

Recordings lose_and_restart(Lab& lab) {
  Errand errand(lab, lose_and_restart,
                course("..M..o......X....<.X..___..F..X.S.X..___...G.", ".......B.?"), 120);
  Pilot pilot = with_a_coin(errand);
  const int furthest = use_things_up(errand, pilot);
  const std::optional<Pilot> fallen = fall_from(errand.map(), only(pilot));
  const bool has_lost = fallen && fallen->now().status != sim::Status::playing;
  if (has_lost && restart_and_look(errand, *fallen, furthest)) {
    if (errand.has_passed()) fall_with_each_power(errand);
    return errand.evidence();
  }
  const std::optional<Pilot> perished = perish_from(errand, only(pilot));
  if (perished && restart_and_look(errand, *perished, furthest)) return errand.evidence();
  if (const std::optional<Pilot> finished = finish_from(errand.map(), errand.map().trail())) {
    restart_and_look(errand, *finished, 0);
  }
  return errand.evidence();
}

}  // namespace grading::mario
