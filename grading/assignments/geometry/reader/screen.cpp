#include "grading/assignments/geometry/reader/screen.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "grading/reading/numerals.hpp"
#include "grading/reading/text.hpp"
#include "sim/core/text.hpp"

namespace grading::geometry {
namespace {

constexpr int faintest_percent = 5;

bool says_something(const Node& node) {
  return node.look->role == scene::Look::Role::text && !sim::trimmed(node.look->text).empty();
}

}  // namespace

std::vector<ScreenButton> buttons_on(const Scene& scene) {
  std::vector<ScreenButton> buttons;
  for (const Node& node : scene.nodes) {
    if (node.button == 0 || !node.is_enabled || !scene.has_in_sight(node)) continue;
    if (buttons.empty() || buttons.back().face->button != node.button) {
      buttons.push_back(
          {.name = node.name + ' ' + (node.is_art() ? node.look->text : ""), .face = &node});
    }
    ScreenButton& button = buttons.back();
    if (says_something(node) && button.label.empty()) button.label = sim::trimmed(node.look->text);
  }
  for (ScreenButton& button : buttons) {
    const sim::Point place = button.label.empty() ? button.face->middle() : sim::Point{};
    button.key = fmt::format("{}/{}/{},{}", button.label, button.name, place.x, place.y);
  }
  return buttons;
}

std::vector<const Node*> texts_on(const Scene& scene) {
  std::vector<const Node*> texts;
  for (const Node& node : scene.nodes) {
    if (says_something(node) && node.button == 0 && node.opacity >= faintest_percent &&
        scene.shows(node)) {
      texts.push_back(&node);
    }
  }
  return texts;
}

std::string wording_of(const Node& text) {
  return reading::without_digits(text.look->text);
}

std::map<std::string, int> numbers_on(const Scene& scene) {
  std::map<std::string, int> numbers;
  for (const Node* node : texts_on(scene)) {
    // Its first letters alone, as a word may become a plural.
    const std::string start(reading::bare(wording_of(*node)).substr(0, 3));
    int count = 0;
    for (const reading::Numeral& numeral : reading::numerals_in(node->look->text)) {
      numbers[fmt::format("{}/{}/{}", node->name, start, count++)] =
          std::in_range<int>(numeral.magnitude) ? static_cast<int>(numeral.magnitude) : 0;
    }
  }
  return numbers;
}

int percent_covered_by(const Node& node, const Scene& scene) {
  if (!node.is_art() || node.button != 0 || scene.size.x == 0) return 0;
  const auto inside = [](int start, int length, int whole) {
    return 1.0 * std::max(std::min(start + length, whole) - std::max(start, 0), 0) / whole;
  };
  return static_cast<int>(100 * inside(node.x, node.width, scene.size.x) *
                          inside(node.y, node.height, scene.size.y));
}

}  // namespace grading::geometry
