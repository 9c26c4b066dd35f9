#include "grading/assignments/wheel/reader/pointer.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "grading/reading/text.hpp"

namespace grading::wheel {
namespace {

using scene::Node;

// A pointer this near to straight up, or to a side, is meant to be exactly there.
constexpr double most_askew = 12;

struct Candidate {
  const Node* node = nullptr;
  double bearing = 0;
  double cost = 0;  // In pixels away from the rim, or as good as.
};

double nearest_quarter(double bearing) {
  return std::round(bearing / 90) * 90;
}

bool may_point(const scene::Scene& scene, const Node& node) {
  const scene::Look& look = *node.look;
  if (look.role == scene::Look::Role::text) {
    const std::string text = reading::plain(look.text);
    return node.button == 0 && (reading::bare(text).empty() || text == "v");
  }
  // Lights round the rim are many, and a plain button is no pointer.
  return node.is_art() && !(node.button != 0 && look.is_opaque) &&
         std::ranges::count(scene.nodes, node.look, &Node::look) <= 2;
}

std::optional<Candidate> as_pointer(const Disc& disc, const Node& node) {
  const double rim = std::min<double>(disc.reach, 1.3 * disc.outer);
  std::vector<sim::Point> points = points_drawn_by(node);
  std::erase_if(points,
                [&](sim::Point point) { return disc.centre.distance_to(point) < 0.3 * rim; });
  if (points.size() < 10) return std::nullopt;
  Spot sum;
  double nearest = 1e9;
  for (const sim::Point point : points) {
    sum = sum.towards(disc.centre.bearing_of(point), 1);
    nearest = std::min(nearest, disc.centre.distance_to(point));
  }
  const bool is_narrow = std::hypot(sum.x, sum.y) > 0.98 * static_cast<double>(points.size());
  const double gap = std::max(nearest - rim, 0.0);
  if (!is_narrow || gap > 25 + 0.25 * rim) return std::nullopt;
  const double bearing = std::atan2(sum.x, -sum.y) * 180 / std::numbers::pi;
  const double askew = angle_between(bearing, nearest_quarter(bearing));
  const bool is_block = node.look->is_opaque && std::min(node.width, node.height) > 8;
  return Candidate{&node, bearing, gap + std::min(2 * askew, 40.0) + (is_block ? 30 : 0)};
}

}  // namespace

void find_pointer(Disc& disc, const Motion& motion) {
  constexpr double clear_lead = 15;
  constexpr double most_cost = 60;
  const scene::Scene& scene = motion.film.back();
  std::vector<Candidate> found;
  for (const Node& node : scene.nodes) {
    // One that the pegs flick stays in its place.
    const bool stays = std::ranges::all_of(motion.film, [&](const scene::Scene& earlier) {
      return std::ranges::any_of(earlier.nodes, [&](const Node& one) {
        return one.look == node.look && std::abs(one.x - node.x) + std::abs(one.y - node.y) < 12 &&
               angle_between(one.angle / 100.0, node.angle / 100.0) < 40;
      });
    });
    if (!stays || node.pane != disc.pane || !scene.shows(node) || !may_point(scene, node)) continue;
    if (const std::optional<Candidate> one = as_pointer(disc, node)) found.push_back(*one);
  }
  std::ranges::stable_sort(found, {}, &Candidate::cost);
  if (found.empty() || found[0].cost > most_cost) {
    disc.pointer_doubt = "No pointer was found, so the colour was read at the top of the wheel.";
    return;
  }
  const Candidate& best = found[0];
  disc.pointer = *best.node;
  disc.bearings = {best.bearing};
  if (angle_between(best.bearing, nearest_quarter(best.bearing)) <= most_askew) {
    disc.bearings.push_back(nearest_quarter(best.bearing));
  }
  const bool has_rival = std::ranges::any_of(found, [&](const Candidate& other) {
    return other.cost < best.cost + clear_lead &&
           angle_between(other.bearing, best.bearing) > most_askew;
  });
  if (has_rival || disc.bearings.size() == 1) {
    disc.pointer_doubt = "It is not clear which shape beside the wheel is its pointer.";
  }
}

}  // namespace grading::wheel
