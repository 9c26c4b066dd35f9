#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "grading/checks/assignment.hpp"
#include "grading/formats/toml.hpp"
#include "grading/goals/course.hpp"

namespace grading {

// The assignment that a rubric makes up by naming a game: students hand in runs of it.
class Goals {
 public:
  static std::vector<std::string_view> rubric_keys();
  static std::vector<std::string_view> check_keys();

  // Both throw InputError.
  explicit Goals(const Toml& rubric);
  Check check(const Toml& table) const;

  // Its one check is `builds`.
  Assignment assignment(std::string name) const;

  const Course& course() const { return course_; }
  const std::string& level_file() const { return level_file_; }

 private:
  void read_level(const Toml& level);

  Course course_;
  std::string level_file_;
};

}  // namespace grading
