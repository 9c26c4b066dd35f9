#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "grading/checks/assignment.hpp"

// The files that a TA starts a rubric from.
namespace grading {

struct DraftFile {
  std::string name;
  std::string text;
};

// Its rubric, with every parameter in a comment, the Python module, and the students' starter.
std::vector<DraftFile> draft_of(const Assignment& assignment);

// A rubric that already grades, with a script and a check in Python to copy. Throws InputError for
// an unknown host, or a name that a rubric cannot have.
std::vector<DraftFile> draft_of_new_assignment(std::string_view name, std::string_view host);

}  // namespace grading
