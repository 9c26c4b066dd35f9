#include "grading/screen/world_map.hpp"

#include <algorithm>
#include <cstdlib>

namespace grading::screen {
namespace {

constexpr int millimetres_in_a_centimetre = 10;
// Above any number that a host gives a look.
constexpr int first_map_look = 1 << 28;
constexpr sim::Colour beyond_the_ground = 0x2C3446;

std::shared_ptr<const scene::Look> plain_look(sim::Colour colour) {
  return std::make_shared<const scene::Look>(
      scene::Look{.number = first_map_look + static_cast<int>(colour),
                  .width = 1,
                  .pixels = {0xFF000000 | colour}});
}

Thing seen_from_above(const scene::Body& body) {
  const bool has_box = body.has(scene::Body::solid | scene::Body::trigger);
  const sim::Vector3 size = has_box ? body.extent : body.scale;
  const int width = std::max(std::abs(size.x) / millimetres_in_a_centimetre, 1);
  const int depth = std::max(std::abs(size.z) / millimetres_in_a_centimetre, 1);
  Thing thing{.kind = "body",
              .x = body.position.x / millimetres_in_a_centimetre - width / 2,
              .y = -body.position.z / millimetres_in_a_centimetre - depth / 2,
              .width = width,
              .height = depth,
              .colour = body.colour,
              .name = body.name};
  thing.attributes.set("altitude", body.position.y / millimetres_in_a_centimetre);
  thing.attributes.set("shape", body.shape);
  thing.attributes.set("tag", body.tag);
  return thing;
}

Thing box_around(const std::vector<Thing>& things) {
  Thing box = things.front();
  for (const Thing& thing : things) {
    const sim::Point end{std::max(box.x + box.width, thing.x + thing.width),
                         std::max(box.y + box.height, thing.y + thing.height)};
    box.x = std::min(box.x, thing.x);
    box.y = std::min(box.y, thing.y);
    box.width = end.x - box.x;
    box.height = end.y - box.y;
  }
  return box;
}

}  // namespace

std::vector<Thing> bodies_of(const scene::World& world) {
  std::vector<Thing> things;
  for (const auto& [id, body] : world.bodies) {
    if (body->shape.empty() || body->has(scene::Body::on_screen)) continue;
    things.push_back(seen_from_above(*body));
  }
  std::ranges::stable_sort(things, {},
                           [](const Thing& thing) { return thing.attributes.number("altitude"); });
  return things;
}

scene::Scene WorldMap::drawn_under(scene::Scene scene) {
  if (!scene.world) return scene;
  const std::vector<Thing> bodies = bodies_of(*scene.world);
  if (bodies.empty()) return scene;
  if (!ground_ || loads_ != scene.world->loads) ground_ = box_around(bodies);
  loads_ = scene.world->loads;
  const Thing ground = *ground_;
  const double scale =
      0.9 * std::min(1.0 * scene.size.x / ground.width, 1.0 * scene.size.y / ground.height);
  const auto scaled = [&](int length) {
    return static_cast<int>(std::clamp(length * scale, -1e5, 1e5));
  };
  std::vector<scene::Node> nodes{
      {.look = plain_look(beyond_the_ground), .width = scene.size.x, .height = scene.size.y}};
  for (const Thing& body : bodies) {
    nodes.push_back({.look = plain_look(body.colour.value_or(0) & 0xFFFFFF),
                     .x = scene.size.x / 2 + scaled(body.x - ground.middle().x),
                     .y = scene.size.y / 2 + scaled(body.y - ground.middle().y),
                     .width = std::max(scaled(body.width), 2),
                     .height = std::max(scaled(body.height), 2)});
  }
  scene.nodes.insert(scene.nodes.begin(), nodes.begin(), nodes.end());
  return scene;
}

}  // namespace grading::screen
