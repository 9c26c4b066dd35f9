#pragma once

#include "grading/assignments/sokoban/discovery/survey.hpp"

namespace grading::sokoban {

// The level with room to walk two steps on each axis. Where the player starts boxed in, that is
// the level after a few pushes. Throws Mishap.
Survey with_room(Survey survey);

}  // namespace grading::sokoban
