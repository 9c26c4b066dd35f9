#pragma once

#include <string_view>
#include <vector>

#include "grading/formats/toml.hpp"
#include "grading/rubric/scheme.hpp"

namespace grading {

// Every place where a rubric's groups name a check or another group.
std::vector<const Toml*> names_in_groups(const Toml& rubric);

// The points, vetoes and groups of a rubric, whose groups name only these checks and each other.
// Throws InputError.
Scheme read_scheme(const Toml& rubric, const std::vector<std::string_view>& checks);

}  // namespace grading
