#pragma once

#include <vector>

#include "grading/batch/grader.hpp"
#include "grading/gradebook/gradebook.hpp"

namespace grading {

// Holds up each task whose hints, or whose time of handing in, were given for earlier work. The
// tasks are in order of id.
void hold_what_predates_the_work(std::vector<Task>& tasks, const Rubric& rubric,
                                 Gradebook& gradebook);

}  // namespace grading
