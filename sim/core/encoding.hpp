#pragma once

#include <string>
#include <string_view>

namespace sim {

constexpr std::string_view byte_order_mark = "\uFEFF";

// Whether it is one of a character's later bytes.
constexpr bool is_continuation(char byte) {
  return (byte & 0xC0) == 0x80;
}

struct Character {
  char32_t code = 0;
  std::size_t length = 1;  // In bytes; 1 where they are not UTF-8.
  bool valid = false;
};

// For both, `text` must not be empty.
Character first_character(std::string_view text);
// Takes that character off the front, and gives its bytes.
std::string_view take_character(std::string_view& text);

// The longest start that fits and does not end inside a character.
std::string_view cut_to(std::string_view text, std::size_t most_bytes);

std::string_view without_byte_order_mark(std::string_view text);

void append_utf8(std::string& text, char32_t code);

bool is_utf8(std::string_view text);

// With U+FFFD for each byte that is not UTF-8, as JSON needs.
std::string as_utf8(std::string_view text);

// UTF-8 without what editors add: no BOM, and "\n" for any line end. Throws InputError, naming
// `file`, if it is not text. Other charsets are converted before they get here, by io/charset.hpp.
std::string plain_text(std::string_view text, std::string_view file);

}  // namespace sim
