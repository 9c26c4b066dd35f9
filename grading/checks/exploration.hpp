#pragma once

#include <optional>
#include <variant>

#include "grading/checks/rules.hpp"

// For scenarios that have to find their way through a student's game.
namespace grading {

// A point that is reached once for a submission, and that scenarios then go on from. Keep it in
// Lab::exploration. If the way there ends in a Mishap, each of them meets that same one.
template <class State>
class Checkpoint {
 public:
  template <class Way>
  const State& reached_by(Way way) {
    if (!outcome_) {
      try {
        outcome_ = way();
      } catch (const Mishap& mishap) {
        outcome_ = mishap;
      }
    }
    if (const auto* mishap = std::get_if<Mishap>(&*outcome_)) throw *mishap;
    return std::get<State>(*outcome_);
  }

 private:
  std::optional<std::variant<State, Mishap>> outcome_;
};

// Whether the runs put the judge's rule to the test. The judge is given no parameters.
inline bool satisfies(const Recordings& runs, const Judge& judge) {
  return !runs.empty() && judge(Evidence{runs}, {}).outcome != Finding::Outcome::not_exercised;
}

// Runs an errand again until the judge is satisfied, or the errand gives up by giving nothing. It
// is told how many runs there are so far.
template <class Errand>
Recordings retry(const Judge& judge, Errand errand, Recordings runs = {}) {
  while (!satisfies(runs, judge)) {
    std::optional<Recording> run = errand(runs.size());
    if (!run) break;
    runs.push_back(std::move(*run));
  }
  return runs;
}

}  // namespace grading
