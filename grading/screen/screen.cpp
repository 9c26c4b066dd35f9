#include "grading/screen/screen.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

namespace grading::screen {

std::string text_of(const std::vector<Thing>& things) {
  std::vector<const Thing*> left;
  for (const Thing& thing : things) {
    if (thing.has_text()) left.push_back(&thing);
  }
  std::ranges::stable_sort(left, {}, [](const Thing* thing) { return thing->middle().y; });
  std::string text;
  for (auto first = left.begin(); first != left.end();) {
    const Thing& leader = **first;
    const auto end = std::find_if(first, left.end(), [&](const Thing* thing) {
      return thing->middle().y - leader.middle().y > std::min(thing->height, leader.height) / 2;
    });
    std::stable_sort(first, end, [](auto* one, auto* other) { return one->x < other->x; });
    if (!text.empty()) text += '\n';
    for (const Thing* last = nullptr; first != end; last = *first++) {
      const Thing& next = **first;
      // Text with a shadow or an outline is drawn several times.
      if (last && last->text == next.text && std::abs(next.x - last->x) <= next.height / 4)
        continue;
      text += (last ? " " : "") + next.text;
    }
  }
  return text;
}

Thing thing_of(const sim::Entity& entity) {
  // A student's program may report any numbers.
  const auto bounded = [](int value) { return std::clamp(value, -(1 << 28), 1 << 28); };
  const sim::Fields& attributes = entity.attributes;
  return {.kind = entity.kind,
          .x = bounded(entity.position.x),
          .y = bounded(entity.position.y),
          .width = bounded(entity.size.x),
          .height = bounded(entity.size.y),
          .text = std::string(attributes.text("label", attributes.text("text"))),
          .name = std::string(attributes.text("name")),
          .attributes = attributes};
}

std::vector<sim::Entity> entities_of(const Screen& screen) {
  std::vector<sim::Entity> entities;
  for (const Thing& thing : screen.things) {
    sim::Entity& entity = entities.emplace_back(sim::Entity{static_cast<int>(entities.size()) + 1,
                                                            thing.kind,
                                                            {thing.x, thing.y},
                                                            {thing.width, thing.height},
                                                            thing.attributes});
    if (thing.has_text()) entity.attributes.set("text", thing.text);
    if (thing.colour) {
      entity.attributes.set("colour", std::string(colour_name(*thing.colour)));
      entity.attributes.set("rgb", fmt::format("#{:06x}", *thing.colour));
    }
    if (!thing.name.empty()) entity.attributes.set("name", thing.name);
  }
  return entities;
}

std::string_view colour_name(sim::Colour colour) {
  const int red = static_cast<int>(colour >> 16 & 0xFF);
  const int green = static_cast<int>(colour >> 8 & 0xFF);
  const int blue = static_cast<int>(colour & 0xFF);
  const auto [least, most] = std::minmax({red, green, blue});
  const int spread = most - least;
  if (most < 56) return "black";
  if (spread < 36 || spread * 5 < most) return least >= 200 ? "white" : "grey";
  const int hue = most == red     ? (360 + 60 * (green - blue) / spread) % 360
                  : most == green ? 120 + 60 * (blue - red) / spread
                                  : 240 + 60 * (red - green) / spread;
  const bool is_pale = spread * 100 < most * 45;
  if (hue < 18 || hue >= 338) return is_pale ? "pink" : "red";
  if (hue < 42) return most < 170 ? "brown" : "orange";
  if (hue < 72) return "yellow";
  if (hue < 168) return "green";
  if (hue < 194) return "cyan";
  if (hue < 262) return "blue";
  return hue < 315 ? "purple" : "pink";
}

const std::vector<std::string_view>& colour_names() {
  static const std::vector<std::string_view> names{"black",  "white", "grey",   "red",
                                                   "orange", "brown", "yellow", "green",
                                                   "cyan",   "blue",  "purple", "pink"};
  return names;
}

}  // namespace grading::screen
