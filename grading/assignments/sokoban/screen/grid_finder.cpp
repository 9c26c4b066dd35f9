#include "grading/assignments/sokoban/screen/grid_finder.hpp"

#include <map>
#include <set>

#include "grading/assignments/sokoban/screen/look.hpp"
#include "sim/core/hasher.hpp"

namespace grading::sokoban {
namespace {

constexpr int smallest_pitch = 4;
constexpr int largest_pitch = 16;
// More changed pixels than this are a new scene, not a step.
constexpr std::size_t most_step_pixels = 2500;
constexpr int smallest_sprite = 8;

// The distances along one axis by which the most pixels moved, best first.
std::vector<int> likely_shifts(const Reaction& reaction, bool horizontal) {
  const sim::Picture& before = *reaction.without;
  const sim::Picture& after = *reaction.with;
  const std::vector<Point> changed = changed_pixels(before, after);
  if (changed.size() > most_step_pixels) return {};
  std::map<int, std::vector<Point>> lines;
  for (const Point pixel : changed) lines[horizontal ? pixel.y : pixel.x].push_back(pixel);

  std::vector<int> votes(std::max(after.width, after.height));
  for (const auto& [line, pixels] : lines) {
    for (const Point from : pixels) {
      for (const Point to : pixels) {
        if (before.at(from.x, from.y) != after.at(to.x, to.y)) continue;
        ++votes[std::abs(to.x - from.x + to.y - from.y)];
      }
    }
  }
  std::vector<int> shifts;
  for (int shift = smallest_pitch; shift < std::ssize(votes); ++shift) {
    if (votes[shift] >= 6) shifts.push_back(shift);
  }
  std::ranges::stable_sort(shifts, std::greater(), [&](int shift) { return votes[shift]; });
  shifts.resize(std::min<std::size_t>(shifts.size(), 2));
  return shifts;
}

// A sprite that turns as it moves can seem to shift by one pixel more or less than the pitch, and
// one press may move it several cells.
std::set<int> likely_pitches(const std::vector<Reaction>& reactions, bool horizontal) {
  std::set<int> pitches;
  for (const Reaction& reaction : reactions) {
    for (const int shift : likely_shifts(reaction, horizontal)) {
      for (int pitch = smallest_pitch; pitch <= largest_pitch; ++pitch) {
        if (shift % pitch == 0 || std::abs(shift - pitch) == 1) pitches.insert(pitch);
      }
    }
  }
  return pitches;
}

struct Candidate {
  Grid grid;
  int kinds = 0;  // In quarters.

  // The size of a description of the screen: each kind of tile, then the kind of each cell.
  int cost() const {
    return kinds * grid.pitch.x * grid.pitch.y / 4 + 2 * grid.size.x * grid.size.y;
  }
};

// The grid with the cells that the screen's edges cut, which must be described like any other.
Grid covering(Grid grid, const sim::Picture& picture) {
  if (grid.origin.x > 0) grid.origin.x -= grid.pitch.x;
  if (grid.origin.y > 0) grid.origin.y -= grid.pitch.y;
  grid.size = grid.cell_at({picture.width - 1, picture.height - 1}) + Point{1, 1};
  return grid;
}

// For each line of pixels, a hash of its part in each column of the grid.
std::vector<std::uint64_t> strip_hashes(const sim::Picture& picture, const Grid& grid) {
  std::vector<std::uint64_t> hashes;
  for (int y = 0; y < picture.height; ++y) {
    for (int column = 0; column < grid.size.x; ++column) {
      sim::Hasher hasher;
      const int left = grid.corner({column, 0}).x;
      for (int x = left; x < left + grid.pitch.x; ++x) {
        hasher.add(picture.at(std::clamp(x, 0, picture.width - 1), y));
      }
      hashes.push_back(hasher.value());
    }
  }
  return hashes;
}

// A tile that stands alone counts a quarter: most are text, which lies on no grid.
int count_kinds(const std::vector<std::uint64_t>& strips, const Grid& grid, int height) {
  std::vector<std::uint64_t> tiles;
  for (const Point cell : grid.cells()) {
    sim::Hasher hasher;
    const Area area = grid.pixels(cell);
    for (int y = area.low.y; y <= area.high.y; ++y) {
      hasher.add(strips[std::clamp(y, 0, height - 1) * grid.size.x + cell.x]);
    }
    tiles.push_back(hasher.value());
  }
  std::ranges::sort(tiles);
  int quarters = 0;
  for (auto at = tiles.begin(); at != tiles.end();) {
    const auto next = std::upper_bound(at, tiles.end(), *at);
    quarters += next - at == 1 ? 1 : 4;
    at = next;
  }
  return quarters;
}

// The few best placings of each pair of pitches, cheapest first.
std::vector<Candidate> candidates(const sim::Picture& picture, const std::set<int>& widths,
                                  const std::set<int>& heights) {
  constexpr std::size_t placings = 6;
  std::vector<Candidate> all;
  for (const int width : widths) {
    std::map<int, std::vector<Candidate>> by_height;
    for (int left = 0; left < width; ++left) {
      const auto strips = strip_hashes(
          picture, covering(Grid::through({left, 0}, {width, width}, picture), picture));
      for (const int height : heights) {
        for (int top = 0; top < height && std::abs(width - height) <= 2; ++top) {
          const Grid grid = Grid::through({left, top}, {width, height}, picture);
          by_height[height].push_back(
              {grid, count_kinds(strips, covering(grid, picture), picture.height)});
        }
      }
    }
    for (auto& [height, placed] : by_height) {
      std::ranges::stable_sort(placed, {}, &Candidate::kinds);
      all.insert(all.end(), placed.begin(), placed.begin() + std::min(placings, placed.size()));
    }
  }
  std::ranges::stable_sort(all, {}, &Candidate::cost);
  return all;
}

// Whether at least `wanted` tiles of the picture look like this cell's, give or take a speck.
bool has_lookalikes(const std::vector<Tile>& tiles, const Grid& grid, Point cell, int wanted) {
  const int specks = std::max(grid.noise, grid.pitch.x * grid.pitch.y / 32);
  for (const Tile& tile : tiles) {
    if (inner_difference(tile, tiles[grid.index(cell)]) <= specks && --wanted == 0) return true;
  }
  return false;
}

// The pixels that changed just outside a cell of the hop, as they do when the grid is a little off.
int spill(const std::vector<Point>& changed, const Grid& grid, Point cell, Hop hop) {
  const Point onward = hop.to + steps[hop.direction()];
  return static_cast<int>(std::ranges::count_if(changed, [&](Point pixel) {
    const Point at = grid.cell_at(pixel);
    return at != hop.from && at != hop.to && at != onward &&
           grid.pixels(cell).grown(2).contains(pixel);
  }));
}

bool fits_its_cell(const std::vector<Point>& changed, const Grid& grid, Point cell, Hop hop) {
  return 2 * spill(changed, grid, cell, hop) <=
         std::ranges::count_if(changed, [&](Point pixel) { return grid.cell_at(pixel) == cell; });
}

struct Fit {
  Point longest;  // The longest hop on each axis, or 0 where there is none.
  int hops = 0;
  int spill = 0;
  int unlikeness = 0;  // Of the player after its hop to the player before.

  bool has_both_axes() const { return longest.x > 0 && longest.y > 0; }
};

Fit fit_of(const std::vector<Reaction>& reactions, const Grid& grid) {
  Fit fit;
  std::optional<Sprite> first;
  for (const Reaction& reaction : reactions) {
    const auto hop = find_hop(reaction, grid);
    if (!hop) continue;
    const Tile mover = grid.tile(*reaction.without, hop->from);
    if (!first) first.emplace(mover, grid.tile(*reaction.with, hop->from));
    if (first->likeness(mover) < least_likeness) continue;
    int& length = is_horizontal(hop->direction()) ? fit.longest.x : fit.longest.y;
    length = std::max(length, hop->length());
    const std::vector<Point> changed = changed_pixels(*reaction.without, *reaction.with);
    fit.spill += spill(changed, grid, hop->from, *hop) + spill(changed, grid, hop->to, *hop);
    fit.unlikeness += 100 - Sprite(mover, grid.tile(*reaction.with, hop->from))
                                .likeness(grid.tile(*reaction.with, hop->to));
    ++fit.hops;
  }
  return fit;
}

// Steps of several cells are believed only if the walls too are drawn in the smaller cells: large
// cells then hold a mixture of common tiles, each of which stands now in one corner, now another.
bool scenery_is_finer(const sim::Picture& picture, const Grid& fine, const Grid& coarse) {
  constexpr std::size_t common = 12;
  std::map<std::vector<sim::Colour>, Cells> places;
  for (const Point cell : fine.cells()) places[fine.tile(picture, cell).pixels].push_back(cell);
  std::vector<int> kinds_in_cell(coarse.cells().size());
  for (const auto& [pixels, cells] : places) {
    Cells corners;
    Cells holders;
    for (const Point cell : cells) {
      add_new(corners, {{cell.x % 2, cell.y % 2}});
      add_new(holders,
              {coarse.cell_at(fine.corner(cell) + Point{fine.pitch.x / 2, fine.pitch.y / 2})});
    }
    for (const Point holder : holders) {
      if (cells.size() >= common && corners.size() >= 3 && coarse.contains(holder))
        ++kinds_in_cell[coarse.index(holder)];
    }
  }
  return std::ranges::count_if(kinds_in_cell, [](int kinds) { return kinds > 1; }) >= 4;
}

// The grid that best holds both the scenery and the player, of those offered.
struct BestGrid {
  std::optional<Grid> grid;
  int cost = 0;

  void offer(const Candidate& candidate, const Fit& fit) {
    const int total = candidate.cost() + (12 * fit.spill + 8 * fit.unlikeness) / fit.hops;
    if (!grid || total < cost) *this = {candidate.grid, total};
  }
};

}  // namespace

int Hop::direction() const {
  return to.x != from.x ? (to.x < from.x ? 0 : 1) : (to.y < from.y ? 2 : 3);
}

std::optional<Hop> find_hop(const Reaction& reaction, const Grid& grid) {
  const std::vector<Point> pixels = changed_pixels(*reaction.without, *reaction.with);
  if (pixels.empty() || pixels.size() > most_step_pixels) return std::nullopt;
  std::vector<Tile> before;
  std::vector<Tile> after;
  for (const Point cell : grid.cells()) {
    before.push_back(grid.tile(*reaction.without, cell));
    after.push_back(grid.tile(*reaction.with, cell));
  }
  Cells sources = grid.changed(*reaction.without, *reaction.with);
  // A step changes three cells and a counter, give or take some animation.
  if (std::ssize(sources) * grid.pitch.x * grid.pitch.y > std::ssize(reaction.with->pixels) / 4)
    return std::nullopt;
  Cells ends = sources;
  std::erase_if(sources, [&](Point cell) { return has_lookalikes(before, grid, cell, 2); });
  std::erase_if(ends, [&](Point cell) { return has_lookalikes(after, grid, cell, 2); });

  std::optional<Hop> best;
  int best_score = 0;
  for (const Point from : sources) {
    const Sprite sprite(before[grid.index(from)], after[grid.index(from)]);
    if (sprite.area() < smallest_sprite) continue;
    // A lone box that is pushed hops too, but only the player leaves floor behind.
    const bool leaves_floor = has_lookalikes(after, grid, from, 4);
    for (const Point to : ends) {
      if ((from.x == to.x) == (from.y == to.y)) continue;
      const Hop hop{from, to};
      const int likeness = sprite.likeness(after[grid.index(to)]);
      const int score = likeness + (leaves_floor ? 100 : 0);
      if (likeness < (hop.length() == 1 ? least_likeness : 70) || score <= best_score) continue;
      if (!leaves_floor && !has_lookalikes(before, grid, to, 4)) continue;
      if (!fits_its_cell(pixels, grid, from, hop) || !fits_its_cell(pixels, grid, to, hop))
        continue;
      best = hop;
      best_score = score;
    }
  }
  return best;
}

bool suggests_a_step(const Reaction& reaction) {
  for (const bool horizontal : {true, false}) {
    for (const int pitch : likely_pitches({reaction}, horizontal)) {
      if (pitch > 10) break;
      for (const Candidate& candidate : candidates(*reaction.without, {pitch}, {pitch})) {
        if (find_hop(reaction, candidate.grid)) return true;
      }
    }
  }
  return false;
}

bool moves_on_both_axes(const std::vector<Reaction>& reactions, const Grid& grid) {
  return fit_of(reactions, grid).has_both_axes();
}

std::optional<Grid> find_grid(const std::vector<Reaction>& reactions) {
  if (reactions.size() < 2) return std::nullopt;
  const sim::Picture& picture = *reactions[0].without;
  BestGrid single_steps;
  BestGrid strides;
  for (const Candidate& candidate :
       candidates(picture, likely_pitches(reactions, true), likely_pitches(reactions, false))) {
    if (single_steps.grid && candidate.cost() >= single_steps.cost) break;
    const Fit fit = fit_of(reactions, candidate.grid);
    if (fit.has_both_axes())
      (fit.longest == Point{1, 1} ? single_steps : strides).offer(candidate, fit);
  }
  if (!single_steps.grid) return strides.grid;
  return strides.grid && scenery_is_finer(picture, *strides.grid, *single_steps.grid)
             ? strides.grid
             : single_steps.grid;
}

}  // namespace grading::sokoban
