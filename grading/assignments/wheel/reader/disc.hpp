#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "grading/assignments/wheel/reader/palette.hpp"
#include "grading/scene/scene.hpp"

// The wheel in a student's window. A bearing is in degrees, clockwise from the top.
namespace grading::wheel {

using Nodes = std::vector<const scene::Node*>;

struct Spot {
  double x = 0;
  double y = 0;

  Spot towards(double bearing, double distance) const;
  double bearing_of(sim::Point point) const;
  double distance_to(sim::Point point) const;
  sim::Point rounded() const;
};

// From 0 to 180.
double angle_between(double bearing, double other);
// A sample of the points at which the node draws something.
std::vector<sim::Point> points_drawn_by(const scene::Node& node);
// Of the front one that draws there, whatever its opacity.
std::optional<sim::Colour> colour_among(const Nodes& nodes, sim::Point point);

struct Disc {
  Spot centre;
  // The colours are read between these distances from the centre. Both are 0 if there are none.
  int inner = 0;
  int outer = 0;
  int reach = 0;  // Of all that belongs to it.
  int pane = 0;
  bool rotates = false;  // Otherwise it is drawn anew, or its colours are passed round.

  std::set<std::string> face_types;    // The classes of the nodes that have the colours.
  std::set<std::string> needle_kinds;  // If the face stands still: see `kind_of`.
  // If the face turns: where the pointer may be taken to point, and the node that draws it.
  std::vector<double> bearings{0};
  std::optional<scene::Node> pointer;
  std::string pointer_doubt;

  static std::string kind_of(const scene::Node& node);

  Nodes face(const scene::Scene& scene) const;
  Nodes needle(const scene::Scene& scene) const;
  // The same for as long as it does not move.
  std::uint64_t pose(const scene::Scene& scene) const;
  Ring ring(const Nodes& face) const;
  // Empty on a line between two colours, where the program may take either.
  std::string colour_pointed_at(const scene::Scene& scene, const Palette& palette) const;

 private:
  bool holds(const scene::Node& node) const;
  std::optional<sim::Colour> colour_towards(const Nodes& face, double bearing) const;
};

}  // namespace grading::wheel
