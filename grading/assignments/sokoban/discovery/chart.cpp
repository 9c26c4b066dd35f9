#include "grading/assignments/sokoban/discovery/chart.hpp"

#include "grading/assignments/sokoban/discovery/board.hpp"

namespace grading::sokoban {
namespace {

// The next step towards the floor that lies furthest in the corner's direction.
std::optional<int> step_towards(const Walker& scout, Point corner, const Cells& refused) {
  const Controls& controls = scout.controls();
  const Routes routes(scout.grid(), scout.player(), [&](Point cell, int direction) {
    if (controls.keys[direction] == 0 || has(refused, cell)) return false;
    const Tile tile = scout.tile(cell);
    return std::ranges::any_of(controls.floors,
                               [&](const Tile& floor) { return scout.grid().same(floor, tile); });
  });
  const Point goal = std::ranges::max(
      routes.cells(), {}, [&](Point cell) { return cell.x * corner.x + cell.y * corner.y; });
  return goal == scout.player() ? std::nullopt : std::optional(routes.to(goal).front());
}

}  // namespace

Walker charted(Walker start) {
  constexpr int most_steps = 50;
  if (!start.controls().panorama) return start;
  Walker scout = start;
  Cells refused;
  for (const Point corner : {Point{-1, -1}, Point{-1, 1}, Point{1, 1}, Point{1, -1}}) {
    for (int i = 0; i < most_steps; ++i) {
      const std::optional<int> direction = step_towards(scout, corner, refused);
      if (!direction) break;
      Walker next = scout;
      if (next.step(*direction) == Step::moved) {
        scout = std::move(next);
        start.learn_from(scout);
      } else {
        refused.push_back(scout.player() + steps[*direction]);
      }
    }
  }
  return start;
}

}  // namespace grading::sokoban
