#pragma once

#include "sim/core/game_info.hpp"

namespace grading {

// What a rubric of goals lays down, and a submission cannot change.
struct Course {
  const sim::GameInfo* game = nullptr;
  sim::Setup setup;
  std::int64_t time_limit_seconds = 3600;
};

}  // namespace grading
