#include "io/compression.hpp"

#include <zstd.h>

#include "io/bytes.hpp"

namespace io {

std::string compress(std::string_view bytes, int level) {
  std::string frame(ZSTD_compressBound(bytes.size()), '\0');
  const std::size_t size =
      ZSTD_compress(frame.data(), frame.size(), bytes.data(), bytes.size(), level);
  if (ZSTD_isError(size)) {
    throw std::runtime_error(std::string("cannot compress: ") + ZSTD_getErrorName(size));
  }
  return frame.substr(0, size);  // A copy, which sheds the spare capacity.
}

std::optional<std::uint64_t> claimed_size(std::string_view frame) {
  const auto size = ZSTD_getFrameContentSize(frame.data(), frame.size());
  if (size == ZSTD_CONTENTSIZE_ERROR || size == ZSTD_CONTENTSIZE_UNKNOWN) return std::nullopt;
  return size;
}

std::string decompress(std::string_view frame, std::size_t most_bytes) {
  const std::optional<std::uint64_t> claimed = claimed_size(frame);
  require(claimed.has_value(), "its data cannot be unpacked");
  const std::uint64_t size = claimed.value_or(0);
  require(size <= most_bytes, "it unpacks to more than the limit");
  std::string bytes(size, '\0');
  require(ZSTD_decompress(bytes.data(), bytes.size(), frame.data(), frame.size()) == size,
          "its data cannot be unpacked");
  return bytes;
}

}  // namespace io
