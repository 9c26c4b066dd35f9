#pragma once

#include <string>

#include "grading/own/python_file.hpp"
#include "grading/own/watched_play.hpp"

namespace grading {

// The scenario of a TA's check in Python. A bug in the check throws std::runtime_error, with its
// line, which makes the verdict `error`.
Recordings play_python_check(Lab& lab, const OwnContext& context, const PythonFile& file,
                             const std::string& function);

}  // namespace grading
