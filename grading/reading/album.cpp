#include "grading/reading/album.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

namespace grading::reading {
namespace {

using scene::Look;

constexpr std::size_t most_pictures = 500;

int height_of(const Look& look) {
  return static_cast<int>(look.pixels.size()) / look.width;
}

}  // namespace

const std::string& Album::name_of(const std::shared_ptr<const Look>& look) {
  const auto [named, is_new] = names_.try_emplace(look);
  if (!is_new) return named->second;
  Entry entry{look, {}, look->name()};
  if (look->pixels.empty() || entries_.size() == most_pictures) return named->second = entry.name;
  entry.thumbnail = thumbnail_of(*look);
  int namesakes = 0;
  for (const Entry& known : entries_) {
    if (show_the_same(known, entry)) return named->second = known.name;
    namesakes += known.look->name() == entry.name ? 1 : 0;
  }
  if (namesakes > 0) entry.name += fmt::format(" ({})", namesakes + 1);
  return named->second = entries_.emplace_back(std::move(entry)).name;
}

// Each pixel counts towards a cell by how much of it lies there.
Album::Thumbnail Album::thumbnail_of(const Look& look) {
  const int width = look.width;
  const int height = height_of(look);
  const auto overlap = [](int pixel, int cell, int length) {
    return std::min((pixel + 1) * side, (cell + 1) * length) -
           std::max(pixel * side, cell * length);
  };
  Thumbnail thumbnail{};
  for (int cell = 0; cell < side * side; ++cell) {
    const sim::Point at{cell % side, cell / side};
    std::array<std::int64_t, 4> sums{};
    for (int y = at.y * height / side; y * side < (at.y + 1) * height; ++y) {
      for (int x = at.x * width / side; x * side < (at.x + 1) * width; ++x) {
        const std::uint32_t pixel = look.pixels[y * width + x];
        const std::int64_t weight =
            std::int64_t{pixel >> 24} * overlap(x, at.x, width) * overlap(y, at.y, height);
        for (int part = 0; part < 4; ++part) {
          sums[part] += weight * ((pixel | 0xFF000000) >> (8 * part) & 0xFF);
        }
      }
    }
    for (int part = 0; part < 4; ++part) {
      thumbnail[4 * cell + part] = sums[part] / (std::int64_t{0xFF} * width * height);
    }
  }
  return thumbnail;
}

bool Album::show_the_same(const Entry& one, const Entry& other) {
  const Look& first = *one.look;
  const Look& second = *other.look;
  const bool is_one_size = first.width == second.width && height_of(first) == height_of(second);
  const std::int64_t wide = std::int64_t{first.width} * height_of(second);
  const std::int64_t tall = std::int64_t{second.width} * height_of(first);
  if (4 * std::abs(wide - tall) > std::max(wide, tall)) return false;
  const int slack = is_one_size ? 2 : first.file == second.file ? 24 : 8;
  return std::ranges::equal(one.thumbnail, other.thumbnail,
                            [&](int left, int right) { return std::abs(left - right) <= slack; });
}

std::uint32_t most_solid_pixel(const Look& look) {
  return *std::ranges::max_element(look.pixels, {}, [](auto pixel) { return pixel >> 24; });
}

std::string ink_of(const Look& text) {
  return text.pixels.empty() ? "" : fmt::format("#{:06x}", most_solid_pixel(text) & 0xFFFFFF);
}

}  // namespace grading::reading
