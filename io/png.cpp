#include "io/png.hpp"

#include <fmt/core.h>
#include <png.h>

#include "io/files.hpp"

namespace io {

std::string encode_png(const sim::Picture& picture, int scale) {
  png_image image{.version = PNG_IMAGE_VERSION,
                  .width = static_cast<png_uint_32>(picture.width * scale),
                  .height = static_cast<png_uint_32>(picture.height * scale),
                  .format = PNG_FORMAT_RGB};
  std::vector<png_byte> samples;
  samples.reserve(PNG_IMAGE_SIZE(image));
  for (int y = 0; y < picture.height * scale; ++y) {
    for (int x = 0; x < picture.width * scale; ++x) {
      const sim::Colour colour = picture.at(x / scale, y / scale);
      for (const int shift : {16, 8, 0}) samples.push_back(static_cast<png_byte>(colour >> shift));
    }
  }
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::string bytes(size, '\0');
  if (!png_image_write_to_memory(&image, bytes.data(), &size, 0, samples.data(), 0, nullptr)) {
    throw std::runtime_error(fmt::format("cannot make a PNG: {}", &image.message[0]));
  }
  bytes.resize(size);
  return bytes;
}

void write_png(const std::string& path, const sim::Picture& picture, int scale) {
  write_file_atomically(path, encode_png(picture, scale));
}

}  // namespace io
