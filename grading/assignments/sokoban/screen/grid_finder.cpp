#include "grading/assignments/sokoban/screen/grid_finder.hpp"

#include <map>
#include <set>

#include "sim/core/hasher.hpp"

namespace grading::sokoban {
namespace {

constexpr std::size_t most_rivals = 3;
// Cells are nearly square, unless the board is written in the letters of the course's driver.
constexpr Point letter_size{8, 16};

// The distances along one axis by which the most pixels moved, best first.
std::vector<int> likely_shifts(const Reaction& reaction, bool horizontal) {
  const sim::Picture& before = *reaction.without;
  const sim::Picture& after = *reaction.with;
  const std::vector<Point>& changed = reaction.changed;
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
std::set<int> likely_pitches(const std::vector<Reaction>& reactions, bool horizontal,
                             int pace = 0) {
  std::set<int> pitches;
  const auto add = [&](int shift, int doubt) {
    for (int pitch = smallest_pitch; pitch <= largest_pitch; ++pitch) {
      if (shift > 0 && (shift % pitch == 0 || std::abs(shift - pitch) <= doubt))
        pitches.insert(pitch);
    }
  };
  add(pace, 0);
  if (pace > 0) return pitches;
  for (const Reaction& reaction : reactions) {
    if (reaction.scroll) {
      add(std::abs(horizontal ? reaction.scroll->x : reaction.scroll->y), 0);
    } else {
      for (const int shift : likely_shifts(reaction, horizontal)) add(shift, 1);
    }
  }
  return pitches;
}

struct Candidate {
  Grid grid;
  int kinds = 0;  // In quarters.

  // The size of a description of the screen: each kind of tile, then the kind of each cell.
  int cost() const {
    // Letters have blank margins, so a grid that has slid down holds them as well. It pays for the
    // two rows that the screen's edges then cut.
    const bool has_slid = grid.pitch == letter_size && grid.size.y < lcd_size.y / letter_size.y;
    const int rows = grid.size.y + (has_slid ? 2 : 0);
    return kinds * grid.pitch.x * grid.pitch.y / 4 + 2 * grid.size.x * rows;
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
                                  const std::set<int>& heights, std::size_t placings = 6) {
  std::vector<Candidate> all;
  for (const int width : widths) {
    std::map<int, std::vector<Candidate>> by_height;
    for (int left = 0; left < width; ++left) {
      const auto strips = strip_hashes(
          picture, covering(Grid::through({left, 0}, {width, width}, picture), picture));
      for (const int height : heights) {
        if (std::abs(width - height) > 3 && Point{width, height} != letter_size) continue;
        for (int top = 0; top < height; ++top) {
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
    const Sprite mover(grid.tile(*reaction.without, hop->from),
                       grid.tile(*reaction.with, hop->from - hop->scroll));
    if (!first) first = mover;
    if (first->likeness(mover.look()) < least_likeness) continue;
    int& length = is_horizontal(hop->direction()) ? fit.longest.x : fit.longest.y;
    length = std::max(length, hop->length());
    fit.spill += spill(reaction, grid, hop->from, *hop) + spill(reaction, grid, hop->to, *hop);
    fit.unlikeness += 100 - mover.likeness(grid.tile(*reaction.with, hop->to - hop->scroll));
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

// The grids that best hold both the scenery and the player, of those offered.
struct Ranking {
  std::multimap<int, Grid> by_cost;

  void offer(const Candidate& candidate, const Fit& fit) {
    by_cost.emplace(
        candidate.cost() + (12 * fit.spill + 8 * fit.unlikeness) / fit.hops - 30 * fit.hops,
        candidate.grid);
    if (by_cost.size() > most_rivals) by_cost.erase(std::prev(by_cost.end()));
  }
  const Grid& best() const { return by_cost.begin()->second; }
};

}  // namespace

bool suggests_a_step(const Reaction& reaction) {
  if (reaction.scroll) return true;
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

std::vector<Grid> find_grids(const std::vector<Reaction>& reactions, Point pace) {
  if (reactions.size() < 2) return {};
  const sim::Picture& picture = *reactions[0].without;
  const bool is_paced = pace.x > 0 && pace.y > 0;
  Ranking single_steps;
  Ranking strides;
  for (const Candidate& candidate :
       candidates(picture, likely_pitches(reactions, true, pace.x),
                  likely_pitches(reactions, false, pace.y), is_paced ? 64 : 6)) {
    const Fit fit = fit_of(reactions, candidate.grid);
    if (fit.has_both_axes())
      (fit.longest == Point{1, 1} ? single_steps : strides).offer(candidate, fit);
  }
  const bool does_stride =
      single_steps.by_cost.empty() ||
      (!strides.by_cost.empty() && scenery_is_finer(picture, strides.best(), single_steps.best()));
  std::vector<Grid> grids;
  for (const auto& [cost, grid] : (does_stride ? strides : single_steps).by_cost)
    grids.push_back(grid);
  return grids;
}

}  // namespace grading::sokoban
