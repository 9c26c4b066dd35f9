#pragma once

#include "grading/checks/rules.hpp"

namespace grading::typing {

Recordings press_start(Lab& lab);
Recordings type_nothing(Lab& lab);
Recordings type_words(Lab& lab);
Recordings keep_typing(Lab& lab);
Recordings make_mistakes(Lab& lab);
Recordings wait_for_repeats(Lab& lab);

// They go by the keys and the words alone, so they read a person's trace as well as a scenario.
Finding judge_start_button(const Runs& runs, const sim::Settings& parameters);
Finding judge_fall(const Runs& runs, const sim::Settings& parameters);
Finding judge_keep_coming(const Runs& runs, const sim::Settings& parameters);
Finding judge_destroy(const Runs& runs, const sim::Settings& parameters);
Finding judge_typo(const Runs& runs, const sim::Settings& parameters);
Finding judge_lowest_first(const Runs& runs, const sim::Settings& parameters);
Finding judge_lose_life(const Runs& runs, const sim::Settings& parameters);
Finding judge_game_over(const Runs& runs, const sim::Settings& parameters);

}  // namespace grading::typing
