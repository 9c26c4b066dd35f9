#include <fmt/core.h>

#include "grading/assignments/sokoban/checks/checks.hpp"
#include "grading/assignments/sokoban/checks/handling.hpp"

namespace grading::sokoban {
namespace {

constexpr int tour_steps = 24;

void record_step(Walker& walker, int direction, sim::KeySet key, Evidence& evidence) {
  sim::Fields fields;
  fields.set("direction", direction);
  fields.set("key", key_name(walker.recorded().game(), key));
  walker.keep("before a step", {{"floor", walker.player() + steps[direction]}}, fields);
  if (key != 0) {
    walker.step(direction);
  } else {
    // Every key was tried during discovery; the replay shows the one that the handout names.
    Press{walker.recorded().game().key(direction_names[direction]), long_press_ms, 1200}.play(
        walker.recorded());
    walker.follow();
  }
  walker.keep("after a step");
  evidence.recordings.push_back(walker.recording());
}

// A cell from which a step in the direction leads to a cell where the player has stood.
std::optional<Walker> place_to_try(Survey& survey, int direction) {
  for (const Point cell : Cells(survey.routes().cells())) {
    const Point ahead = cell + steps[direction];
    // What a step towards a box does is for `push` to judge.
    if (has(survey.board().boxes(), ahead + steps[direction])) continue;
    if (!survey.routes().reaches(ahead) || !survey.walk_to(ahead)) continue;
    if (auto walker = survey.walk_to(cell)) return walker;
  }
  return std::nullopt;
}

// Keeps walking for a while, as a game can take its first steps and then break.
void tour(Survey& survey, Evidence& evidence) {
  const Routes routes = survey.routes();
  const Point goal = routes.cells()[std::min<std::size_t>(routes.cells().size() - 1, 12)];
  if (!survey.walk_to(goal) || goal == survey.board().player) return;
  std::vector<int> route = survey.routes().to(goal);
  for (int i = static_cast<int>(route.size()); i-- > 0;) route.push_back(opposite(route[i]));
  Walker walker = survey.start();
  for (int i = 0; i < tour_steps; ++i) {
    const int direction = route[i % route.size()];
    Walker next = walker;
    if (next.step(direction) != Step::moved) {
      if (next.in_sight()) next.insist_on_response();
      return;
    }
    walker = std::move(next);
  }
  walker.keep("after a walk");
  evidence.recordings.push_back(walker.recording());
}

Evidence try_movement(Investigation& investigation) {
  Survey survey = investigation.glance();
  const Controls& controls = survey.start().controls();
  Evidence evidence;
  evidence.facts.set("usual_keys", controls.keys_are_usual(survey.start().recorded().game()));
  evidence.facts.set("other_pins", investigation.entry().uses_other_pins);
  evidence.facts.set("hinted_board", investigation.known().wiring.find("board") != nullptr);
  for (int direction = 0; direction < directions; ++direction) {
    std::optional<Walker> walker =
        controls.stride > 1 ? survey.start() : place_to_try(survey, direction);
    if (walker) record_step(*walker, direction, controls.keys[direction], evidence);
  }
  if (controls.stride == 1 && controls.key_count() == directions) {
    tour(survey, evidence);
    record_handling(survey, evidence);
  }
  return evidence;
}

Finding judge_steps(const Evidence& evidence) {
  std::optional<Finding> dead;
  int good = 0;
  const std::vector<Sighting> ends = sightings(evidence, "after a step");
  for (const Sighting end : ends) {
    const sim::Observation& start = companion(evidence, end, "before a step");
    const int direction = static_cast<int>(start.fields.number("direction"));
    if (!player_of(*end)) continue;
    const Point offset = *player_of(*end) - *player_of(start);
    // Discovery missed this key, so the press was a long one, which may rightly have repeated.
    if (start.fields.text("key").empty() && along(offset, direction) > 0) continue;
    if (offset == steps[direction]) ++good;
    if (along(offset, direction) > 1) {
      return failed(
          fmt::format("The shortest press of the {} key moves the player {} cells, not one.",
                      start.fields.text("key"), along(offset, direction)),
          end);
    }
    if (start.fields.text("key").empty()) {
      const std::string_view doubt =
          evidence.facts.flag("hinted_board") ? " Only the hinted `board` was tried."
          : evidence.facts.flag("other_pins")
              ? " It does move that way on another carrier board's pin, so the buttons may be "
                "rewired."
              : "";
      dead =
          found(doubt.empty() ? Finding::Outcome::fail : Finding::Outcome::review,
                fmt::format("No button moves the player {}, onto floor where it has just stood.{}",
                            direction_names[direction], doubt),
                end);
    }
  }
  if (dead) return *dead;
  if (good < directions)
    return not_exercised(ends.empty() ? "The player was not seen on open floor."
                                      : "The player could not be stepped in all four directions; "
                                        "give or check the hints `keys` and `grid`.");
  const std::vector<Sighting> walked = sightings(evidence, "after a walk");
  return passed("Each arrow key moves the player one cell.",
                walked.empty() ? ends.back() : walked[0]);
}

Finding judge_movement(const Evidence& evidence, const sim::Settings& parameters) {
  Finding finding = judge_steps(evidence);
  if (finding.outcome == Finding::Outcome::not_exercised) return finding;
  finding.measured.set("board", *evidence.recordings[0].setup().settings.values().find("board"));
  if (!evidence.facts.flag("usual_keys")) {
    std::string keys;
    for (const Sighting start : sightings(evidence, "before a step")) {
      if (start->fields.text("key").empty()) continue;
      keys += fmt::format("{}{} goes {}", keys.empty() ? "" : ", ", start->fields.text("key"),
                          direction_names[start->fields.number("direction")]);
    }
    remark(finding, parameters["strict_keys"] != 0,
           fmt::format("The keys are not the handout's: {}.", keys));
  }
  add_handling_notes(evidence, finding);
  return finding;
}

}  // namespace

Rule movement() {
  return {{"movement",
           "The four arrow keys each move the player one cell.",
           {"boots"},
           {strictness("strict_keys", "fail keys that go other ways than the handout's")},
           judge_movement},
          investigating<try_movement>};
}

}  // namespace grading::sokoban
