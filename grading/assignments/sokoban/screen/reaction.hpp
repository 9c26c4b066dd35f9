#pragma once

#include <optional>
#include <vector>

#include "grading/assignments/sokoban/vocabulary.hpp"

namespace grading::sokoban {

// In pixels, for a side of a cell.
constexpr int smallest_pitch = 4;
constexpr int largest_pitch = 16;
// More changed pixels than this are a new scene, not a step.
constexpr std::size_t most_step_pixels = 2500;

// The screen without a key press, and with it.
struct Reaction {
  Reaction(Screen without_press, Screen with_press);

  Screen without;
  Screen with;
  std::vector<Point> changed;
  // How far the view has moved over the board, in pixels, if the whole board has shifted.
  std::optional<Point> scroll;
};

// How far the player went, in pixels, if these are two steps in a row along one line. The second
// then changes what the first did, one cell further on, whatever the size of the sprite.
std::optional<Point> pace_between(const Reaction& first, const Reaction& second);

}  // namespace grading::sokoban
