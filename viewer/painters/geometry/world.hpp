#pragma once

#include <functional>
#include <optional>

#include "viewer/draw/canvas.hpp"
#include "viewer/painters/geometry/stage.hpp"

namespace viewer::geometry {

// A box, turned about its centre.
struct Thing {
  Place centre{};
  Place half{};  // Of its size.
  double heading = 0;
  int id = 0;
  float share = 0;  // How far an explosion has got, from 0 to 1.

  double top() const { return centre.y + half.y; }
  double bottom() const { return centre.y - half.y; }
};

Thing thing_of(const sim::Entity& entity);

struct World {
  static World of(const sim::Observation& seen);
  // What turns behind the start menu.
  static World showcase(double seconds);

  Camera camera;
  bool deadly = false;  // Whether touching a pickup loses.
  std::optional<Thing> player;
  std::vector<Thing> floors;
  std::vector<Thing> walls;
  std::vector<Thing> pickups;
  std::vector<Thing> projectiles;
  std::vector<Thing> explosions;
};

constexpr Colour player_colour = rgb(0x35D6E8);
constexpr Colour wall_colour = rgb(0x9C8FE0);

constexpr Colour pickup_colour(bool deadly) {
  return rgb(deadly ? 0xFF4D6A : 0xFFCB3D);
}

Colour in_sunlight(Colour colour, Place normal);
void draw_explosion(Stage& stage, const Thing& explosion, Colour colour);

// Fills the canvas from (0, 0) to `size` with a sky, and then with things as the camera sees them.
void draw_on_stage(const Canvas& canvas, Vec size, const Camera& camera,
                   const std::function<void(const Canvas&, Vec pixels)>& draw_sky,
                   const std::function<void(Stage&)>& draw_things);
// Fills the canvas from (0, 0) to `size` with what the world's camera sees.
void draw_world(const Canvas& canvas, Vec size, const World& world);

}  // namespace viewer::geometry
