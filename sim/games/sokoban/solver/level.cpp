#include "sim/games/sokoban/solver/level.hpp"

#include <algorithm>

#include "sim/games/sokoban/board.hpp"

namespace sim::sokoban {
namespace {

// Each costs a search of its own, with the tables that go before one.
constexpr std::size_t most_openings = 64;

// A walk and then one push.
struct Opening {
  std::string lurd;
  Puzzle after;
};

// The nearest first. It stops once there are more than `most_openings`.
std::vector<Opening> openings_of(const Puzzle& puzzle) {
  enum class Cell { floor, walked, box, wall };
  std::vector<Cell> cells(puzzle.width * puzzle.height);
  const auto at = [&](Point cell) -> Cell& { return cells[cell.y * puzzle.width + cell.x]; };
  for (const Point wall : puzzle.walls) at(wall) = Cell::wall;
  for (const Point box : puzzle.boxes) at(box) = Cell::box;
  at(puzzle.player) = Cell::walked;

  std::vector<Opening> openings;
  std::vector<std::pair<Point, std::string>> walks{{puzzle.player, ""}};
  for (std::size_t next = 0; next < walks.size() && openings.size() <= most_openings; ++next) {
    const auto [from, walk] = std::move(walks[next]);
    for (int direction = 0; direction < directions; ++direction) {
      const Point ahead = from + steps[direction];
      const Point behind = ahead + steps[direction];
      if (!puzzle.contains(ahead)) continue;
      if (at(ahead) == Cell::floor) {
        at(ahead) = Cell::walked;
        walks.emplace_back(ahead, walk + step_letters[direction]);
      } else if (at(ahead) == Cell::box && puzzle.contains(behind) && at(behind) < Cell::box) {
        Puzzle after = puzzle;
        after.player = ahead;
        *std::ranges::find(after.boxes, ahead) = behind;
        openings.push_back({walk + push_letters[direction], std::move(after)});
      }
    }
  }
  return openings;
}

}  // namespace

Solution solve_level(const Puzzle& puzzle, const SolveOptions& options) {
  if (!is_well_formed(puzzle) || !Board(puzzle).is_won()) return solve(puzzle, options);
  const std::vector<Opening> openings = openings_of(puzzle);
  for (const auto& [lurd, after] : openings) {
    if (Board(after).is_won()) return {Result::solved, lurd, 1, true};
  }

  const bool has_all = openings.size() <= most_openings;
  bool is_proved = has_all;
  Solution best;
  SolveOptions share = options;
  for (std::size_t i = 0; i < std::min(openings.size(), most_openings); ++i) {
    share.nodes = (options.nodes - best.nodes) / static_cast<std::int64_t>(openings.size() - i);
    const Solution rest = solve(openings[i].after, share);
    best.nodes += rest.nodes;
    is_proved &= rest.optimal || rest.result == Result::unsolvable;
    if (rest.result != Result::solved) continue;
    if (best.result != Result::solved || rest.pushes + 1 < best.pushes) {
      best = {Result::solved, openings[i].lurd + rest.lurd, rest.pushes + 1, false, best.nodes};
    }
    // No single push won, so two are the fewest.
    if (best.pushes == 2 || options.aim == Aim::quick) {
      best.optimal = best.pushes == 2 && has_all;
      return best;
    }
  }
  if (best.result != Result::solved && is_proved) best.result = Result::unsolvable;
  best.optimal = best.result == Result::solved && is_proved;
  return best;
}

}  // namespace sim::sokoban
