#pragma once

#include <string>
#include <vector>

#include "grading/reading/labels.hpp"
#include "sim/core/buttons.hpp"

// What a player can click in a window.
namespace grading::reading {

struct Control {
  sim::Area area;
  std::string text;   // As it is shown.
  std::string label;  // Its text, or else the file of its picture, as `spaced` gives it.
  std::string name;   // What the source calls it, as `spaced` gives it.
  bool is_enabled = true;
  bool is_button = true;  // Otherwise a short text or a small picture, which may take clicks too.

  sim::Point middle() const { return area.corner + sim::Point{area.size.x / 2, area.size.y / 2}; }
  bool holds(sim::Point point) const { return area.clicked({.click = point}); }
  // By its label, or by its name if the label says nothing. A meaning in the table, or empty.
  std::string_view meaning(const Words& words, std::string_view table) const;
};

int front_pane(const scene::Scene& scene);

// Those of one pane that are in sight, the buttons first. One that lies under another is left out.
std::vector<Control> controls_on(const scene::Scene& scene, int pane);

}  // namespace grading::reading
