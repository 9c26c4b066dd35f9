#pragma once

#include "grading/checks/rules.hpp"

namespace grading::wheel {

// Marks a run that has lost its money and answered every dialog.
constexpr std::string_view looked_for_restart = "looked for Restart";

Recordings look_at_the_start(Lab& lab);
Recordings spin_and_stop(Lab& lab);
Recordings land_on_every_colour(Lab& lab);
Recordings press_stop_again(Lab& lab);
Recordings lose_everything(Lab& lab);

// They go by the clicks and the fields alone, so they read a person's trace as well as a scenario.
Finding judge_start_money(const Runs& runs, const sim::Settings& parameters);
Finding judge_spin(const Runs& runs, const sim::Settings& parameters);
Finding judge_stop(const Runs& runs, const sim::Settings& parameters);
Finding judge_colours(const Runs& runs, const sim::Settings& parameters);
Finding judge_payouts(const Runs& runs, const sim::Settings& parameters);
Finding judge_pays_once(const Runs& runs, const sim::Settings& parameters);
Finding judge_game_over(const Runs& runs, const sim::Settings& parameters);
Finding judge_no_more_spins(const Runs& runs, const sim::Settings& parameters);
Finding judge_restart(const Runs& runs, const sim::Settings& parameters);

}  // namespace grading::wheel
