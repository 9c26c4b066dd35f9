#include <fmt/core.h>

#include <charconv>

#include "sim/core/encoding.hpp"
#include "sim/core/error.hpp"
#include "sim/core/text.hpp"
#include "sim/nano/images/formats.hpp"

namespace sim::nano {
namespace {

constexpr std::size_t largest_hex_file = std::size_t{4} << 20;
constexpr std::size_t record_overhead = 5;

enum RecordType {
  data_record,
  end_of_file,
  segment_base,
  segment_start,
  linear_base,
  linear_start
};

struct Record {
  Word type = data_record;
  Word address = 0;
  std::string bytes;
};

[[noreturn]] void refuse(int line, std::string_view cause) {
  throw InputError(fmt::format("line {} of the HEX file {}", line, cause));
}

Word big_endian(std::string_view bytes) {
  Word value = 0;
  for (const char byte : bytes) value = value << 8 | static_cast<unsigned char>(byte);
  return value;
}

Record read_record(std::string_view text, int line) {
  if (text.front() != ':') refuse(line, "does not start with a colon");
  std::string bytes;
  Word sum = 0;
  for (text.remove_prefix(1); text.size() >= 2; text.remove_prefix(2)) {
    Word value = 0;
    if (std::from_chars(text.data(), text.data() + 2, value, 16).ptr != text.data() + 2) {
      refuse(line, "has a character that is not a hexadecimal digit");
    }
    bytes += static_cast<char>(value);
    sum += value;
  }
  const std::string_view fields = bytes;
  if (!text.empty() || fields.size() != big_endian(fields.substr(0, 1)) + record_overhead) {
    refuse(line, "is not as long as it says; the file may be truncated");
  }
  if (sum % 256 != 0) refuse(line, "has a bad checksum");
  return {big_endian(fields.substr(3, 1)), big_endian(fields.substr(1, 2)),
          bytes.substr(4, bytes.size() - record_overhead)};
}

}  // namespace

bool looks_like_hex(std::string_view file) {
  // What an editor may add: a byte order mark, white space, and the zeros of UTF-16.
  constexpr std::string_view padding("\xEF\xBB\xBF\xFF\xFE \t\r\n\0", 10);
  constexpr std::size_t header_length = 9;
  std::string start;
  for (const char byte : file.substr(0, 256)) {
    if (start.size() < header_length && padding.find(byte) == std::string_view::npos) start += byte;
  }
  return start.size() == header_length && start[0] == ':' &&
         start.find_first_not_of("0123456789ABCDEFabcdef", 1) == std::string::npos;
}

Image read_hex(std::string_view file) {
  if (file.size() > largest_hex_file) {
    throw InputError(fmt::format("the HEX file is too large: it has {} bytes; the limit is {} MB",
                                 file.size(), largest_hex_file >> 20));
  }
  // The format is ASCII, so UTF-16 adds only its mark and zeros.
  std::string ascii(
      file.substr(file.starts_with("\xFF\xFE") || file.starts_with("\xFE\xFF") ? 2 : 0));
  std::erase(ascii, '\0');
  const std::string text = plain_text(ascii, "the HEX file");
  FlashBuilder builder;
  std::uint64_t base = 0;
  int line = 0;
  for (const std::string_view written : split_lines(text)) {
    ++line;
    if (trimmed(written).empty()) continue;
    const Record record = read_record(trimmed(written), line);
    if (record.type == end_of_file) return read_raw(builder.finish());
    if (record.type > linear_start) refuse(line, "is of an unknown kind");
    if (record.type == data_record) builder.place(base + record.address, record.bytes);
    if (record.type == segment_base || record.type == linear_base) {
      if (record.bytes.size() != 2) refuse(line, "has an address that is not two bytes long");
      base = big_endian(record.bytes) << (record.type == linear_base ? 16 : 4);
    }
  }
  throw InputError("the HEX file is truncated: it has no end record");
}

}  // namespace sim::nano
