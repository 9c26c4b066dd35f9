#pragma once

#include <cstdint>
#include <memory>
#include <vector>

namespace viewer {

enum class Font { regular, bold, mono, chinese };

struct Glyph {
  int left = 0;  // Of `coverage`, from the pen on the baseline.
  int top = 0;
  int width = 0;
  int height = 0;
  std::vector<std::uint8_t> coverage;

  std::size_t bytes() const { return coverage.size(); }
};

constexpr float largest_glyph_pixels = 1000;

// Both fall back on the Chinese font, and throw std::runtime_error if DejaVu is not installed.
std::shared_ptr<const Glyph> glyph(Font font, char32_t code, float pixels, float angle);
// As a share of the font's size, so that a line is laid out alike at every scale.
float advance(Font font, char32_t code);

}  // namespace viewer
