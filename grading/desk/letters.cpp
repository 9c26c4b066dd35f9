#include "grading/desk/letters.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <span>
#include <string>

namespace grading::desk {
namespace {

// Unicode counts these as letters of their own, not as letters with accents.
char32_t without_stroke(char32_t letter) {
  const std::size_t place = std::u32string_view(U"øłđħı").find(letter);
  return place == std::u32string_view::npos ? letter : U"oldhi"[place];
}

Break break_of(std::u32string_view gap) {
  constexpr std::size_t widest_space = 2;
  const bool is_space =
      gap.size() <= widest_space && gap.find_first_not_of(U" ,._-'’@") == std::string_view::npos;
  return is_space ? Break::space : Break::other;
}

// The last capital of a run begins a word if a small letter follows it, as in RPGLee.
void mark_humps(std::vector<Letter>& letters) {
  for (std::size_t i = 1; i < letters.size(); ++i) {
    const Letter& last = letters[i - 1];
    Letter& letter = letters[i];
    if (letter.before != Break::none || letter.begin == last.begin) continue;
    const bool small_follows = i + 1 < letters.size() && letters[i + 1].before == Break::none &&
                               !letters[i + 1].is_capital && !letters[i + 1].is_digit;
    if (letter.is_digit != last.is_digit ||
        (letter.is_capital && (!last.is_capital || small_follows))) {
      letter.before = Break::hump;
    }
  }
}

}  // namespace

std::vector<Letter> letters_of(std::string_view text) {
  constexpr auto folding = static_cast<utf8proc_option_t>(UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT |
                                                          UTF8PROC_CASEFOLD | UTF8PROC_STRIPMARK);
  const auto* bytes = reinterpret_cast<const utf8proc_uint8_t*>(text.data());
  std::vector<Letter> letters;
  std::u32string gap;
  for (std::size_t at = 0, end = 0; at < text.size(); at = end) {
    utf8proc_int32_t code = 0;
    const auto size = utf8proc_iterate(bytes + at, std::ssize(text.substr(at)), &code);
    end = at + std::max<utf8proc_ssize_t>(size, 1);
    if (size < 0) code = '?';
    std::array<utf8proc_int32_t, 18> parts{};  // Unicode's longest decomposition.
    const auto count = utf8proc_decompose_char(code, parts.data(), parts.size(), folding, nullptr);
    if (count == 0 && gap.empty() && !letters.empty()) letters.back().end = end;
    for (const utf8proc_int32_t part :
         std::span(parts).first(std::clamp<utf8proc_ssize_t>(count, 0, parts.size()))) {
      const std::string_view category = utf8proc_category_string(part);
      if (!category.starts_with('L') && category != "Nd") {
        gap += static_cast<char32_t>(part);
        continue;
      }
      Break before = gap.empty() ? Break::none : break_of(gap);
      if (letters.empty()) before = Break::other;
      letters.push_back({.plain = without_stroke(part),
                         .begin = at,
                         .end = end,
                         .before = before,
                         .is_capital = utf8proc_category(code) == UTF8PROC_CATEGORY_LU,
                         .is_digit = category == "Nd",
                         .is_caseless = category == "Lo"});
      gap.clear();
    }
  }
  mark_humps(letters);
  return letters;
}

}  // namespace grading::desk
