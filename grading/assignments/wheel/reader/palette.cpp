#include "grading/assignments/wheel/reader/palette.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <map>

namespace grading::wheel {
namespace {

constexpr int thinnest_sector = 5;  // Degrees.
constexpr int same_shade = 60;      // As colour_distance.

std::array<int, 3> channels_of(sim::Colour colour) {
  return {static_cast<int>(colour >> 16 & 0xFF), static_cast<int>(colour >> 8 & 0xFF),
          static_cast<int>(colour & 0xFF)};
}

sim::Colour purest(std::string_view family) {
  return family == "red"     ? 0xFF0000
         : family == "blue"  ? 0x0030FF
         : family == "green" ? 0x00A000
         : family == "grey"  ? 0x808080
                             : 0xFFFFFF;
}

// The family that someone may call by that name, though Playgrade does not.
bool is_akin(std::string_view family, std::string_view name) {
  if (name == "grey") return family == "black" || family == "white";
  if (name == "red") return family == "pink";
  return (name == "blue" || name == "green") && family == "cyan";
}

}  // namespace

int colour_distance(sim::Colour one, sim::Colour other) {
  const auto [red, green, blue] = channels_of(one);
  const auto [red2, green2, blue2] = channels_of(other);
  return std::abs(red - red2) + std::abs(green - green2) + std::abs(blue - blue2);
}

std::string_view family_of(sim::Colour colour) {
  const auto [red, green, blue] = channels_of(colour);
  const auto [least, most] = std::minmax({red, green, blue});
  const int chroma = most - least;
  if (most < 45) return "black";
  if (chroma < 25 && most > 236) return "white";
  if (chroma < 25 || (chroma < 45 && most > 70 && most < 195)) return "grey";
  const int hue = (most == red     ? 360 + 60 * (green - blue) / chroma
                   : most == green ? 120 + 60 * (blue - red) / chroma
                                   : 240 + 60 * (red - green) / chroma) %
                  360;
  const bool is_dark = most < 175;
  // Pink leans towards blue, so a pastel red that does not may be paler.
  const int palest_red_percent = hue < 18 || hue >= 355 ? 25 : 40;
  if (hue < 18 || hue >= 338)
    return 100 * chroma < palest_red_percent * most && !is_dark ? "pink" : "red";
  if (hue < 43) return is_dark ? "brown" : "orange";
  if (hue < 70) return "yellow";
  if (hue < 172) return "green";
  if (hue < 186) return "cyan";
  if (hue < 255) return "blue";
  return hue < 305 || is_dark ? "purple" : "pink";
}

Palette::Palette(const Ring& ring) {
  const std::size_t count = ring.size();
  const auto goes_on = [&](std::size_t index) {
    const auto& [here, next] = std::tie(ring[index % count], ring[(index + 1) % count]);
    return here && next && family_of(*here) == family_of(*next) &&
           colour_distance(*here, *next) < same_shade;
  };
  // From a border, so that no sector is cut in two.
  std::size_t first = 0;
  while (first < count && goes_on(first)) ++first;
  for (std::size_t start = first + 1, end = start; end <= first + count && count > 0; ++end) {
    if (end < first + count && goes_on(end)) continue;
    const std::optional<sim::Colour>& middle = ring[(start + end) / 2 % count];
    if (middle && (end - start) * 360 >= thinnest_sector * count) add(*middle);
    start = end + 1;
  }
  give_names();
}

void Palette::add(sim::Colour colour) {
  const bool is_known = std::ranges::any_of(shades_, [&](const Shade& shade) {
    return family_of(shade.colour) == family_of(colour) &&
           colour_distance(shade.colour, colour) < same_shade;
  });
  if (!is_known) shades_.push_back({colour});
}

void Palette::give_names() {
  std::ranges::sort(shades_, {}, [](const Shade& shade) {
    const std::string_view family = family_of(shade.colour);
    return std::tuple(family, colour_distance(shade.colour, purest(family)), shade.colour);
  });
  std::map<std::string_view, int> counts;
  for (Shade& shade : shades_) {
    const std::string_view family = family_of(shade.colour);
    const int place = ++counts[family];
    shade.name = place == 1 ? std::string(family) : fmt::format("{} {}", family, place);
  }
}

std::string Palette::name_of(sim::Colour colour) const {
  const Shade* best = nullptr;
  for (const Shade& shade : shades_) {
    if (family_of(shade.colour) != family_of(colour)) continue;
    if (!best || colour_distance(shade.colour, colour) < colour_distance(best->colour, colour)) {
      best = &shade;
    }
  }
  return best ? best->name : "";
}

bool Palette::has_rival_for(std::string_view name) const {
  const bool is_there = std::ranges::count(shades_, name, &Shade::name) > 0;
  return std::ranges::any_of(shades_, [&](const Shade& shade) {
    const std::string_view family = family_of(shade.colour);
    return is_there ? family == name && shade.name != name : is_akin(family, name);
  });
}

}  // namespace grading::wheel
