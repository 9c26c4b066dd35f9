#include "viewer/painters/geometry/world.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

namespace viewer::geometry {
namespace {

// More than any setting gives, and few enough that no observation can stall the window.
constexpr std::size_t most_solids = 160;
constexpr std::size_t most_others = 32;

Place in_metres(const sim::Vector3& millimetres) {
  return Place(millimetres.x, millimetres.y, millimetres.z) / 1000.0;
}

double angle_of(const sim::Entity& entity, std::string_view name) {
  constexpr int full_turn = 360'000;
  return glm::radians(static_cast<double>(entity.attributes.number(name) % full_turn) / 1000);
}

Camera camera_of(const sim::Observation& seen, const Thing& player) {
  const Place behind(-6 * std::sin(player.heading), 3.5, -6 * std::cos(player.heading));
  const sim::Entity* entity = seen.first("camera");
  Camera camera{player.centre + behind, player.heading};
  if (entity != nullptr) camera = {in_metres(entity->position), angle_of(*entity, "heading")};
  const Place sight = player.centre - camera.eye;
  camera.pitch = entity != nullptr && entity->attributes.find("pitch") != nullptr
                     ? angle_of(*entity, "pitch")
                     : std::atan2(-sight.y, 1.5 * std::hypot(sight.x, sight.z));
  const std::int64_t degrees = entity ? entity->attributes.number("field_of_view", 60) : 60;
  if (degrees != 60) {
    camera.focal_length = 0.5 / std::tan(glm::radians(std::clamp<double>(degrees, 10, 150)) / 2);
  }
  return camera;
}

std::vector<Thing> things_of(const sim::Observation& seen, std::string_view kind, Place eye,
                             std::size_t most) {
  std::vector<Thing> things;
  for (const sim::Entity* entity : seen.all(kind)) things.push_back(thing_of(*entity));
  if (things.size() > most) {
    std::ranges::stable_sort(things, {},
                             [&](const Thing& thing) { return glm::distance(thing.centre, eye); });
    things.resize(most);
  }
  return things;
}

}  // namespace

Thing thing_of(const sim::Entity& entity) {
  const Place half = in_metres(entity.size) / 2.0;
  const auto age = static_cast<float>(entity.attributes.number("age_ms", 200));
  const auto duration = static_cast<float>(entity.attributes.number("duration_ms", 800));
  return {in_metres(entity.position) + half, glm::abs(half), angle_of(entity, "heading"), entity.id,
          unit(age / std::max(duration, 1.0F))};
}

World World::of(const sim::Observation& seen) {
  World world;
  if (const sim::Entity* player = seen.first("player")) world.player = thing_of(*player);
  world.camera = camera_of(seen, world.player.value_or(Thing{}));
  world.deadly = seen.fields.number("part") == 2;
  world.floors = things_of(seen, "floor", world.camera.eye, most_solids);
  world.walls = things_of(seen, "wall", world.camera.eye, most_solids);
  world.pickups = things_of(seen, "pickup", world.camera.eye, most_solids);
  world.projectiles = things_of(seen, "projectile", world.camera.eye, most_others);
  world.explosions = things_of(seen, "explosion", world.camera.eye, most_others);
  return world;
}

World World::showcase(double seconds) {
  const double heading = 0.5 + seconds / 8;
  const Place ahead(std::sin(heading), 0, std::cos(heading));
  const Place right(ahead.z, 0, -ahead.x);
  World world{.camera = {ahead * -13.0 + Place(0, 5, 0), heading, 0.2}};
  world.player = {right * -4.6 - ahead * 4.0 + Place(0, 0.75, 0), Place(0.75), heading + 2.2};
  world.floors = {{{0, -0.4, 0}, {10, 0.4, 10}}};
  for (const double edge : {-9.75, 9.75}) {
    world.walls.push_back({{edge, 0.25, 0}, {0.25, 0.25, 10}});
    world.walls.push_back({{0, 0.25, edge}, {10, 0.25, 0.25}});
  }
  constexpr int pickups = 10;
  for (int index = 0; index < pickups; ++index) {
    const double angle = 2.0 * pi * index / pickups;
    const double height = 1.8 + 0.7 * std::sin(2 * seconds + 3 * angle);
    world.pickups.push_back(
        {{8 * std::sin(angle), height, 8 * std::cos(angle)}, Place(0.4), seconds + angle});
  }
  return world;
}

}  // namespace viewer::geometry
