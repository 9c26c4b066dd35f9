#include "hil/judging/verdicts.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grading/checks/doubts.hpp"
#include "grading/checks/runs.hpp"
#include "grading/checks/wording.hpp"
#include "hil/judging/lockouts.hpp"

namespace hil {
namespace {

using grading::Evidence;
using grading::Finding;
using Result = BoardEvidence::Result;
using enum Finding::Outcome;

constexpr std::array<std::string_view, 4> result_names{"followed", "measured", "differs", "unseen"};

// Takes back out what add_board_evidence has put in.
BoardEvidence take_board_evidence(Evidence& evidence) {
  const sim::Fields& facts = evidence.facts;
  const auto first = evidence.recordings.begin() + facts.number("board.first_recording");
  BoardEvidence board{static_cast<Result>(facts.number("board.result")),
                      static_cast<Means>(facts.number("board.means")),
                      std::string(facts.text("board.reason")),
                      {first, evidence.recordings.end()},
                      static_cast<int>(facts.number("board.repeated_presses")),
                      facts.flag("board.trials_mislead")};
  evidence.recordings.erase(first, evidence.recordings.end());
  return board;
}

// Every finding of the emulator's rests on the board's doing the same.
void doubt(Finding& finding, const std::string& why) {
  constexpr std::string_view board = "board";
  finding.message.insert(0, "On the emulator: ");
  finding = grading::heeding(grading::resting_on(board, finding), {why, std::string(board)});
  grading::add_sentence(finding.message, why);
}

void add_measurements(Finding& finding, const std::vector<Lockout>& lockouts,
                      const Lockout& shortest, int least_ms) {
  sim::Fields measured;
  if (const sim::Value* emulated = finding.measured.find("lockout_ms"))
    measured.set("emulator_lockout_ms", *emulated);
  if (shortest.doubles > 0) {
    measured.set("lockout_ms", (shortest.middle_us() + 499) / 1000);
    measured.set("lockout_us", shortest.middle_us());
    measured.set("error_us", shortest.error_us());
  }
  std::string each;
  for (const Lockout& lockout : lockouts) {
    measured.set("trials", measured.number("trials") + lockout.trials);
    each += fmt::format("{}{} {}", each.empty() ? "" : ", ", lockout.key, lockout.text());
    if (lockout.doubles == 0) continue;
    measured.set(lockout.key + "_us", lockout.middle_us());
    measured.set(lockout.key + "_error_us", lockout.error_us());
    if (!lockout.is_arrow() && lockout.is_surely_under(least_ms) &&
        !shortest.may_be_under(least_ms))
      finding.notes.push_back(fmt::format("The {} key is locked too briefly.", lockout.key));
  }
  finding.measured = std::move(measured);
  finding.notes.push_back(fmt::format("Lockouts on the board: {}.", each));
}

void judge_lockouts(Finding& finding, const BoardEvidence& board, std::size_t first_recording,
                    int least_ms) {
  const std::vector<Lockout> lockouts = lockouts_in(board.recordings);
  const Lockout* shortest = shortest_of(lockouts);
  if (!shortest) return doubt(finding, "No arrow key could be tried on the board.");
  add_measurements(finding, lockouts, *shortest, least_ms);
  finding.moment = {first_recording + shortest->moment.recording, shortest->moment.tick};
  const std::string seen = fmt::format("On the board the shortest lockout is the {} key's, {}.",
                                       shortest->key, shortest->text());

  const bool all_are_long = std::ranges::none_of(lockouts, [&](const Lockout& lockout) {
    return lockout.is_arrow() && lockout.may_be_under(least_ms);
  });
  // Only a log names the key, and only a log or a picture counts surely enough to stand alone.
  const bool stands_alone =
      !board.trials_mislead &&
      (finding.outcome == pass ? board.means != Means::edges
                               : finding.outcome == not_exercised && board.means == Means::serial);
  if (all_are_long && finding.outcome == pass) {
    finding.message = seen;
  } else if (shortest->is_surely_under(least_ms) && (finding.outcome == fail || stands_alone)) {
    if (finding.outcome == pass)
      finding.notes.push_back("The board differs from the emulator, where: " + finding.message);
    finding.outcome = fail;
    finding.message = fmt::format(
        "{} {} makes it trigger twice. After it triggers, a key must stay locked for at least {} "
        "ms, whatever the keys do meanwhile.",
        seen, shortest->pattern, least_ms);
  } else {
    doubt(finding, seen);
  }
}

template <class Judge>
void judge_followed(Finding& finding, const BoardEvidence& board, Evidence evidence, Judge judge) {
  constexpr std::array<std::string_view, 2> notes{
      "The board logged the same events; the pictures are the emulator's.",
      "The board drew after the same presses; the pictures are the emulator's."};
  if (board.means != Means::pixels) {
    finding.notes.emplace_back(notes.at(static_cast<std::size_t>(board.means)));
    return;
  }
  const std::size_t first_recording = evidence.recordings.size();
  const std::size_t played = finding.moment.value().recording;
  evidence.recordings.at(played) = board.recordings.at(0);
  Finding seen = judge(evidence);
  if (seen.moment && seen.moment->recording == played) seen.moment->recording = first_recording;
  if (seen.outcome != finding.outcome) {
    finding.moment = seen.moment;
    return doubt(finding, "The board is judged differently: " + seen.message);
  }
  finding = std::move(seen);
}

}  // namespace

void add_board_evidence(Evidence& evidence, BoardEvidence board) {
  evidence.facts.set("board.result", static_cast<int>(board.result));
  evidence.facts.set("board.means", static_cast<int>(board.means));
  evidence.facts.set("board.reason", std::move(board.reason));
  evidence.facts.set("board.repeated_presses", board.repeated_presses);
  evidence.facts.set("board.trials_mislead", board.trials_mislead);
  evidence.facts.set("board.first_recording", std::ssize(evidence.recordings));
  std::ranges::move(board.recordings, std::back_inserter(evidence.recordings));
}

grading::Check minding_the_board(grading::Check check) {
  if (!check.judge) return check;
  check.judge = [judge = check.judge](const Evidence& both, const sim::Settings& parameters) {
    if (!both.facts.find("board.result")) return judge(both, parameters);
    Evidence emulated = both;
    const BoardEvidence board = take_board_evidence(emulated);
    Finding finding = judge(emulated, parameters);
    switch (board.result) {
      case Result::followed:
        judge_followed(finding, board, emulated,
                       [&](const Evidence& evidence) { return judge(evidence, parameters); });
        break;
      case Result::measured:
        judge_lockouts(finding, board, emulated.recordings.size(), parameters["lockout_ms"]);
        break;
      case Result::differs:
        doubt(finding, fmt::format("The board differs: {}.", board.reason));
        finding.moment = {both.recordings.size() - 1, both.recordings.back().length()};
        break;
      case Result::unseen:
        doubt(finding, fmt::format("The rig cannot see this: {}.", board.reason));
        break;
    }
    if (board.repeated_presses > 0) {
      finding.notes.push_back(fmt::format("Presses that the board missed, and were made again: {}.",
                                          board.repeated_presses));
    }
    finding.measured.set("on_board",
                         std::string(result_names.at(static_cast<std::size_t>(board.result))));
    if (board.result != Result::unseen)
      finding.measured.set("observed_by", std::string(to_text(board.means)));
    return finding;
  };
  return check;
}

}  // namespace hil
