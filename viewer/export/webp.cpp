#include "viewer/export/webp.hpp"

#include <webp/encode.h>
#include <webp/mux.h>

#include <cstring>
#include <memory>
#include <stdexcept>

#include "sim/core/hasher.hpp"

namespace viewer {
namespace {

WebPConfig lossless() {
  // Harder levels take several times as long, for a few parts in a hundred.
  constexpr int effort = 1;
  WebPConfig config;
  if (WebPConfigInit(&config) && WebPConfigLosslessPreset(&config, effort)) return config;
  throw std::runtime_error("cannot make a WebP: libwebp is not the version that was built against");
}

WebPPicture view_of(const Bitmap& bitmap) {
  WebPPicture picture{};
  WebPPictureInit(&picture);
  picture.use_argb = 1;
  picture.width = picture.argb_stride = bitmap.width;
  picture.height = bitmap.height;
  picture.argb = const_cast<Pixel*>(bitmap.pixels.data());  // It is only read.
  return picture;
}

std::string encode_still(const Bitmap& bitmap, const WebPConfig& config) {
  WebPPicture picture = view_of(bitmap);
  WebPMemoryWriter writer;
  WebPMemoryWriterInit(&writer);
  picture.writer = WebPMemoryWrite;
  picture.custom_ptr = &writer;
  const bool succeeded = WebPEncode(&config, &picture);
  std::string bytes(writer.mem, writer.mem + writer.size);
  WebPMemoryWriterClear(&writer);
  WebPPictureFree(&picture);  // A lossy encoding leaves its planes there.
  if (!succeeded) throw std::runtime_error("cannot make a WebP");
  return bytes;
}

// Empty if they are the same. WebP wants a patch to start at even coordinates.
PixelBox changed_box(const Bitmap& before, const Bitmap& after) {
  PixelBox box{after.width, after.height, 0, 0};
  for (int y = 0; y < after.height; ++y) {
    const Pixel* old = before.row(y);
    const Pixel* now = after.row(y);
    if (std::memcmp(old, now, after.width * sizeof(Pixel)) == 0) continue;
    int left = 0;
    int right = after.width;
    while (left < box.left && old[left] == now[left]) ++left;
    while (right > box.right && old[right - 1] == now[right - 1]) --right;
    box = {left & ~1, std::min(box.top, y & ~1), right, y + 1};
  }
  return box;
}

void require(WebPMuxError result) {
  if (result != WEBP_MUX_OK) throw std::runtime_error("cannot make an animated WebP");
}

}  // namespace

std::optional<Changes> changes_between(const Bitmap& before, const Bitmap& after) {
  const PixelBox box = changed_box(before, after);
  if (box.empty()) return std::nullopt;
  Bitmap patch(box.width(), box.height());
  for (int y = 0; y < patch.height; ++y) {
    const Pixel* old = before.row(box.top + y) + box.left;
    const Pixel* now = after.row(box.top + y) + box.left;
    std::transform(now, now + patch.width, old, patch.row(y),
                   [](Pixel pixel, Pixel under) { return pixel == under ? 0 : pixel; });
  }
  return Changes{{box.left, box.top}, std::move(patch)};
}

std::string encode_webp(const Bitmap& bitmap) {
  WebPConfig config = lossless();
  config.exact = 1;  // Or else it writes to transparent pixels.
  return encode_still(bitmap, config);
}

std::string encode_lossy_webp(const Bitmap& bitmap) {
  WebPConfig config = lossless();
  config.lossless = 0;
  config.quality = 65;
  config.method = 0;  // The quickest.
  return encode_still(bitmap, config);
}

std::string WebpCache::encode(const Bitmap& bitmap) {
  constexpr std::size_t most_bytes = 32 << 20;
  if (bytes_ > most_bytes) *this = {};
  sim::Hasher key;
  key.add(bitmap.width,
          std::string_view(reinterpret_cast<const char*>(bitmap.pixels.data()), bitmap.bytes()));
  std::string& webp = by_pixels_[key.value()];
  if (webp.empty()) {
    webp = encode_webp(bitmap);
    bytes_ += webp.size();
  }
  return webp;
}

// libwebp's own animation encoder packs each frame in several ways, to keep the smallest.
void WebpClip::add(Bitmap frame, int duration_ms) {
  if (patches_.empty()) {
    patches_.push_back({{0, 0}, cache_.encode(frame)});
  } else if (const std::optional<Changes> changes = changes_between(last_, frame)) {
    patches_.push_back({changes->corner, cache_.encode(changes->patch)});
  }
  patches_.back().duration_ms += duration_ms;
  last_ = std::move(frame);
}

std::string WebpClip::finish() const {
  const std::unique_ptr<WebPMux, decltype(&WebPMuxDelete)> mux(WebPMuxNew(), WebPMuxDelete);
  const WebPMuxAnimParams looping{.bgcolor = opaque_alpha, .loop_count = 0};
  require(WebPMuxSetAnimationParams(mux.get(), &looping));
  for (const auto& [corner, webp, duration_ms] : patches_) {
    const WebPMuxFrameInfo frame{
        .bitstream = {reinterpret_cast<const std::uint8_t*>(webp.data()), webp.size()},
        .x_offset = corner.x,
        .y_offset = corner.y,
        .duration = duration_ms,
        .id = WEBP_CHUNK_ANMF,
        .dispose_method = WEBP_MUX_DISPOSE_NONE,
        .blend_method = WEBP_MUX_BLEND};
    require(WebPMuxPushFrame(mux.get(), &frame, 0));
  }
  WebPData data{};
  require(WebPMuxAssemble(mux.get(), &data));
  std::string bytes(data.bytes, data.bytes + data.size);
  WebPDataClear(&data);
  return bytes;
}

}  // namespace viewer
