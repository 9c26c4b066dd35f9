#include "grading/assignments/sokoban/screen/grid.hpp"

#include <map>

#include "grading/assignments/sokoban/screen/look.hpp"
#include "grading/assignments/sokoban/screen/outline.hpp"

namespace grading::sokoban {
namespace {

int count_unlike(const sim::Colour* left, const sim::Colour* right, int length) {
  // A fixed length lets the compiler compare several at once.
  constexpr int block = 4;
  int count = 0;
  int at = 0;
  for (; at + block <= length; at += block) {
    for (int i = 0; i < block; ++i) count += left[at + i] != right[at + i] ? 1 : 0;
  }
  for (; at < length; ++at) count += left[at] != right[at] ? 1 : 0;
  return count;
}

}  // namespace

int inner_difference(const Tile& left, const Tile& right) {
  int count = 0;
  for (int y = 1; y < left.size.y - 1; ++y) {
    count += count_unlike(&left.pixels[y * left.size.x + 1], &right.pixels[y * right.size.x + 1],
                          left.size.x - 2);
  }
  return count;
}

bool same_but_for_floor(const Tile& left, const Tile& right,
                        const std::vector<sim::Colour>& floors) {
  return std::ranges::equal(left.pixels, right.pixels, [&](sim::Colour one, sim::Colour other) {
    return one == other || (has(floors, one) && has(floors, other));
  });
}

Grid Grid::through(Point corner, Point pitch, const sim::Picture& screen) {
  const Point origin{(corner.x + 1) % pitch.x - 1, (corner.y + 1) % pitch.y - 1};
  return {origin,
          pitch,
          {(screen.width + 1 - origin.x) / pitch.x, (screen.height + 1 - origin.y) / pitch.y}};
}

std::optional<sim::Colour> Grid::outline(const sim::Picture& picture, Point cell) const {
  if (floors.empty() || !contains(cell)) return std::nullopt;
  const auto inside = inner_colour(picture, pixels(cell));
  if (!inside || !has(floors, *inside)) return std::nullopt;
  const auto colour = outline_colour(picture, pixels(cell), *inside);
  return colour == ruling ? std::nullopt : colour;
}

Tile Grid::tile(const sim::Picture& picture, Point cell) const {
  Tile cut{pitch, std::vector<sim::Colour>(static_cast<std::size_t>(pitch.x) * pitch.y)};
  const Area area = pixels(cell);
  const std::optional<sim::Colour> line = outline(picture, cell);
  auto next = cut.pixels.begin();
  for (int y = area.low.y; y <= area.high.y; ++y) {
    for (int x = area.low.x; x <= area.high.x; ++x) {
      *next++ = line && !area.grown(-2).contains({x, y})
                    ? *line
                    : picture.at(std::clamp(x, 0, picture.width - 1),
                                 std::clamp(y, 0, picture.height - 1));
    }
  }
  return cut;
}

bool Grid::alike(const sim::Picture& left, Point left_cell, const sim::Picture& right,
                 Point right_cell, int specks) const {
  const Point one = corner(left_cell);
  const Point other = corner(right_cell);
  // Tiles differ most in the middle, so the rows are taken from there.
  for (int row = 1, y = pitch.y / 2; row < pitch.y - 1 && specks >= 0; ++row) {
    specks -= count_unlike(&left.pixels[(one.y + y) * left.width + one.x + 1],
                           &right.pixels[(other.y + y) * right.width + other.x + 1], pitch.x - 2);
    y = y < pitch.y - 2 ? y + 1 : 1;
  }
  return specks >= 0;
}

Cells Grid::changed(const sim::Picture& before, const sim::Picture& after) const {
  std::vector<bool> touched(static_cast<std::size_t>(size.x) * size.y);
  Cells result;
  for (const Point pixel : changed_pixels(before, after)) {
    const Point cell = cell_at(pixel);
    if (!contains(cell) || touched[index(cell)]) continue;
    touched[index(cell)] = true;
    if (!alike(before, cell, after, cell, noise) || outline(before, cell) != outline(after, cell))
      result.push_back(cell);
  }
  std::ranges::sort(result, {}, [&](Point cell) { return index(cell); });
  return result;
}

Sprite::Sprite(Tile look, const Tile& floor) : look_(std::move(look)) {
  std::map<sim::Colour, int> counts;
  for (std::size_t i = 0; i < look_.pixels.size(); ++i) {
    mask_.push_back(look_.pixels[i] != floor.pixels[i]);
    if (!mask_.back()) continue;
    ++counts[look_.pixels[i]];
    ++area_;
  }
  palette_.assign(counts.begin(), counts.end());
}

int Sprite::likeness(const Tile& tile) const {
  int in_place = 0;
  int anywhere = 0;
  int extra = 0;
  for (std::size_t i = 0; i < mask_.size(); ++i) {
    in_place += mask_[i] && tile.pixels[i] == look_.pixels[i] ? 1 : 0;
  }
  for (const auto& [colour, count] : palette_) {
    const int found = static_cast<int>(std::ranges::count(tile.pixels, colour));
    anywhere += std::min(found, count);
    extra += std::max(0, found - static_cast<int>(std::ranges::count(look_.pixels, colour)));
  }
  return 50 * (in_place + anywhere) / std::max(1, area_ + extra);
}

}  // namespace grading::sokoban
