#pragma once

#include "grading/assignments/geometry/reader/layout.hpp"

namespace grading::geometry {

// Follows the bodies of one round. Each is known by how it was when it was first seen.
class Things {
 public:
  // Adds the player, floors, walls, pickups, projectiles and explosions, and the doubts about them.
  void read(const Part& part, const World& world, const reading::Words& words, Reading& reading);

 private:
  enum class Role { none, player, floor, wall, pickup, projectile, explosion, obstacle };

  struct Known {
    Role role = Role::none;
    int owner = 0;  // Itself, or the one with a role that carries it.
    bool was_seen = false;
    Vector3 first_place;
    Vector3 first_scale;
    bool has_always_sparked = false;  // Its particles are only scenery.
  };

  const Known& meet(const Part& part, const World& world, const Body& body,
                    const reading::Words& words);
  Role role_of(const Part& part, const Body& body, const reading::Words& words) const;
  void read_particles(const Part& part, const Body& body, Reading& reading);

  std::map<int, Known> known_;
  int player_ = 0;
  bool has_solid_walls_ = false;
  bool has_begun_ = false;
};

// Adds the camera, and what a replay draws: each body's shape, and what lies on the screen.
void add_looks(const Scene& scene, sim::Observation& seen);

}  // namespace grading::geometry
