#pragma once

#include <optional>
#include <string>

#include "grading/assignments/sokoban/screen/grid_finder.hpp"
#include "grading/assignments/sokoban/screen/look.hpp"

namespace grading::sokoban {

// A key held for a while, or with no key a wait.
struct Press {
  sim::KeySet key = 0;
  int hold_ms = 0;
  int total_ms = 0;

  // With a rest after it, so that the next press is not locked out.
  static Press past_lockout(sim::KeySet key, int hold_ms);

  void play(RecordedSubject& recorded) const;
};

// Empty for no key.
std::string key_name(const sim::GameInfo& game, sim::KeySet key);

// Shorter than the handout's lockout, and long enough for a loop that polls slowly.
constexpr int firm_press_ms = 250;
// For a loop that is slower still.
constexpr int long_press_ms = 700;

// Finds what keys do from one moment, by comparing a press with an equally long run without one.
// That cancels whatever moves by itself.
class Trial {
 public:
  struct Outcome {
    RecordedSubject recorded;
    Screen screen;
    Press press;
    std::size_t changed = 0;  // Pixels.

    bool is_new_scene() const { return changed > screen->pixels.size() / 12; }
  };

  Trial(const RecordedSubject& start, int hold_ms);

  Outcome press(sim::KeySet key, int hold_ms) const;

  // Nothing if the key does nothing. If it repeats, the press is cut down so that it acts once.
  // `shortest_ms` is a guess at the shortest press that acts, and is corrected.
  std::optional<Outcome> press_once(sim::KeySet key, int& shortest_ms) const;

  const Outcome& idle() const { return idle_; }
  const Motion& motion() const { return motion_; }
  Reaction reaction(const Outcome& outcome) const { return {idle_.screen, outcome.screen}; }

  // Nothing if a press of this length does nothing.
  std::optional<Outcome> reaction_to(sim::KeySet key, int hold_ms) const;

  // The two halves of `press_once`, for a press of the trial's own length that has been made.
  bool has_acted(const Outcome& outcome) const;
  Outcome cut_to_once(const Outcome& firm, int& shortest_ms) const;

 private:
  RecordedSubject start_;
  int hold_ms_;
  Motion motion_;
  Outcome idle_;
};

}  // namespace grading::sokoban
