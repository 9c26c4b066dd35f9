#pragma once

#include <optional>
#include <vector>

#include "sim/core/observation.hpp"
#include "sim/games/mario/physics.hpp"

namespace sim::mario {

// Within limits that keep the bot's sums from overflowing, whatever a program reports.
Box box_of(const Entity& entity);

struct Thing {
  enum class Role { wall, promising_brick, coin, flower, pole, flag };

  int id = 0;
  Role role = Role::wall;
  Box box;
  Tick seen_at = 0;
  int disappointments = 0;  // How often going for it brought nothing.

  bool is_solid() const { return role == Role::wall || role == Role::promising_brick; }
};

struct Enemy {
  int id = 0;
  Box box;
  int direction = 0;
  int distance = 0;  // Walked in the `ticks` for which it was watched.
  int ticks = 0;

  int velocity() const { return direction * (distance / std::max(1, ticks)); }
};

// The map, as far as the bot has seen it, and the enemies that are in sight.
class Memory {
 public:
  void update(const Observation& observation, const Box& player);

  // For ground that no entity accounts for.
  void assume_solid(const Box& box);
  void disappoint(int id, int times);

  const std::vector<Thing>& things() const { return things_; }
  const std::vector<Enemy>& enemies() const { return enemies_; }
  const Thing* first(Thing::Role role) const;

  const BoxSet& solids() const { return solids_; }
  const Thing& solid(int index) const { return things_[solid_things_[index]]; }
  // Whatever falls below this never lands.
  int depth() const { return depth_; }
  // Whether a brick beside Mario has vanished in this tick.
  bool saw_brick_break() const { return saw_brick_break_; }

 private:
  void see(const Entity& entity, Thing::Role role);
  void track(const Entity& entity, std::vector<Enemy>& in_sight) const;
  void index_solids();

  std::vector<Thing> things_;  // In order of id.
  std::vector<Enemy> enemies_;
  BoxSet solids_;
  std::vector<int> solid_things_;
  int depth_ = 0;
  int assumptions_ = 0;
  std::size_t next_guess_ = 0;  // Things tend to be listed in order, which saves most searches.
  Tick now_ = 0;
  bool changed_ = false;
  bool saw_brick_break_ = false;
};

}  // namespace sim::mario
