#pragma once

#include <string>
#include <vector>

#include "grading/formats/toml.hpp"
#include "grading/rubric/rubric.hpp"

namespace grading {

// A check with the key `script`. Adds the paths that it reads to `files`, and the script's size to
// `script_bytes`, which is limited. Throws InputError.
RubricCheck read_script_check(const Toml& table, const Assignment& assignment,
                              std::vector<std::string>& files, std::size_t& script_bytes);

}  // namespace grading
