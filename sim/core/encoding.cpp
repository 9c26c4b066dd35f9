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
  for (const char byte : text.substr(1, length - 1)) {
    if (!is_continuation(byte)) return {};
    code = code << 6 | (byte & 0x3F);
  }
  constexpr std::array<char32_t, 5> lowest{0, 0, 0x80, 0x800, 0x10000};
  if (code < lowest[length] || code > 0x10FFFF || is_surrogate(code)) return {};
  return {code, length, true};
}

std::string_view take_character(std::string_view& text) {
  const std::string_view bytes = text.substr(0, first_character(text).length);
  text.remove_prefix(bytes.size());
  return bytes;
}

std::string_view cut_to(std::string_view text, std::size_t most_bytes) {
  while (most_bytes > 0 && most_bytes < text.size() && is_continuation(text[most_bytes])) {
    --most_bytes;
  }
  return text.substr(0, most_bytes);
}

std::string_view without_byte_order_mark(std::string_view text) {
  while (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
  return text;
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

std::string plain_text(std::string_view text, std::string_view file) {
  text = without_byte_order_mark(text);
  std::string plain = is_utf8(text) ? std::string(text) : as_utf8(text);
  if (plain.ends_with('\x1A')) plain.pop_back();  // The end-of-file mark of DOS editors.
  if (plain.find('\0') != std::string::npos) {
    throw InputError(fmt::format("{}: this is not a text file", file));
  }
  unify_line_ends(plain);
  if (std::ranges::count(plain, '\n') > most_lines) {
    throw InputError(fmt::format("{}: more than {} lines; split the file", file, most_lines));
  }
  return plain;
}

}  // namespace sim
