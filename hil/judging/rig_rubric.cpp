#include "hil/judging/rig_rubric.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grading/checks/examiner.hpp"
#include "hil/emulated/emulated_rig.hpp"
#include "hil/judging/lockout_trials.hpp"
#include "hil/judging/lockouts.hpp"
#include "hil/judging/lockstep.hpp"
#include "hil/judging/verdicts.hpp"
#include "hil/probe/self_test.hpp"
#include "sim/core/error.hpp"
#include "sim/nano/nano.hpp"

namespace hil {
namespace {

using grading::Evidence;
using grading::Finding;
using Result = BoardEvidence::Result;

constexpr int usual_lockout_ms = 300;

struct Session {
  grading::Rubric emulated;
  Bench& bench;
  GradingOptions options;
};

PinSet pins_pressed(const Forecast& way) {
  sim::KeySet keys = 0;
  for (const Leg& leg : way.legs)
    way.inputs.play(leg.from, leg.to,
                    [&](const sim::Input& input, sim::Tick) { keys |= input.keys; });
  return pins_of(way.setup.settings, keys);
}

class RigExaminer final : public grading::Examiner {
 public:
  RigExaminer(std::shared_ptr<const Session> session, const grading::Submission& submission,
              const grading::Hints& hints)
      : session_(std::move(session)),
        bench_(session_->bench),
        id_(submission.id),
        emulator_(session_->emulated.examine(submission, hints)) {}

  Evidence gather(std::string_view id) override {
    Evidence evidence = emulator_->gather(id);
    const grading::RubricCheck& entry = *std::ranges::find(
        session_->emulated.checks, id, [](const auto& known) { return known.check.id; });
    if (!entry.check.judge || evidence.recordings.empty()) return evidence;
    const Finding finding = entry.check.judge(evidence, entry.parameters);
    // The board can count triggers even where the emulator found no room for trials. A crash is
    // played like any other run.
    const bool is_lockout = id == "debounce" && !evidence.fault;
    if (!is_lockout && !finding.moment) return evidence;

    const GradingOptions& options = session_->options;
    if (options.on_start) options.on_start(id_, id);
    bench_.take_timeline();
    BoardEvidence board = is_lockout ? measure(evidence, finding, entry.parameters["lockout_ms"])
                                     : replay(evidence.recordings.at(finding.moment->recording));
    if (options.on_timeline && board.result != Result::unseen)
      options.on_timeline(id, bench_.take_timeline());
    // A loose wire and a board that has gone look like a difference, but are errors.
    if (board.result == Result::differs) test_wiring(bench_, board.means);
    add_board_evidence(evidence, std::move(board));
    return evidence;
  }

 private:
  const std::string& flash() {
    if (flash_.empty())
      flash_ = sim::nano::flash_contents(grading::program_of(*emulator_).firmware());
    return flash_;
  }

  // Best first.
  std::vector<Means> means_to_try() const {
    if (session_->options.means) return {*session_->options.means};
    std::vector<Means> means{Means::serial};
    if (bench_.rig().analyser) means.insert(means.begin(), Means::pixels);
    if (bench_.rig().has_dc) means.push_back(Means::edges);
    return means;
  }

  BoardEvidence unseen() const {
    constexpr std::array<std::string_view, 3> reasons{
        "the firmware logs no events for it on USART0", "edges on DC do not tell its moves apart",
        "its moves cannot be made out on the screen"};
    std::string reason;
    for (const Means means : means_to_try()) {
      reason += reason.empty() ? "" : ", and ";
      reason += reasons.at(static_cast<std::size_t>(means));
    }
    return {.reason = reason};
  }

  void require_wired(const Forecast& way, sim::KeySet keys) const {
    const PinSet loose =
        (pins_pressed(way) | pins_of(way.setup.settings, keys)) & ~bench_.rig().wired;
    if (loose == 0) return;
    throw RigError(fmt::format(
        "the firmware is for the carrier board {}; wire {}, and add to [buttons] in the pin file",
        way.setup.settings.values().text("board"), pin_names(loose)));
  }

  BoardEvidence replay(const grading::Recording& recording) {
    const std::vector<Means> choices = means_to_try();
    const Forecast expected =
        forecast(flash(), recording, recording.length(), choices.front() == Means::pixels);
    const auto means =
        std::ranges::find_if(choices, [&](Means one) { return expected.can_be_seen_by(one); });
    if (means == choices.end()) return unseen();
    require_wired(expected, 0);
    bench_.install(flash());

    const auto play = [&] {
      const RunGuard guard(bench_);
      Followed followed = follow(bench_, expected, *means, session_->options.bounce);
      bench_.finish();
      return followed;
    };
    Followed followed = despite_glitches(play);
    if (!followed.difference.empty()) followed = despite_glitches(play);
    return {followed.difference.empty() ? Result::followed : Result::differs,
            *means,
            followed.difference,
            {followed.recorded.recording()},
            followed.repeated_presses};
  }

  BoardEvidence measure(const Evidence& evidence, const Finding& emulated, int least_ms) {
    const auto guess_ms =
        static_cast<int>(emulated.measured.number("lockout_ms", usual_lockout_ms));
    for (const Means means : means_to_try()) {
      std::vector<Station> stations = find_stations(flash(), evidence, means);
      // A spare button that is not wired is no reason to leave the arrows untried.
      std::erase_if(stations, [&](const Station& station) {
        return station.name == "sw1" &&
               (pins_of(station.way->setup.settings, station.key) & ~bench_.rig().wired) != 0;
      });
      if (stations.empty()) continue;
      for (const Station& station : stations)
        require_wired(*station.way, station.key | station.back | station.other);
      bench_.install(flash());
      Trials trials = try_lockouts(bench_, stations, means, guess_ms);
      if (trials.uncountable) continue;
      BoardEvidence board{trials.difference.empty() ? Result::measured : Result::differs, means,
                          trials.difference, std::move(trials.recordings)};
      if (emulated.outcome == Finding::Outcome::pass && is_short(board.recordings, least_ms)) {
        Bench twin(emulated_rig(means == Means::pixels));
        twin.install(flash());
        board.trials_mislead =
            is_short(try_lockouts(twin, stations, means, guess_ms).recordings, least_ms);
      }
      return board;
    }
    return unseen();
  }

  static bool is_short(const std::vector<grading::Recording>& recordings, int least_ms) {
    const std::vector<Lockout> lockouts = lockouts_in(recordings);
    const Lockout* shortest = shortest_of(lockouts);
    return shortest && shortest->may_be_under(least_ms);
  }

  std::shared_ptr<const Session> session_;
  Bench& bench_;
  std::string id_;
  std::unique_ptr<Examiner> emulator_;
  std::string flash_;
};

}  // namespace

void require_firmware_rubric(const grading::Rubric& rubric) {
  if (rubric.assignment != "sokoban" || !rubric.game.empty() || !rubric.host.empty()) {
    throw sim::InputError(fmt::format(
        "{} is not graded as firmware; the rig takes sokoban, or a rubric for that assignment",
        rubric.assignment));
  }
}

grading::Rubric on_rig(grading::Rubric rubric, Bench& bench, GradingOptions options) {
  require_firmware_rubric(rubric);
  const auto session = std::make_shared<const Session>(Session{rubric, bench, std::move(options)});
  rubric.examine = [session](const grading::Submission& submission, const grading::Hints& hints) {
    return std::make_unique<RigExaminer>(session, submission, hints);
  };
  for (grading::RubricCheck& entry : rubric.checks) {
    entry.check = minding_the_board(entry.check);
    entry.keeps_evidence = false;  // What is played depends on the verdict, and so on the judge.
  }
  // So that results from a rig and from the emulator alone are never taken for each other.
  rubric.fingerprint += " on a rig";
  rubric.setup_key += " on a rig";
  return rubric;
}

}  // namespace hil
