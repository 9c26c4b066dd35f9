#include "sim/core/encoding.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "sim/core/error.hpp"

namespace sim {
namespace {

constexpr char32_t replacement = 0xFFFD;
constexpr std::ptrdiff_t most_lines = 2'000'000;

bool is_surrogate(char32_t code) {
  return code >= 0xD800 && code < 0xE000;
}

std::string from_utf16(std::string_view bytes, bool big_endian) {
  const auto unit = [&](std::size_t at) -> char32_t {
    const auto first = static_cast<unsigned char>(bytes[at]);
    const auto second = static_cast<unsigned char>(bytes[at + 1]);
    return big_endian ? first << 8 | second : second << 8 | first;
  };
  std::string text;
  for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
    char32_t code = unit(at);
    if ((code & 0xFC00) == 0xD800 && at + 3 < bytes.size() && (unit(at + 2) & 0xFC00) == 0xDC00) {
      at += 2;
      code = 0x10000 + ((code & 0x3FF) << 10 | (unit(at) & 0x3FF));
    }
    append_utf8(text, is_surrogate(code) ? replacement : code);
  }
  return text;
}

std::string from_windows_1252(std::string_view bytes) {
  constexpr std::u16string_view from_0x80 =
      u"€\uFFFD‚ƒ„…†‡ˆ‰Š‹Œ\uFFFDŽ\uFFFD\uFFFD‘’“”•–—˜™š›œ\uFFFDžŸ";
  static_assert(from_0x80.size() == 0x20);
  std::string text;
  for (const unsigned char byte : bytes) {
    append_utf8(text, byte >= 0x80 && byte < 0xA0 ? from_0x80[byte - 0x80] : byte);
  }
  return text;
}

std::string to_utf8(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE")) return from_utf16(bytes.substr(2), false);
  if (bytes.starts_with("\xFE\xFF")) return from_utf16(bytes.substr(2), true);
  // With no BOM, UTF-16 shows by the zero half of a first character that is ASCII.
  if (bytes.size() >= 2 && bytes.size() % 2 == 0 && (bytes[0] == 0) != (bytes[1] == 0)) {
    return from_utf16(bytes, bytes[0] == 0);
  }
  while (bytes.starts_with("\xEF\xBB\xBF")) bytes.remove_prefix(3);
  return is_utf8(bytes) ? std::string(bytes) : from_windows_1252(bytes);
}

// CR CR LF is what a CRLF file becomes when it is converted a second time.
void unify_line_ends(std::string& text) {
  std::size_t kept = text.find('\r');
  if (kept == std::string::npos) return;
  for (std::string_view rest = std::string_view(text).substr(kept); !rest.empty();
       rest.remove_prefix(1)) {
    if (rest[0] != '\r') {
      text[kept++] = rest[0];
    } else if (!rest.starts_with("\r\n") && !rest.starts_with("\r\r\n")) {
      text[kept++] = '\n';
    }
  }
  text.resize(kept);
}

}  // namespace

Character first_character(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  if (lead < 0x80) return {lead, 1, true};
  const std::size_t length = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
  if (lead < 0xC0 || lead > 0xF4 || text.size() < length) return {};
  char32_t code = lead & (0x7F >> length);
  for (const unsigned char byte : text.substr(1, length - 1)) {
    if ((byte & 0xC0) != 0x80) return {};
    code = code << 6 | (byte & 0x3F);
  }
  constexpr std::array<char32_t, 5> lowest{0, 0, 0x80, 0x800, 0x10000};
  if (code < lowest[length] || code > 0x10FFFF || is_surrogate(code)) return {};
  return {code, length, true};
}

void append_utf8(std::string& text, char32_t code) {
  const int more = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  constexpr std::array<char32_t, 4> leads{0, 0xC0, 0xE0, 0xF0};
  text += static_cast<char>(leads[more] | code >> (6 * more));
  for (int i = more - 1; i >= 0; --i) text += static_cast<char>(0x80 | (code >> (6 * i) & 0x3F));
}

bool is_utf8(std::string_view text) {
  while (!text.empty()) {
    const Character character = first_character(text);
    if (!character.valid) return false;
    text.remove_prefix(character.length);
  }
  return true;
}

std::string as_utf8(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const Character character = first_character(text);
    append_utf8(result, character.valid ? character.code : replacement);
    text.remove_prefix(character.length);
  }
  return result;
}

std::string decode_text(std::string_view bytes, std::string_view file) {
  std::string decoded = to_utf8(bytes);
  if (decoded.ends_with('\x1A')) decoded.pop_back();  // The end-of-file mark of DOS editors.
  if (decoded.find('\0') != std::string::npos) {
    throw InputError(fmt::format("{}: this is not a text file", file));
  }
  unify_line_ends(decoded);
  if (std::ranges::count(decoded, '\n') > most_lines) {
    throw InputError(fmt::format("{}: more than {} lines; split the file", file, most_lines));
  }
  return decoded;
}

}  // namespace sim
