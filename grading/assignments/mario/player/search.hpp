#pragma once

#include <functional>

#include "grading/assignments/mario/player/terrain.hpp"

namespace grading::mario {

// Moments of the real game from which play can go on.
using Checkpoints = std::vector<std::shared_ptr<const Pilot>>;

inline Checkpoints only(Pilot pilot) {
  return {std::make_shared<const Pilot>(std::move(pilot))};
}

struct Goal {
  // Where to head for, as it looks from the latest checkpoint. Any of them will do.
  std::function<std::vector<Box>(const Pilot&)> targets;
  // Whether his feet must end in a target. Otherwise he need only touch one.
  bool must_stand = true;
  std::function<bool(const Pilot&)> is_met;
  // Besides a fall or the game's end.
  std::function<bool(const Pilot& before, const Pilot& after)> is_spoilt;
  std::vector<Box> avoided;
  bool may_touch_flag = false;
  int most_moves = 60;
  int most_blind_moves = 0;  // For when no guess leads there.
  bool is_urgent = false;    // He does not wait for a hazard to pass.
  // For the last way that is left. Strict and generous guesses are used together, and a jump that
  // ends in a hole is tried again from the very edge.
  bool is_dogged = false;
};

// Finds a way in the real game. The terrain's guesses say which move to try next and from which
// checkpoint; each move that ends well is another checkpoint, and the others are thrown away.
class Search {
 public:
  // Every checkpoint that it makes is added to `checkpoints`.
  Search(Terrain& terrain, Handling& handling, Checkpoints& checkpoints, const Goal& goal);

  // Throws Mishap if the program breaks down as Mario touches a target. Elsewhere, that move has
  // only ended badly.
  std::optional<Pilot> run(std::int64_t until_looks_spent);
  // It gave up for want of a way, and not of time.
  bool has_run_dry() const { return has_run_dry_; }
  // The last time that the program broke down on the way, if it did.
  const std::optional<Fault>& fault() const { return fault_; }

 private:
  struct Choice {
    std::size_t from = 0;
    Hop hop;
    bool is_last = false;
  };
  struct Tries {
    int handicap = 0;
    std::set<Move> moves;
  };

  bool reaches_a_target(const Hop& hop) const;
  int distance_left(const Box& mario) const;
  std::optional<int> cost_of(const Hop& hop, std::size_t from, bool is_first) const;
  std::optional<Choice> plan(bool generous);
  std::optional<Choice> choose_blindly();
  std::optional<Pilot> attempt(const Choice& choice);
  void learn_from(const Choice& choice, Pilot pilot, std::vector<sim::Point> path);
  void keep(Pilot pilot);
  int handicap_of(const Pilot& pilot) const;
  void note_a_visit(const Pilot& pilot);
  void measure_if_big(const Pilot& pilot);
  void mind_the_pole(const Pilot& pilot);

  Terrain& terrain_;
  Handling& handling_;
  Checkpoints& checkpoints_;
  const Goal& goal_;
  std::vector<Tries> tries_;  // For each checkpoint.
  std::vector<Box> targets_;
  std::vector<Box> poles_;
  std::unordered_map<Spot, int> visits_;
  int fewest_wounds_ = farthest;
  std::map<std::pair<int, int>, int> blind_tries_;
  int mishaps_ = 0;
  std::optional<Fault> fault_;
  bool has_run_dry_ = false;
};

}  // namespace grading::mario
