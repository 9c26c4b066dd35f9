#include "grading/scene/pixels.hpp"

#include "replays/collage.hpp"

namespace grading::scene {
namespace {

// Out of 256.
std::uint32_t share_of(const Node& node, std::uint32_t pixel) {
  return ((pixel >> 24) + (pixel >> 31)) * node.opacity / 100;
}

}  // namespace

std::uint32_t pixel_at(const Node& node, sim::Point point) {
  const Look& look = *node.look;
  if (look.pixels.empty()) return 0;
  const replays::TurnedBox box({node.x, node.y}, {node.width, node.height}, node.angle);
  const auto index = box.index_of(point, look.width, std::ssize(look.pixels) / look.width);
  return index ? look.pixels[*index] : 0;
}

const Node* top_at(const Scene& scene, sim::Point point) {
  for (std::size_t index = scene.nodes.size(); index-- > 0;) {
    const Node& node = scene.nodes[index];
    if (node.opacity > 0 && share_of(node, pixel_at(node, point)) > 128) return &node;
  }
  return nullptr;
}

std::uint32_t colour_at(const Scene& scene, sim::Point point) {
  std::uint32_t colour = 0xFFFFFF;
  for (const Node& node : scene.nodes) {
    const std::uint32_t pixel = node.opacity > 0 ? pixel_at(node, point) : 0;
    colour = replays::blended(pixel, colour, share_of(node, pixel));
  }
  return colour;
}

}  // namespace grading::scene
