#include "grading/assignments/sokoban/discovery/chart.hpp"

#include "grading/assignments/sokoban/discovery/board.hpp"

namespace grading::sokoban {
namespace {

constexpr int most_steps = 50;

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

// Whether a step swapped tiles for other tiles away from the player, who is still on the screen.
bool scenery_moved(const Walker& before, const Walker& after, int direction) {
  const Controls& controls = before.controls();
  const std::optional<Point> player = controls.find_player(*after.screen());
  if (!player) return false;
  const Area path = Area::around({before.player(), before.player() + steps[direction] * 2});
  const Cells changed = before.grid().changed(*before.screen(), *after.screen());
  return std::ranges::count_if(changed, [&](Point cell) {
           return cell != *player && !path.contains(cell) && !has(controls.restless, cell) &&
                  !controls.is_near_readout(cell) && controls.is_scenery(before.tile(cell)) &&
                  controls.is_scenery(after.tile(cell));
         }) >= 2;
}

// Throws Mishap.
bool scrolls_towards(Walker scout, int side) {
  Cells refused;
  for (int i = 0; i < most_steps; ++i) {
    const std::optional<int> onward = step_towards(scout, steps[side], refused);
    const int direction = onward.value_or(side);
    const Point ahead = scout.player() + steps[direction];
    // Away from the screen's edge and its text, this would be a push, which may end the level.
    if (!onward && scout.grid().bounds().grown(-2).contains(ahead)) return false;
    Walker next = scout;
    const Step step = next.step(direction);
    if (step != Step::moved && scenery_moved(scout, next, direction)) return true;
    if (!onward) return false;
    if (step == Step::moved) {
      scout = std::move(next);
    } else {
      refused.push_back(ahead);
    }
  }
  return false;
}

}  // namespace

Walker charted(Walker start) {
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

bool is_seen_to_scroll(const Walker& start) {
  if (start.controls().panorama) return true;
  for (int side = 0; side < directions; ++side) {
    try {
      if (scrolls_towards(start, side)) return true;
    } catch (const Mishap& mishap) {
      // A step stops only for a crash, or because the board has scrolled.
      if (!mishap.fault) return true;
    }
  }
  return false;
}

}  // namespace grading::sokoban
