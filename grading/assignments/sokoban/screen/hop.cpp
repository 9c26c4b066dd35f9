#include "grading/assignments/sokoban/screen/hop.hpp"

#include <set>

namespace grading::sokoban {
namespace {

constexpr int smallest_sprite = 8;

// Whether at least `wanted` tiles of the picture look like this cell's, give or take a speck.
bool has_lookalikes(const sim::Picture& picture, const Grid& grid, Point cell, int wanted) {
  const int specks = std::max(grid.noise, grid.pitch.x * grid.pitch.y / 32);
  for (int y = 0; y < grid.size.y; ++y) {
    for (int x = 0; x < grid.size.x; ++x) {
      if (grid.alike(picture, cell, picture, {x, y}, specks) && --wanted == 0) return true;
    }
  }
  return false;
}

bool fits_its_cell(const Reaction& reaction, const Grid& grid, Point cell, Hop hop) {
  const Area area = grid.pixels(cell);
  return 3 * spill(reaction, grid, cell, hop) <=
         2 * std::ranges::count_if(reaction.changed,
                                   [&](Point pixel) { return area.contains(pixel); });
}

std::size_t count_colours(const Tile& tile) {
  return std::set(tile.pixels.begin(), tile.pixels.end()).size();
}

// A lone box that passes a player who is kept in the middle hops just as a player would. But then
// a single thing stays where it is, and it is the more colourful one.
bool passes_one_figure(const Reaction& reaction, const Grid& grid, Point step,
                       const Cells& carried) {
  const sim::Picture& after = *reaction.with;
  const Area inside = grid.bounds().grown(-1);
  Cells behind = inside.points();
  std::erase_if(behind, [&](Point cell) {
    return !inside.contains(cell + step) ||
           grid.alike(after, cell, *reaction.without, cell + step, grid.noise);
  });
  if (behind.empty() || behind.size() > 2) return false;
  const auto colours = [&](Point cell) { return count_colours(grid.tile(after, cell)); };
  const Point figure = std::ranges::max(behind, {}, colours);
  return std::ranges::all_of(behind,
                             [&](Point cell) { return cell == figure || cell + step == figure; }) &&
         std::ranges::all_of(carried, [&](Point cell) { return colours(cell) < colours(figure); });
}

// With large cells, too little may be in view for its pixels to show a scroll. A step without one
// carries along only the three cells of a push.
std::optional<Point> scroll_in_cells(const Reaction& reaction, const Grid& grid) {
  if (reaction.scroll) {
    const Point step{reaction.scroll->x / grid.pitch.x, reaction.scroll->y / grid.pitch.y};
    if (grid.corner(step) - grid.origin == *reaction.scroll && has(steps, step)) return step;
  }
  if (grid.size.x >= handouts_board.x - 2) return std::nullopt;
  const Cells changed = grid.changed(*reaction.without, *reaction.with);
  std::optional<Point> best;
  std::size_t most = 0;
  for (const Point step : steps) {
    const Cells carried = carried_along(changed, reaction, grid, step);
    if (carried.size() <= most) continue;
    if (carried.size() > 3 ? 2 * carried.size() < changed.size()
                           : !passes_one_figure(reaction, grid, step, carried))
      continue;
    best = step;
    most = carried.size();
  }
  return best;
}

// Where the board scrolls, the player is what stays. So does text, but at the screen's edges.
std::optional<Hop> hop_with_scroll(const Reaction& reaction, const Grid& grid, Point step) {
  const sim::Picture& before = *reaction.without;
  const sim::Picture& after = *reaction.with;
  Cells cells = grid.cells();
  std::erase_if(cells, [&](Point cell) {
    if (!grid.bounds().grown(-1).contains(cell) || has_lookalikes(before, grid, cell, 2) ||
        !has_lookalikes(after, grid, cell - step, 4))
      return true;
    const Sprite sprite(grid.tile(before, cell), grid.tile(after, cell - step));
    return sprite.area() < smallest_sprite || sprite.likeness(grid.tile(after, cell)) < 50;
  });
  if (cells.empty()) return std::nullopt;
  const Point from = std::ranges::min(cells, {}, [&](Point cell) {
    const Point off = cell * 2 + Point{1, 1} - grid.size;
    return std::abs(off.x) * grid.size.y + std::abs(off.y) * grid.size.x;
  });
  return Hop{from, from + step, step};
}

}  // namespace

int Hop::direction() const {
  return to.x != from.x ? (to.x < from.x ? 0 : 1) : (to.y < from.y ? 2 : 3);
}

int spill(const Reaction& reaction, const Grid& grid, Point cell, Hop hop) {
  if (hop.scroll != Point{}) return 0;
  const Area own = grid.pixels(cell);
  const Point onward = hop.to + steps[hop.direction()];
  int count = 0;
  for (const Point pixel : reaction.changed) {
    if (!own.grown(2).contains(pixel)) continue;
    const Point at = grid.cell_at(pixel);
    if (at != hop.from && at != hop.to && at != onward)
      count += pixel.x < own.low.x || pixel.y < own.low.y ? 2 : 1;
  }
  return count;
}

Cells carried_along(Cells changed, const Reaction& reaction, const Grid& grid, Point scroll) {
  std::erase_if(changed, [&](Point cell) {
    return !grid.contains(cell + scroll) ||
           !grid.alike(*reaction.with, cell, *reaction.without, cell + scroll, grid.noise);
  });
  return changed;
}

std::optional<Hop> find_hop(const Reaction& reaction, const Grid& grid) {
  if (const auto step = scroll_in_cells(reaction, grid)) {
    if (auto hop = hop_with_scroll(reaction, grid, *step)) return hop;
  }
  if (reaction.scroll) return std::nullopt;
  if (reaction.changed.empty() || reaction.changed.size() > most_step_pixels) return std::nullopt;
  const sim::Picture& before = *reaction.without;
  const sim::Picture& after = *reaction.with;
  Cells sources = grid.changed(before, after);
  // A step changes three cells and a counter, give or take some animation.
  if (std::ssize(sources) * grid.pitch.x * grid.pitch.y > std::ssize(after.pixels) / 4)
    return std::nullopt;
  Cells ends = sources;
  std::erase_if(sources, [&](Point cell) { return has_lookalikes(before, grid, cell, 2); });
  std::erase_if(ends, [&](Point cell) { return has_lookalikes(after, grid, cell, 2); });

  std::optional<Hop> best;
  int best_score = 0;
  for (const Point from : sources) {
    const Sprite sprite(grid.tile(before, from), grid.tile(after, from));
    if (sprite.area() < smallest_sprite) continue;
    // A lone box that is pushed hops too, but only the player leaves floor behind.
    const bool leaves_floor = has_lookalikes(after, grid, from, 4);
    for (const Point to : ends) {
      if ((from.x == to.x) == (from.y == to.y)) continue;
      const Hop hop{from, to};
      const int likeness = sprite.likeness(grid.tile(after, to));
      const int score = likeness + (leaves_floor ? 100 : 0);
      if (likeness < (hop.length() == 1 ? least_likeness : 70) || score <= best_score) continue;
      if (!leaves_floor && !has_lookalikes(before, grid, to, 4)) continue;
      if (!fits_its_cell(reaction, grid, from, hop) || !fits_its_cell(reaction, grid, to, hop))
        continue;
      best = hop;
      best_score = score;
    }
  }
  return best;
}

}  // namespace grading::sokoban
