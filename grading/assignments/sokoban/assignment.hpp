#pragma once

#include "grading/checks/assignment.hpp"

namespace grading::sokoban {

// Sokoban on the Longan Nano, judged from pixels and buttons alone.
const Assignment& assignment();

// Whether Playgrade decides this check by playing the firmware.
bool is_played(std::string_view check);

// The image that one of its examiners has played, whether that was handed in or built.
const std::string& image_played_by(const Examiner& examiner);

}  // namespace grading::sokoban
