#pragma once

#include <optional>
#include <vector>

#include "grading/scene/world.hpp"
#include "grading/screen/screen.hpp"

// A 3D game's bodies as they are seen from above, with north at the top.
namespace grading::screen {

// Those that can be seen, from the lowest to the highest, in centimetres.
std::vector<Thing> bodies_of(const scene::World& world);

// Draws them beneath a scene's own nodes. It keeps to the ground that a level had when it was
// loaded.
class WorldMap {
 public:
  scene::Scene drawn_under(scene::Scene scene);

 private:
  std::optional<Thing> ground_;
  int loads_ = 0;
};

}  // namespace grading::screen
