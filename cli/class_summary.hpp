#pragma once

#include <string>

#include "grading/gradebook/results.hpp"

namespace cli {

// "120 handed in, 3 late, 2 missing. The median is 80 of 100."
std::string class_figures(const grading::Results& results);

// For a class too large for a row each: every check that did not pass, once for each verdict, with
// how many got it and one example.
std::string verdict_counts(const grading::Results& results);

}  // namespace cli
