#include <fmt/core.h>

#include "grading/assignments/sokoban/checks/checks.hpp"
#include "grading/assignments/sokoban/checks/lockout_trials.hpp"

namespace grading::sokoban {
namespace {

// One trial, as its recording tells it.
struct Outcome {
  Sighting end;
  std::string_view pattern;
  std::string_view key;
  int moves = 0;
  // From the first tick that the key was down to the last. Every trigger lies within it, however
  // late the game draws its moves.
  sim::Tick span = 0;
  sim::Tick shown_apart = 0;  // Between the first two moves on the screen.
};

Outcome outcome_of(const Evidence& evidence, Sighting end) {
  const Recording& recording = evidence.recordings[end.recording];
  const sim::Observation& start = companion(evidence, end, "trial");
  const int direction = static_cast<int>(start.fields.number("direction"));
  Outcome outcome{end, start.fields.text("pattern"), start.fields.text("key")};
  const sim::KeySet key = recording.game().key(outcome.key);
  if (player_of(*end)) outcome.moves = along(*player_of(*end) - *player_of(start), direction);

  std::optional<sim::Tick> first;
  sim::Tick tick = start.tick;
  recording.inputs().play(start.tick, end->tick, [&](const sim::Input& input, sim::Tick ticks) {
    if ((input.keys & key) != 0) {
      first = first.value_or(tick);
      outcome.span = tick + ticks - 1 - *first;
    }
    tick += ticks;
  });
  const auto* one = recording.last_reading("first move");
  const auto* two = recording.last_reading("second move");
  if (one && two) outcome.shown_apart = two->tick - one->tick;
  return outcome;
}

Finding judge_lockout(const std::vector<Outcome>& outcomes, const Evidence& evidence,
                      int least_ms) {
  const Outcome* shortest = nullptr;
  const Outcome* single = nullptr;
  for (const Outcome& outcome : outcomes) {
    if (outcome.moves >= 2 && (!shortest || outcome.span < shortest->span)) shortest = &outcome;
    if (outcome.moves == 1 && (!single || outcome.span > single->span)) single = &outcome;
  }
  if (!shortest) {
    if (!single || single->span < least_ms)
      return not_exercised("No key could be tried with room for two steps.");
    return passed(fmt::format("No key triggered twice within {} ms.", single->span), single->end);
  }
  Sighting moment = shortest->end;
  if (const auto* second = evidence.recordings[moment.recording].last_reading("second move"))
    moment.reading = second;
  const std::string seen = fmt::format("{} made the {} key trigger twice within {} ms",
                                       shortest->pattern, shortest->key, shortest->span);
  Finding finding;
  if (shortest->span >= least_ms) {
    finding =
        passed(fmt::format("No key triggered twice in less than {} ms, whether held, tapped again, "
                           "chattering or mixed with another key.",
                           shortest->span),
               moment);
  } else if (shortest->shown_apart >= least_ms) {
    finding =
        for_review(fmt::format("{}, but the second move was put off until {} ms after the first.",
                               seen, shortest->shown_apart),
                   moment);
  } else {
    finding = failed(
        fmt::format("{}. After it triggers, a key must stay locked for at least {} ms, whatever "
                    "the keys do meanwhile.",
                    seen, least_ms),
        moment);
  }
  finding.measured.set("lockout_ms", shortest->span);
  return finding;
}

Finding judge_debounce(const Evidence& evidence, const sim::Settings& parameters) {
  std::vector<Outcome> outcomes;
  for (const Sighting end : sightings(evidence, "after the trial"))
    outcomes.push_back(outcome_of(evidence, end));
  Finding finding = judge_lockout(outcomes, evidence, parameters["lockout_ms"]);
  finding.measured.set("trials", std::ssize(outcomes));

  for (const Sighting end : sightings(evidence, "after two keys")) {
    const auto before = player_of(companion(evidence, end, "trial"));
    const auto after = player_of(*end);
    if (after && (after->x == before->x) != (after->y == before->y)) {
      remark(finding, parameters["strict_per_key"] != 0,
             "One key's lockout also blocks the others; the handout asks for one for each button.",
             end);
    }
  }
  return finding;
}

Evidence try_debounce(Investigation& investigation) {
  return search_lockout(investigation.glance());
}

}  // namespace

Rule debounce() {
  return {{"debounce",
           "A button that has triggered cannot trigger again for at least {lockout_ms} ms.",
           {"boots"},
           {{"lockout_ms", 290, 1, 1200, "the shortest lockout that passes"},
            strictness("strict_per_key", "fail a lockout that all keys share")},
           judge_debounce},
          investigating<try_debounce>};
}

}  // namespace grading::sokoban
