#pragma once

#include <functional>
#include <vector>

#include "sim/core/input_log.hpp"
#include "sim/core/observation.hpp"

namespace grading {

// What an assignment has found out about one student's firmware, for a TA's own checks.
struct PictureReader {
  sim::Fields settings;  // Such as the carrier board that it was written for.
  // From power-on to where play begins. Throws Mishap if that was not found. It may be empty.
  std::function<sim::InputLog()> way_in;
  // What the game's pieces are, and where. It may be empty.
  std::function<std::vector<sim::Entity>(const sim::Picture& picture)> read;
};

}  // namespace grading
