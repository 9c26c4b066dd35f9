#pragma once

#include "grading/checks/assignment.hpp"

namespace grading::sokoban {

// Sokoban on the Longan Nano, judged from pixels and buttons alone.
const Assignment& assignment();

// Whether Playgrade decides this check by playing the firmware.
bool is_played(std::string_view check);

}  // namespace grading::sokoban
