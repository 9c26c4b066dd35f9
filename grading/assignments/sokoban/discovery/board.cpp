#include "grading/assignments/sokoban/discovery/board.hpp"

namespace grading::sokoban {

namespace {

// A target may be nothing but an outline. Marks left by an overrunning sprite cover two sides.
bool one_is_outlined(const Tile& left, const Tile& right) {
  int differing = 0;
  for (std::size_t i = 0; i < left.pixels.size(); ++i)
    differing += left.pixels[i] != right.pixels[i] ? 1 : 0;
  const int rim = 2 * (left.size.x + left.size.y) - 4;
  return 10 * (differing - inner_difference(left, right)) >= 8 * rim;
}

}  // namespace

void Board::sort_tiles(std::vector<Kind> legend) {
  kinds = std::move(legend);
  kind_index.clear();
  for (const Tile& tile : tiles) {
    const auto distance = [&](const Kind& known) {
      if (known.is_exact) return known.tile == tile ? -1 : 1000;
      return inner_difference(known.tile, tile) + (one_is_outlined(known.tile, tile) ? 1000 : 0);
    };
    const auto nearest = std::ranges::min_element(kinds, {}, distance);
    if (nearest != kinds.end() && distance(*nearest) <= grid.noise) {
      kind_index.push_back(static_cast<int>(nearest - kinds.begin()));
    } else {
      kind_index.push_back(static_cast<int>(kinds.size()));
      kinds.push_back({tile});
    }
  }
  kind_counts.assign(kinds.size(), 0);
  for (const int index : kind_index) ++kind_counts[index];
}

Kind& Board::single_out(Point cell) {
  if (&kind(cell) == &kind(player)) {
    kinds.push_back({.tile = tiles[grid.index(cell)], .is_exact = true});
    sort_tiles(kinds);
  }
  return kind(cell);
}

Cells Board::cells_where(const std::function<bool(Point)>& test) const {
  Cells cells = grid.cells();
  std::erase_if(cells, [&](Point cell) { return !test(cell); });
  return cells;
}

Cells Board::cells_of(const Kind& wanted) const {
  return cells_where([&](Point cell) { return &kind(cell) == &wanted && is_open(cell); });
}

bool Board::is_open(Point cell) const {
  return bounds.contains(cell) && !has(refused, cell) && !has(hidden, cell);
}

const Tile& Board::floor_tile() const {
  return std::ranges::max_element(
             kinds, {},
             [&](const Kind& known) {
               return known.role == Role::walkable ? kind_counts[&known - kinds.data()] : -1;
             })
      ->tile;
}

bool Board::is_plain_floor(Point cell) const {
  constexpr int most_targets = 10;
  return is_walkable(cell) && !kind(cell).is_target &&
         (count_alike(cell) > most_targets || &kind(cell).tile == &floor_tile());
}

bool Board::lunges(int direction) const {
  return std::ranges::any_of(kinds, [&](const Kind& known) { return known.lunged_at[direction]; });
}

Cells Board::boxes() const {
  return cells_where([&](Point cell) { return is_open(cell) && kind(cell).role == Role::box; });
}

Cells Board::targets() const {
  return cells_where([&](Point cell) { return is_open(cell) && kind(cell).is_target; });
}

Cells Board::room() const {
  const auto passable = [&](Point cell, int /*direction*/) {
    return is_walkable(cell) ||
           (is_open(cell) && (kind(cell).role == Role::box || kind(cell).is_target));
  };
  return Routes(grid, player, passable).cells();
}

Cells Board::walls() const {
  const Area inside = Area::around(room());
  // A tile that stands alone is most often text, unless the floor runs all round it.
  const auto is_no_text = [&](Point cell) {
    return count_alike(cell) >= 2 ||
           std::ranges::all_of(steps, [&](Point step) { return is_walkable(cell + step); });
  };
  const auto solid = [&](Point cell) {
    return !has(hidden, cell) && kind(cell).role == Role::solid && !kind(cell).is_target &&
           is_no_text(cell);
  };
  // Panels and text beside the board are solid too, but only walls also stand in among the floor.
  std::vector<const Kind*> inner;
  for (const Point cell : cells_where(solid)) {
    if (inside.contains(cell)) inner.push_back(&kind(cell));
  }
  return cells_where(
      [&](Point cell) { return solid(cell) && (inner.empty() || has(inner, &kind(cell))); });
}

Routes::Routes(const Grid& grid, Point from, const MayEnter& may_enter)
    : grid_(grid), cells_{from}, arrival_(static_cast<std::size_t>(grid.size.x) * grid.size.y, -1) {
  arrival_[grid.index(from)] = directions;
  for (std::size_t i = 0; i < cells_.size(); ++i) {
    for (int direction = 0; direction < directions; ++direction) {
      const Point next = cells_[i] + steps[direction];
      if (!grid.contains(next) || reaches(next) || !may_enter(next, direction)) continue;
      arrival_[grid.index(next)] = direction;
      cells_.push_back(next);
    }
  }
}

std::vector<int> Routes::to(Point cell) const {
  std::vector<int> route;
  while (cell != cells_.front()) {
    route.push_back(arrival_[grid_.index(cell)]);
    cell = cell - steps[route.back()];
  }
  std::ranges::reverse(route);
  return route;
}

}  // namespace grading::sokoban
