#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "grading/checks/check.hpp"
#include "grading/checks/recorded_subject.hpp"

// What a scenario steers a student's program with.
namespace grading {

// Ends a scenario. With a fault, that alone is judged; otherwise the verdict is `review`, with the
// obstacle.
struct Mishap {
  std::optional<Recording> recording;
  std::string obstacle;
  std::optional<Fault> fault;
};

using Condition = std::function<bool(const sim::Observation&)>;

class Lab;
class StudentWork;

// One run of the program. A copy is a fork: once both have moved on, one of them has been played
// again from its start. Whatever lets time pass throws Mishap if the program crashes or hangs.
class Play final : public sim::Playable {
 public:
  // The tick that each of these ends on is recorded, as well as every frame on the way.
  void advance(const sim::Input& input, sim::Tick ticks) override;
  void wait(std::int64_t ms) { advance({}, game().ticks_in(ms)); }
  void hold(std::string_view key, std::int64_t ms);
  // Held for the game's tap_ms; it takes its tap_period_ms.
  void tap(std::string_view key);
  // A character a tick.
  void type(std::string_view text);
  // One tick each. `press` clicks the button of that name, and says whether there is one.
  void click(sim::Point point) { advance({.click = point}, 1); }
  void click(const sim::Entity& entity);
  bool press(std::string_view button);

  // Both look once a frame, and say whether it came true in time.
  bool wait_until(const Condition& done, std::int64_t most_ms) {
    return hold_until(0, done, most_ms);
  }
  bool hold_until(sim::KeySet keys, const Condition& done, std::int64_t most_ms);

  // Lets the game's bot play until `done`, and says whether it got there. While its input stays
  // the same it gets a fresh look only every `look_ms`, which saves most of the cost.
  bool follow_bot(const Condition& done, std::int64_t most_ms, int look_ms = 0);

  // Names this tick, for Run::last_marked and the replay. `keep` stores a scenario's own reading.
  void mark(std::string_view label) override { recorded_.mark(label); }
  void keep(std::string label, sim::Observation reading);

  // How long a frame is from now on. Long ones are cheap, and short ones time things well.
  void watch_every(int ms);
  // An exit is then no mishap: the last frame stays, with the `scene` `exited`.
  void allow_exit() { recorded_.expect_exit(); }
  bool has_exited() const { return recorded_.has_exited(); }

  // The reference is good until time passes, and so are pointers to its entities.
  const sim::Observation& now() const { return recorded_.now(); }
  sim::Observation observe() override { return recorded_.observe(); }
  bool is_unsure_of(std::string_view thing) const { return recorded_.reading().doubt_about(thing); }
  std::int64_t elapsed_ms() const { return recorded_.elapsed_ms(); }
  const sim::GameInfo& game() const { return recorded_.game(); }
  const Recording& recording() const { return recorded_.recording(); }
  const Subject& subject() const { return recorded_.subject(); }
  operator Recording() const { return recording(); }

 private:
  friend class Lab;
  Play(Lab& lab, const sim::Setup& setup);

  void pass(const sim::Input& input, sim::Tick ticks);
  void film();
  void take_stock();

  Lab* lab_;
  RecordedSubject recorded_;
  int frame_ms_ = 0;
  std::size_t frames_counted_ = 0;
};

using Recordings = std::vector<Recording>;

// The program, and what the scenarios on one submission share.
class Lab {
 public:
  Lab(const Program& program, int frame_ms, StudentWork* work = nullptr)
      : program_(program), frame_ms_(frame_ms), work_(work) {}

  // Runs a scenario, and turns a Mishap into evidence too.
  Evidence gather(const std::function<Recordings(Lab&)>& scenario);
  // Of the last scenario's plays, roughly.
  std::size_t recorded_bytes() const { return recorded_bytes_; }
  // For a scenario that has facts or an obstacle to give its judge: `return lab.hand_over(...)`.
  Recordings hand_over(Evidence evidence);

  // What all of an assignment's scenarios know of the submission. The first to ask makes it, from
  // the program and the StudentWork.
  template <class Exploration>
  Exploration& exploration() {
    if (!exploration_) exploration_ = std::make_shared<Exploration>(program_, *work_);
    return *static_cast<Exploration*>(exploration_.get());
  }

  const Program& program() const { return program_; }
  const sim::GameInfo& game() const { return program_.game(); }
  // Whether this setting, or a `level`, can be staged. If not, steer there by bot.
  bool takes(std::string_view name) const { return program_.takes(name); }

  Play start(std::uint64_t seed = 1) { return start(game().setup(seed)); }
  // Stages the level and those settings that are not the reference game's defaults. Throws Mishap
  // if the program does not take one of them.
  Play start(const sim::Setup& setup);
  Play start_level(std::string level, std::uint64_t seed = 1);

 private:
  friend class Play;

  const Program& program_;
  int frame_ms_;
  StudentWork* work_;
  std::shared_ptr<void> exploration_;
  Evidence gathered_;
  std::size_t recorded_bytes_ = 0;
};

}  // namespace grading
