#include <fmt/core.h>

#include "grading/assignments/sokoban/checks/checks.hpp"
#include "grading/assignments/sokoban/checks/rematch.hpp"
#include "sim/core/text.hpp"

// No font is known, so the table is judged by comparing histories of four wins. Two with the same
// lowest three must end on the same picture, and one with another third best must not.
namespace grading::sokoban {
namespace {

// Moves beyond the shortest solution, for each win.
using History = std::vector<int>;

const std::string plain = "wins of +6, +2, +8, +0 moves";
const std::string other_worst = "wins of +6, +2, +10, +0 moves";
const std::string other_third = "wins of +6, +2, +4, +0 moves";
const std::string other_order = "wins of +8, +2, +6, +0 moves";

std::optional<Walker> after_wins(const Rematch& rematch, std::optional<Walker> walker,
                                 const History& history) {
  for (const int extra : history) {
    const std::optional<Take> won = walker ? rematch.win(std::move(*walker), extra) : std::nullopt;
    walker = won ? rematch.back_to_level(*won) : std::nullopt;
  }
  return walker;
}

// Keeps each screen after a last, best win, twice over so that what moves on it can be told.
std::vector<Take> record_screens(const Rematch& rematch, const std::optional<Walker>& walker,
                                 const std::string& label, Evidence& evidence) {
  const std::optional<Take> won = walker ? rematch.win(*walker, 0) : std::nullopt;
  if (!won) return {};
  std::vector<Take> screens = rematch.screens_after(*won);
  for (Take take : screens) {
    for (int i = 0; i < 3; ++i) {
      const Screen screen = look(take);
      sim::Observation reading = take.now();
      reading.picture = screen;
      take.keep(label, std::move(reading));
      take.wait(170);
    }
    evidence.recordings.push_back(take.recording());
  }
  if (screens.empty()) {
    Take take = *won;
    take.mark("straight back after a win");
    evidence.recordings.push_back(take.recording());
  }
  return screens;
}

// Whether two screens differ other than in what moves on them.
bool differ(const Evidence& evidence, Sighting left, Sighting right, std::string_view left_label,
            std::string_view right_label) {
  Motion motion;
  for (const auto& [sighting, label] :
       {std::pair(left, left_label), std::pair(right, right_label)}) {
    for (const sim::Observation* reading : evidence.recordings[sighting.recording].readings(label))
      motion.add(*sighting->picture, *reading->picture);
  }
  return motion.changes(*left->picture, *right->picture).size() > (motion.none() ? 0U : 8U);
}

// The first screen after the win on which the two histories differ.
std::optional<std::size_t> first_difference(const Evidence& evidence, const std::string& left,
                                            const std::string& right, std::size_t from = 0) {
  const std::vector<Sighting> lefts = sightings(evidence, left);
  const std::vector<Sighting> rights = sightings(evidence, right);
  for (std::size_t i = from; i < std::min(lefts.size(), rights.size()); ++i) {
    if (differ(evidence, lefts[i], rights[i], left, right)) return i;
  }
  return std::nullopt;
}

void record_keys(const Rematch& rematch, const Take& table, Evidence& evidence) {
  for (const std::string_view key : {"left", "right", "up", "down", "boot"}) {
    std::optional<Take> take;
    bool left_it = false;
    for (const int hold_ms : {firm_press_ms, long_press_ms}) {
      const Trial trial(table, hold_ms);
      int shortest_ms = 1;
      const auto outcome = trial.press_once(table.game().key(key), shortest_ms);
      take = outcome ? outcome->take : trial.press(table.game().key(key), hold_ms).take;
      left_it = !same_scene(*trial.idle().screen, *look(*take)) || rematch.is_menu(*look(*take));
      if (outcome && !left_it) evidence.facts.set("has_pages", true);
      if (outcome) break;
    }
    sim::Observation reading = take->now();
    reading.fields.set("key", std::string(key));
    take->keep(left_it ? "the key leaves" : "the key does not leave", std::move(reading));
    evidence.recordings.push_back(take->recording());
  }
}

Evidence try_scoreboard(Investigation& investigation) {
  const Investigation::FirstLevel& first = investigation.first_level();
  Evidence evidence{{first.attempt.round.walker.recording()},
                    "The first level could not be won four times in a row."};
  if (first.attempt.ending != Ending::won) return evidence;
  const Rematch rematch(first, investigation.catalogue());
  const std::optional<Walker> twice = after_wins(rematch, rematch.start(), {6, 2});
  const std::vector<Take> screens =
      record_screens(rematch, after_wins(rematch, twice, {8}), plain, evidence);
  if (screens.empty()) {
    // A person can still start from what follows one win.
    const std::vector<Take> once = rematch.screens_after(first.attempt.round.walker.take());
    if (!once.empty()) evidence.recordings.push_back(once.back().recording());
    return evidence;
  }
  record_screens(rematch, after_wins(rematch, twice, {4}), other_third, evidence);
  record_screens(rematch, after_wins(rematch, twice, {10}), other_worst, evidence);
  if (first_difference(evidence, plain, other_worst)) {
    record_screens(rematch, after_wins(rematch, rematch.start(), {8, 2, 6}), other_order, evidence);
  } else if (const auto table = first_difference(evidence, plain, other_third)) {
    record_keys(rematch, screens[*table], evidence);
  }
  return evidence;
}

Finding judge_scoreboard(const Evidence& evidence, const sim::Settings& parameters) {
  if (const auto none = sightings(evidence, "straight back after a win"); !none.empty()) {
    return for_review("No scoreboard stays on the screen after a win.", none[0]);
  }
  const std::vector<Sighting> screens = sightings(evidence, plain);
  if (screens.empty() || sightings(evidence, other_third).empty() ||
      sightings(evidence, other_worst).empty()) {
    return not_exercised("The scoreboard was not seen after four wins.");
  }
  if (const auto at = first_difference(evidence, plain, other_worst)) {
    const auto readings = evidence.recordings[screens[*at].recording].readings(plain);
    const bool still = *readings.front()->picture == *readings.back()->picture;
    if (still && first_difference(evidence, plain, other_order, *at) == at) {
      return failed(
          "After four wins the scoreboard depends on their order and on the worst of them; it must "
          "show the lowest three.",
          screens[*at]);
    }
    return for_review(
        "The screen after a win also depends on the worst of four wins; see whether it shows the "
        "lowest three.",
        screens[*at]);
  }
  const auto table = first_difference(evidence, plain, other_third);
  if (!table)
    return failed("No screen after a win shows the third lowest of four move counts.", screens[0]);

  Finding finding = passed(
      "After four wins the scoreboard holds the lowest three move counts, and any key leaves it.",
      screens[*table]);
  const std::vector<Sighting> ignored = sightings(evidence, "the key does not leave");
  if (ignored.empty()) return finding;
  std::vector<std::string_view> keys;
  keys.reserve(ignored.size());
  for (const Sighting key : ignored) keys.push_back(key->fields.text("key"));
  finding.message = "After four wins the scoreboard holds the lowest three move counts.";
  const std::string message =
      fmt::format("Any key should leave the scoreboard, but these do not: {}.", sim::joined(keys));
  // One key may have a job of its own, and some may turn pages, which a person must see.
  const bool one_key_leaves =
      sightings(evidence, "the key leaves").size() <= 1 && !evidence.facts.flag("has_pages");
  const bool strict = parameters["strict_keys"] != 0 || one_key_leaves;
  if (!strict && ignored.size() > 1) return for_review(message, ignored[0]);
  remark(finding, strict, message, ignored[0]);
  return finding;
}

}  // namespace

Rule scoreboard() {
  return {{"scoreboard",
           "A win shows the level's three lowest move counts, and any key goes back to the menu.",
           {"win"},
           {strictness("strict_keys", "fail a scoreboard unless every key leaves it")},
           judge_scoreboard},
          investigating<try_scoreboard>};
}

}  // namespace grading::sokoban
