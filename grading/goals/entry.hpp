#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "grading/goals/course.hpp"
#include "sim/core/input_log.hpp"

namespace grading {

// All that is taken from a handed-in run.
struct Entry {
  std::string file;
  sim::InputLog inputs;
  std::vector<std::string> ignored;  // What it tried to change: "its seed 7 (the rubric's is 3)".
};

// Reads a script, a replay or LURD, and opens no other file. Throws InputError for the student's
// own error, and UnclearRun where that is not certain.
Entry read_entry(std::string_view bytes, const std::string& file, const Course& course);

}  // namespace grading
