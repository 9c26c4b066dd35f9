#include "viewer/painters/geometry/own_scene.hpp"

#include <algorithm>
#include <glm/gtc/quaternion.hpp>
#include <sstream>

#include "viewer/painters/geometry/world.hpp"
#include "viewer/painters/widgets.hpp"

namespace viewer::geometry {
namespace {

constexpr std::size_t most_shapes = 800;
constexpr std::size_t most_overlays = 200;

Colour colour_of(const sim::Entity& entity) {
  return rgb(entity.attributes.number("colour") & 0xFF'FFFF);
}

glm::dquat rotation_of(const sim::Entity& entity) {
  glm::dquat rotation(1, 0, 0, 0);
  std::istringstream(std::string(entity.attributes.text("rotation"))) >> rotation.x >> rotation.y >>
      rotation.z >> rotation.w;
  return glm::normalize(rotation);
}

// A shape that is the same all round its upright axis, as rings from top to bottom.
struct Lathe {
  int sides = 4;
  std::vector<glm::dvec2> rings;  // Radius and height, from -1 to 1 of the shape's box.
};

Lathe lathe_of(std::string_view form) {
  const bool is_round = form == "sphere" || form == "capsule";
  const double corner = std::sqrt(2.0);
  if (form == "cylinder") return {16, {{0, 1}, {1, 1}, {1, -1}, {0, -1}}};
  if (!is_round) return {4, {{0, 1}, {corner, 1}, {corner, -1}, {0, -1}}};
  Lathe lathe{16};
  for (const double side : {1, -1}) {
    for (int step = 0; step <= 4; ++step) {
      const double angle = glm::half_pi<double>() * (step / 4.0 + (side < 0));
      const double height = std::cos(angle);
      lathe.rings.emplace_back(std::sin(angle), form == "sphere" ? height : (height + side) / 2);
    }
  }
  return lathe;
}

void draw_shape(Stage& stage, const sim::Entity& entity) {
  const Thing thing = thing_of(entity);
  const glm::dquat rotation = rotation_of(entity);
  const Lathe lathe = lathe_of(entity.attributes.text("form"));
  const auto corner = [&](std::size_t ring, int side) {
    const double angle = glm::two_pi<double>() * (side + 0.5) / lathe.sides;
    const glm::dvec2 own = lathe.rings[ring];
    // A plane has some thickness, so that its two faces do not fight.
    const Place half = glm::max(thing.half, Place(0.002));
    return thing.centre +
           rotation * (half * Place(own.x * std::sin(angle), own.y, own.x * std::cos(angle)));
  };
  for (std::size_t ring = 0; ring + 1 < lathe.rings.size(); ++ring) {
    for (int side = 0; side < lathe.sides; ++side) {
      std::array face{corner(ring, side), corner(ring + 1, side), corner(ring + 1, side + 1),
                      corner(ring, side + 1)};
      const Place normal = glm::cross(face[2] - face[0], face[3] - face[1]);
      if (glm::dot(normal, stage.eye() - face[0]) <= 0) continue;
      // At a pole two corners are one, and the first three have to make a plane.
      std::rotate(face.begin(), face.begin() + (lathe.rings[ring].x == 0 ? 0 : 2), face.end());
      stage.face(face, in_sunlight(colour_of(entity), glm::normalize(normal)));
    }
  }
}

void draw_overlay(const Canvas& canvas, const sim::Entity& entity) {
  const Rect area = Rect::of(entity);
  const float opacity = unit(static_cast<float>(entity.attributes.number("opacity", 100)) / 100);
  const Colour colour = colour_of(entity).faded(opacity);
  if (entity.attributes.find("text")) {
    const float size = std::clamp(area.h * 0.6F, 16.0F, 40.0F);
    canvas.text(entity.attributes.text("text"), area.centre(),
                {.size = size,
                 .colour = colour,
                 .align = Align::centre,
                 .max_width = std::max(area.w, 120.0F)});
  } else if (entity.attributes.find("picture")) {
    canvas.rect_outline(area, 1, colour);
  } else {
    canvas.rect(area, colour);
  }
}

}  // namespace

bool has_own_scene(const sim::Observation& seen) {
  return seen.fields.find("level") != nullptr && seen.fields.find("sky") != nullptr;
}

void draw_own_scene(const Canvas& canvas, Vec size, const sim::Observation& seen) {
  const World world = World::of(seen);
  const std::int64_t sky = seen.fields.number("sky");
  const auto draw_sky = [&](const Canvas& behind, Vec pixels) {
    behind.rect({0, 0, pixels.x, pixels.y},
                sky < 0 ? vertical(rgb(0x6F93C8), rgb(0xC9D6DF)) : Fill(rgb(sky & 0xFF'FFFF)));
  };
  draw_on_stage(canvas, size, world.camera, draw_sky, [&](Stage& stage) {
    std::size_t drawn = 0;
    for (const sim::Entity& entity : seen.entities) {
      const bool is_a_shape = entity.kind != "overlay" && entity.attributes.find("colour");
      if (is_a_shape && ++drawn <= most_shapes) draw_shape(stage, entity);
    }
    for (const Thing& explosion : world.explosions) draw_explosion(stage, explosion, gold);
  });
  std::vector<const sim::Entity*> overlays = seen.all("overlay");
  overlays.resize(std::min(overlays.size(), most_overlays));
  for (const sim::Entity* overlay : overlays) draw_overlay(canvas, *overlay);
}

}  // namespace viewer::geometry
