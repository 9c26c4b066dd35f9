#include "grading/assignments/sokoban/checks/immovable.hpp"

#include "grading/assignments/sokoban/readings.hpp"

namespace grading::sokoban {
namespace {

constexpr std::size_t most_boxes = 10;

// Presses into one of the cells from a side that has floor behind it.
std::optional<Walker> lean_on(Survey& survey, const Cells& cells) {
  for (const Point cell : cells) {
    for (int direction = 0; direction < directions; ++direction) {
      if (!survey.walk_to(cell + steps[direction])) continue;
      std::optional<Walker> walker = survey.walk_to(cell - steps[direction]);
      if (!walker) continue;
      const Screen before = walker->screen();
      walker->keep("before leaning", things("box", cells));
      if (walker->step(direction) == Step::stayed) walker->insist_on_response();
      walker->insist_on_running();
      sim::Fields fields;
      fields.set("moved",
                 !walker->in_sight() || has(walker->grid().changed(*before, *walker->screen()),
                                            cell + steps[direction]));
      walker->keep("after leaning", things("box", cells), fields);
      return walker;
    }
  }
  return std::nullopt;
}

}  // namespace

Evidence record_immovable(Survey& survey) {
  const Board& board = survey.board();
  const Area inside = Area::around(board.room());
  std::vector<Cells> rare;
  for (const Kind& kind : board.kinds) {
    const Cells cells = board.cells_of(kind);
    if (!cells.empty() && cells.size() <= most_boxes && kind.role != Role::unknown &&
        std::ranges::all_of(cells, [&](Point cell) { return inside.contains(cell); })) {
      rare.push_back(cells);
    }
  }
  std::ranges::stable_sort(rare, {},
                           [&](const Cells& cells) { return board.is_walkable(cells[0]); });
  Evidence evidence{.obstacle = nothing_moved};
  bool all_tried = true;
  for (const Cells& cells : rare) {
    const std::optional<Walker> walker = lean_on(survey, cells);
    if (walker) evidence.recordings.push_back(walker->recording());
    all_tried &= walker || board.is_walkable(cells[0]);
  }
  evidence.recordings.push_back(survey.as_read().recording());
  const auto has_twin = [&](const Cells& cells) {
    return std::ranges::count(rare, cells.size(), &Cells::size) >= 2;
  };
  evidence.facts.set("boxes_and_targets_tried", all_tried && std::ranges::any_of(rare, has_twin));
  return evidence;
}

std::optional<Finding> judge_immovable(const Evidence& evidence) {
  const std::vector<Sighting> tries = sightings(evidence, "after leaning");
  if (!evidence.facts.flag("boxes_and_targets_tried") || tries.empty() ||
      std::ranges::any_of(tries, [](Sighting after) { return after->fields.flag("moved"); })) {
    return std::nullopt;
  }
  return failed("Nothing on the board can be pushed, even with floor behind it.", tries[0]);
}

}  // namespace grading::sokoban
