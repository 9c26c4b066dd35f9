#pragma once

#include <string>
#include <vector>

#include "grading/subjects/subject.hpp"

namespace grading::rpg {

// A sentence for each way in which a letter, or the end of the input, upsets the first menu.
std::vector<std::string> notes_on_bad_input(const Program& program);

}  // namespace grading::rpg
