#include <fmt/core.h>

#include "grading/assignments/sokoban/checks/checks.hpp"
#include "grading/assignments/sokoban/checks/handling.hpp"
#include "grading/assignments/sokoban/checks/immovable.hpp"
#include "grading/assignments/sokoban/checks/no_targets.hpp"
#include "grading/assignments/sokoban/checks/winning.hpp"

namespace grading::sokoban {
namespace {

Evidence try_win(Investigation& investigation) {
  const Investigation::FirstLevel& first = investigation.first_level();
  if (first.survey.board().boxes().empty()) {
    Survey survey = first.survey;
    return record_immovable(survey);
  }
  if (auto none = record_no_targets(investigation)) return std::move(*none);
  Evidence evidence{{first.attempt.planned.walker.recording()}, first.attempt.obstacle};
  if (first.attempt.ending == Ending::won && first.attempt.planned.boxes.size() == 1) {
    try {
      evidence.recordings.push_back(investigation.several_boxes().planned.walker.recording());
    } catch (const Mishap&) {
      // A crash in another level is for `solvable`.
    }
  }
  return evidence;
}

Finding judge_win(const Evidence& evidence, const sim::Settings& /*parameters*/) {
  if (auto immovable = judge_immovable(evidence)) {
    immovable->message = "The level cannot be won, as nothing on the board can be pushed.";
    return *immovable;
  }
  if (auto none = judge_no_targets(evidence)) return *none;
  const std::vector<Sighting> ends = sightings(evidence, last_push);
  if (ends.empty()) return not_exercised("The first level was not played to its end.");
  Finding finding = judge_ending(evidence, ends[0]);
  if (Finding several = judge_ending(evidence, ends.back());
      several.outcome == Finding::Outcome::fail ||
      ending_of(evidence.recordings[ends.back().recording]) == Ending::won_early)
    return several;
  finding.measured.set("moves", ends[0]->fields.number("moves"));
  finding.measured.set("boxes", std::ssize(ends[0]->all("box")));
  // What a plain walk already brings out is noted under `movement`.
  Finding earlier;
  add_machine_notes(companion(evidence, ends[0], "level"), earlier);
  add_machine_notes(*ends[0], finding);
  if (finding.notes.size() == earlier.notes.size()) finding.notes.clear();
  return finding;
}

}  // namespace

Rule win() {
  return {{"win",
           "The level ends when there is a box on every target, and not before.",
           {"movement"},
           {},
           judge_win},
          investigating<try_win>};
}

}  // namespace grading::sokoban
