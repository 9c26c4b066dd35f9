#pragma once

#include <optional>
#include <vector>

#include "grading/assignments/sokoban/vocabulary.hpp"

namespace grading::sokoban {

// The pixels of one cell.
struct Tile {
  Point size;
  std::vector<sim::Colour> pixels;

  sim::Colour at(int x, int y) const { return pixels[y * size.x + x]; }
  bool operator==(const Tile&) const = default;
};

// How many pixels differ, leaving out the rim: sprites overrun their cells and leave marks there.
int inner_difference(const Tile& left, const Tile& right);

// Whether they are equal, except that any of the `floors` may show in place of another.
bool same_but_for_floor(const Tile& left, const Tile& right,
                        const std::vector<sim::Colour>& floors);

// The cells of a game's board, continued over the whole screen.
struct Grid {
  Point origin;  // The corner of cell (0, 0), which may be one pixel off the screen.
  Point pitch;
  Point size;                         // In cells.
  int noise = 0;                      // Tiles are the same if no more pixels than this differ.
  std::vector<sim::Colour> floors;    // Plain ones, on which a thing may be only an outline.
  std::optional<sim::Colour> ruling;  // Of lines between the floor's cells.

  // The grid that has a cell's corner at `corner`.
  static Grid through(Point corner, Point pitch, const sim::Picture& screen);

  Area bounds() const { return {{0, 0}, size - Point{1, 1}}; }
  bool contains(Point cell) const { return bounds().contains(cell); }
  int index(Point cell) const { return cell.y * size.x + cell.x; }
  Cells cells() const { return bounds().points(); }
  Point corner(Point cell) const { return origin + Point{cell.x * pitch.x, cell.y * pitch.y}; }
  Area pixels(Point cell) const { return {corner(cell), corner(cell) + pitch - Point{1, 1}}; }
  Point cell_at(Point pixel) const {
    return {(pixel.x - origin.x + pitch.x) / pitch.x - 1,
            (pixel.y - origin.y + pitch.y) / pitch.y - 1};
  }

  // Whether the cell is outside the grid, and yet more than half on the screen. A grid that is a
  // little off loses a row or a column so.
  bool may_have_lost(Point cell) const {
    return !contains(cell) && Area{{0, 0}, lcd_size - Point{1, 1}}.contains(
                                  corner(cell) + Point{(pitch.x - 1) / 2, (pitch.y - 1) / 2});
  }

  // The colour of an outline round a cell that otherwise shows the floor.
  std::optional<sim::Colour> outline(const sim::Picture& picture, Point cell) const;
  // An outline is repeated inside the rim, so that it tells tiles apart like any other mark.
  Tile tile(const sim::Picture& picture, Point cell) const;
  // Whether at most `specks` pixels differ inside the rims of two cells, which must be in the grid.
  bool alike(const sim::Picture& left, Point left_cell, const sim::Picture& right, Point right_cell,
             int specks) const;
  bool same(const Tile& left, const Tile& right) const {
    return inner_difference(left, right) <= noise;
  }
  Cells changed(const sim::Picture& before, const sim::Picture& after) const;
  bool operator==(const Grid&) const = default;
};

// Scores of Sprite::likeness: for what may be the sprite, and for what surely is.
constexpr int least_likeness = 25;
constexpr int sure_likeness = 60;

// A thing that is drawn over the floor, known by the pixels in which it differs from that floor.
class Sprite {
 public:
  Sprite(Tile look, const Tile& floor);

  // From 0 to 100. Half is for pixels in the same places and half for the same colours anywhere,
  // so a sprite that has turned round or stands on another floor still scores well.
  int likeness(const Tile& tile) const;

  const Tile& look() const { return look_; }
  const std::vector<bool>& mask() const { return mask_; }
  int area() const { return area_; }
  int colours() const { return static_cast<int>(palette_.size()); }

 private:
  Tile look_;
  std::vector<bool> mask_;
  std::vector<std::pair<sim::Colour, int>> palette_;
  int area_ = 0;
};

}  // namespace grading::sokoban
