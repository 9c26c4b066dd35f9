#include "grading/assignments/wheel/reader/motion.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "grading/assignments/wheel/reader/pointer.hpp"

namespace grading::wheel {
namespace {

using scene::Node;
using scene::Scene;

constexpr int band_step = 5;
constexpr int largest_radius = 600;
constexpr std::size_t most_parts = 200;

Nodes art_of(const Scene& scene, const Motion& motion, bool moves) {
  Nodes nodes;
  for (const Node& node : scene.nodes) {
    if (node.is_art() && node.opacity > 0 && node.button == 0 && nodes.size() < most_parts &&
        motion.movers.contains(node.id) == moves) {
      nodes.push_back(&node);
    }
  }
  return nodes;
}

// The point about which the one has to be turned to lie on the other.
std::optional<Spot> pivot_of(const Node& one, const Node& other) {
  const double turn = (other.angle - one.angle) / 100.0;
  if (angle_between(turn, 0) < 15 || one.width != other.width || one.height != other.height) {
    return std::nullopt;
  }
  const double lever = 2 * std::tan(turn * std::numbers::pi / 360);
  return Spot{(one.x + other.x + one.width) / 2.0 - (other.y - one.y) / lever,
              (one.y + other.y + one.height) / 2.0 + (other.x - one.x) / lever};
}

std::optional<Spot> median_of(std::vector<Spot> spots) {
  if (spots.empty()) return std::nullopt;
  const auto middle = spots.begin() + std::ssize(spots) / 2;
  std::ranges::nth_element(spots, middle, {}, &Spot::x);
  const double x = middle->x;
  std::ranges::nth_element(spots, middle, {}, &Spot::y);
  return Spot{x, middle->y};
}

// Of the larger movers, over time.
std::optional<Spot> pivot_in(const Motion& motion) {
  const Nodes movers = art_of(motion.film.back(), motion, true);
  int longest = 0;
  for (const Node* node : movers) longest = std::max({longest, node->width, node->height});
  std::vector<Spot> pivots;
  for (const Node* node : movers) {
    if (3 * std::max(node->width, node->height) < longest) continue;
    for (const Scene& scene : motion.film) {
      const Node* earlier = scene.find(node->id);
      if (const auto pivot = earlier ? pivot_of(*earlier, *node) : std::nullopt) {
        pivots.push_back(*pivot);
      }
    }
  }
  return median_of(pivots);
}

// Of sectors that stand still.
std::optional<Spot> pivot_among(const Nodes& nodes) {
  std::vector<Spot> pivots;
  for (const Node* one : nodes) {
    for (const Node* other : nodes) {
      if (const auto pivot = pivot_of(*one, *other)) pivots.push_back(*pivot);
    }
  }
  return median_of(pivots);
}

std::vector<sim::Point> points_swept_in(const Motion& motion) {
  std::vector<sim::Point> points;
  for (const Scene& scene : motion.film) {
    for (const Node* node : art_of(scene, motion, true)) {
      std::ranges::copy(points_drawn_by(*node), back_inserter(points));
    }
  }
  return points;
}

Spot middle_of(const std::vector<sim::Point>& points) {
  const auto [left, right] = std::ranges::minmax(points, {}, &sim::Point::x);
  const auto [top, bottom] = std::ranges::minmax(points, {}, &sim::Point::y);
  return {(left.x + right.x + 1) / 2.0, (top.y + bottom.y + 1) / 2.0};
}

Ring ring_at(const Nodes& nodes, const Spot& centre, int radius) {
  Ring ring;
  for (int bearing = 0; bearing < 360; bearing += 4) {
    ring.push_back(colour_among(nodes, centre.towards(bearing, radius).rounded()));
  }
  return ring;
}

bool are_alike(const Ring& one, const Ring& other) {
  std::size_t same = 0;
  for (std::size_t index = 0; index < one.size(); ++index) {
    const auto& [mine, theirs] = std::tie(one[index], other[index]);
    same += mine && theirs ? family_of(*mine) == family_of(*theirs) : mine == theirs;
  }
  return 4 * same >= 3 * one.size();
}

// A wheel's colours run outwards, so they are read in the widest band where each ring is like the
// last. Says whether there is one with that many colours.
bool find_band(Disc& disc, const Nodes& nodes, std::size_t fewest_colours, int most_radius) {
  constexpr std::size_t plenty = 4;
  std::size_t best = 0;
  std::size_t worth = 0;
  int start = 0;
  Ring last;
  for (int radius = 3 * band_step; radius <= most_radius; radius += band_step) {
    const Ring ring = ring_at(nodes, disc.centre, radius);
    const bool is_whole =
        3 * std::ranges::count(ring, std::optional<sim::Colour>()) < 2 * std::ssize(ring);
    const std::size_t colours = is_whole ? Palette(ring).shades().size() : 0;
    if (colours < fewest_colours || worth == 0 || !are_alike(ring, last)) {
      start = radius;
      worth = 0;
    }
    if (colours >= fewest_colours) worth += std::min(colours, plenty);
    last = ring;
    if (worth <= best || radius - start < 2 * band_step) continue;
    best = worth;
    disc.inner = start;
    disc.outer = radius;
  }
  return best > 0;
}

// The classes of those that are seen in the band.
void note_face(Disc& disc, const Nodes& nodes) {
  const double radius = (disc.inner + disc.outer) / 2.0;
  for (int bearing = 0; bearing < 360; bearing += 4) {
    const sim::Point point = disc.centre.towards(bearing, radius).rounded();
    const auto top = std::find_if(nodes.rbegin(), nodes.rend(),
                                  [&](const Node* node) { return colour_among({node}, point); });
    if (top != nodes.rend()) disc.face_types.insert((*top)->look->type);
  }
}

}  // namespace

std::set<int> changed_between(const Scene& before, const Scene& after) {
  const auto outline = [](const Node& node) {
    return std::tuple(node.look->number, node.x, node.y, node.width, node.angle, node.opacity);
  };
  std::set<decltype(outline(Node()))> old;
  for (const Node& node : before.nodes) old.insert(outline(node));
  std::set<int> changed;
  for (const Node& node : after.nodes) {
    if (!node.is_art() || node.button != 0 || !after.shows(node)) continue;
    // Sectors of one colour may have taken each other's places.
    const Node* earlier = before.find(node.id);
    if (!old.contains(outline(node)) || (earlier && earlier->angle != node.angle)) {
      changed.insert(node.id);
    }
  }
  return changed;
}

Disc disc_of(const Motion& motion) {
  const Scene& scene = motion.film.back();
  const Nodes movers = art_of(scene, motion, true);
  const Nodes still = art_of(scene, motion, false);
  const std::vector<sim::Point> swept = points_swept_in(motion);
  if (movers.empty() || swept.empty()) return {};
  const std::optional<Spot> pivot = pivot_in(motion);
  const auto around = [&](const Spot& centre) {
    double reach = 0;
    for (const sim::Point point : swept) reach = std::max(reach, centre.distance_to(point));
    return Disc{.centre = centre,
                .reach = std::min(static_cast<int>(reach) + 1, largest_radius),
                .pane = movers[0]->pane,
                .rotates = pivot.has_value()};
  };

  Disc turning = around(pivot.value_or(middle_of(swept)));
  if (find_band(turning, movers, 2, turning.reach)) {
    note_face(turning, movers);
    find_pointer(turning, motion);
    return turning;
  }
  std::vector<std::optional<Spot>> centres{pivot, pivot_among(still), middle_of(swept)};
  for (const Node* node : still) {
    if (node->width == node->height && node->width >= turning.reach && centres.size() < 6) {
      centres.emplace_back(Spot{node->x + node->width / 2.0, node->y + node->height / 2.0});
    }
  }
  for (const std::optional<Spot>& centre : centres) {
    if (!centre) continue;
    Disc dial = around(*centre);
    if (!find_band(dial, still, 3, std::min(2 * dial.reach, largest_radius))) continue;
    note_face(dial, still);
    dial.reach = std::max(dial.reach, dial.outer);
    for (const Node* node : movers) dial.needle_kinds.insert(Disc::kind_of(*node));
    return dial;
  }
  for (const Node* node : movers) turning.face_types.insert(node->look->type);
  return turning;
}

}  // namespace grading::wheel
