#include "grading/assignments/sokoban/checks/no_targets.hpp"

#include "grading/assignments/sokoban/discovery/targets.hpp"

namespace grading::sokoban {
namespace {

// Whether a box that is pushed at one of these cells stays out of it.
bool turns_boxes_away(const Survey& survey, const Cells& cells) {
  for (const Point box : survey.board().boxes()) {
    for (const Point cell : cells) {
      const std::string lurd = plan_one_box(survey.board(), box, cell);
      if (lurd.empty()) continue;
      Walker walker = survey.start();
      std::size_t made = 0;
      while (made < lurd.size() &&
             walker.step(sim::sokoban::direction_of(lurd[made])) == Step::moved)
        ++made;
      return made + 1 == lurd.size() && walker.in_sight();
    }
  }
  return false;
}

bool shows_no_target(const Survey& survey) {
  constexpr int most_targets = 12;
  const Board& board = survey.board();
  if (board.boxes().empty()) return false;
  const auto is_floor = [&](Point cell) { return board.is_walkable(cell); };
  for (const Guess& guess : guess_targets(survey, std::nullopt)) {
    if (std::ranges::any_of(guess.targets, is_floor)) return false;
  }
  std::vector<const Kind*> tried;
  for (const Point cell : Area::around(board.room()).points()) {
    const Kind& kind = board.kind(cell);
    if (!board.is_open(cell) || board.is_plain_floor(cell) || has(tried, &kind)) continue;
    tried.push_back(&kind);
    const bool is_wall =
        kind.role == Role::solid &&
        (board.count_alike(cell) > most_targets || turns_boxes_away(survey, board.cells_of(kind)));
    if (!is_wall && &kind != &board.kind(board.boxes().front())) return false;
  }
  return true;
}

}  // namespace

std::optional<Evidence> record_no_targets(Investigation& investigation) {
  if (investigation.first_level().attempt.ending != Ending::unreached ||
      !investigation.catalogue().complete || investigation.clues().names_targets)
    return std::nullopt;
  for (const Level& level : investigation.catalogue().levels) {
    if (!shows_no_target(level.survey)) return std::nullopt;
  }
  Walker walker = investigation.survey().as_read();
  walker.recorded().mark("no targets");
  return Evidence{{walker.recording()}};
}

std::optional<Finding> judge_no_targets(const Evidence& evidence) {
  const std::vector<Sighting> seen = sightings(evidence, "no targets");
  if (seen.empty()) return std::nullopt;
  return failed("No level has a target to push a box onto: all is floor, obstacle or box.",
                seen[0]);
}

}  // namespace grading::sokoban
