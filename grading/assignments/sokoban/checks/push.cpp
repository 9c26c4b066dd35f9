#include <fmt/core.h>

#include "grading/assignments/sokoban/checks/checks.hpp"
#include "grading/assignments/sokoban/checks/immovable.hpp"
#include "grading/assignments/sokoban/checks/push_plans.hpp"
#include "grading/assignments/sokoban/checks/push_trials.hpp"
#include "grading/assignments/sokoban/checks/winning.hpp"
#include "grading/checks/doubts.hpp"
#include "sim/core/text.hpp"

namespace grading::sokoban {
namespace {

Evidence try_push(Investigation& investigation) {
  if (Survey survey = investigation.survey(); survey.board().boxes().empty())
    return record_immovable(survey);
  Evidence evidence = try_pushes(investigation);
  evidence.facts.set(plain_win_fact, investigation.first_level_was_won());
  evidence.facts.set("hinted_box", investigation.known().box.has_value());
  return evidence;
}

// One trial, as its recording tells it.
struct Push {
  Sighting after;
  int direction = 0;
  std::string_view behind;
  bool keys_repeat = false;
  Point from;
  Cells boxes;  // On the line ahead, the nearest first.
  std::optional<Point> player;
  Cells boxes_after;

  std::string_view way() const { return direction_names[direction]; }
};

Push push_of(const Evidence& evidence, Sighting after) {
  const sim::Observation& before = companion(evidence, after, "before a push");
  return {after,
          static_cast<int>(before.fields.number("direction")),
          before.fields.text("behind"),
          before.fields.flag("keys_repeat"),
          *player_of(before),
          cells_of(before, "box"),
          player_of(*after),
          cells_of(*after, "box")};
}

// Each of these gives nothing if the push went by the rules.

std::optional<Finding> judge_blocked(const Push& push) {
  // Some games end the level once a box is stuck.
  if (!push.player || (push.player == push.from && push.boxes_after == push.boxes))
    return std::nullopt;
  // The plan's second box was not there.
  if (push.behind == at_a_box && !has(push.boxes, push.boxes[0] + steps[push.direction]))
    return std::nullopt;
  // Further along the line, a digit of a counter can pass for a box.
  if (push.player != push.boxes[0] && has(push.boxes_after, push.boxes[0])) {
    return for_review(
        fmt::format("A blocked box stayed when it was pushed {}, but something behind it changed.",
                    push.way()),
        push.after);
  }
  return failed(fmt::format("A box with {} behind it gave way when it was pushed {}; a box moves "
                            "only into an empty cell.",
                            push.behind == at_a_wall  ? "an obstacle"
                            : push.behind == at_a_box ? "another box"
                                                      : "the board's edge",
                            push.way()),
                push.after);
}

std::optional<Finding> judge_approach(const Push& push) {
  if (!push.player || has(push.boxes_after, push.boxes[0])) return std::nullopt;
  const bool was_pushed = has(push.boxes_after, push.boxes[0] + steps[push.direction]);
  if (!was_pushed && push.player != push.boxes[0]) return std::nullopt;
  // Where a held key repeats at once, one press may have been taken for two.
  return found(was_pushed && !push.keys_repeat ? Finding::Outcome::fail : Finding::Outcome::review,
               fmt::format("One step {} towards a box two cells off also pushed it; only a box "
                           "that is next to the player may move.",
                           push.way()),
               push.after);
}

std::optional<Finding> judge_free(const Push& push) {
  const Point step = steps[push.direction];
  if (!push.player)
    return for_review(fmt::format("The scene changed when a box was pushed {}.", push.way()),
                      push.after);
  const Cells& now = push.boxes_after;
  if (push.player == push.from && now == push.boxes) {
    return failed(
        fmt::format("A box with floor behind it did not move when it was pushed {}.", push.way()),
        push.after);
  }
  Cells wanted = push.boxes;
  wanted[0] = wanted[0] + step;
  if (now == wanted && push.player == push.from + step) return std::nullopt;
  if (now.size() == wanted.size() && now[0] != wanted[0] && now[0] != push.from + step) {
    return failed(fmt::format("A box that was pushed {} went {} cells, not one.", push.way(),
                              along(now[0] - push.from, push.direction) - 1),
                  push.after);
  }
  return for_review(
      fmt::format("After a push {}, the box and the player were not both seen one cell further on.",
                  push.way()),
      push.after);
}

Finding summary_of(const std::vector<Push>& pushes) {
  const auto free = std::ranges::find(pushes, on_floor, &Push::behind);
  if (free == pushes.end()) return not_exercised("No box could be pushed onto plain floor.");
  Finding finding = passed("", free->after);
  std::vector<std::string> clauses;
  for (const auto& [behind, words] : {std::pair{on_floor, "moves one cell onto floor"},
                                      {at_a_wall, "stays against an obstacle"},
                                      {at_a_box, "stays against a second box"},
                                      {at_the_edge, "stays at the edge"}}) {
    const auto ways = std::ranges::count(pushes, behind, &Push::behind);
    finding.measured.set(fmt::format("directions_{}", behind), ways);
    if (ways > 0)
      clauses.push_back(fmt::format("{} ({})", words, counted(ways, "direction", "directions")));
  }
  finding.message = fmt::format("A pushed box {}.", sim::joined({clauses.begin(), clauses.end()}));
  finding.measured.set("tried_against_wall", finding.measured.number("directions_wall") > 0);
  finding.measured.set("tried_two_in_a_row", finding.measured.number("directions_box") > 0);
  return finding;
}

Finding judge_push(const Evidence& evidence, const sim::Settings& /*parameters*/) {
  if (auto immovable = judge_immovable(evidence)) return *immovable;
  std::vector<Push> pushes;
  std::optional<Finding> doubt;
  for (const Sighting after : sightings(evidence, "after a push")) {
    const Push& push = pushes.emplace_back(push_of(evidence, after));
    const bool is_blocked = push.behind != on_floor && push.behind != from_afar;
    std::optional<Finding> wrong = is_blocked                ? judge_blocked(push)
                                   : push.behind == on_floor ? judge_free(push)
                                                             : judge_approach(push);
    if (!wrong) continue;
    if (is_blocked) wrong = unless_rooms(*wrong, evidence);
    if (evidence.facts.flag("hinted_box") && !evidence.facts.flag(plain_win_fact))
      wrong = heeding(*wrong, {"Check the hint `box`."});
    if (wrong->outcome == Finding::Outcome::fail) return *wrong;
    doubt = std::move(wrong);
  }
  if (doubt) return *doubt;
  if (const std::vector<Sighting> astray = sightings(evidence, "astray"); !astray.empty())
    return for_review("On the way to a push, a step did not end one cell further on.", astray[0]);
  if (!pushes.empty() && evidence.facts.flag("nothing_blocked"))
    return not_exercised("No box could be pushed against an obstacle or another box.");
  return summary_of(pushes);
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
