#pragma once

#include <optional>
#include <string>
#include <string_view>

// The text of a game, in English or Chinese, made ready for looking up.
namespace grading::reading {

// In lower case, with full-width forms as ASCII and drawing characters as # or |.
std::string plain(std::string_view text);
// Its words alone, in lower case: "FireFlower2" and "fire_flower" both give "fire flower".
std::string spaced(std::string_view text);
std::string without_digits(std::string text);
// A file's name, without its folders and its extension.
std::string_view stem_of(std::string_view path);

// All that follows takes text that is plain or spaced.

bool is_latin(char byte);
bool is_letter(char byte);  // Any byte of a Chinese character is one.
bool is_digit(char byte);
// Without what is neither a letter nor a digit at its ends.
std::string_view bare(std::string_view text);
// Without what is neither a letter nor a digit at its end.
std::string_view up_to_last_word(std::string_view text);

struct Span {
  std::size_t start = 0;
  std::size_t end = 0;
};

// The last place where it stands as whole words. A final * stands for any ending.
std::optional<Span> find_phrase(std::string_view text, std::string_view phrase);

}  // namespace grading::reading
