#include "grading/assignments/sokoban/checks/push_plans.hpp"

namespace grading::sokoban {
namespace {

std::optional<PushPlan> plan_with(const Board& board, Point first, const Cells& others,
                                  const Wanted& wanted) {
  struct Position {
    Point player;
    Point box;
    std::size_t parent = 0;
    char move = 0;
  };
  const Grid& grid = board.grid;
  const int cells = grid.size.x * grid.size.y;
  std::vector<bool> walkable(cells);
  std::vector<bool> plain(cells);
  for (const Point cell : grid.cells()) {
    walkable[grid.index(cell)] = cell == first || board.is_walkable(cell);
    plain[grid.index(cell)] = cell == first || board.is_plain_floor(cell);
  }
  std::vector<bool> seen(static_cast<std::size_t>(cells) * cells);
  std::vector<Position> queue{{board.player, first}};
  for (std::size_t i = 0; i < queue.size(); ++i) {
    for (int direction = 0; direction < directions; ++direction) {
      Position next{queue[i].player + steps[direction], queue[i].box, i,
                    sim::sokoban::step_letters[direction]};
      if (!grid.contains(next.player) || !walkable[grid.index(next.player)]) continue;
      if (next.player == next.box) {
        next.box = next.box + steps[direction];
        if (wanted(next.box, direction, others)) {
          PushPlan plan{"", direction};
          for (std::size_t at = i; at != 0; at = queue[at].parent)
            plan.lurd.insert(0, 1, queue[at].move);
          return plan;
        }
        if (!grid.contains(next.box) || !plain[grid.index(next.box)]) continue;
      }
      const int key = grid.index(next.player) * cells + grid.index(next.box);
      if (!seen[key]) queue.push_back(next);
      seen[key] = true;
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<PushPlan> plan_push(const Board& board, const Wanted& wanted) {
  std::optional<PushPlan> best;
  for (const Point box : board.boxes()) {
    Cells others = board.boxes();
    std::erase(others, box);
    auto plan = plan_with(board, box, others, wanted);
    if (plan && (!best || plan->lurd.size() < best->lurd.size())) best = std::move(plan);
  }
  return best;
}

}  // namespace grading::sokoban
