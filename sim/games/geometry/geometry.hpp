#pragma once

#include <optional>

#include "sim/core/game_info.hpp"
#include "sim/games/geometry/round.hpp"

namespace sim::geometry {

const GameInfo& info();

// The start menu, and the rounds that are played from it.
class Geometry {
 public:
  // Throws InputError for a mix of settings that cannot be played.
  explicit Geometry(const Setup& setup) : config_(setup.settings), rng_(setup.seed) {}

  void step(const Input& input);
  void observe(Observation& observation) const;
  void hash(Hasher& hasher) const;
  Progress progress() const { return progress_; }

 private:
  // What stays on show in the menu.
  struct Tally {
    int part = 0;
    int collected = 0;
    Tick ticks = 0;
  };

  void click_menu(const Input& input);
  void play(Round& round, const Input& input, KeySet pressed);

  Config config_;
  Rng rng_;
  Progress progress_;
  std::optional<Round> round_;
  Tally tally_;
  KeySet keys_before_ = 0;
};

}  // namespace sim::geometry
