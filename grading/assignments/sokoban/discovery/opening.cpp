#include "grading/assignments/sokoban/discovery/opening.hpp"

#include <deque>

namespace grading::sokoban {
namespace {

bool has_room(const Survey& survey) {
  const Routes routes = survey.routes();
  const auto has_line = [&](Point step) {
    return std::ranges::any_of(routes.cells(), [&](Point cell) {
      return routes.reaches(cell + step) && routes.reaches(cell - step);
    });
  };
  return has_line({1, 0}) && has_line({0, 1});
}

// The level after each step that something with floor behind it gives way to.
void add_pushes(Survey& survey, std::deque<Survey>& queue) {
  const Board& board = survey.board();
  const Routes routes = survey.routes();
  for (const Point cell : routes.cells()) {
    for (int direction = 0; direction < directions; ++direction) {
      const Point ahead = cell + steps[direction];
      if (!board.is_open(ahead) || board.is_walkable(ahead) ||
          board.kind(ahead).role == Role::solid || !board.is_walkable(ahead + steps[direction]))
        continue;
      std::optional<Walker> walker = survey.walk_to(cell);
      if (walker && walker->step(direction) == Step::moved)
        queue.emplace_back(*walker, board.kinds);
    }
  }
}

}  // namespace

Survey with_room(Survey survey) {
  constexpr int most_positions = 10;
  std::deque<Survey> queue{survey};
  for (int i = 0; i < most_positions && !queue.empty(); ++i) {
    if (has_room(queue.front())) return queue.front();
    add_pushes(queue.front(), queue);
    queue.pop_front();
  }
  return survey;
}

}  // namespace grading::sokoban
