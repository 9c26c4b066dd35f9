#include "grading/assignments/sokoban/screen/outline.hpp"

namespace grading::sokoban {
namespace {

bool is_filled(const sim::Picture& picture, const Area& area, sim::Colour colour) {
  const Area whole{{0, 0}, {picture.width - 1, picture.height - 1}};
  if (!whole.contains(area.low) || !whole.contains(area.high)) return false;
  for (int y = area.low.y; y <= area.high.y; ++y) {
    for (int x = area.low.x; x <= area.high.x; ++x) {
      if (picture.at(x, y) != colour) return false;
    }
  }
  return true;
}

// The lines of one colour at a cell, without their ends.
struct Sides {
  const sim::Picture& picture;
  Area cell;
  sim::Colour colour;

  bool row(int y) const {
    return is_filled(picture, {{cell.low.x + 1, y}, {cell.high.x - 1, y}}, colour);
  }
  bool column(int x) const {
    return is_filled(picture, {{x, cell.low.y + 1}, {x, cell.high.y - 1}}, colour);
  }
  Sides beside(Point offset) const { return {picture, cell.shifted(offset), colour}; }

  bool close_round() const {
    const bool top = row(cell.low.y);
    const bool left = column(cell.low.x);
    if (!top && !left) return false;
    const bool far_sides = (column(cell.high.x) || column(cell.high.x + 1)) &&
                           (row(cell.high.y) || row(cell.high.y + 1));
    // A side may be no more than what a neighbour has spilt, which then spills elsewhere too.
    const bool own_top =
        top && !row(cell.low.y - 2) && !beside({0, -cell.size().y}).column(cell.high.x + 1);
    const bool own_left =
        left && !column(cell.low.x - 2) && !beside({-cell.size().x, 0}).row(cell.high.y + 1);
    if (top && left) return far_sides || own_top || own_left;
    return far_sides && (own_top || own_left);
  }
};

}  // namespace

std::optional<sim::Colour> inner_colour(const sim::Picture& picture, const Area& cell) {
  const sim::Colour colour = picture.at(cell.low.x + 1, cell.low.y + 1);
  return is_filled(picture, cell.grown(-1), colour) ? std::optional(colour) : std::nullopt;
}

std::optional<sim::Colour> outline_colour(const sim::Picture& picture, const Area& cell,
                                          sim::Colour inside) {
  for (const Point on_side : {cell.low + Point{1, 0}, cell.low + Point{0, 1}}) {
    const sim::Colour colour = picture.at(std::max(0, on_side.x), std::max(0, on_side.y));
    if (colour != inside && Sides{picture, cell, colour}.close_round()) return colour;
  }
  return std::nullopt;
}

}  // namespace grading::sokoban
