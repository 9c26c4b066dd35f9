#pragma once

#include <optional>
#include <string>
#include <vector>

#include "grading/intake/class_list.hpp"
#include "grading/intake/timing.hpp"

// The students and groups that a roster lists, before any is matched with a submission.
namespace grading {

struct Enrolment {
  struct Student {
    std::string id;
    Origin origin;  // The name and the other ids.
    Timing timing;
    std::optional<std::size_t> group;
    bool is_canvas_test_student = false;  // A teacher who tried the assignment out.
  };

  struct Group {
    std::string name;
    std::vector<std::size_t> students;
  };

  std::vector<Student> students;  // Each id once, in the roster's order.
  std::vector<Group> groups;
  std::vector<Holdup> holdups;  // Rows that could not be used.
};

// Throws InputError if the roster is past a limit.
Enrolment read_enrolment(const Sheet& roster, const IdColumn& ids,
                         std::optional<std::size_t> groups);

}  // namespace grading
