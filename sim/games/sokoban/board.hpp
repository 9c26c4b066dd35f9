#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "sim/core/hasher.hpp"
#include "sim/games/sokoban/direction.hpp"
#include "sim/games/sokoban/puzzle.hpp"

namespace sim::sokoban {

enum class Step { blocked, walked, pushed };

// A classic board in play. Assigning one to another of the same size does not allocate.
class Board {
 public:
  // The puzzle must be well formed.
  explicit Board(const Puzzle& puzzle);

  Step step(int direction) {
    const int ahead = player_ + offsets_[direction];
    if (!is_taken(ahead)) {
      player_ = ahead;
      return Step::walked;
    }
    const int behind = ahead + offsets_[direction];
    if ((cells_[ahead] & wall) != 0 || is_taken(behind)) return Step::blocked;
    move_box(ahead, behind);
    player_ = ahead;
    return Step::pushed;
  }

  bool is_won() const { return covered_ == to_cover_; }
  bool is_target(Point cell) const { return (cells_[index(cell)] & target) != 0; }

  // The present position. Each box keeps the place in the list that it had at the start.
  Puzzle puzzle() const;

  // Covers what can change, not the walls and targets.
  void hash(Hasher& hasher) const { hasher.add(player_, box_hash_); }

 private:
  // A cell holds these two bits, and above them the number of its box, from 1.
  static constexpr int target = 1;
  static constexpr int wall = 2;
  static constexpr int box_shift = 2;

  int index(Point cell) const { return (cell.y + 1) * (width_ + 2) + cell.x + 1; }
  bool is_taken(int cell) const { return cells_[cell] > target; }

  void move_box(int from, int to) {
    const int box = cells_[from] & ~target;
    cells_[from] &= target;
    covered_ += cells_[to] - cells_[from];
    cells_[to] |= box;
    box_hash_ ^= scramble(box << 14 | from) ^ scramble(box << 14 | to);
  }

  int width_;
  int height_;
  std::array<int, directions> offsets_;
  std::vector<std::uint16_t> cells_;  // With a border of wall, so that a step checks no bounds.
  int player_;
  int box_count_;
  int covered_ = 0;
  int to_cover_;
  std::uint64_t box_hash_ = 0;
};

}  // namespace sim::sokoban
