#pragma once

#include "grading/checks/rules.hpp"

namespace grading::pairs {

Recordings lay_out(Lab& lab);
Recordings see_every_card(Lab& lab);
Recordings match_and_play_on(Lab& lab);
Recordings click_a_third_card(Lab& lab);
Recordings click_a_card_twice(Lab& lab);
Recordings play_to_the_end(Lab& lab);
Recordings restart_at_every_stage(Lab& lab);

}  // namespace grading::pairs
