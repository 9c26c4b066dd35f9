#pragma once

#include <string>

#include "grading/checks/rules.hpp"

// The scenario and the judge of a TA's own check.
namespace grading {

Recordings play_own_script(Lab& lab, const OwnScript& own);
Check own_script_check(std::string id, std::string rule);

}  // namespace grading
