#pragma once

#include "sim/games/mario/bot/memory.hpp"

namespace sim::mario {

// How Mario moves.
struct Gait {
  int speed = 0;
  int jump_height = 0;
  int jump_ticks = 0;

  Jump jump() const { return Jump::of(jump_height, jump_ticks); }
  int jump_length() const { return speed * jump_ticks; }
};

// Watches Mario, to tell when he stands and to measure his gait.
class GaitLearner {
 public:
  // `seen` is where Mario is after a tick in which `keys` were held.
  void update(const Box& seen, KeySet keys, Memory& memory);

  // Mario's box, lifted out of the floor in a game that lets him sink into it.
  const Box& box() const { return box_; }
  bool grounded() const { return grounded_; }
  const Gait& gait() const { return gait_; }
  bool knows_walk() const { return walked_ticks_ >= 16 && gait_.speed > 0; }
  bool knows_jump() const { return gait_.jump_ticks > 0; }
  void forget_jump() { gait_.jump_ticks = 0; }

 private:
  struct Flight {
    int ground = 0;
    int height = 0;
    int ticks = 0;
    bool undisturbed = false;
  };

  void explain_rest(Memory& memory);
  void measure_walk(const Box& before, KeySet keys, const BoxSet& solids);
  void measure_jump(const Box& before, const Memory& memory);

  Box box_;
  bool grounded_ = false;
  int sink_ = 0;
  int level_ticks_ = 0;
  int walked_ = 0;
  int walked_ticks_ = 0;
  Flight flight_;
  Gait gait_;
};

}  // namespace sim::mario
