#pragma once

#include <png.h>

#include <stdexcept>
#include <string_view>
#include <vector>

#include "sim/core/observation.hpp"

namespace io {

inline sim::Picture decode_png(std::string_view bytes) {
  png_image image{.version = PNG_IMAGE_VERSION};
  if (!png_image_begin_read_from_memory(&image, bytes.data(), bytes.size()))
    throw std::runtime_error(image.message);
  image.format = PNG_FORMAT_RGB;
  std::vector<png_byte> samples(PNG_IMAGE_SIZE(image));
  if (!png_image_finish_read(&image, nullptr, samples.data(), 0, nullptr))
    throw std::runtime_error(image.message);
  sim::Picture picture{static_cast<int>(image.width), static_cast<int>(image.height)};
  for (std::size_t i = 0; i < samples.size(); i += 3) {
    picture.pixels.push_back(samples[i] << 16 | samples[i + 1] << 8 | samples[i + 2]);
  }
  return picture;
}

}  // namespace io
