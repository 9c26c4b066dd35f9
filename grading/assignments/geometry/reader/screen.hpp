#pragma once

#include <map>
#include <string>
#include <vector>

#include "grading/scene/scene.hpp"

// What lies over a world's picture.
namespace grading::geometry {

using scene::Node;
using scene::Scene;

struct ScreenButton {
  std::string key;  // The same whenever the button is shown.
  std::string label;
  std::string name;
  const Node* face = nullptr;
};

// Those that can be seen and pressed.
std::vector<ScreenButton> buttons_on(const Scene& scene);

// Those that can be read, and are on no button.
std::vector<const Node*> texts_on(const Scene& scene);
// What a text says, whatever its numbers are.
std::string wording_of(const Node& text);

// Each whole number in the texts, under a key that tells it from the others in any scene.
std::map<std::string, int> numbers_on(const Scene& scene);

// How much of the screen the node covers, if it is no text and on no button.
int percent_covered_by(const Node& node, const Scene& scene);

}  // namespace grading::geometry
