#include "grading/assignments/sokoban/checks/push_plans.hpp"

namespace grading::sokoban {
namespace {

class PushPlanner {
 public:
  PushPlanner(const Board& board, Point first)
      : board_(board), first_(first), ground_(cells_, ""), walkable_(cells_) {
    // A kind that is as rare as the boxes may be a target that the player cannot step on.
    const int most_targets =
        board.targets().empty() ? static_cast<int>(board.boxes().size()) + 4 : 0;
    const Area inland = Area::around(board.room()).grown(-1);
    for (const Point cell : board.grid.cells()) {
      const int index = board.grid.index(cell);
      walkable_[index] = cell == first || board.is_walkable(cell);
      if (cell == first || board.is_plain_floor(cell)) ground_[index] = on_floor;
      // One cell that refused the player in the midst of the floor is no edge.
      if (!board.is_open(cell) && !has(board.hidden, cell) && !inland.contains(cell))
        ground_[index] = at_the_edge;
    }
    for (const Point wall : board.walls()) {
      if (board.count_alike(wall) > most_targets) ground_[board.grid.index(wall)] = at_a_wall;
    }
    for (const Point box : board.boxes()) {
      if (box != first) ground_[board.grid.index(box)] = at_a_box;
    }
  }

  void add_plans(std::map<PushCase, PushPlan>& plans) {
    const Grid& grid = board_.grid;
    std::vector<bool> seen(cells_ * cells_);
    queue_ = {{board_.player, first_}};
    for (std::size_t i = 0; i < queue_.size(); ++i) {
      for (int direction = 0; direction < directions; ++direction) {
        const Position at = queue_[i];
        const Point step = steps[direction];
        Position next{at.player + step, at.box, i, direction, at.depth + 1};
        if (!grid.contains(next.player) || !walkable_[grid.index(next.player)]) continue;
        const std::string_view behind = ground(at.box + step);
        if (next.player == at.box) {
          if (behind != at_a_box || ground(at.box + step * 2) == on_floor)
            offer({behind, direction}, i, plans);
          if (behind != on_floor) continue;
          next.box = at.box + step;
        } else if (next.player + step == at.box && behind == on_floor) {
          offer({from_afar, direction}, i, plans);
          if (board_.lunges(direction)) continue;
        }
        const std::size_t key = grid.index(next.player) * cells_ + grid.index(next.box);
        if (!seen[key]) queue_.push_back(next);
        seen[key] = true;
      }
    }
  }

 private:
  struct Position {
    Point player;
    Point box;
    std::size_t parent = 0;
    int move = 0;
    int depth = 0;
  };

  std::string_view ground(Point cell) const {
    if (board_.grid.may_have_lost(cell)) return "";
    return board_.grid.contains(cell) ? ground_[board_.grid.index(cell)] : at_the_edge;
  }

  void offer(PushCase which, std::size_t at, std::map<PushCase, PushPlan>& plans) const {
    const auto known = plans.find(which);
    if (which.behind.empty() || (known != plans.end() && known->second.cost <= queue_[at].depth))
      return;
    PushPlan plan{.box = first_, .cost = queue_[at].depth};
    std::size_t pushes_from = at;
    for (std::size_t i = at; i != 0; i = queue_[i].parent) {
      if (queue_[i].box != queue_[queue_[i].parent].box) pushes_from = queue_[i].parent;
    }
    for (; at != pushes_from; at = queue_[at].parent) plan.moves.push_back(queue_[at].move);
    std::ranges::reverse(plan.moves);
    plan.stand = queue_[pushes_from].player;
    plans[which] = std::move(plan);
  }

  const Board& board_;
  Point first_;
  std::size_t cells_ = board_.tiles.size();
  std::vector<std::string_view> ground_;  // Empty where nothing is to be tried.
  std::vector<bool> walkable_;
  std::vector<Position> queue_;
};

}  // namespace

std::map<PushCase, PushPlan> plan_pushes(const Board& board, const Cells& boxes) {
  std::map<PushCase, PushPlan> plans;
  for (const Point box : boxes) PushPlanner(board, box).add_plans(plans);
  return plans;
}

std::optional<Walker> follow_plan(Survey& survey, const PushPlan& plan) {
  std::optional<Walker> walker = survey.walk_to(plan.stand);
  for (const int direction : plan.moves) {
    if (!walker || walker->step(direction) != Step::moved) return std::nullopt;
  }
  return walker;
}

}  // namespace grading::sokoban
