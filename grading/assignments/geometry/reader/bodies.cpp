#include "grading/assignments/geometry/reader/bodies.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <glm/gtc/quaternion.hpp>

#include "grading/reading/text.hpp"

namespace grading::geometry {
namespace {

constexpr int touchable = Body::solid | Body::trigger;

glm::dquat rotation_of(const Body& body) {
  const auto [x, y, z, w] = body.rotation;
  return glm::normalize(glm::dquat(w, x, y, z));
}

Vector3 turned(const glm::dquat& rotation, const Vector3& vector) {
  const glm::ivec3 result(glm::round(rotation * glm::dvec3(vector.x, vector.y, vector.z)));
  return {result.x, result.y, result.z};
}

}  // namespace

std::string kind_of(const Body& body) {
  const std::string name = reading::without_digits(body.name.substr(0, body.name.find('(')));
  return fmt::format("{}/{}/{}", body.tag == "Untagged" ? reading::bare(name) : body.tag,
                     body.shape, body.traits & (touchable | Body::script));
}

bool is_below(const World& world, const Body& body, int ancestor) {
  const Body* one = &body;
  while (one && one->id != ancestor) one = world.find(one->parent);
  return one != nullptr;
}

Bodies family_of(const World& world, const Body& top) {
  Bodies family;
  for (const auto& [id, body] : world.bodies) {
    if (!body->has(Body::on_screen) && is_below(world, *body, top.id)) family.push_back(body.get());
  }
  return family;
}

const Body* camera_in(const World& world) {
  const auto found = std::ranges::find_if(
      world.bodies, [](const auto& one) { return one.second->has(Body::camera); });
  return found == world.bodies.end() ? nullptr : found->second.get();
}

Bodies newcomers(const World& before, const World& now) {
  Bodies found;
  for (const auto& [id, body] : now.bodies) {
    if (before.find(id) || body->has(Body::on_screen)) continue;
    if (body->parent == 0 || before.find(body->parent)) found.push_back(body.get());
  }
  return found;
}

bool is_seen(const Body& body) {
  return !body.shape.empty() && largest_part_of(body.scale) > 10;
}

bool is_any_seen(const Bodies& family) {
  return std::ranges::any_of(family, [](const Body* one) { return is_seen(*one); });
}

Block box_around(const Vector3& middle, const Vector3& size) {
  const Vector3 low = middle - Vector3{size.x / 2, size.y / 2, size.z / 2};
  return {low, low + size};
}

Block shape_box(const Body& body) {
  Vector3 own = body.scale;
  if (body.shape == "Sphere" && own.x == own.y && own.y == own.z) {
    return Block::around(body.position, std::abs(own.x));
  }
  if (body.shape == "Plane") own = {10 * own.x, 0, 10 * own.z};
  if (body.shape == "Quad") own.z = 0;
  if (body.shape == "Capsule" || body.shape == "Cylinder") own.y *= 2;
  Vector3 size;
  for (const Vector3& edge : {Vector3{own.x, 0, 0}, {0, own.y, 0}, {0, 0, own.z}}) {
    const auto [x, y, z] = to_world(body, edge);
    size = size + Vector3{std::abs(x), std::abs(y), std::abs(z)};
  }
  return box_around(body.position, size);
}

Block box_of(const Body& body) {
  return body.has(touchable) ? box_around(body.middle, body.extent) : shape_box(body);
}

std::optional<Block> box_of(const Bodies& family) {
  for (const int wanted : {int{Body::solid}, touchable, 0}) {
    std::vector<Block> boxes;
    for (const Body* body : family) {
      if (wanted == 0 ? is_seen(*body) : body->has(wanted)) boxes.push_back(box_of(*body));
    }
    if (!boxes.empty()) return bounds_of(boxes);
  }
  return std::nullopt;
}

int largest_part_of(const Vector3& vector) {
  return std::max({std::abs(vector.x), std::abs(vector.y), std::abs(vector.z)});
}

Vector3 size_of(const Block& box) {
  return box.high - box.low;
}

int width_of(const Block& box) {
  return std::max(size_of(box).x, size_of(box).z);
}

Vector3 to_world(const Body& body, const Vector3& own) {
  return turned(rotation_of(body), own);
}

Vector3 to_own(const Body& body, const Vector3& in_world) {
  return turned(glm::conjugate(rotation_of(body)), in_world);
}

int heading_of(const Body& body, const Vector3& own) {
  return bearing({}, to_world(body, own));
}

int degrees_above_level(const Vector3& direction) {
  return static_cast<int>(glm::degrees(std::atan2(direction.y, distance({}, direction))));
}

}  // namespace grading::geometry
