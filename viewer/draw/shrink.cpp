#include "viewer/draw/shrink.hpp"

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <vector>

namespace viewer {
namespace {

// Red, green and blue are added up side by side in one word, with this many bits for each.
constexpr int part_bits = 21;
// A square of more white pixels would carry from one part into the next.
constexpr int longest_side = 90;
// Enough that multiplying by a reciprocal gives just what dividing would.
constexpr int fraction_bits = 40;

// The columns or the rows of the source that lie under one of the result's.
struct Covered {
  Covered(std::int64_t index, int count, int source_count)
      : from(static_cast<int>(index * source_count / count)),
        to(std::min(static_cast<int>(((index + 1) * source_count + count - 1) / count),
                    from + longest_side)) {}

  int from;
  int to;
};

std::uint64_t spread(std::uint64_t colour) {
  return (colour & 0xFF) | (colour & 0xFF00) << (part_bits - 8) |
         (colour & 0xFF0000) << (2 * part_bits - 16);
}

}  // namespace

sim::Picture shrunk(const sim::Picture& picture, int width, int height) {
  sim::Picture result{width, height};
  result.pixels.resize(static_cast<std::size_t>(width) * height);
  std::vector<Covered> columns;
  columns.reserve(width);
  for (int x = 0; x < width; ++x) columns.emplace_back(x, width, picture.width);
  std::vector<std::uint64_t> reciprocals(longest_side * longest_side + 1);
  for (std::size_t count = 1; count < reciprocals.size(); ++count) {
    reciprocals[count] = (std::uint64_t{1} << fraction_bits) / count + 1;
  }
  // Of the rows that are covered, from the left edge up to each column.
  std::vector<std::uint64_t> sums(picture.width + 1);
  sim::Colour* target = result.pixels.data();
  for (int y = 0; y < height; ++y) {
    const Covered rows(y, height, picture.height);
    std::ranges::fill(sums, 0);
    for (std::size_t row = rows.from; row < static_cast<std::size_t>(rows.to); ++row) {
      const sim::Colour* line = &picture.pixels[row * picture.width];
      for (int x = 0; x < picture.width; ++x) sums[x + 1] += spread(line[x]);
    }
    std::partial_sum(sums.begin(), sums.end(), sums.begin());
    for (const auto& [from, to] : columns) {
      const std::uint64_t sum = sums[to] - sums[from];
      const std::uint64_t reciprocal = reciprocals[(to - from) * (rows.to - rows.from)];
      const auto mean = [&](int part) {
        return (sum >> part * part_bits) % (1 << part_bits) * reciprocal >> fraction_bits;
      };
      *target++ = static_cast<sim::Colour>(mean(2) << 16 | mean(1) << 8 | mean(0));
    }
  }
  return result;
}

}  // namespace viewer
