#pragma once

#include "grading/formats/toml.hpp"
#include "grading/rubric/rubric.hpp"
#include "sim/core/hasher.hpp"

namespace grading {

// Sets the hashes by which a regrade knows what to run again. Any key that is not known to concern
// only scoring or judging is taken to change the scenarios. `files` has the content of those that
// the rubric names.
void set_keys(Rubric& rubric, const Toml& root, sim::Hasher files);

}  // namespace grading
