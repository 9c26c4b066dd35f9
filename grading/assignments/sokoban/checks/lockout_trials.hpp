#pragma once

#include "grading/assignments/sokoban/discovery/survey.hpp"
#include "grading/checks/check.hpp"

namespace grading::sokoban {

// Searches for the shortest time in which a key can be made to trigger twice, and leaves a
// recording of every trial: "trial", perhaps "first move" and "second move", "after the trial".
Evidence search_lockout(Survey survey);

}  // namespace grading::sokoban
