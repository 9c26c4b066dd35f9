#pragma once

#include <optional>

#include "grading/assignments/sokoban/investigation.hpp"

// For a game with boxes and nowhere to push them to.
namespace grading::sokoban {

// The levels as they were read, if none has a cell that could be a target and the source names
// none. Throws Mishap.
std::optional<Evidence> record_no_targets(Investigation& investigation);

// A `fail` if that is what the evidence shows.
std::optional<Finding> judge_no_targets(const Evidence& evidence);

}  // namespace grading::sokoban
