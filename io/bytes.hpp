#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

namespace io {

// Bytes that no writer of this format would have made, or that are past its limits.
class Malformed : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

inline void require(bool condition, const char* otherwise) {
  if (!condition) throw Malformed(otherwise);
}

// Appends varints, which are the same on every platform.
class ByteWriter {
 public:
  void number(std::uint64_t value) {
    for (; value >= 0x80; value >>= 7) bytes.push_back(static_cast<char>(value | 0x80));
    bytes.push_back(static_cast<char>(value));
  }

  // Zigzag-coded, and wrapping, so that any two values have one.
  void difference(std::int64_t from, std::int64_t to) {
    const std::uint64_t step = static_cast<std::uint64_t>(to) - static_cast<std::uint64_t>(from);
    number((step << 1) ^ (0 - (step >> 63)));
  }

  void text(std::string_view value) {
    number(value.size());
    bytes += value;
  }

  void little_endian(std::uint64_t value, int width) {
    for (int i = 0; i < width; ++i) bytes.push_back(static_cast<char>(value >> (8 * i)));
  }

  std::string bytes;
};

// Reads what ByteWriter wrote. Throws Malformed, and never reads past the end.
class ByteReader {
 public:
  explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

  std::uint64_t number() {
    std::uint64_t value = 0;
    for (int shift = 0; shift < 64; shift += 7) {
      const auto byte = static_cast<unsigned char>(take(1)[0]);
      value |= static_cast<std::uint64_t>(byte & 0x7F) << shift;
      if (byte < 0x80) return value;
    }
    throw Malformed("a number is too long");
  }

  std::uint64_t number_up_to(std::uint64_t most, const char* otherwise = "a number is too large") {
    const std::uint64_t value = number();
    require(value <= most, otherwise);
    return value;
  }

  std::int64_t difference(std::int64_t from) {
    const std::uint64_t code = number();
    const std::uint64_t step = (code >> 1) ^ (0 - (code & 1));
    return static_cast<std::int64_t>(static_cast<std::uint64_t>(from) + step);
  }

  std::string_view text() { return take(number()); }

  std::uint64_t little_endian(int width) {
    const std::string_view bytes = take(width);
    std::uint64_t value = 0;
    while (width-- > 0) value = value << 8 | static_cast<unsigned char>(bytes[width]);
    return value;
  }

  std::size_t left() const { return rest_.size(); }

 private:
  std::string_view take(std::uint64_t count) {
    require(count <= rest_.size(), "its data ends too soon");
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(count);
    return taken;
  }

  std::string_view rest_;
};

}  // namespace io
