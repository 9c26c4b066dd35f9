#include "grading/assignments/wheel/reader/disc.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "grading/scene/pixels.hpp"
#include "replays/collage.hpp"
#include "sim/core/hasher.hpp"

namespace grading::wheel {
namespace {

using scene::Node;
using scene::Scene;

constexpr double radians_in_a_degree = std::numbers::pi / 180;
constexpr double border_margin = 3;  // Degrees.

bool is_solid(std::uint32_t pixel) {
  return pixel >> 24 >= 100;
}

// A needle may have a tail, but its tip is further out.
std::optional<double> bearing_of_tip(const Nodes& needle, const Spot& centre) {
  std::vector<sim::Point> points;
  for (const Node* node : needle) std::ranges::copy(points_drawn_by(*node), back_inserter(points));
  if (points.empty()) return std::nullopt;
  const auto distance = [&](sim::Point point) { return centre.distance_to(point); };
  const sim::Point tip = std::ranges::max(points, {}, distance);
  sim::Point sum;
  int count = 0;
  for (const sim::Point point : points) {
    if (distance(point) < 0.9 * distance(tip)) continue;
    if (angle_between(centre.bearing_of(point), centre.bearing_of(tip)) > 45) return std::nullopt;
    sum = sum + point;
    ++count;
  }
  if (count == 0) return std::nullopt;
  return centre.bearing_of({sum.x / count, sum.y / count});
}

}  // namespace

Spot Spot::towards(double bearing, double distance) const {
  return {x + distance * std::sin(bearing * radians_in_a_degree),
          y - distance * std::cos(bearing * radians_in_a_degree)};
}

double Spot::bearing_of(sim::Point point) const {
  return std::atan2(point.x + 0.5 - x, y - point.y - 0.5) / radians_in_a_degree;
}

double Spot::distance_to(sim::Point point) const {
  return std::hypot(point.x + 0.5 - x, point.y + 0.5 - y);
}

sim::Point Spot::rounded() const {
  return {static_cast<int>(std::floor(x)), static_cast<int>(std::floor(y))};
}

double angle_between(double bearing, double other) {
  return std::abs(std::remainder(bearing - other, 360));
}

std::vector<sim::Point> points_drawn_by(const Node& node) {
  constexpr int most_across = 100;
  const scene::Look& look = *node.look;
  std::vector<sim::Point> points;
  if (look.pixels.empty() || node.width <= 0 || node.height <= 0) return points;
  const int rows = static_cast<int>(look.pixels.size()) / look.width;
  const double turn = node.angle / 100.0;
  const Spot right = Spot().towards(turn + 90, 1);
  for (int y = 0; y < node.height; y += node.height / most_across + 1) {
    for (int x = 0; x < node.width; x += node.width / most_across + 1) {
      const std::int64_t row = std::int64_t{y} * rows / node.height;
      if (!is_solid(look.pixels[row * look.width + std::int64_t{x} * look.width / node.width])) {
        continue;
      }
      const double across = x + 0.5 - node.width / 2.0;
      const double down = y + 0.5 - node.height / 2.0;
      points.push_back(Spot{node.x + node.width / 2.0 + across * right.x - down * right.y,
                            node.y + node.height / 2.0 + across * right.y + down * right.x}
                           .rounded());
    }
  }
  return points;
}

std::optional<sim::Colour> colour_among(const Nodes& nodes, sim::Point point) {
  for (std::size_t index = nodes.size(); index-- > 0;) {
    const Node& node = *nodes[index];
    const sim::Point offset = point - node.middle();
    const int reach = (node.width + node.height) / 2 + 1;
    if (std::abs(offset.x) > reach || std::abs(offset.y) > reach) continue;
    const std::uint32_t pixel = scene::pixel_at(node, point);
    if (is_solid(pixel)) return replays::blended(pixel, 0xFFFFFF, (pixel >> 24) + 1);
  }
  return std::nullopt;
}

std::string Disc::kind_of(const Node& node) {
  return node.look->type + ' ' + node.look->file + ' ' + node.name;
}

bool Disc::holds(const Node& node) const {
  return node.is_art() && node.pane == pane && node.button == 0 &&
         (node.opacity > 0 || node.is_covered) && centre.distance_to(node.middle()) <= reach;
}

Nodes Disc::face(const Scene& scene) const {
  Nodes nodes;
  for (const Node& node : scene.nodes) {
    const bool is_pointer = pointer && node.look == pointer->look && node.x == pointer->x &&
                            node.y == pointer->y && node.angle == pointer->angle;
    if (holds(node) && face_types.contains(node.look->type) && !is_pointer &&
        (needle_kinds.empty() || !needle_kinds.contains(kind_of(node)))) {
      nodes.push_back(&node);
    }
  }
  return nodes;
}

Nodes Disc::needle(const Scene& scene) const {
  Nodes nodes;
  for (const Node& node : scene.nodes) {
    if (holds(node) && needle_kinds.contains(kind_of(node))) nodes.push_back(&node);
  }
  return nodes;
}

std::uint64_t Disc::pose(const Scene& scene) const {
  sim::Hasher hash;
  for (const Node* node : needle_kinds.empty() ? face(scene) : needle(scene)) {
    // Confetti and lights are small.
    if (std::max(node->width, node->height) < reach / 6 && needle_kinds.empty()) continue;
    if (node->angle != 0) hash.add(node->angle);
    if (!rotates) hash.add(node->look->number, node->x, node->y, node->opacity);
  }
  return hash.value();
}

// The one most like the others, as a picture may have its amounts written on it.
std::optional<sim::Colour> Disc::colour_towards(const Nodes& face, double bearing) const {
  constexpr int samples = 5;
  std::vector<sim::Colour> colours;
  for (int sample = 0; sample < samples; ++sample) {
    const double distance = inner + (outer - inner) * (sample + 0.5) / samples;
    const auto colour = colour_among(face, centre.towards(bearing, distance).rounded());
    if (colour) colours.push_back(*colour);
  }
  if (2 * colours.size() < samples) return std::nullopt;
  return std::ranges::min(colours, {}, [&](sim::Colour colour) {
    int sum = 0;
    for (const sim::Colour other : colours) sum += colour_distance(colour, other);
    return sum;
  });
}

Ring Disc::ring(const Nodes& face) const {
  Ring colours;
  for (int bearing = 0; bearing < 360 && outer > 0; bearing += 2) {
    colours.push_back(colour_towards(face, bearing));
  }
  return colours;
}

std::string Disc::colour_pointed_at(const Scene& scene, const Palette& palette) const {
  std::vector<double> tried = bearings;
  if (!needle_kinds.empty()) {
    const std::optional<double> tip = bearing_of_tip(needle(scene), centre);
    if (!tip) return "";
    tried = {*tip};
  }
  const Nodes nodes = face(scene);
  std::set<std::string> names;
  for (const double bearing : tried) {
    for (const double aside : {-border_margin, border_margin}) {
      const std::optional<sim::Colour> colour = colour_towards(nodes, bearing + aside);
      names.insert(colour ? palette.name_of(*colour) : "");
    }
  }
  return names.size() == 1 ? *names.begin() : "";
}

}  // namespace grading::wheel
