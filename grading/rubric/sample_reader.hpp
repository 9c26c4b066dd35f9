#pragma once

#include <string_view>
#include <vector>

#include "grading/formats/toml.hpp"
#include "grading/rubric/sample.hpp"

namespace grading {

// None of their files is opened, so a rubric grades without them. Throws InputError.
std::vector<Sample> read_samples(const Toml& root, const std::vector<std::string_view>& check_ids);

}  // namespace grading
