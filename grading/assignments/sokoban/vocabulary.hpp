#pragma once

#include <algorithm>
#include <array>
#include <cstdlib>
#include <memory>
#include <string_view>
#include <vector>

#include "sim/core/observation.hpp"
#include "sim/games/sokoban/direction.hpp"

// The small words that every part of the Sokoban grader uses.
namespace grading::sokoban {

using sim::Point;
using sim::sokoban::directions;
using sim::sokoban::opposite;
using sim::sokoban::steps;

using Screen = std::shared_ptr<const sim::Picture>;
using Cells = std::vector<Point>;

constexpr Point lcd_size{160, 80};
constexpr Point handouts_board{20, 10};  // In cells.

// These are also the names of the four keys.
constexpr std::array<std::string_view, directions> direction_names{"left", "right", "up", "down"};

constexpr bool is_horizontal(int direction) {
  return direction < 2;
}

// How far `offset` goes in the direction.
constexpr int along(Point offset, int direction) {
  return offset.x * steps[direction].x + offset.y * steps[direction].y;
}

// The width for left and right, and the height for up and down.
constexpr int length_along(Point size, int direction) {
  return is_horizontal(direction) ? size.x : size.y;
}

inline int steps_apart(Point one, Point other) {
  return std::abs(one.x - other.x) + std::abs(one.y - other.y);
}

template <class Range, class Item>
bool has(const Range& range, const Item& item) {
  return std::find(range.begin(), range.end(), item) != range.end();
}

inline void add_new(Cells& cells, const Cells& more) {
  for (const Point cell : more) {
    if (!has(cells, cell)) cells.push_back(cell);
  }
}

// A rectangle, with both corners inside it.
struct Area {
  Point low;
  Point high;

  static Area around(const Cells& points) {
    Area area{points.front(), points.front()};
    for (const Point point : points) {
      area.low = {std::min(area.low.x, point.x), std::min(area.low.y, point.y)};
      area.high = {std::max(area.high.x, point.x), std::max(area.high.y, point.y)};
    }
    return area;
  }

  Area grown(int margin) const {
    return {low - Point{margin, margin}, high + Point{margin, margin}};
  }
  Area shifted(Point offset) const { return {low + offset, high + offset}; }
  // Row by row.
  Cells points() const {
    Cells all;
    for (int y = low.y; y <= high.y; ++y) {
      for (int x = low.x; x <= high.x; ++x) all.push_back({x, y});
    }
    return all;
  }
  Point size() const { return high - low + Point{1, 1}; }
  bool contains(Point point) const {
    return point.x >= low.x && point.x <= high.x && point.y >= low.y && point.y <= high.y;
  }
  bool operator==(const Area&) const = default;
};

}  // namespace grading::sokoban
