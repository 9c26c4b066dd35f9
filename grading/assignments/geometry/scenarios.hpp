#pragma once

#include "grading/checks/rules.hpp"

// Those that win stage a low `pickup_quota` if the program takes one, and else play to its own.
namespace grading::geometry {

constexpr int frame_ms = 100;

Recordings steer_in_part_1(Lab& lab);
Recordings steer_in_part_2(Lab& lab);
Recordings win_part_1(Lab& lab);
Recordings win_part_2(Lab& lab);
Recordings jump_about(Lab& lab);
Recordings shoot_about(Lab& lab);
Recordings watch_pickups(Lab& lab);
Recordings touch_a_pickup(Lab& lab);
Recordings try_the_menu(Lab& lab);
Recordings end_every_way(Lab& lab);

}  // namespace grading::geometry
