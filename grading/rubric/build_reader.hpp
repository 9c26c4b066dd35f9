#pragma once

#include "grading/builds/settings.hpp"
#include "grading/checks/assignment.hpp"
#include "grading/formats/toml.hpp"

namespace grading {

// A rubric's [build] and [limits]. Throws InputError.
BuildSettings read_build_settings(const Toml& rubric);

}  // namespace grading
