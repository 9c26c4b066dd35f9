#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

// How much each two sets of prints have in common.
namespace grading::similar {

// An index keeps a print and its owner in one number, so a print has these bits clear.
constexpr std::uint64_t owner_bits = 0xFFFF;

// What so many have is the course's, or is simply how the thing is done.
bool is_common(std::size_t owners, std::size_t class_size);

struct Overlap {
  std::size_t a = 0;  // The lower.
  std::size_t b = 0;
  double share = 0;

  bool operator==(const Overlap&) const = default;
};

struct Overlaps {
  std::vector<Overlap> nearest;
  std::vector<std::uint64_t> common;  // The prints that were left out.
  std::vector<bool> has_own;          // For each set.
};

// Each set has a print once. One of fewer than `least_size` counts as that large, as a few lines
// can agree by chance.
Overlaps overlaps_of(std::vector<std::vector<std::uint64_t>> sets, double least_size);

}  // namespace grading::similar
