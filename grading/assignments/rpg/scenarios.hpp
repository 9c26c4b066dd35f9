#pragma once

#include "grading/checks/rules.hpp"

// Nothing is staged: each of these finds its way by the menus.
namespace grading::rpg {

// Of an attack wounding, an opponent's turn wounding, and a flight succeeding.
constexpr double least_chance = 0.1;
constexpr int wins_for_a_level = 25;

Recordings duel_with_each_type(Lab& lab);
Recordings fight_for_a_level(Lab& lab);
Recordings get_hurt_and_heal(Lab& lab);
Recordings flee_and_go_on(Lab& lab);
Recordings save_and_load_each_type(Lab& lab);
Recordings choose_exit(Lab& lab);

}  // namespace grading::rpg
