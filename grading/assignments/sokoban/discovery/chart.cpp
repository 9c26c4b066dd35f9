#include "grading/assignments/sokoban/discovery/chart.hpp"

#include "grading/assignments/sokoban/discovery/board.hpp"

namespace grading::sokoban {
namespace {

constexpr int most_steps = 50;

Routes routes_over_floor(const Walker& scout, const Cells& refused) {
  return {scout.grid(), scout.player(), [&](Point cell, int direction) {
            return scout.controls().keys[direction] != 0 && !has(refused, cell) &&
                   scout.controls().is_floor(scout.tile(cell));
          }};
}

// The next step towards the floor that lies furthest in the corner's direction.
std::optional<int> step_towards(const Walker& scout, Point corner, const Cells& refused) {
  const Routes routes = routes_over_floor(scout, refused);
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
           return cell != *player && !path.contains(cell) && !controls.may_change_anyway(cell) &&
                  controls.is_scenery(before.tile(cell)) && controls.is_scenery(after.tile(cell));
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

// The next step towards the nearest cell that has not been in view, or into it.
std::optional<int> step_to_unseen(const Walker& scout, const Cells& refused, const Cells& visited) {
  const Panorama& panorama = scout.controls().panorama.value();
  const auto is_unseen = [&](Point cell) {
    return !panorama.is_charted(*scout.screen(), cell) && !has(refused, cell);
  };
  const Routes routes = routes_over_floor(scout, refused);
  for (const Point cell : routes.cells()) {
    for (int direction = 0; direction < directions; ++direction) {
      if (!is_unseen(cell + steps[direction])) continue;
      return cell == scout.player() ? direction : routes.to(cell).front();
    }
    // The corners of an outer wall are beside no floor.
    if (cell != scout.player() && !has(visited, cell) &&
        std::ranges::any_of(Area{cell, cell}.grown(1).points(), is_unseen))
      return routes.to(cell).front();
  }
  return std::nullopt;
}

}  // namespace

Walker charted(Walker start) {
  constexpr int longest_tour = 300;
  if (!start.controls().panorama) return start;
  const Panorama& panorama = *start.controls().panorama;
  Walker scout = start;
  // A player who starts boxed in has to push its way out.
  for (int direction = 0; direction < directions; ++direction) {
    if (routes_over_floor(scout, {}).cells().size() > 1) break;
    if (Walker next = scout; next.step(direction) == Step::moved) scout = std::move(next);
  }
  Cells refused;
  Cells visited;
  for (int i = 0; i < longest_tour; ++i) {
    add_new(visited, {scout.player()});
    const std::optional<int> direction = step_to_unseen(scout, refused, visited);
    if (!direction) break;
    const Point ahead = scout.player() + steps[*direction];
    Walker next = scout;
    const bool moved = next.step(*direction) == Step::moved;
    // A step onto a new page may have pushed a box that was not in view.
    if (moved && (panorama.is_charted(*scout.screen(), ahead) ||
                  start.controls().is_floor(next.tile(ahead + steps[*direction])))) {
      scout = std::move(next);
      start.learn_from(scout);
    } else {
      refused.push_back(ahead);
    }
  }
  return start;
}

bool is_seen_to_scroll(const Walker& start, const Cells& walls) {
  if (start.controls().panorama) return true;
  const Point span = walls.empty() ? Point{} : Area::around(walls).size();
  for (int side = 0; side < directions; ++side) {
    if (length_along(span, side) >= length_along(handouts_board, side)) continue;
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
