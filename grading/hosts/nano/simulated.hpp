#pragma once

#include <memory>
#include <string>

#include "grading/subjects/subject.hpp"

namespace grading {

// One of the simulator's games: a reference game, or the board with `firmware` in it.
std::unique_ptr<Program> simulated_program(const sim::GameInfo& game, std::string firmware = {});

}  // namespace grading
