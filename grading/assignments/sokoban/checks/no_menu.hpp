#pragma once

#include "grading/assignments/sokoban/investigation.hpp"

namespace grading::sokoban {

// Whether the game has no menu anywhere: not on the way in, not behind a button during play, not
// after a win, and not in the words of its source. Throws Mishap.
bool has_no_menu(Investigation& investigation);

}  // namespace grading::sokoban
