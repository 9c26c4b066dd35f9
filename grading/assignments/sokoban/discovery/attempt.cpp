#include "grading/assignments/sokoban/discovery/attempt.hpp"

#include "grading/assignments/sokoban/discovery/targets.hpp"
#include "sim/games/sokoban/solver/solver.hpp"

namespace grading::sokoban {
namespace {

constexpr int most_plays = 8;
constexpr std::size_t longest_solution = 600;
constexpr std::int64_t solver_nodes = 300'000;

std::string plan(const Board& board, const Cells& targets) {
  sim::sokoban::SolveOptions options{sim::sokoban::Aim::quick, solver_nodes, targets};
  std::erase_if(options.no_walking,
                [&](Point cell) { return board.kind(cell).role != Role::solid; });
  const auto solution = sim::sokoban::solve(puzzle_of(board, targets), options);
  return solution.lurd.size() <= longest_solution ? solution.lurd : "";
}

// Corrects the reading after a step that went wrong. False if the guess itself is at fault.
bool learn_from(Survey& survey, Round& round, int direction) {
  Board& board = survey.board();
  const Point ahead = round.walker.player() + steps[direction];
  if (!round.walker.in_sight() || !board.grid.contains(ahead)) {
    add_new(board.hidden, {ahead});
    return !has(round.targets, ahead);
  }
  round.walker.insist_on_response();
  if (has(round.boxes, ahead)) {
    const Point behind = ahead + steps[direction];
    if (has(round.targets, behind)) return false;
    add_new(board.refused, {behind});
  } else if (has(round.targets, ahead)) {
    if (board.is_plain_floor(ahead)) return false;
    board.kind(ahead).role = Role::solid;
  } else {
    survey.refuse(round.walker, direction);
  }
  return true;
}

// A game may show a box on its target for a moment before it ends the level.
bool ends_by_itself(Round& round) {
  for (int i = 0; i < 4 && round.walker.in_sight(); ++i) {
    round.walker.take().wait(500);
    round.walker.follow();
  }
  round.keep(last_push);
  return !round.walker.in_sight();
}

void remember_targets(Board& board, const Attempt& attempt) {
  for (const Point target : attempt.round.targets) {
    Kind& kind = board.kind(target);
    const Cells alike = board.cells_of(kind);
    kind.is_target =
        std::ranges::all_of(alike, [&](Point cell) { return has(attempt.round.targets, cell); });
  }
}

int rank(Ending ending) {
  constexpr std::array order{Ending::unreached, Ending::goes_on, Ending::won_early, Ending::unclear,
                             Ending::won};
  return static_cast<int>(std::ranges::find(order, ending) - order.begin());
}

}  // namespace

sim::sokoban::Puzzle puzzle_of(const Board& board, const Cells& targets) {
  const Cells boxes = board.boxes();
  const Cells walls = board.cells_where([&](Point cell) {
    return !board.is_walkable(cell) && !has(boxes, cell) && !has(targets, cell) &&
           cell != board.player;
  });
  return {board.grid.size.x, board.grid.size.y, walls, targets, boxes, board.player};
}

std::optional<int> play_out(Round& round, std::string_view lurd) {
  std::optional<Round> landed;
  for (std::size_t i = 0; i < lurd.size(); ++i) {
    const int direction = sim::sokoban::direction_of(lurd[i]);
    if (i + 1 == lurd.size()) {
      finish(round, direction);
      const bool reached = ending_of(round.walker.recording()) != Ending::unreached;
      return reached ? std::nullopt : std::optional(direction);
    }
    const Point behind = round.walker.player() + steps[direction] * 2;
    const bool lands =
        has(round.boxes, round.walker.player() + steps[direction]) && has(round.targets, behind);
    if (lands) round.keep(before_last_push);
    const Step step = round.step(direction);
    if (step == Step::lost) round.walker.insist_on_running();
    if (step == Step::lost && lands) {
      round.keep(last_push);
      return std::nullopt;
    }
    if (step != Step::moved) {
      if (!landed || !ends_by_itself(*landed)) return direction;
      round = std::move(*landed);
      return std::nullopt;
    }
    if (lands) {
      std::vector<Thing> seen{{"box_on_target", behind}};
      for (const Point box : round.boxes) {
        if (!has(round.targets, box)) seen.push_back({"box", box});
      }
      round.walker.keep("a box is on a target", seen);
      landed = round;
    }
  }
  return std::nullopt;
}

Attempt attempt_level(Survey& survey, std::optional<Point> known_target) {
  Attempt best{{survey.start(), survey.board().boxes()}};
  if (best.round.boxes.empty()) {
    best.obstacle = nothing_moved;
    return best;
  }
  const std::vector<Guess> guesses = guess_targets(survey, known_target);
  best.obstacle = guesses.empty()
                      ? "No cells look like targets; give the hint `target`."
                      : "No solution was found for the level as it was read; if the targets "
                        "were misread, give the hint `target`.";
  int plays = 0;
  for (const Guess& guess : guesses) {
    while (plays < most_plays) {
      Attempt attempt{{survey.start(), survey.board().boxes(), guess.targets},
                      plan(survey.board(), guess.targets)};
      if (attempt.lurd.empty()) break;
      ++plays;
      sim::Fields fields;
      fields.set("targets_match_boxes", guess.matches_boxes);
      attempt.round.keep("level", fields);
      if (const auto refused = play_out(attempt.round, attempt.lurd)) {
        if (best.ending == Ending::unreached) {
          best = attempt;
          best.obstacle = "The game did not follow the solution of the level as it was read.";
        }
        if (learn_from(survey, attempt.round, *refused)) continue;
        break;
      }
      attempt.ending = ending_of(attempt.round.walker.recording());
      if (rank(attempt.ending) > rank(best.ending)) best = std::move(attempt);
      break;
    }
    if (best.ending == Ending::won) {
      remember_targets(survey.board(), best);
      break;
    }
  }
  return best;
}

}  // namespace grading::sokoban
