#pragma once

#include <algorithm>
#include <vector>

#include "sim/core/observation.hpp"

namespace grading::screen {

// Neighbours of one colour in one row.
struct PixelRun {
  int x = 0;
  int y = 0;
  int length = 0;
  sim::Colour colour = 0;
};

// In reading order.
inline std::vector<PixelRun> runs_in(const sim::Picture& picture) {
  std::vector<PixelRun> runs;
  runs.reserve(std::size_t{8} * picture.height);
  for (int y = 0; y < picture.height; ++y) {
    const auto row = picture.pixels.begin() + std::ptrdiff_t{y} * picture.width;
    for (auto start = row, end = row; start != row + picture.width; start = end) {
      end = std::find_if(start, row + picture.width, [&](auto other) { return other != *start; });
      runs.push_back({static_cast<int>(start - row), y, static_cast<int>(end - start), *start});
    }
  }
  return runs;
}

}  // namespace grading::screen
