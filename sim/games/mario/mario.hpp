#pragma once

#include <memory>
#include <string>

#include "sim/core/buttons.hpp"
#include "sim/core/game_info.hpp"
#include "sim/games/mario/world.hpp"

namespace sim::mario {

const GameInfo& info();

class Mario {
 public:
  // Throws InputError for a level or a mix of settings that cannot be played.
  explicit Mario(const Setup& setup);

  void step(const Input& input);
  void observe(Observation& observation) const;
  void hash(Hasher& hasher) const;
  Progress progress() const { return progress_; }

 private:
  enum class Ending { none, flag, too_few_coins, hole, no_hp };

  // What never changes, shared between copies.
  struct Course {
    std::string title;
    std::string id;
    World start;
  };

  // In pixels of the view.
  static constexpr Area restart_area{{600, 370}, {200, 60}};

  void restart();
  void play(const Input& input);
  void end(Ending ending);
  Box view() const;

  void move_player(KeySet keys);
  void fit_player();
  void bump(int index);
  void open_box(const Box& box);
  void move_actors(int feet_before);
  void meet_toxic(Actor& toxic, bool from_above);
  void take(Actor& item);
  void collect_coins();
  void shoot(Point click);
  void move_bullet(Bullet& bullet);
  void lower_flag();

  void observe_fields(Fields& fields) const;
  std::string message() const;

  Config config_;
  std::shared_ptr<const Course> course_;
  World world_;
  Rng rng_;
  Progress progress_;
  Ending ending_ = Ending::none;
  Tick ended_at_ = 0;
  KeySet keys_before_ = 0;
};

}  // namespace sim::mario
