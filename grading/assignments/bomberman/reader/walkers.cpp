#include "grading/assignments/bomberman/reader/walkers.hpp"

#include <algorithm>
#include <cstdlib>
#include <numeric>

namespace grading::bomberman {
namespace {

constexpr int cost_of_a_loss = 400;
// Where each cell shows one thing, a mob hides another that is in the same cell.
constexpr int longest_hidden_ms = 1'500;

sim::Point main_way_of(Spot move) {
  if (std::abs(move.x) > std::abs(move.y)) return {move.x > 0 ? 1 : -1, 0};
  return {0, move.y > 0 ? 1 : move.y < 0 ? -1 : 0};
}

// How unlikely it is that the one has become the other.
int cost_of(const Walker& was, const Walker& is) {
  const Spot move = is.spot - was.spot;
  const int length = std::abs(move.x) + std::abs(move.y);
  const bool has_veered = length > 10 && main_way_of(move) != was.drift;
  return length / 2 + 3 * std::max(length - 115, 0) + (has_veered ? 25 : 0) +
         (was.look == is.look ? 0 : 70) + (was.node == is.node ? 0 : 15);
}

// For each one before, its place among those seen, or a place beyond them if it is lost.
std::vector<std::size_t> cheapest_match(const std::vector<Walker>& before,
                                        const std::vector<Walker>& seen) {
  const auto cost = [&](std::size_t one, std::size_t other) {
    if (one >= before.size() || other >= seen.size()) return cost_of_a_loss;
    return std::min(cost_of(before[one], seen[other]), cost_of_a_loss);
  };
  std::vector<std::size_t> match(std::max(before.size(), seen.size()));
  std::iota(match.begin(), match.end(), 0);
  for (bool is_better = true; std::exchange(is_better, false);) {
    for (std::size_t one = 0; one < match.size(); ++one) {
      for (std::size_t other = 0; other < one; ++other) {
        if (cost(one, match[other]) + cost(other, match[one]) <
            cost(one, match[one]) + cost(other, match[other])) {
          std::swap(match[one], match[other]);
          is_better = true;
        }
      }
    }
  }
  for (std::size_t one = 0; one < match.size(); ++one) {
    if (cost(one, match[one]) == cost_of_a_loss) match[one] = seen.size();
  }
  return match;
}

// Says whether it has moved.
bool move_to(Walker& walker, Spot spot) {
  // One that bobs, or turns round half way, stays in its cell.
  constexpr int leeway = 58;
  const bool has_moved = apart(spot, walker.spot) > 2;
  if (has_moved) walker.drift = main_way_of(spot - walker.spot);
  walker.spot = spot;
  if (apart(spot, walker.cell * whole_cell) > leeway) {
    walker.facing = main_way_of(cell_of(spot) - walker.cell);
    walker.cell = cell_of(spot);
  }
  return has_moved;
}

}  // namespace

bool Walkers::follow(const std::vector<Walker>& seen, int ms) {
  const std::vector<std::size_t> match = cheapest_match(all_, seen);
  std::vector<bool> is_taken(seen.size());
  std::vector<Walker> now;
  bool has_moved = false;
  for (std::size_t index = 0; index < all_.size(); ++index) {
    Walker walker = all_[index];
    if (match[index] < seen.size()) {
      const Walker& sight = seen[match[index]];
      is_taken[match[index]] = true;
      has_moved |= move_to(walker, sight.spot);
      std::tie(walker.look, walker.node, walker.unseen_ms) = std::tuple(sight.look, sight.node, 0);
      now.push_back(walker);
      continue;
    }
    walker.unseen_ms += ms;
    const auto cover = std::ranges::min_element(seen, {}, [&](const Walker& one) {
      return apart(one.spot, walker.spot + walker.drift * 40);
    });
    if (cover == seen.end() || walker.unseen_ms > longest_hidden_ms) continue;
    const Spot gap = cover->spot - walker.spot;
    const bool is_newcomer = std::ranges::none_of(all_, [&](const Walker& one) {
      return one.spot == cover->spot && one.spot != walker.spot;
    });
    if (std::abs(gap.x) + std::abs(gap.y) > whole_cell + 10 || !is_newcomer ||
        apart(cover->spot, cell_of(cover->spot) * whole_cell) > 5) {
      continue;
    }
    move_to(walker, cover->spot);
    now.push_back(walker);
  }
  for (std::size_t index = 0; index < seen.size(); ++index) {
    if (is_taken[index]) continue;
    Walker& walker = now.emplace_back(seen[index]);
    walker.id = ++last_id_;
    walker.cell = cell_of(walker.spot);
  }
  all_ = std::move(now);
  return has_moved;
}

bool Walkers::has_near(Spot spot, int reach) const {
  return std::ranges::any_of(all_,
                             [&](const Walker& one) { return apart(one.spot, spot) <= reach; });
}

}  // namespace grading::bomberman
