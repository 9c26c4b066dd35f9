#include "grading/assignments/sokoban/screen/panorama.hpp"

namespace grading::sokoban {
namespace {

// An LCD of 16-bit colour cannot show it.
constexpr sim::Colour uncharted = 0x010101;
// The handout's board and a wall round it.
constexpr Point largest_board{22, 12};
constexpr int longest_scroll = 3;

void copy_pixels(const sim::Picture& from, const Area& area, sim::Picture& to, Point offset) {
  for (int y = std::max(0, area.low.y); y <= std::min(area.high.y, from.height - 1); ++y) {
    const int left = std::max({0, area.low.x, -offset.x});
    const int count = std::min(area.high.x, from.width - 1) - left + 1;
    std::copy_n(&from.pixels[y * from.width + left], count,
                &to.pixels[(y + offset.y) * to.width + left + offset.x]);
  }
}

Point cells_scrolled(const Reaction& reaction, const Grid& grid) {
  return {reaction.scroll->x / grid.pitch.x, reaction.scroll->y / grid.pitch.y};
}

bool came_from(const Reaction& reaction, const Grid& grid, Point cell, Point source) {
  return grid.alike(*reaction.with, cell, *reaction.without, source, grid.noise);
}

// Whether the cells that `wider` adds to the window scroll with it.
bool scrolls_too(const std::vector<Reaction>& scrolls, const Grid& grid, Area window, Area wider) {
  if (!grid.contains(wider.low) || !grid.contains(wider.high)) return false;
  for (const Reaction& reaction : scrolls) {
    for (const Point cell : wider.points()) {
      const Point source = cell + cells_scrolled(reaction, grid);
      const bool is_added = !window.contains(cell) || !window.contains(source);
      if (is_added && wider.contains(source) && !came_from(reaction, grid, cell, source))
        return false;
    }
  }
  return true;
}

}  // namespace

std::optional<Panorama> Panorama::of(const std::vector<Reaction>& scrolls, const Grid& lcd) {
  Cells moved;
  for (const Reaction& reaction : scrolls) {
    const Point step = cells_scrolled(reaction, lcd);
    const Cells changed = lcd.changed(*reaction.without, *reaction.with);
    for (const Point cell : changed) {
      if (has(changed, cell + step) && came_from(reaction, lcd, cell, cell + step))
        add_new(moved, {cell, cell + step});
    }
  }
  if (moved.empty()) return std::nullopt;
  Area window = Area::around(moved);
  for (const Point step : steps) {
    for (;;) {
      const Area wider =
          Area::around({window.low, window.high, window.low + step, window.high + step});
      if (!scrolls_too(scrolls, lcd, window, wider)) break;
      window = wider;
    }
  }
  return Panorama(lcd, window);
}

Panorama::Panorama(const Grid& lcd, Area window) : window_(window), whole_(lcd) {
  const Point size = window.size();
  // A view that keeps the player in its middle also shows half a window beyond the board.
  const Point margin{std::max(2, largest_board.x - size.x / 2),
                     std::max(2, largest_board.y - size.y / 2)};
  const Point low{1, lcd.size.y + 2};
  board_ = {low, low + size + margin * 2 - Point{1, 1}};
  whole_.size = {std::max(lcd.size.x, board_.high.x) + 2, board_.high.y + 2};
}

View Panorama::pasted(sim::Picture picture, const sim::Picture& lcd, Point corner) const {
  const Area window{whole_.corner(window_.low), whole_.pixels(window_.high).high};
  for (int y = 0; y < lcd.height; ++y) {
    for (int x = 0; x < lcd.width; ++x)
      picture.pixels[y * picture.width + x] = window.contains({x, y}) ? uncharted : lcd.at(x, y);
  }
  copy_pixels(lcd, window, picture, whole_.corner(corner) - window.low);
  return {std::make_shared<const sim::Picture>(std::move(picture)), corner};
}

View Panorama::first_view(const sim::Picture& lcd) const {
  const Point size = whole_.corner(whole_.size);
  const Point spare = board_.size() - window_.size();
  return pasted({size.x, size.y, std::vector(static_cast<std::size_t>(size.x) * size.y, uncharted)},
                lcd, board_.low + Point{spare.x / 2, spare.y / 2});
}

View Panorama::view_after(const View& last, const sim::Picture& lcd, const Cells& busy) const {
  const Cells window = window_.points();
  const auto misfit = [&](Point corner) {
    if (!board_.contains(corner) || !board_.contains(corner + window_.size())) return 1'000'000;
    int cost = steps_apart(corner, last.corner);
    for (const Point cell : window) {
      const Point known = cell - window_.low + corner;
      if (is_charted(*last.picture, known) &&
          !whole_.alike(lcd, cell, *last.picture, known, whole_.noise))
        cost += has(busy, known) ? 0 : 4;
    }
    return cost;
  };
  const Cells corners = Area{last.corner, last.corner}.grown(longest_scroll).points();
  std::vector<int> costs(corners.size());
  std::ranges::transform(corners, costs.begin(), misfit);
  return pasted(*last.picture, lcd, corners[std::ranges::min_element(costs) - costs.begin()]);
}

Screen Panorama::filled_in(const sim::Picture& first, const sim::Picture& later) const {
  sim::Picture both = first;
  std::ranges::transform(
      first.pixels, later.pixels, both.pixels.begin(),
      [](sim::Colour old, sim::Colour now) { return old == uncharted ? now : old; });
  return std::make_shared<const sim::Picture>(std::move(both));
}

bool Panorama::is_charted(const sim::Picture& picture, Point cell) const {
  const Point pixel = whole_.corner(cell) + Point{1, 1};
  return board_.contains(cell) && picture.at(pixel.x, pixel.y) != uncharted;
}

std::optional<Point> Panorama::to_lcd(const View& view, Point cell) const {
  const Point shown = cell - view.corner + window_.low;
  return window_.contains(shown) ? std::optional(shown) : std::nullopt;
}

}  // namespace grading::sokoban
