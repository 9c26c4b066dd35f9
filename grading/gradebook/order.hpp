#pragma once

#include <map>
#include <string>
#include <vector>

#include "grading/intake/roster.hpp"

namespace grading {

// A file or a folder that `grade` read, as it was then.
struct GradedInput {
  enum class Role { rubric = 0, roster = 1, submissions = 2 };  // The gradebook stores these.

  Role role = Role::rubric;
  std::string path;    // Absolute.
  std::string nearby;  // The path from the results' folder, for when both are moved together.
  std::string stamp;   // Of sizes and dates. While it is the same, nothing need be read.
  std::string content;

  bool operator==(const GradedInput&) const = default;
};

// What the last `grade` of a class was told. Empty where that is not known.
struct Order {
  std::string assignment;  // The built-in rubric's name; empty if the first input is the rubric.
  std::string lms;
  int attempt = 0;
  std::map<std::string, int> own_attempts;
  Groups groups = Groups::unsaid;
  std::vector<GradedInput> inputs;
  std::int64_t at = 0;  // When, in microseconds since 1970.

  bool operator==(const Order&) const = default;
};

}  // namespace grading
