#include "viewer/export/webp.hpp"

#include <webp/encode.h>
#include <webp/mux.h>

#include <stdexcept>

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

}  // namespace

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

WebpClip::WebpClip(sim::Point size)
    : encoder_(WebPAnimEncoderNew(size.x, size.y, nullptr), WebPAnimEncoderDelete) {
  if (!encoder_) throw std::bad_alloc();
}

void WebpClip::add(const Bitmap& frame, int duration_ms) {
  const WebPConfig config = lossless();
  WebPPicture picture = view_of(frame);
  require(WebPAnimEncoderAdd(encoder_.get(), &picture, ms_, &config));
  ms_ += duration_ms;
}

std::string WebpClip::finish() {
  WebPData data{};
  require(WebPAnimEncoderAdd(encoder_.get(), nullptr, ms_, nullptr) &&
          WebPAnimEncoderAssemble(encoder_.get(), &data));
  std::string bytes(data.bytes, data.bytes + data.size);
  WebPDataClear(&data);
  return bytes;
}

void WebpClip::require(bool succeeded) const {
  if (succeeded) return;
  throw std::runtime_error(std::string("cannot make a WebP: ") +
                           WebPAnimEncoderGetError(encoder_.get()));
}

}  // namespace viewer
