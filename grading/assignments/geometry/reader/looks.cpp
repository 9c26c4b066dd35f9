#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "grading/assignments/geometry/reader/things.hpp"
#include "sim/core/text.hpp"

namespace grading::geometry {
namespace {

constexpr std::size_t most_drawn = 600;
// Keep the ids of a body's entities apart.
constexpr int shape_ids = 2 << 27;
constexpr int camera_id = 3 << 27;
constexpr int screen_ids = camera_id + 1;

void add_camera(const World& world, const Body& camera, sim::Observation& seen) {
  const Vector3 sight = to_world(camera, own_forward);
  // One that looks straight down faces the top of its picture.
  const Vector3 ahead = distance({}, sight) > 100 ? sight : to_world(camera, straight_up);
  sim::Fields& attributes = seen.add(camera_id, "camera", camera.position, {}).attributes;
  attributes.set("heading", bearing({}, ahead));
  attributes.set("pitch", bearing({}, {-sight.y, 0, distance({}, sight)}));
  attributes.set("field_of_view", world.field_of_view);
}

// Most are walls, whose own entity says all but their colour. That keeps replays small.
void add_shape(const Body& body, sim::Entity* wall, sim::Observation& seen) {
  const auto is_along_an_axis = [&](const Vector3& own) {
    return largest_part_of(to_world(body, own)) >= own_forward.z - 1;
  };
  if (wall && body.shape == "Cube" && is_along_an_axis(own_forward) &&
      is_along_an_axis(straight_up) &&
      largest_part_of(size_of(shape_box(body)) - wall->size) <= 2) {
    return wall->attributes.set("colour", std::int64_t{body.colour});
  }
  Body unturned = body;
  unturned.rotation = {0, 0, 0, 1};
  const Block box = shape_box(unturned);
  sim::Fields& attributes =
      seen.add(shape_ids + body.id, "shape", box.low, size_of(box)).attributes;
  attributes.set("colour", std::int64_t{body.colour});
  if (body.shape != "Cube") attributes.set("form", sim::lower_case(body.shape));
  const auto [x, y, z, w] = body.rotation;
  if (x != 0 || y != 0 || z != 0) {
    attributes.set("rotation", fmt::format("{} {} {} {}", x / 1000, y / 1000, z / 1000, w / 1000));
  }
}

}  // namespace

void add_looks(const Scene& scene, sim::Observation& seen) {
  const World& world = *scene.world;
  std::map<int, std::size_t> walls;
  for (const sim::Entity& entity : seen.entities) {
    if (entity.kind == "wall" || entity.kind == "floor")
      walls[entity.id] = &entity - seen.entities.data();
  }
  if (const Body* camera = camera_in(world)) add_camera(world, *camera, seen);
  const std::size_t most_entities = seen.entities.size() + most_drawn;
  for (const auto& [id, body] : world.bodies) {
    if (!is_seen(*body) || seen.entities.size() >= most_entities) continue;
    add_shape(*body, walls.contains(id) ? &seen.entities[walls[id]] : nullptr, seen);
  }
  int id = screen_ids;
  for (const Node& node : scene.nodes) {
    if (!scene.shows(node) || (!node.is_art() && node.look->text.empty())) continue;
    sim::Fields& attributes =
        seen.add(id++, "overlay", {node.x, node.y}, {node.width, node.height}).attributes;
    attributes.set("colour",
                   std::strtol(node.look->file.c_str() + !node.look->file.empty(), nullptr, 16));
    attributes.set("opacity", node.opacity);
    if (!node.look->text.empty())
      attributes.set(node.is_art() ? "picture" : "text", node.look->text);
  }
  seen.fields.set("sky", world.sky);
}

}  // namespace grading::geometry
