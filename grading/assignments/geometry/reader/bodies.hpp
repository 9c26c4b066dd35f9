#pragma once

#include <optional>
#include <string>
#include <vector>

#include "grading/assignments/geometry/rounds.hpp"
#include "grading/scene/world.hpp"

// Measuring what is in a world.
namespace grading::geometry {

using scene::Body;
using scene::World;
using Bodies = std::vector<const Body*>;

constexpr Vector3 operator-(const Vector3& a, const Vector3& b) {
  return {a.x - b.x, a.y - b.y, a.z - b.z};
}

// A key that is shared by the things that a game is likely to treat alike.
std::string kind_of(const Body& body);

bool is_below(const World& world, const Body& body, int ancestor);
// The body and all that it carries.
Bodies family_of(const World& world, const Body& top);
const Body* camera_in(const World& world);
// Those that `before` lacks, and that no other such one carries.
Bodies newcomers(const World& before, const World& now);

// It has a shape, and has not shrunk to nothing.
bool is_seen(const Body& body);
bool is_any_seen(const Bodies& family);
Block box_around(const Vector3& middle, const Vector3& size);
// Along the world's axes, round its shape.
Block shape_box(const Body& body);
// Round what can be touched, or else round its shape.
Block box_of(const Body& body);
// Round those that are solid, or else those that can be touched, or else those that are seen.
std::optional<Block> box_of(const Bodies& family);
// Of x, y and z, without its sign.
int largest_part_of(const Vector3& vector);
Vector3 size_of(const Block& box);
// The longer of its level sides.
int width_of(const Block& box);

// A vector along the body's own axes, along the world's; and the other way.
Vector3 to_world(const Body& body, const Vector3& own);
Vector3 to_own(const Body& body, const Vector3& in_world);
// Of one of its own directions.
int heading_of(const Body& body, const Vector3& own);
int degrees_above_level(const Vector3& direction);

constexpr Vector3 own_forward{0, 0, 100'000};
constexpr Vector3 straight_up{0, 100'000, 0};

}  // namespace grading::geometry
