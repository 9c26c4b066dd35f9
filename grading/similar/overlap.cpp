#include "grading/similar/overlap.hpp"

#include <algorithm>
#include <cmath>
#include <span>
#include <tuple>
#include <utility>

namespace grading::similar {
namespace {

constexpr std::size_t nearest_kept = 10;
constexpr double share_always_kept = 0.5;
constexpr double least_share = 0.01;

// The prints that several have, each with its owners.
class SharedPrints {
 public:
  SharedPrints(std::vector<std::vector<std::uint64_t>> sets, std::vector<std::uint64_t>& common)
      : sizes(sets.size()), starts_(sets.size()) {
    std::size_t total = 0;
    for (const auto& set : sets) total += set.size();
    entries_.reserve(total);
    for (std::size_t owner = 0; owner < sets.size(); ++owner) {
      class_size_ += !sets[owner].empty();
      for (const std::uint64_t print : std::exchange(sets[owner], {})) {
        entries_.push_back(print | owner);
      }
    }
    std::ranges::sort(entries_);
    for (std::size_t start = 0; start < entries_.size();) {
      const std::span<const std::uint64_t> owners = owners_from(start);
      if (is_common(owners.size(), class_size_)) {
        common.push_back(owners[0] & ~owner_bits);
      } else {
        note(start, owners);
      }
      start += owners.size();
    }
  }

  // The weight that each set shares with this one.
  std::vector<double> shared_with(std::size_t set) const {
    std::vector<double> shared(sizes.size());
    for (const std::uint32_t start : starts_[set]) {
      const std::span<const std::uint64_t> owners = owners_from(start);
      const double weight = weight_of(owners.size());
      for (const std::uint64_t entry : owners) shared[entry & owner_bits] += weight;
    }
    shared[set] = 0;
    return shared;
  }

  std::vector<double> sizes;  // The weight of each set.

 private:
  std::span<const std::uint64_t> owners_from(std::size_t start) const {
    std::size_t end = start;
    while (end < entries_.size() && (entries_[end] ^ entries_[start]) <= owner_bits) ++end;
    return std::span(entries_).subspan(start, end - start);
  }

  // What two alone have says the most.
  double weight_of(std::size_t owners) const {
    if (owners <= 2) return 1;
    return 1 -
           std::log(static_cast<double>(owners - 1)) / std::log(static_cast<double>(class_size_));
  }

  void note(std::size_t start, std::span<const std::uint64_t> owners) {
    const double weight = weight_of(owners.size());
    for (const std::uint64_t entry : owners) {
      sizes[entry & owner_bits] += weight;
      if (owners.size() > 1) starts_[entry & owner_bits].push_back(start);
    }
  }

  std::size_t class_size_ = 0;
  std::vector<std::uint64_t> entries_;
  std::vector<std::vector<std::uint32_t>>
      starts_;  // For each set, where its prints' entries start.
};

}  // namespace

bool is_common(std::size_t owners, std::size_t class_size) {
  constexpr std::size_t largest_ring = 100;
  return owners > largest_ring || (owners > 2 && 2 * owners > class_size);
}

Overlaps overlaps_of(std::vector<std::vector<std::uint64_t>> sets, double least_size) {
  Overlaps overlaps;
  const SharedPrints prints(std::move(sets), overlaps.common);
  const std::vector<double>& sizes = prints.sizes;
  for (std::size_t a = 0; a < sizes.size(); ++a) {
    overlaps.has_own.push_back(sizes[a] > 0);
    const std::vector<double> shared = prints.shared_with(a);
    std::vector<Overlap> row;
    for (std::size_t b = 0; b < sizes.size(); ++b) {
      const double share = shared[b] / std::max(std::min(sizes[a], sizes[b]), least_size);
      if (share >= least_share) row.push_back({std::min(a, b), std::max(a, b), share});
    }
    std::ranges::stable_sort(row, std::greater(), &Overlap::share);
    for (std::size_t i = 0; i < row.size(); ++i) {
      if (i < nearest_kept || row[i].share >= share_always_kept) overlaps.nearest.push_back(row[i]);
    }
  }
  // Both of a pair add up the same weights in the same order, so their shares are equal.
  const auto rank = [](const Overlap& one) { return std::tuple(-one.share, one.a, one.b); };
  std::ranges::sort(overlaps.nearest, {}, rank);
  overlaps.nearest.erase(std::unique(overlaps.nearest.begin(), overlaps.nearest.end()),
                         overlaps.nearest.end());
  return overlaps;
}

}  // namespace grading::similar
