#pragma once

#include <string>

#include "grading/gradebook/results.hpp"
#include "io/files.hpp"

namespace grading {

// For JSON, which writes the nearest double to a number of hundredths as those same digits.
inline double as_decimal(Points points) {
  return static_cast<double>(points) / 100;
}

// docs/reference/gradebook.md describes both.
std::string as_json(const Results& results);
std::string as_csv(const Results& results);

// Writes the JSON a submission at a time, so that a large class takes little more memory.
void write_json(const Results& results, const io::Append& append);

// A suite for each submission and a case for each check. `review` is skipped, saying so.
std::string as_junit(const Results& results);

}  // namespace grading
