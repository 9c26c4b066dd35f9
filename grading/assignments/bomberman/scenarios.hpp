#pragma once

#include "grading/checks/rules.hpp"

// Each stages a level where the program takes one, and else digs its way through random stages.
namespace grading::bomberman {

Recordings look_at_stages(Lab& lab);
Recordings tell_mobs_apart(Lab& lab);
Recordings shut_mobs_in(Lab& lab);
// Adds to runs that have shown the types of a window's mobs.
Recordings dig_out_mobs(Lab& lab, Recordings runs);
Recordings dig_up_everything(Lab& lab);
Recordings walk_about(Lab& lab);
Recordings drop_first_bombs(Lab& lab);
Recordings stand_in_flames(Lab& lab);
Recordings use_power_ups(Lab& lab);
Recordings try_the_door(Lab& lab);
Recordings watch_mobs(Lab& lab);
Recordings meet_a_mob(Lab& lab);
Recordings bomb_mobs(Lab& lab);

}  // namespace grading::bomberman
