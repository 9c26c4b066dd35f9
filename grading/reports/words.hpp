#pragma once

#include <string>
#include <vector>

#include "grading/rubric/scheme.hpp"

namespace grading {

// "ann, bo, ... and 12 more"
std::string first_few(const std::vector<std::string>& ids);

// "+2" or "-0.5"
std::string signed_points_text(Points points);

}  // namespace grading
