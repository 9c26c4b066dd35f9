#include "grading/assignments/sokoban/discovery/attempt.hpp"

#include "grading/assignments/sokoban/discovery/targets.hpp"
#include "sim/games/sokoban/solver/solver.hpp"

namespace grading::sokoban {
namespace {

constexpr int most_plays = 8;
constexpr std::size_t longest_solution = 600;
constexpr std::int64_t solver_nodes = 300'000;

// The same pushes, with walks that do not come head-on at a box, for a game that then steps too
// far.
std::string sidestepped(const Board& board, const Cells& targets, std::string_view lurd) {
  Cells boxes = board.boxes();
  const Cells starts = boxes;
  Point player = board.player;
  Point from = player;
  std::string walk;
  std::string result;
  for (const char move : lurd) {
    const Point step = steps[sim::sokoban::direction_of(move)];
    if (has(boxes, player + step)) {
      const Routes routes(board.grid, from, [&](Point cell, int direction) {
        const bool is_free = board.is_walkable(cell) || has(starts, cell) ||
                             (has(targets, cell) && board.kind(cell).role != Role::solid);
        return is_free && !has(boxes, cell) && !has(boxes, cell + steps[direction]);
      });
      if (routes.reaches(player)) {
        walk.clear();
        for (const int direction : routes.to(player)) walk += sim::sokoban::step_letters[direction];
      }
      result += std::exchange(walk, "") + move;
      std::ranges::replace(boxes, player + step, player + step * 2);
      from = player + step;
    } else {
      walk += move;
    }
    player = player + step;
  }
  return result;
}

// All that is not known to be passable counts as wall.
sim::sokoban::Puzzle puzzle_of(const Board& board, const Cells& targets) {
  const Cells boxes = board.boxes();
  const Cells walls = board.cells_where([&](Point cell) {
    return !board.is_walkable(cell) && !has(boxes, cell) && !has(targets, cell) &&
           cell != board.player;
  });
  return {board.grid.size.x, board.grid.size.y, walls, targets, boxes, board.player};
}

std::string plan(const Board& board, const Cells& targets) {
  sim::sokoban::SolveOptions options{sim::sokoban::Aim::quick, solver_nodes, targets};
  std::erase_if(options.no_walking,
                [&](Point cell) { return board.kind(cell).role != Role::solid; });
  const auto solution = sim::sokoban::solve(puzzle_of(board, targets), options);
  if (solution.lurd.size() > longest_solution) return "";
  const bool lunges = board.lunges(0) || board.lunges(1) || board.lunges(2) || board.lunges(3);
  return lunges ? sidestepped(board, targets, solution.lurd) : solution.lurd;
}

// Corrects the reading after a step that went wrong. False if the guess itself is at fault.
bool learn_from(Survey& survey, PlannedLevel& planned, Misstep misstep) {
  Board& board = survey.board();
  const int direction = misstep.direction;
  const Point ahead = misstep.from + steps[direction];
  if (misstep.step == Step::strayed && planned.walker.player() == ahead + steps[direction]) {
    return !std::exchange(board.kind(board.boxes().front()).lunged_at[direction], true);
  }
  if (misstep.step != Step::stayed || !board.grid.contains(ahead)) {
    add_new(board.hidden, {ahead});
    return !has(planned.targets, ahead);
  }
  planned.walker.insist_on_response();
  if (has(planned.boxes, ahead)) {
    const Point behind = ahead + steps[direction];
    if (has(planned.targets, behind)) return false;
    add_new(board.refused, {behind});
  } else if (has(planned.targets, ahead)) {
    if (board.is_plain_floor(ahead)) return false;
    board.kind(ahead).role = Role::solid;
  } else {
    survey.refuse(planned.walker, direction);
  }
  return true;
}

// A game may show a box on its target for a moment before it ends the level.
bool ends_by_itself(PlannedLevel& planned) {
  for (int i = 0; i < 4 && planned.walker.in_sight(); ++i) {
    planned.walker.recorded().wait(500);
    planned.walker.follow();
  }
  planned.keep(last_push);
  return !planned.walker.in_sight();
}

void remember_targets(Board& board, const Attempt& attempt) {
  for (const Point target : attempt.planned.targets) {
    Kind& kind = board.kind(target);
    const Cells alike = board.cells_of(kind);
    kind.is_target =
        std::ranges::all_of(alike, [&](Point cell) { return has(attempt.planned.targets, cell); });
  }
}

int rank(Ending ending) {
  constexpr std::array order{Ending::unreached, Ending::goes_on, Ending::won_early, Ending::unclear,
                             Ending::won};
  return static_cast<int>(std::ranges::find(order, ending) - order.begin());
}

}  // namespace

std::string plan_one_box(Board board, Point box, Point cell) {
  Cells others = board.boxes();
  std::erase(others, box);
  add_new(board.refused, others);
  return plan(board, {cell});
}

std::optional<Misstep> play_out(PlannedLevel& planned, std::string_view lurd) {
  std::optional<PlannedLevel> landed;
  for (std::size_t i = 0; i < lurd.size(); ++i) {
    const int direction = sim::sokoban::direction_of(lurd[i]);
    const Point from = planned.walker.player();
    if (i + 1 == lurd.size()) {
      finish(planned, direction);
      const bool reached = ending_of(planned.walker.recording()) != Ending::unreached;
      return reached ? std::nullopt : std::optional(Misstep{from, direction, Step::stayed});
    }
    const Point behind = planned.walker.player() + steps[direction] * 2;
    const bool lands = has(planned.boxes, planned.walker.player() + steps[direction]) &&
                       has(planned.targets, behind);
    if (lands) planned.keep(before_last_push);
    const Step step = planned.step(direction);
    if (step == Step::lost) planned.walker.insist_on_running();
    if (step == Step::lost && lands) {
      planned.keep(last_push);
      return std::nullopt;
    }
    // A step that runs on into the push that was to follow does no harm.
    if (step == Step::strayed && planned.walker.player() == behind && i + 2 < lurd.size() &&
        sim::sokoban::direction_of(lurd[i + 1]) == direction) {
      ++i;
      continue;
    }
    if (step != Step::moved) {
      if (!landed || !ends_by_itself(*landed)) return Misstep{from, direction, step};
      planned = std::move(*landed);
      return std::nullopt;
    }
    if (lands) {
      std::vector<Thing> seen{{"box_on_target", behind}};
      for (const Point box : planned.boxes) {
        if (!has(planned.targets, box)) seen.push_back({"box", box});
      }
      planned.walker.keep("a box is on a target", seen);
      landed = planned;
    }
  }
  return std::nullopt;
}

Attempt attempt_level(Survey& survey, std::optional<Point> known_target) {
  const Cells boxes = survey.board().boxes();
  if (boxes.empty()) return {.planned = {survey.as_read()}, .obstacle = nothing_moved};
  const std::vector<Guess> guesses = guess_targets(survey, known_target);
  Attempt best{{survey.as_read(guesses.empty() ? Cells() : guesses[0].targets), boxes}};
  best.obstacle = guesses.empty()
                      ? "No cells look like targets; give the hint `target`."
                      : "No solution was found for the level as it was read; if the targets "
                        "were misread, give the hint `target`.";
  int plays = 0;
  for (const Guess& guess : guesses) {
    // With fewer targets than boxes, the same early ending would pass for a win.
    if (best.ending == Ending::won_early && guess.targets.size() < boxes.size()) continue;
    // A box that has been written off as hidden is still there, so no win without it counts.
    while (plays < most_plays && survey.board().boxes().size() == boxes.size()) {
      const std::string lurd = plan(survey.board(), guess.targets);
      if (lurd.empty()) break;
      Attempt attempt{{survey.as_read(guess.targets), survey.board().boxes(), guess.targets}, lurd};
      ++plays;
      sim::Fields fields;
      fields.set("targets_match_boxes", guess.matches_boxes);
      attempt.planned.keep("level", fields);
      if (const auto refused = play_out(attempt.planned, attempt.lurd)) {
        if (best.ending == Ending::unreached) {
          best = attempt;
          best.obstacle =
              "The game did not follow the solution of the level as it was read; if the "
              "replay marks the wrong cells, give the hint `target` or `box`.";
        }
        if (learn_from(survey, attempt.planned, *refused)) continue;
        break;
      }
      attempt.ending = ending_of(attempt.planned.walker.recording());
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
