#pragma once

#include <memory>
#include <string>

#include "viewer/draw/bitmap.hpp"

struct WebPAnimEncoder;

namespace viewer {

// The bytes of a lossless still. Failures are std::runtime_error.
std::string encode_webp(const Bitmap& bitmap);
// Of an opaque one. A scene that is shaded all over takes a fraction of the room.
std::string encode_lossy_webp(const Bitmap& bitmap);

// An animated, lossless WebP that loops. Failures are std::runtime_error.
class WebpClip {
 public:
  explicit WebpClip(sim::Point size);

  void add(const Bitmap& frame, int duration_ms);
  // The bytes of the file.
  std::string finish();

 private:
  void require(bool succeeded) const;

  std::unique_ptr<WebPAnimEncoder, void (*)(WebPAnimEncoder*)> encoder_;
  int ms_ = 0;
};

}  // namespace viewer
