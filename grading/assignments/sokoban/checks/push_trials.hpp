#pragma once

#include "grading/assignments/sokoban/investigation.hpp"

namespace grading::sokoban {

// Tries each case of push_plans.hpp in each direction, in the first level that allows it. A trial
// leaves the readings "before a push" and "after a push", and so does any step on the way to one
// that goes wrong at a box. A step that goes wrong elsewhere leaves "astray".
Evidence try_pushes(Investigation& investigation);

}  // namespace grading::sokoban
