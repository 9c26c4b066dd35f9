#pragma once

#include <optional>
#include <set>
#include <string>

#include "grading/assignments/mario/geometry.hpp"
#include "grading/assignments/mario/sprites.hpp"
#include "sim/core/observation.hpp"

namespace grading::mario {

// Tells from what a game shows whether its round goes on, is won or is lost. A round that has ended
// in a way that cannot be read is `quit`.
class Referee {
 public:
  explicit Referee(const Words& words) : words_(&words) {}

  // Sets the status, and adds any doubt about it. `is_dying` is what Mario's sprite says.
  void rule_on(Reading& reading, const scene::Scene& screen, const std::vector<Caption>& captions,
               bool is_dying, int ms);
  // The program has ended by itself. Says whether the game gave it cause.
  bool accept_exit(sim::Observation& now);

  bool is_playing() const { return status_ == sim::Status::playing; }

 private:
  enum class Cause { none, fall, no_hp, pole };

  struct Signs {
    Outcome outcome = Outcome::none;
    bool is_any = false;  // Something has come up that was not there in play.
    std::string names;    // Of all that has, a line each.
  };

  bool has_fatal_cause() const { return cause_ == Cause::fall || cause_ == Cause::no_hp; }
  Signs signs_on(const scene::Scene& screen, const std::vector<Caption>& captions);
  void watch_mario(const sim::Observation& now, bool has_leapt);
  void watch_the_world(const sim::Observation& now);
  void await_an_ending(const sim::Observation& now, const Signs& signs, bool has_leapt,
                       bool is_dying);
  std::optional<Doubt> doubt_about(const sim::Observation& now) const;
  void end(Outcome outcome);

  const Words* words_;
  sim::Status status_ = sim::Status::playing;
  std::int64_t ms_ = 0;
  bool has_begun_ = false;
  std::set<std::string> usual_;  // What is shown in play, whatever it says.
  std::string last_signs_;
  Cause cause_ = Cause::none;
  std::int64_t caused_at_ = 0;
  std::optional<std::int64_t> signs_since_;
  bool is_on_his_last_legs_ = false;
  std::int64_t ended_at_ = 0;
  bool has_leapt_since_ = false;
  Box mario_;
  int start_x_ = 0;
  std::int64_t walked_at_ = 0;
  std::int64_t stirred_at_ = 0;  // When a toxic mushroom last moved.
  std::int64_t toxic_places_ = 0;
  std::int64_t coins_ = 0;  // As they last were.
  std::int64_t first_coins_ = 0;
  std::int64_t full_hp_ = 0;
  std::optional<int> floor_;
};

}  // namespace grading::mario
