#include <fmt/core.h>

#include "grading/assignments/sokoban/checks/checks.hpp"
#include "grading/assignments/sokoban/checks/choices.hpp"
#include "grading/assignments/sokoban/checks/winning.hpp"
#include "grading/checks/tally.hpp"
#include "sim/games/sokoban/solver/solver.hpp"

namespace grading::sokoban {
namespace {

// About half an hour of play.
constexpr int most_moves = 6000;

// Whether every tile in and around the level is of a kind whose part in the game has been seen,
// the targets' by a win.
bool is_confirmed(const Board& board) {
  if (board.targets().size() != board.boxes().size() || board.boxes().empty()) return false;
  const Cells room = board.room();
  return std::ranges::all_of(room, [&](Point cell) {
    return std::ranges::all_of(steps, [&](Point step) {
      const Point next = cell + step;
      if (!board.is_open(next) || has(room, next)) return true;
      return board.kind(next).role == Role::solid;
    });
  });
}

bool has_no_solution(const sim::Observation& level) {
  const sim::sokoban::Puzzle puzzle{static_cast<int>(level.fields.number("columns")),
                                    static_cast<int>(level.fields.number("rows")),
                                    cells_of(level, "wall"),
                                    cells_of(level, "target"),
                                    cells_of(level, "box"),
                                    *player_of(level)};
  return sim::sokoban::solve(puzzle, {sim::sokoban::Aim::quick}).result ==
         sim::sokoban::Result::unsolvable;
}

// A wall may be a door that only looks like one, so this walks into each that can be reached.
bool every_wall_holds(Survey& survey) {
  Cells tried;
  for (const Point cell : Cells(survey.routes().cells())) {
    for (int direction = 0; direction < directions; ++direction) {
      const Point wall = cell + steps[direction];
      const Board& board = survey.board();
      if (!board.is_open(wall) || board.kind(wall).role != Role::solid || has(tried, wall))
        continue;
      std::optional<Walker> walker = survey.walk_to(cell);
      if (walker && walker->step(direction) != Step::stayed) return false;
      if (walker) tried.push_back(wall);
    }
  }
  return true;
}

// Only what has been seen to block is a wall here, so that a proof holds for the real level.
// Trying the walls takes long, and one level that cannot be solved is enough for the verdict.
void record_unsolved(Survey& survey, Walker& walker, bool& one_is_proved) {
  const Board& board = survey.board();
  const Cells walls = board.cells_where([&](Point cell) {
    const Kind& kind = board.kind(cell);
    return board.is_open(cell) && kind.role == Role::solid && !kind.is_target &&
           (kind.tried_with_room || board.cells_of(kind).size() > 12);
  });
  const std::vector<Thing> seen =
      things({{"wall", walls}, {"target", board.targets()}, {"box", board.boxes()}});
  sim::Fields fields;
  fields.set("columns", board.grid.size.x);
  fields.set("rows", board.grid.size.y);
  walker.keep("no solution found", seen, fields);
  if (one_is_proved || !is_confirmed(board) ||
      !has_no_solution(*walker.recording().last_reading("no solution found")) ||
      !every_wall_holds(survey))
    return;
  walker.recorded().mark("every wall holds");
  one_is_proved = true;
}

// Fewest boxes first, which are the quickest to play and the plainest to see through.
std::vector<const Level*> different_levels(const Catalogue& catalogue) {
  std::vector<const Level*> levels;
  for (const Level& level : catalogue.levels) {
    const auto is_same = [&](const Level* known) {
      return *known->survey.start().screen() == *level.survey.start().screen();
    };
    if (std::ranges::none_of(levels, is_same)) levels.push_back(&level);
  }
  std::ranges::stable_sort(levels, {},
                           [](const Level* level) { return level->survey.board().boxes().size(); });
  return levels;
}

Evidence try_solvable(Investigation& investigation) {
  const Catalogue& catalogue = investigation.catalogue();
  Evidence evidence;
  const std::vector<const Level*> levels = different_levels(catalogue);
  evidence.facts.set("choices", std::ssize(levels));
  evidence.facts.set("menu_complete", catalogue.complete);
  int moves = 0;
  bool one_is_proved = false;
  for (const Level* level : levels) {
    if (moves > most_moves) break;
    Survey survey = level->survey;
    const Attempt attempt = attempt_level(survey, std::nullopt);
    moves += attempt.planned.moves;
    Walker walker = attempt.planned.walker;
    if (attempt.lurd.empty()) record_unsolved(survey, walker, one_is_proved);
    sim::Fields fields;
    fields.set("route", level->route);
    walker.keep("end of the try", {}, fields);
    evidence.recordings.push_back(walker.recording());
  }
  return evidence;
}

Finding judge_level(const Evidence& evidence, Sighting end) {
  const Recording& recording = evidence.recordings[end.recording];
  if (const sim::Observation* level = recording.last_reading("no solution found")) {
    if (!recording.last_reading("every wall holds") || !has_no_solution(*level)) {
      return for_review("No solution was found, but the level may have been misread.",
                        {end.recording, level});
    }
    return failed(fmt::format("It cannot be solved: no pushes bring its {} onto the targets.",
                              counted(std::ssize(level->all("box")), "box", "boxes")),
                  {end.recording, level});
  }
  if (ending_of(recording) == Ending::unreached) {
    return for_review("The game did not follow the solution of the level as it was read.", end);
  }
  return judge_ending(evidence, {end.recording, recording.last_reading(last_push)});
}

Finding judge_solvable(const Evidence& evidence, const sim::Settings& /*parameters*/) {
  const std::vector<Sighting> ends = sightings(evidence, "end of the try");
  if (ends.empty()) return not_exercised("No level was tried.");
  Tally not_won;
  int won = 0;
  for (const Sighting end : ends) {
    Finding finding = judge_level(evidence, end);
    if (finding.outcome == Finding::Outcome::pass) {
      ++won;
    } else {
      finding.message = fmt::format("The level picked with {}: {}",
                                    describe_route(end->fields.text("route")), finding.message);
      not_won.add(std::move(finding));
    }
  }
  const std::int64_t choices = evidence.facts.number("choices");
  const bool all_tried = evidence.facts.flag("menu_complete") && std::ssize(ends) == choices;
  Finding finding =
      won < std::ssize(ends) ? not_won.finding({})
      : all_tried
          ? passed(fmt::format("Every level was won at every number of boxes: {} in all.", won),
                   ends.back())
          : for_review(
                fmt::format("All {} that were tried were won, but the menu may offer more.", won),
                ends.back());
  finding.measured.set("choices", choices);
  finding.measured.set("won", won);
  return finding;
}

}  // namespace

Rule solvable() {
  return {{"solvable",
           "Every level can be won, with every number of boxes.",
           {"win"},
           {},
           judge_solvable},
          investigating<try_solvable>};
}

}  // namespace grading::sokoban
