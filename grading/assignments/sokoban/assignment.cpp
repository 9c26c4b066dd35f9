#include "grading/assignments/sokoban/assignment.hpp"

#include <algorithm>

#include "embedded/sokoban_rubric.hpp"
#include "grading/assignments/sokoban/checks/checks.hpp"
#include "grading/assignments/sokoban/checks/mishaps.hpp"
#include "grading/assignments/sokoban/hand_in.hpp"
#include "grading/subjects/firmware.hpp"
#include "grading/subjects/simulated.hpp"
#include "sim/nano/nano.hpp"

namespace grading::sokoban {
namespace {

const std::vector<ScreenCheck>& screen_checks() {
  static const std::vector<ScreenCheck> checks{boots(),
                                               debounce(),
                                               sprite(),
                                               movement(),
                                               level_select(),
                                               box_count(),
                                               board(),
                                               push(),
                                               box_on_target(),
                                               move_counter(),
                                               win(),
                                               solvable(),
                                               incremental_rendering(),
                                               welcome(),
                                               scoreboard()};
  return checks;
}

class FirmwareExaminer final : public Examiner {
 public:
  FirmwareExaminer(Submission submission, const Hints& hints)
      : submission_(std::move(submission)), known_(read_hints(hints)), settings_(hints.build) {}

  Evidence gather(std::string_view check) override {
    if (check == "comments" || check == "autolab") return read_sources(submission_);
    if (!search_) load();
    if (check == "builds") return build_evidence(search_->outcome);
    if (!investigation_) return {};
    try {
      for (const ScreenCheck& known : screen_checks()) {
        if (known.check.id == check) return known.scenario(*investigation_);
      }
      // A person decides the rest, from a look at the game.
      return {{investigation_->start().recording()}};
    } catch (Mishap& mishap) {
      return {{std::move(mishap.recording)}, std::move(mishap.obstacle)};
    }
  }

  const std::string& image() const { return search_.value().image; }

 private:
  void load() {
    search_ = find_firmware(submission_, known_.image, settings_);
    if (search_->image.empty()) return;
    program_ = simulated_program(sim::nano::info(), search_->image);
    investigation_.emplace(*program_, known_);
  }

  Submission submission_;
  Known known_;
  BuildSettings settings_;
  std::optional<FirmwareSearch> search_;
  std::unique_ptr<Program> program_;
  std::optional<Investigation> investigation_;
};

Assignment make_assignment() {
  Assignment made{
      "sokoban", {builds_check(), comments_check(), autolab_check()}, embedded::sokoban_rubric};
  for (const ScreenCheck& screen_check : screen_checks())
    made.checks.push_back(minding_mishaps(screen_check.check));
  made.checks.push_back(
      {"paradox", "There are levels in which a box is a room that can be entered.", {"boots"}});
  made.examine = [](const Submission& submission, const Hints& hints) -> std::unique_ptr<Examiner> {
    return std::make_unique<FirmwareExaminer>(submission, hints);
  };
  return made;
}

}  // namespace

const Assignment& assignment() {
  static const Assignment made = make_assignment();
  return made;
}

bool is_played(std::string_view check) {
  return std::ranges::any_of(screen_checks(),
                             [&](const ScreenCheck& known) { return known.check.id == check; });
}

const std::string& image_played_by(const Examiner& examiner) {
  return dynamic_cast<const FirmwareExaminer&>(examiner).image();
}

}  // namespace grading::sokoban
