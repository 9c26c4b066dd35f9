#include "grading/reading/controls.hpp"

#include <algorithm>

namespace grading::reading {
namespace {

using scene::Node;
using Role = scene::Look::Role;

constexpr std::size_t longest_label = 30;
constexpr std::size_t most_controls = 60;

Control control_of(const scene::Scene& scene, const Node& node) {
  Control control{{{node.x, node.y}, {node.width, node.height}},
                  node.look->text,
                  spaced(node.look->text),
                  spaced(node.name),
                  node.is_enabled,
                  node.look->role == Role::button};
  for (const Node& part : scene.nodes) {
    const bool is_its_own = &part == &node || (control.is_button && part.button == node.id);
    if (control.label.empty() && is_its_own && part.look->role == Role::picture) {
      control.label = spaced(stem_of(part.look->file));
    }
  }
  return control;
}

bool may_take_clicks(const scene::Scene& scene, const Node& node) {
  if (node.button != 0 || node.angle != 0) return false;
  if (node.look->role == Role::picture) return node.width < scene.size.x / 3;
  return node.look->role == Role::text && node.look->text.size() <= longest_label;
}

}  // namespace

std::string_view Control::meaning(const Words& words, std::string_view table) const {
  const std::string_view said = words.meaning(label, table);
  return said.empty() ? words.meaning(name, table) : said;
}

int front_pane(const scene::Scene& scene) {
  return scene.nodes.empty() ? 0 : scene.nodes.back().pane;
}

std::vector<Control> controls_on(const scene::Scene& scene, int pane) {
  std::vector<Control> controls;
  for (const bool wants_buttons : {true, false}) {
    for (const Node& node : scene.nodes) {
      if (node.pane != pane || !scene.has_in_sight(node) || controls.size() == most_controls) {
        continue;
      }
      if (wants_buttons ? node.look->role != Role::button : !may_take_clicks(scene, node)) continue;
      const Control control = control_of(scene, node);
      if (wants_buttons && control.is_enabled) {
        std::erase_if(controls,
                      [&](const Control& under) { return control.holds(under.middle()); });
      }
      controls.push_back(control);
    }
  }
  return controls;
}

}  // namespace grading::reading
