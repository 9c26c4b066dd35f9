#include <fmt/core.h>

#include "grading/assignments/sokoban/checks/checks.hpp"
#include "grading/assignments/sokoban/checks/immovable.hpp"
#include "grading/assignments/sokoban/checks/push_plans.hpp"
#include "grading/assignments/sokoban/checks/winning.hpp"

namespace grading::sokoban {
namespace {

// What stands behind the box.
constexpr std::string_view floor = "floor";
constexpr std::string_view a_wall = "wall";
constexpr std::string_view a_box = "box";

// The boxes that can be seen on the line ahead of `from`.
std::vector<Thing> boxes_ahead(const Survey& survey, const Walker& walker, Point from,
                               int direction) {
  Cells cells;
  for (Point cell = from + steps[direction]; walker.grid().contains(cell);
       cell = cell + steps[direction]) {
    if (cell != walker.player() && survey.shows_box(walker.tile(cell))) cells.push_back(cell);
  }
  return things(a_box, cells);
}

bool record_push(const Survey& survey, const PushPlan& plan, std::string_view behind,
                 Evidence& evidence) {
  Walker walker = survey.start();
  for (const char move : plan.lurd) {
    const Step step = walker.step(sim::sokoban::direction_of(move));
    if (step == Step::stayed) walker.insist_on_response();
    if (step != Step::moved) return false;
  }
  const Point from = walker.player();
  const std::vector<Thing> boxes = boxes_ahead(survey, walker, from, plan.direction);
  if (boxes.empty() || boxes[0].cell != from + steps[plan.direction]) return false;
  sim::Fields fields;
  fields.set("direction", plan.direction);
  fields.set("behind", std::string(behind));
  walker.keep("before a push", boxes, fields);
  if (walker.step(plan.direction) == Step::stayed) walker.insist_on_response();
  walker.insist_on_running();
  walker.keep("after a push", boxes_ahead(survey, walker, from, plan.direction));
  evidence.recordings.push_back(walker.recording());
  return true;
}

bool record_two_in_a_row(const Survey& survey, Evidence& evidence) {
  const Board& board = survey.board();
  const auto plan = plan_push(board, [&](Point behind, int direction, const Cells& others) {
    return has(others, behind) && board.is_plain_floor(behind + steps[direction]);
  });
  return plan && record_push(survey, *plan, a_box, evidence);
}

Evidence try_push(Investigation& investigation) {
  Survey survey = investigation.survey();
  const Board& board = survey.board();
  if (board.boxes().empty()) return record_immovable(survey);
  Evidence evidence;
  evidence.facts.set(plain_win_fact, investigation.first_level_was_won());
  for (int wanted = 0; wanted < directions; ++wanted) {
    // A dark floor can run on past the board's edge, so the cell behind must be one to stand in.
    const auto plan = plan_push(board, [&](Point behind, int direction, const Cells& /*others*/) {
      return direction == wanted && board.is_plain_floor(behind) && survey.walk_to(behind);
    });
    if (plan) record_push(survey, *plan, floor, evidence);
  }
  const Cells walls = board.walls();
  if (const auto plan =
          plan_push(board, [&](Point behind, int /*direction*/, const Cells& /*others*/) {
            // A kind that is as rare as the boxes may be a target that the player cannot step on.
            return has(walls, behind) &&
                   board.cells_of(board.kind(behind)).size() > board.boxes().size() + 4;
          })) {
    record_push(survey, *plan, a_wall, evidence);
  }
  if (record_two_in_a_row(survey, evidence)) return evidence;
  for (const Level& level : investigation.catalogue().levels) {
    if (record_two_in_a_row(level.survey, evidence)) break;
  }
  return evidence;
}

// Nothing if the push went by the rules.
std::optional<Finding> judge_one_push(const sim::Observation& before, Sighting after) {
  const int direction = static_cast<int>(before.fields.number("direction"));
  const std::string_view way = direction_names[direction];
  const std::string_view behind = before.fields.text("behind");
  const Point from = *player_of(before);
  const std::optional<Point> player = player_of(*after);
  if (!player) {
    // Some games end the level once a box is stuck.
    return behind == floor
               ? std::optional(for_review(
                     fmt::format("The scene changed when a box was pushed {}.", way), after))
               : std::nullopt;
  }
  Cells boxes = cells_of(before, a_box);
  const Cells now = cells_of(*after, a_box);
  if (behind != floor) {
    if (*player == from && now == boxes) return std::nullopt;
    // Further along the line, a digit of a counter can pass for a box.
    if (*player == from && has(now, boxes[0])) {
      return for_review(
          fmt::format(
              "A blocked box stayed when it was pushed {}, but something behind it changed.", way),
          after);
    }
    return failed(
        behind == a_wall
            ? "A box with an obstacle behind it gave way; the box and the player must stay."
            : "A box with another box behind it gave way; a box moves only into an empty cell.",
        after);
  }
  if (*player == from && now == boxes) {
    return failed(
        fmt::format("A box with floor behind it did not move when it was pushed {}.", way), after);
  }
  boxes[0] = boxes[0] + steps[direction];
  if (now == boxes && *player == from + steps[direction]) return std::nullopt;
  if (now.size() == boxes.size() && now[0] != boxes[0] && now[0] != from + steps[direction]) {
    return failed(fmt::format("A box that was pushed {} went {} cells, not one.", way,
                              along(now[0] - from, direction) - 1),
                  after);
  }
  return for_review(
      fmt::format("After a push {}, the box and the player were not both seen one cell further on.",
                  way),
      after);
}

Finding judge_push(const Evidence& evidence, const sim::Settings& /*parameters*/) {
  if (auto immovable = judge_immovable(evidence)) return *immovable;
  std::optional<Finding> doubt;
  std::optional<Sighting> first_free;
  bool against_wall = false;
  bool in_a_row = false;
  for (const Sighting after : sightings(evidence, "after a push")) {
    const sim::Observation& before = companion(evidence, after, "before a push");
    const std::string_view behind = before.fields.text("behind");
    if (auto wrong = judge_one_push(before, after)) {
      if (behind != floor) wrong = unless_rooms(*wrong, evidence);
      if (wrong->outcome == Finding::Outcome::fail) return *wrong;
      doubt = std::move(wrong);
    }
    if (behind == floor && !first_free) first_free = after;
    against_wall |= behind == a_wall;
    in_a_row |= behind == a_box;
  }
  if (doubt) return *doubt;
  if (!first_free) return not_exercised("No box could be pushed onto plain floor.");
  Finding finding = passed(fmt::format("A box with floor behind it moves one cell{}{}.",
                                       against_wall ? ", one against an obstacle stays" : "",
                                       in_a_row ? ", two in a row stay" : ""),
                           *first_free);
  finding.measured.set("tried_against_wall", against_wall);
  finding.measured.set("tried_two_in_a_row", in_a_row);
  return finding;
}

}  // namespace

Rule push() {
  return {{"push",
           "A box moves one cell when it is pushed, and only into an empty cell.",
           {"movement"},
           {},
           judge_push},
          investigating<try_push>};
}

}  // namespace grading::sokoban
