#pragma once

#include <string>
#include <vector>

#include "grading/rubric/scheme.hpp"

namespace grading {

// "+2" or "-0.5"
std::string signed_points_text(Points points);

}  // namespace grading
