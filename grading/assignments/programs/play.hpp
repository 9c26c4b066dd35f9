#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "grading/checks/take.hpp"

// What a scenario steers a student's program with.
namespace grading::programs {

// Ends a scenario. A recording whose last frame has a `fault` is judged by that alone; otherwise
// the verdict is `review`, with the obstacle.
struct Mishap {
  std::optional<Recording> recording;
  std::string obstacle;
};

using Condition = std::function<bool(const sim::Observation&)>;

class Lab;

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
  void mark(std::string_view label) override { take_.mark(label); }
  void keep(std::string label, sim::Observation reading);

  // How long a frame is from now on. Long ones are cheap, and short ones time things well.
  void watch_every(int ms);
  // An exit with status 0 is then no mishap: the last frame stays, with `fault` set to `exited`.
  void allow_exit() { may_exit_ = true; }
  bool has_exited() const { return take_.crashed(); }

  // The reference is good until time passes, and so are pointers to its entities.
  const sim::Observation& now() const { return take_.now(); }
  sim::Observation observe() override { return now(); }
  std::int64_t elapsed_ms() const { return take_.elapsed_ms(); }
  const sim::GameInfo& game() const { return take_.game(); }
  const Recording& recording() const { return take_.recording(); }
  operator Recording() const { return recording(); }

 private:
  friend class Lab;
  Play(Lab& lab, const sim::Setup& setup);

  void pass(const sim::Input& input, sim::Tick ticks);
  void film();
  void take_stock();

  Lab* lab_;
  Take take_;
  int frame_ms_ = 0;
  std::size_t frames_counted_ = 0;
  bool may_exit_ = false;
};

// The program, for the length of one scenario.
class Lab {
 public:
  Lab(const Program& program, int frame_ms) : program_(program), frame_ms_(frame_ms) {}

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
  std::size_t recorded_bytes_ = 0;
};

}  // namespace grading::programs
