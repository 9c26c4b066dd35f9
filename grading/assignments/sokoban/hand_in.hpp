#pragma once

#include "grading/checks/check.hpp"
#include "grading/intake/submission.hpp"

// The handout's rules about the repository, not the game.
namespace grading::sokoban {

Check comments_check();
Check autolab_check();

// What both read: how much of the student's own source is commented.
Evidence read_sources(const Submission& submission);

// The vendor's SDK, FatFs, and the LCD driver and examples in the course's starter.
bool is_given(const std::string& name);

}  // namespace grading::sokoban
