#pragma once

#include "grading/checks/rules.hpp"

namespace grading::rpg {

// Explores an unmodified console game once, and gives what that shows of the check.
Recordings survey(Lab& lab, std::string_view check);

// The way into a duel and through it, for seeing whether the program repeats.
Recordings sample_run(Lab& lab);

// What bad input at the first menu does to the program.
std::vector<std::string> notes_on_bad_input(const Program& program);

}  // namespace grading::rpg
