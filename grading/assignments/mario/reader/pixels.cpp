#include "grading/assignments/mario/reader/pixels.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace grading::mario {
namespace {

bool is_inked(std::uint32_t pixel) {
  return pixel >> 31 != 0;
}

// 0xRGB, so that shades which scaling has blended stay one colour.
std::uint32_t coarse(std::uint32_t pixel) {
  return (pixel >> 12 & 0xF00) | (pixel >> 8 & 0xF0) | (pixel >> 4 & 0xF);
}

}  // namespace

int percent_filled(const scene::Look& look) {
  constexpr std::size_t every = 37;
  int samples = 0;
  int filled = 0;
  for (std::size_t at = 0; at < look.pixels.size(); at += every, ++samples) {
    filled += is_inked(look.pixels[at]);
  }
  return 100 * filled / std::max(samples, 1);
}

bool fills_its_box(const scene::Look& look) {
  return percent_filled(look) > 83;
}

bool is_squashed(const scene::Look& look) {
  const auto clear = std::ranges::find_if(look.pixels, is_inked) - look.pixels.begin();
  return 5 * clear > 2 * std::ssize(look.pixels);
}

std::string name_by_colours(const scene::Look& look) {
  std::map<std::uint32_t, int> counts;
  std::uint32_t digest = 0;
  for (const std::uint32_t pixel : look.pixels) {
    if (is_inked(pixel)) ++counts[coarse(pixel)];
    digest = digest * 31 + pixel;
  }
  int most = 0;
  for (const auto& [colour, count] : counts) most = std::max(most, count);
  std::string name;
  constexpr std::size_t longest_name = 16;
  for (const auto& [colour, count] : counts) {
    if (3 * count >= most && name.size() < longest_name) name += fmt::format("#{:03x}", colour);
  }
  return percent_filled(look) > 92 ? fmt::format("{}-{}", name, digest % 9'973) : name;
}

}  // namespace grading::mario
