#include "grading/assignments/sokoban/screen/panorama.hpp"

#include <map>
#include <utility>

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

// Whether the cells that `wider` adds to the window scroll with it.
bool scrolls_too(const std::vector<Scroll>& scrolls, const Grid& grid, Area window, Area wider) {
  if (!grid.contains(wider.low) || !grid.contains(wider.high)) return false;
  // A thing may blink or be pushed meanwhile, but text stays behind at every step.
  std::size_t tried = 0;
  std::size_t failed = 0;
  for (const auto& [reaction, cells, from, to] : scrolls) {
    const Point step = to + cells - from;
    bool moves = false;
    bool fits = true;
    for (const Point cell : wider.points()) {
      const Point source = cell + cells;
      if ((window.contains(cell) && window.contains(source)) || !wider.contains(source) ||
          Area::around({from, from + step * 2}).contains(source))
        continue;
      fits &= grid.alike(*reaction.with, cell, *reaction.without, source, grid.noise);
      moves |= !grid.alike(*reaction.with, cell, *reaction.without, cell, grid.noise);
    }
    tried += moves || !fits ? 1 : 0;
    failed += fits ? 0 : 1;
  }
  return 4 * failed <= tried;
}

Area window_of(const std::vector<Scroll>& scrolls, const Cells& stood, const Grid& lcd) {
  Area window = Area::around(stood);
  for (bool has_grown = true; std::exchange(has_grown, false);) {
    for (const Point step : steps) {
      const Area wider =
          Area::around({window.low, window.high, window.low + step, window.high + step});
      if (!scrolls_too(scrolls, lcd, window, wider)) continue;
      window = wider;
      has_grown = true;
    }
  }
  return window;
}

// How unlikely it is that the player is now in this cell, in quarters of a cell that does not fit.
int surprise(const Bearings& player, Point cell) {
  if (player.step == Point{}) return steps_apart(cell, player.last);
  const Point likely = player.has_stepped ? player.last + player.step : player.last;
  if (cell == player.last || cell == player.last + player.step) return cell == likely ? 0 : 1;
  return 5 * steps_apart(cell, player.last + player.step) + 1;
}

}  // namespace

Panorama::Panorama(const std::vector<Scroll>& scrolls, const Cells& stood, const Grid& lcd)
    : window_(window_of(scrolls, stood, lcd)), whole_(lcd) {
  const Point size = window_.size();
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

// The cells of a push may have changed, and so say nothing of how far the view has moved.
int Panorama::misfits(const View& last, const sim::Picture& lcd, Point corner,
                      const Bearings& player) const {
  if (!board_.contains(corner) || !board_.contains(corner + window_.size())) return 100'000;
  const Area push = Area::around({player.last, player.last + player.step * 2});
  return static_cast<int>(std::ranges::count_if(window_.points(), [&](Point cell) {
    const Point known = cell - window_.low + corner;
    return cell != player.on_lcd && !push.contains(known) && is_charted(*last.picture, known) &&
           !whole_.alike(lcd, cell, *last.picture, known, whole_.noise);
  }));
}

View Panorama::view_after(const View& last, const sim::Picture& lcd, const Bearings& player) const {
  Cells corners = Area{last.corner, last.corner}.grown(longest_scroll).points();
  // A view that turns a page may jump any distance, but the player goes only a cell or two.
  for (const Point cell : Area{player.last, player.last}.grown(2).points()) {
    if (player.on_lcd) add_new(corners, {cell - *player.on_lcd + window_.low});
  }
  std::multimap<int, std::pair<Point, int>> by_cost;
  for (const Point corner : corners) {
    const int count = misfits(last, lcd, corner, player);
    const int odds = player.on_lcd ? surprise(player, *player.on_lcd - window_.low + corner)
                                   : steps_apart(corner, last.corner);
    by_cost.insert({2 * (4 * count + odds) + (corner != last.corner ? 1 : 0), {corner, count}});
  }
  const auto [corner, count] = by_cost.begin()->second;
  View view = pasted(*last.picture, lcd, corner);
  view.is_sure = corner == last.corner || (steps_apart(corner, last.corner) == 1 &&
                                           misfits(last, lcd, last.corner, player) > count);
  return view;
}

Screen Panorama::filled_in(const Screen& first, const sim::Picture& later, Point player) const {
  std::optional<sim::Picture> both;
  for (const Point cell : board_.points()) {
    if (cell == player || is_charted(*first, cell) || !is_charted(later, cell)) continue;
    if (!both) both = *first;
    copy_pixels(later, whole_.pixels(cell), *both, {});
  }
  return both ? std::make_shared<const sim::Picture>(std::move(*both)) : first;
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
