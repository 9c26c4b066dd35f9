#pragma once

#include <algorithm>

#include "grading/checks/rules.hpp"

// Each stages a small level if the program takes one, and otherwise looks for what it needs on the
// program's own map. See errand.hpp.
namespace grading::mario {

constexpr int handout_coins = 21;
constexpr double least_chance_of_an_item = 0.1;
constexpr int kinds_of_item = 3;
// On a program's own map games are slow, so a box that gives the same for so many is not tried on.
constexpr int seeds_to_see_no_chance = 12;

// How many strikes must give nothing before a used-up brick is taken to be stone. One that gave by
// chance, and so had `empty_strikes` among its coins, takes more.
constexpr int strikes_to_trust_a_stone(int empty_strikes) {
  return std::min(2 + 2 * empty_strikes, 10);
}

// travels.cpp
Recordings try_the_keys(Lab& lab);
Recordings cross_the_map(Lab& lab);
Recordings meet_a_stone_brick(Lab& lab);
Recordings meet_a_pipe(Lab& lab);

// strikes.cpp
Recordings strike_a_broken_brick(Lab& lab);
Recordings empty_a_normal_brick(Lab& lab);
Recordings open_a_box(Lab& lab);
Recordings open_a_box_in_many_games(Lab& lab);

// pickings.cpp
Recordings take_a_coin(Lab& lab);
Recordings heal(Lab& lab);
Recordings watch_a_super_mushroom(Lab& lab);
Recordings eat_at_full_hp(Lab& lab);
Recordings grow_and_shrink(Lab& lab);
Recordings fire_every_bullet(Lab& lab);

// fights.cpp
Recordings watch_a_toxic(Lab& lab);
Recordings stay_with_a_toxic(Lab& lab);
Recordings run_into_two_toxics(Lab& lab);
Recordings jump_on_a_toxic(Lab& lab);
Recordings shoot_a_toxic(Lab& lab);
Recordings get_hurt_while_armed(Lab& lab);

// endings.cpp
Recordings fall_into_a_hole(Lab& lab);
Recordings lose_every_hp(Lab& lab);
Recordings lose_and_restart(Lab& lab);

// finishes.cpp
Recordings reach_the_flag(Lab& lab);
Recordings reach_the_flag_poor_and_rich(Lab& lab);

}  // namespace grading::mario
