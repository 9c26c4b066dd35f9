#pragma once

#include <cstdint>

#include "grading/scene/scene.hpp"

// A scene's picture, a point at a time. It is made from the nodes' looks, so it costs no step.
namespace grading::scene {

// What the node itself draws there, as 0xAARRGGBB, turned as it is and whatever its opacity.
std::uint32_t pixel_at(const Node& node, sim::Point point);

// The nearest to the front of those that draw there and are more than half solid; null if none.
const Node* top_at(const Scene& scene, sim::Point point);

// All that is drawn there, laid on white, as 0xRRGGBB.
std::uint32_t colour_at(const Scene& scene, sim::Point point);

}  // namespace grading::scene
