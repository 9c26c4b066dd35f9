#pragma once

#include "grading/builds/settings.hpp"
#include "grading/checks/assignment.hpp"
#include "grading/formats/toml.hpp"

namespace grading {

// A rubric's [build] and [limits]. Throws InputError.
BuildSettings read_build_settings(const Toml& rubric);

// The hints with the rubric's settings in `build`, and their own `build.*` values moved over
// those. Throws InputError.
Hints with_build_settings(const Hints& hints, const BuildSettings& settings);

}  // namespace grading
