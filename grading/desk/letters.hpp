#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

// Text as a person reads a name in it: without its case, accents and punctuation.
namespace grading::desk {

// What parts a letter from the one before it, weakest first.
enum class Break : char {
  none,
  hump,   // A change of case, or between letters and digits: AnnLee, lee2.
  space,  // What may stand within a name: Ann Lee, "Lee, Ann", ann_lee, O'Neil.
  other,
};

// A letter or a digit. One character can give several, as ß gives ss.
struct Letter {
  char32_t plain = 0;
  std::size_t begin = 0;  // The character's bytes in the text, with its accents.
  std::size_t end = 0;
  Break before = Break::none;
  bool is_capital = false;
  bool is_digit = false;
  bool is_caseless = false;  // Such scripts, as Chinese, need not put spaces around a name.
};

std::vector<Letter> letters_of(std::string_view text);

}  // namespace grading::desk
