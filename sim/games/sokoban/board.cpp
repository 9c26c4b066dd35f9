#include "sim/games/sokoban/board.hpp"

#include <algorithm>

namespace sim::sokoban {

Board::Board(const Puzzle& puzzle)
    : width_(puzzle.width),
      height_(puzzle.height),
      offsets_{-1, 1, -(width_ + 2), width_ + 2},
      cells_((width_ + 2) * (height_ + 2), wall),
      player_(index(puzzle.player)),
      box_count_(static_cast<int>(puzzle.boxes.size())),
      to_cover_(std::min(box_count_, static_cast<int>(puzzle.targets.size()))) {
  for (int y = 0; y < height_; ++y) std::fill_n(&cells_[index({0, y})], width_, 0);
  for (const Point cell : puzzle.walls) cells_[index(cell)] = wall;
  for (const Point cell : puzzle.targets) cells_[index(cell)] = target;
  for (int box = 0; box < box_count_; ++box) {
    std::uint16_t& cell = cells_[index(puzzle.boxes[box])];
    covered_ += cell;
    cell |= (box + 1) << box_shift;
  }
}

Puzzle Board::puzzle() const {
  Puzzle puzzle{.width = width_, .height = height_, .boxes = std::vector<Point>(box_count_)};
  for (int y = 0; y < height_; ++y) {
    for (int x = 0; x < width_; ++x) {
      const int cell = cells_[index({x, y})];
      if ((cell & wall) != 0) puzzle.walls.push_back({x, y});
      if ((cell & target) != 0) puzzle.targets.push_back({x, y});
      if (const int box = cell >> box_shift; box > 0) puzzle.boxes[box - 1] = {x, y};
      if (index({x, y}) == player_) puzzle.player = {x, y};
    }
  }
  return puzzle;
}

}  // namespace sim::sokoban
