#pragma once

#include <array>
#include <optional>
#include <string>

#include "grading/assignments/sokoban/vocabulary.hpp"
#include "grading/checks/hints.hpp"
#include "sim/core/input_log.hpp"

namespace grading::sokoban {

constexpr sim::Tick longest_way_in_ms = 300'000;

// What a TA has supplied in place of a step of discovery. Places are in pixels.
struct Known {
  sim::Fields wiring;  // Settings of the emulated board.
  sim::InputLog way_in;
  std::array<sim::KeySet, directions> keys{};
  std::optional<Area> cell;  // Any one cell of the grid.
  std::optional<Point> box;
  std::optional<Point> target;
  std::optional<Area> counter;
};

HintSchema hint_schema();
// Of hints that fit it.
Known read_hints(const Hints& hints);

}  // namespace grading::sokoban
