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
const std::string one_win = "a win of +0 moves";
const std::string one_longer_win = "a win of +2 moves";

std::optional<Walker> after_wins(const Rematch& rematch, std::optional<Walker> walker,
                                 const History& history) {
  for (const int extra : history) {
    const std::optional<RecordedSubject> won =
        walker ? rematch.win(std::move(*walker), extra) : std::nullopt;
    walker = won ? rematch.back_to_level(*won) : std::nullopt;
  }
  return walker;
}

// Keeps each screen after one more win, thrice over so that what moves on it can be told.
std::vector<RecordedSubject> record_screens(const Rematch& rematch,
                                            const std::optional<Walker>& walker,
                                            const std::string& label, Evidence& evidence,
                                            int extra = 0) {
  std::optional<RecordedSubject> won = walker ? rematch.win(*walker, extra) : std::nullopt;
  if (!won) return {};
  const Aftermath after = rematch.screens_after(*won);
  for (RecordedSubject recorded : after.screens) {
    for (int i = 0; i < 3; ++i) {
      const Screen screen = look(recorded);
      sim::Observation reading = recorded.now();
      reading.picture = screen;
      recorded.keep(label, std::move(reading));
      recorded.wait(60);
    }
    evidence.recordings.push_back(recorded.recording());
  }
  if (after.screens.empty() || after.is_dead_end) {
    RecordedSubject recorded = after.is_dead_end ? after.screens.back() : *won;
    recorded.wait(1500);
    recorded.mark(after.is_dead_end ? "no way on after a win" : "straight back after a win");
    evidence.recordings.push_back(recorded.recording());
  }
  return after.screens;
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

// The last screen after the win on which the two histories differ. One before it may be a banner
// over the board, with a clock.
std::optional<std::size_t> last_difference(const Evidence& evidence, const std::string& left,
                                           const std::string& right) {
  const std::vector<Sighting> lefts = sightings(evidence, left);
  const std::vector<Sighting> rights = sightings(evidence, right);
  for (std::size_t i = std::min(lefts.size(), rights.size()); i-- > 0;) {
    if (differ(evidence, lefts[i], rights[i], left, right)) return i;
  }
  return std::nullopt;
}

// The screen that depends on the worst of four wins, unless a later one shows the third best.
std::optional<std::size_t> screen_with_worst(const Evidence& evidence) {
  const auto worst = last_difference(evidence, plain, other_worst);
  return last_difference(evidence, plain, other_third) > worst ? std::nullopt : worst;
}

void record_keys(const Rematch& rematch, const RecordedSubject& table, Evidence& evidence) {
  for (const std::string_view key : {"left", "right", "up", "down", "boot"}) {
    std::optional<RecordedSubject> recorded;
    bool left_it = false;
    for (const int hold_ms : {firm_press_ms, long_press_ms}) {
      const Trial trial(table, hold_ms);
      int shortest_ms = 1;
      const auto outcome = trial.press_once(table.game().key(key), shortest_ms);
      recorded = outcome ? outcome->recorded : trial.press(table.game().key(key), hold_ms).recorded;
      left_it =
          !same_scene(*trial.idle().screen, *look(*recorded)) || rematch.is_menu(*look(*recorded));
      if (outcome && !left_it) evidence.facts.set("has_pages", true);
      if (outcome) break;
    }
    sim::Observation reading = recorded->now();
    reading.fields.set("key", std::string(key));
    recorded->keep(left_it ? "the key leaves" : "the key does not leave", std::move(reading));
    evidence.recordings.push_back(recorded->recording());
  }
}

Evidence play_histories(Investigation& investigation) {
  const Investigation::FirstLevel& first = investigation.first_level();
  Evidence evidence{{first.attempt.planned.walker.recording()},
                    "The first level could not be won four times in a row."};
  if (first.attempt.ending != Ending::won) return evidence;
  evidence.facts.set("keeps_no_records",
                     investigation.clues().has_source && !investigation.clues().names_records);
  Rematch rematch(first, investigation.catalogue());
  std::optional<Walker> twice = after_wins(rematch, rematch.start(), {6, 2});
  if (!twice && rematch.expect_new_boxes()) twice = after_wins(rematch, rematch.start(), {6, 2});
  const std::vector<RecordedSubject> screens =
      record_screens(rematch, after_wins(rematch, twice, {8}), plain, evidence);
  if (screens.empty()) {
    // One win of each length still shows whether anything is scored.
    if (!record_screens(rematch, rematch.start(), one_win, evidence).empty())
      record_screens(rematch, rematch.start(), one_longer_win, evidence, 2);
    return evidence;
  }
  record_screens(rematch, after_wins(rematch, twice, {4}), other_third, evidence);
  record_screens(rematch, after_wins(rematch, twice, {10}), other_worst, evidence);
  if (screen_with_worst(evidence)) {
    record_screens(rematch, after_wins(rematch, rematch.start(), {8, 2, 6}), other_order, evidence);
  } else if (const auto table = last_difference(evidence, plain, other_third)) {
    record_keys(rematch, screens[*table], evidence);
  }
  return evidence;
}

// A step that was misread would spoil a history, which matters only if the game keeps one.
Evidence try_scoreboard(Investigation& investigation) {
  Evidence evidence = play_histories(investigation);
  if (evidence.facts.flag("keeps_no_records")) return evidence;
  return with_doubts_of_board(std::move(evidence), investigation);
}

Finding judge_scoreboard(const Evidence& evidence, const sim::Settings& parameters) {
  if (const auto none = sightings(evidence, "straight back after a win"); !none.empty()) {
    return failed("No scoreboard stays on the screen after a win.", none[0]);
  }
  if (const auto stuck = sightings(evidence, "no way on after a win"); !stuck.empty()) {
    return failed("After a win no key leads on; a scoreboard must show, and any key must leave it.",
                  stuck[0]);
  }
  if (const auto longer = sightings(evidence, one_longer_win);
      !longer.empty() && !last_difference(evidence, one_win, one_longer_win)) {
    return failed("No screen after a win shows how many moves it took.", longer[0]);
  }
  const std::vector<Sighting> screens = sightings(evidence, plain);
  if (screens.empty() || sightings(evidence, other_third).empty() ||
      sightings(evidence, other_worst).empty()) {
    return not_exercised("The scoreboard was not seen after four wins.");
  }
  if (const auto at = screen_with_worst(evidence)) {
    const auto readings = evidence.recordings[screens[*at].recording].readings(plain);
    const bool still = *readings.front()->picture == *readings.back()->picture;
    if (still && last_difference(evidence, plain, other_order) == at) {
      return failed(
          "After four wins the scoreboard depends on their order and on the worst of them; it must "
          "show the lowest three.",
          screens[*at]);
    }
    if (evidence.facts.flag("keeps_no_records") && !last_difference(evidence, plain, other_order)) {
      return failed(
          "The screen after a win does not show the lowest three move counts, and the source keeps "
          "no records.",
          screens[*at]);
    }
    return for_review(
        "The screen after a win also depends on the worst of four wins; see whether it shows the "
        "lowest three.",
        screens[*at]);
  }
  const auto table = last_difference(evidence, plain, other_third);
  if (!table)
    return failed("No screen after a win shows the third lowest of four move counts.", screens[0]);

  Finding finding = passed(
      "After four wins the scoreboard holds the lowest three move counts, and any key leaves it.",
      screens[*table]);
  const std::vector<Sighting> ignored = sightings(evidence, "the key does not leave");
  if (ignored.empty()) return finding;
  const auto keys = sim::names_of(ignored, [](Sighting key) { return key->fields.text("key"); });
  finding.message = "After four wins the scoreboard holds the lowest three move counts.";
  const std::string message =
      fmt::format("Any key should leave the scoreboard, but these do not: {}.", sim::joined(keys));
  // Some keys may have jobs of their own, such as turning pages, which a person must see.
  const bool few_leave = sightings(evidence, "the key leaves").size() <= 1;
  const bool strict = parameters["strict_keys"] != 0;
  if (!strict && few_leave && evidence.facts.flag("has_pages"))
    return for_review(message, ignored[0]);
  remark(finding, strict || few_leave, message, ignored[0]);
  return finding;
}

}  // namespace

Rule scoreboard() {
  return {{"scoreboard",
           "A win shows the level's three lowest move counts, and any key goes back to the menu.",
           {"win"},
           {strictness("strict_keys", "fail a scoreboard unless every key leaves it")},
           judge_scoreboard},
          watching<try_scoreboard>};
}

}  // namespace grading::sokoban
