#pragma once

#include <string_view>
#include <vector>

#include "grading/checks/assignment.hpp"

// The assignment that a rubric declares with `runs_on`.
namespace grading {

// What `runs_on` may name.
std::vector<std::string_view> host_names();

// It has the checks `builds` and `starts`, and lasts for ever. The host may be named in any case.
// Throws InputError if there is no such host.
const Assignment& declared_assignment(std::string_view host);

}  // namespace grading
