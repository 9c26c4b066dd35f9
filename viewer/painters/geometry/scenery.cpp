// How each thing in the world looks.
#include <glm/geometric.hpp>
#include <glm/gtc/matrix_transform.hpp>

#include "viewer/painters/geometry/world.hpp"
#include "viewer/painters/widgets.hpp"

namespace viewer::geometry {
namespace {

using Quad = std::array<Place, 4>;

constexpr Colour zenith = rgb(0x15163A);
constexpr Colour haze = rgb(0x7A5A9E);
constexpr Place up(0, 1, 0);
constexpr Place towards_sun(-0.45, 0.8, -0.4);

// A thing's own coordinates, which run from -1 to 1 along each axis.
class Solid {
 public:
  explicit Solid(const Thing& thing, double tilt = 0) : centre_(thing.centre) {
    const glm::dmat4 turned = glm::rotate(glm::dmat4(1), thing.heading, up);
    axes_ = glm::dmat3(glm::rotate(turned, tilt, Place(1, 0, 1)));
    half_ = thing.half;
  }

  Place at(Place own) const { return centre_ + axes_ * (own * half_); }

  // Calls visit(corners, normal) for each face that is turned towards `viewer`.
  void faces_towards(Place viewer, const auto& visit) const {
    for (int axis = 0; axis < 3; ++axis) {
      for (const double sign : {-1.0, 1.0}) {
        Place out{};
        Place across{};
        Place along{};
        out[axis] = sign;
        across[(axis + 1) % 3] = 1;
        along[(axis + 2) % 3] = 1;
        const Place normal = axes_ * out;
        if (glm::dot(normal, viewer - at(out)) <= 0) continue;
        visit(Quad{at(out - across - along), at(out + across - along), at(out + across + along),
                   at(out - across + along)},
              normal);
      }
    }
  }

 private:
  Place centre_;
  Place half_{};
  glm::dmat3 axes_{};
};

void outline(Stage& stage, Face corners, Colour colour) {
  for (std::size_t i = 0; i < corners.size(); ++i) {
    stage.line(corners[i], corners[(i + 1) % corners.size()], colour);
  }
}

void draw_faces(Stage& stage, const Solid& solid, Colour colour) {
  solid.faces_towards(stage.eye(), [&](const Quad& corners, Place normal) {
    stage.face(corners, in_sunlight(colour, normal));
  });
}

// Each edge once, though two faces may share it.
void draw_edges(Stage& stage, const Solid& solid, Colour colour) {
  std::vector<Place> drawn;
  solid.faces_towards(stage.eye(), [&](const Quad& corners, Place) {
    for (std::size_t i = 0; i < corners.size(); ++i) {
      const Place& next = corners[(i + 1) % corners.size()];
      if (std::ranges::find(drawn, corners[i] + next) != drawn.end()) continue;
      drawn.push_back(corners[i] + next);
      stage.line(corners[i], next, colour);
    }
  });
}

void draw_sky(const Canvas& canvas, Vec size, const Camera& camera) {
  const double focal = camera.focal_length * size.y;
  const float horizon = size.y / 2 - focal * std::clamp(std::tan(camera.pitch), -2.0, 2.0);
  const float glow = size.y * 0.4F;
  canvas.rect({0, 0, size.x, horizon - glow}, zenith);
  canvas.rect({0, horizon - glow, size.x, glow}, vertical(zenith, rgb(0xF08F86)));
  canvas.rect({0, horizon, size.x, glow}, vertical(haze, zenith));
  canvas.rect({0, horizon + glow, size.x, size.y - horizon - glow}, zenith);

  // The mountains are infinitely far, so they turn with the camera and show which way it faces.
  constexpr int peaks = 40;
  for (int peak = 0; peak < peaks; ++peak) {
    const int place = peak * 17 % peaks;
    const double bearing = 2.0 * pi * place / peaks - camera.heading;
    if (std::cos(bearing) < 0.5) continue;
    const float x = size.x / 2 + focal * std::tan(bearing);
    const float height = size.y * (0.035F + 0.075F * scatter(place, 1));
    const Vec top(x, horizon - height);
    canvas.polygon({{x - 2 * height, horizon + 1}, top, {x + 2 * height, horizon + 1}},
                   vertical(rgb(0x4A3A7C), haze));
    canvas.polygon({{x - 2 * height, horizon + 1}, top, {x - height / 3, horizon + 1}},
                   vertical(rgb(0xA774A8), haze));
  }
}

// Tiles, so that gliding over it can be seen.
void draw_floor(Stage& stage, const Thing& floor, const World& world) {
  const Colour colour = rgb(world.deadly ? 0x30396B : 0x2A6178);
  const Solid solid(floor);
  solid.faces_towards(stage.eye(), [&](const Quad& corners, Place normal) {
    if (normal.y < 0.5) stage.face(corners, colour.lit(0.6F));
  });
  if (stage.eye().y <= floor.top()) return;
  const double most = std::max(1.0, 24 / std::sqrt(world.floors.size()));
  const auto tiles_over = [&](double half) {
    return static_cast<int>(std::clamp(half, 1.0, most));
  };
  const int columns = tiles_over(floor.half.x);
  const int rows = tiles_over(floor.half.z);
  const auto corner = [&](int column, int row) {
    return solid.at({2.0 * column / columns - 1, 1, 2.0 * row / rows - 1});
  };
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      stage.ground(Quad{corner(column, row), corner(column + 1, row), corner(column + 1, row + 1),
                        corner(column, row + 1)},
                   colour.lit((row + column) % 2 == 0 ? 1 : 1.16F), haze);
    }
  }
  const Colour joint = mix(colour.lit(1.6F), haze, 0.25F).faded(0.8F);
  for (int row = 0; row <= rows; ++row) stage.line(corner(0, row), corner(columns, row), joint);
  for (int column = 0; column <= columns; ++column) {
    stage.line(corner(column, 0), corner(column, rows), joint);
  }
}

void cast_wall_shadow(Stage& stage, const Thing& wall, double ground) {
  Solid(wall).faces_towards(wall.centre - towards_sun * 1e4, [&](Quad corners, Place) {
    for (Place& corner : corners) corner -= towards_sun * ((corner.y - ground) / towards_sun.y);
    stage.shadow(corners, 0.25F);
  });
}

// Straight down, to show where a thing in the air is.
void drop_shadow(Stage& stage, const World& world, const Thing& thing, int sides) {
  const double radius = thing.half.x * (sides == 4 ? 1.65 : 1.4);
  std::vector<Place> corners(sides);
  for (const std::vector<Thing>* surfaces : {&world.floors, &world.walls}) {
    for (const Thing& surface : *surfaces) {
      const Place gap = glm::abs(thing.centre - surface.centre) - surface.half;
      if (surface.top() > thing.centre.y || std::max(gap.x, gap.z) > radius) continue;
      for (int side = 0; side < sides; ++side) {
        const double angle = thing.heading + 2.0 * pi * (side + 0.5) / sides;
        corners[side] = {thing.centre.x + radius * std::sin(angle), surface.top(),
                         thing.centre.z + radius * std::cos(angle)};
      }
      stage.shadow(corners, 0.5F);
    }
  }
}

// An arrow on top, eyes in front and jets behind tell which way it faces.
void draw_player(Stage& stage, const Thing& player) {
  const Solid solid(player);
  solid.faces_towards(stage.eye(), [&](const Quad& corners, Place) {
    stage.show_through(corners, player_colour.faded(0.45F));
  });
  draw_faces(stage, solid, player_colour);
  draw_edges(stage, solid, rgb(0xD8FBFF));
  const auto mark = [&](std::vector<Place> corners, Colour colour) {
    for (Place& corner : corners) corner = solid.at(corner);
    stage.face(corners, colour);
    outline(stage, corners, colour);
  };
  constexpr double out = 1.01;
  mark({{0, out, 0.8}, {0.65, out, -0.6}, {-0.65, out, -0.6}}, white);
  for (const double side : {-1.0, 1.0}) {
    const auto patch = [&](double z, double low, double high, Colour colour) {
      mark({{0.2 * side, low, z},
            {0.7 * side, low, z},
            {0.7 * side, high, z},
            {0.2 * side, high, z}},
           colour);
    };
    patch(out, -0.1, 0.55, rgb(0x12233F));
    patch(-out, -0.65, -0.3, rgb(0xFFB14A));
  }
}

void draw_projectile(Stage& stage, const Thing& projectile) {
  const Solid solid(projectile);
  for (const Place own : {Place(0, 0, 0.9), {-0.6, 0, 0}, {0.6, 0, 0}, {0, -0.6, 0}, {0, 0.6, 0}}) {
    stage.ball(solid.at(own), projectile.half.x * 0.5, rgb(0xD6FFB8), rgb(0x22B83C));
  }
}

void draw_things(Stage& stage, const World& world) {
  constexpr double pickup_tilt = 0.7;
  const Colour pickups = pickup_colour(world.deadly);
  for (const Thing& floor : world.floors) draw_floor(stage, floor, world);
  for (const Thing& wall : world.walls) draw_faces(stage, Solid(wall), wall_colour);
  if (world.player) drop_shadow(stage, world, *world.player, 4);
  for (const Thing& pickup : world.pickups) drop_shadow(stage, world, pickup, 20);
  for (const Thing& shot : world.projectiles) drop_shadow(stage, world, shot, 10);
  for (const Thing& wall : world.walls) cast_wall_shadow(stage, wall, wall.bottom());
  for (const Thing& wall : world.walls) draw_edges(stage, Solid(wall), rgb(0xCFC6FF));
  if (world.player) draw_player(stage, *world.player);
  for (const Thing& pickup : world.pickups) {
    const Solid solid(pickup, pickup_tilt);
    draw_faces(stage, solid, pickups.lit(1.1F));
    draw_edges(stage, solid, mix(pickups, white, 0.65F));
  }
  for (const Thing& shot : world.projectiles) draw_projectile(stage, shot);
  for (const Thing& explosion : world.explosions) draw_explosion(stage, explosion, pickups);
}

}  // namespace

Colour in_sunlight(Colour colour, Place normal) {
  return colour.lit(0.72F + 0.36F * glm::dot(normal, towards_sun));
}

void draw_explosion(Stage& stage, const Thing& explosion, Colour colour) {
  const float share = explosion.share;
  const float left = 1 - share;
  const double size = std::clamp(explosion.half.x, 0.1, 1.0);
  const double spread = size * (1 + 7 * (1 - left * left * left));
  stage.ball(explosion.centre, size + spread * 0.35, rgb(0xFFF6C8, left * left),
             rgb(0xFF6A1F, 0.1F * left));
  constexpr int sparks = 36;
  for (int spark = 0; spark < sparks; ++spark) {
    const auto chance = [&](int which) { return scatter(explosion.id, spark * 4 + which); };
    const Place way = glm::normalize(Place(chance(0) - 0.5, chance(1) - 0.3, chance(2) - 0.5));
    const Place flight = way * spread * (0.45 + 0.55 * chance(3));
    const Place at = explosion.centre + flight - up * (2.0 * size * share * share);
    const Colour glow = spark % 2 == 0 ? colour : rgb(0xFF9B2F);
    stage.line(at - flight * 0.3, at, glow.faded(left));
    stage.ball(at, size * 0.26 * left, rgb(0xFFF6C8), glow);
  }
}

void draw_world(const Canvas& canvas, Vec size, const World& world) {
  draw_on_stage(
      canvas, size, world.camera,
      [&](const Canvas& behind, Vec pixels) { draw_sky(behind, pixels, world.camera); },
      [&](Stage& stage) { draw_things(stage, world); });
}

void draw_on_stage(const Canvas& canvas, Vec size, const Camera& camera,
                   const std::function<void(const Canvas&, Vec pixels)>& draw_sky,
                   const std::function<void(Stage&)>& draw_things) {
  const PixelBox box = PixelBox::nearest(
      {0, 0, size.x * canvas.pixels_per_unit(), size.y * canvas.pixels_per_unit()});
  constexpr int longest_side = 4096;
  const int coarseness = 1 + std::max(box.width(), box.height()) / longest_side;
  sim::Picture picture{box.width() / coarseness, box.height() / coarseness};
  if (picture.width <= 0 || picture.height <= 0) return;

  // Kept only because fresh memory costs more than drawing does. Each frame overwrites it all.
  static Bitmap bitmap;
  static std::vector<float> depths;
  if (bitmap.width != picture.width || bitmap.height != picture.height) {
    bitmap = Bitmap(picture.width, picture.height);
  }
  draw_sky(Canvas(bitmap), {bitmap.width, bitmap.height});
  Stage stage(bitmap, depths, camera);
  draw_things(stage);
  picture.pixels.swap(bitmap.pixels);
  canvas.picture(picture, {0, 0, size.x, size.y});
  picture.pixels.swap(bitmap.pixels);
}

}  // namespace viewer::geometry
