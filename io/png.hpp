#pragma once

#include <string>
#include <string_view>

#include "sim/core/observation.hpp"

namespace io {

constexpr std::size_t most_pixels = 3840 * 2160;

// The bytes of a PNG file, with each pixel drawn as a square of `scale` by `scale`.
std::string encode_png(const sim::Picture& picture, int scale = 1);

// Writes atomically.
void write_png(const std::string& path, const sim::Picture& picture, int scale = 1);

}  // namespace io
