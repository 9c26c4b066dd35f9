#pragma once

#include "grading/checks/rules.hpp"

// Each stages a small level if the program takes one, and otherwise looks for what it needs on the
// program's own map.
namespace grading::mario {

constexpr double least_chance_of_an_item = 0.1;
constexpr int kinds_of_item = 3;
// On a program's own map games are slow, and a box that gives the same for so many is left to a
// person.
constexpr int seeds_to_see_no_chance = 8;

Recordings try_the_keys(Lab& lab);
Recordings meet_obstacles(Lab& lab);
Recordings bump_broken_brick(Lab& lab);
Recordings empty_normal_brick(Lab& lab);
Recordings open_boxes(Lab& lab);
Recordings grow_shrink_and_heal(Lab& lab);
Recordings fire_every_bullet(Lab& lab);
Recordings fight_with_bullets(Lab& lab);
Recordings stay_with_a_toxic(Lab& lab);
Recordings run_into_two_toxics(Lab& lab);
Recordings jump_on_a_toxic(Lab& lab);
Recordings fall_and_restart(Lab& lab);
Recordings reach_the_flag_poor_and_rich(Lab& lab);

}  // namespace grading::mario
