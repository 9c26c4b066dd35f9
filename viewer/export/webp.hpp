#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "viewer/draw/bitmap.hpp"

namespace viewer {

// What a frame changes, to be laid over the one before. The rest of its box is clear.
struct Changes {
  sim::Point corner;
  Bitmap patch;
};

// Of two opaque frames of one size. Nothing if they are the same.
std::optional<Changes> changes_between(const Bitmap& before, const Bitmap& after);

// The bytes of a lossless still. Failures are std::runtime_error.
std::string encode_webp(const Bitmap& bitmap);
// Of an opaque one. A scene that is shaded all over takes a fraction of the room.
std::string encode_lossy_webp(const Bitmap& bitmap);

// Gives what encode_webp does, and remembers it. A class's pictures have much in common.
class WebpCache {
 public:
  std::string encode(const Bitmap& bitmap);

 private:
  std::map<std::uint64_t, std::string> by_pixels_;
  std::size_t bytes_ = 0;
};

// An animated, lossless WebP that loops. Its frames are opaque and of one size. Failures are
// std::runtime_error.
class WebpClip {
 public:
  explicit WebpClip(WebpCache& cache) : cache_(cache) {}

  void add(Bitmap frame, int duration_ms);
  // The bytes of the file.
  std::string finish() const;

 private:
  struct Patch {
    sim::Point corner;
    std::string webp;
    int duration_ms = 0;
  };

  WebpCache& cache_;
  Bitmap last_;
  std::vector<Patch> patches_;
};

}  // namespace viewer
