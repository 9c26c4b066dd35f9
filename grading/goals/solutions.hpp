#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "grading/goals/course.hpp"
#include "sim/core/script.hpp"

namespace grading {

// The run in a text that has lines of Sokoban's LURD notation, or nothing if it has none. Titles,
// levels and other solutions may stand around it: the one that wins the course's level is taken.
// Throws UnclearRun, or InputError for a slip in the moves.
std::optional<sim::Script> read_solution(std::string_view text, const std::string& file,
                                         const Course& course);

// Whether any word is made of moves alone, even in a comment.
bool mentions_moves(std::string_view text);

}  // namespace grading
