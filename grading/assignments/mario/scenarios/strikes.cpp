// The bricks that do something when they are struck from below.
#include "grading/assignments/mario/facts.hpp"
#include "grading/assignments/mario/scenarios/errand.hpp"
#include "grading/checks/chance.hpp"

namespace grading::mario {
namespace {

std::string box_course() {
  return course("..M...........G.", "....?.?.?.?");
}

// Shows whether a brick that now looks like stone has stopped giving. It is left after two gifts,
// or after so many strikes in a row without one.
void try_the_stone(Pilot& pilot, const Box& brick, int patience) {
  for (int gifts = 0, in_vain = 0; gifts < 2 && in_vain < patience && pilot.is_playing();) {
    const sim::Entity* left = solid_at(pilot.now(), brick);
    if (!left || left->kind != "stone_brick") return;
    const bool gave = !strike(pilot, brick).kind.empty();
    gifts += gave;
    in_vain = gave ? 0 : in_vain + 1;
  }
}

// Shows whether a brick that has vanished is still solid. If he does not get in, a jump in the open
// shows whether he could have.
void try_the_gap(Pilot& pilot, const Box& place) {
  if (solid_at(pilot.now(), place)) return;
  const auto is_settled = [&] {
    return !pilot.is_playing() || jump_straight_up(pilot) < place.centre_y();
  };
  if (is_settled()) return;
  // Away from a neighbour, which may be what stops him.
  const auto has_neighbour = [&](int side) {
    return solid_in(pilot.now(), {place.centre_x() + side * place.width, place.y, 1, place.height})
               ? 1
               : 0;
  };
  const int shift = (has_neighbour(-1) - has_neighbour(1)) * place.width * 3 / 8;
  pilot.line_up(place.centre_x() + shift - pilot.box().width / 2);
  if (is_settled()) return;
  pilot.wait(reaction_ms);
  if (is_settled()) return;
  for (const int bricks : {-2, 2, -3, 3, -5, 5}) {
    Pilot aside = pilot;
    aside.line_up(pilot.box().x + bricks * place.width);
    if (aside.is_playing() && aside.box().bottom() == pilot.box().bottom() &&
        jump_straight_up(aside) < place.centre_y()) {
      pilot = std::move(aside);
      return;
    }
  }
}

Recordings strike_one_after_another(Errand errand, std::string_view kind) {
  errand.visit(kind, Stance::beneath, 5, [&](Pilot& pilot, const sim::Entity& brick) {
    const Box place = area_of(brick);
    strike(pilot, place);
    if (kind == "broken_brick") try_the_gap(pilot, place);
    try_the_stone(pilot, place, 1);
    return errand.offer(pilot);
  });
  return errand.evidence();
}

// In some games a brick is empty for good, and in others each strike is a toss of a coin.
void empty_it(Pilot& pilot, const Box& brick, int patience) {
  const int wounds = pilot.wounds();
  int empty_strikes = 0;
  for (int coins = 0, in_vain = 0; coins < 9 && pilot.is_playing() && pilot.wounds() == wounds;) {
    const bool gave = strike(pilot, brick).kind == "coin";
    coins += gave;
    empty_strikes += !gave;
    in_vain = gave ? 0 : in_vain + 1;
    const sim::Entity* left = solid_at(pilot.now(), brick);
    if (!left || left->kind != "normal_brick") break;
    if (in_vain >= (coins == 0 ? patience : coins == 5 ? 3 : 15)) break;
  }
  // One of them may be a glancing blow.
  try_the_stone(pilot, brick, strikes_to_trust_a_stone(empty_strikes) + 1);
}

}  // namespace

Recordings strike_a_broken_brick(Lab& lab) {
  return strike_one_after_another({lab, strike_a_broken_brick, course("..M.......G.", "....B.B")},
                                  "broken_brick");
}

Recordings open_a_box(Lab& lab) {
  return strike_one_after_another({lab, open_a_box, box_course()}, "box_brick");
}

Recordings empty_a_normal_brick(Lab& lab) {
  Errand errand(lab, empty_a_normal_brick, course("..M...........G.", "....N.N.N.N"), 110);
  const auto bricks =
      std::max<int>(static_cast<int>(errand.map().sightings("normal_brick").size()), 1);
  const int patience = std::max(3, 14 / bricks + 1);
  errand.visit("normal_brick", Stance::beneath, 12, [&](Pilot& pilot, const sim::Entity& brick) {
    empty_it(pilot, area_of(brick), patience);
    return errand.offer(pilot);
  });
  return errand.evidence();
}

Recordings open_a_box_in_many_games(Lab& lab) {
  Errand errand(lab, open_a_box_in_many_games, box_course());
  Survey& survey = errand.survey();
  if (!survey.first_box()) return errand.evidence();
  const int enough = trials_needed(least_chance_of_an_item, kinds_of_item);
  const std::int64_t enough_if_fixed = survey.facts().number(
      fact::games_to_call_boxes_fixed, lab.takes("level") ? enough : seeds_to_see_no_chance);
  const bool lacks_an_item = survey.facts().flag(fact::lacks("super_mushroom")) ||
                             survey.facts().flag(fact::lacks("fire_flower"));
  std::set<std::string> given;
  int trials = 0;
  // A few games may go wrong on the way to the box.
  for (int seed = 1; trials < enough && seed < seeds_to_see_no_chance + trials * 3 / 2; ++seed) {
    const Opened& opened = survey.opened_in(seed);
    errand.keep(opened.run);
    if (opened.gift.empty() || opened.gift == "bonus" || opened.gift == "unknown") continue;
    given.insert(opened.gift);
    ++trials;
    if (given.size() == kinds_of_item || (given.size() == 1 && trials >= enough_if_fixed) ||
        (lacks_an_item && trials == seeds_to_see_no_chance)) {
      return errand.evidence();
    }
  }
  // Whether other boxes hold what this one never did.
  Checkpoints from = only(errand.start());
  errand.map().visit(from, "box_brick", errand.map().sightings("box_brick"), Stance::beneath, 11,
                     [&](Pilot& pilot, const sim::Entity& box) {
                       strike(pilot, area_of(box), true);
                       if (pilot.is_playing()) from = only(pilot);
                       return false;
                     });
  errand.keep(from.back()->recording());
  return errand.evidence();
}

}  // namespace grading::mario
