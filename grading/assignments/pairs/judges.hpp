#pragma once

#include "grading/assignments/pairs/table.hpp"

// They go by the clicks and the cards alone, so they read a person's trace as well as a scenario.
namespace grading::pairs {

Finding judge_grid(const Runs& runs, const sim::Settings& parameters);
Finding judge_face_down(const Runs& runs, const sim::Settings& parameters);
Finding judge_two_at_a_time(const Runs& runs, const sim::Settings& parameters);
Finding judge_restart(const Runs& runs, const sim::Settings& parameters);

Finding judge_flip(const Rounds& rounds);
Finding judge_pairs(const Rounds& rounds);
Finding judge_match(const Rounds& rounds);
Finding judge_mismatch(const Rounds& rounds);
Finding judge_same_card(const Rounds& rounds);
Finding judge_win(const Rounds& rounds);

}  // namespace grading::pairs
