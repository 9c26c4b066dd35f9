#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

// The one place where the digits on a screen become numbers.
namespace grading::reading {

// The marks that may stand inside a number. Any other ends it.
struct Notation {
  std::string_view group_marks;  // Before each three digits, as in 1,500.
  std::string_view decimal_marks;
};

struct Numeral {
  std::int64_t magnitude = 0;  // Without its fraction. A sign is the end of `before`.
  bool is_exact = true;        // Not if that fraction is more than 0, or it has over 18 digits.
  std::string_view before;     // Back to the numeral before it.
  std::string_view after;      // All the rest of the text.
};

// What these give points into the text.
std::optional<Numeral> first_numeral(std::string_view text, const Notation& notation = {});
std::vector<Numeral> numerals_in(std::string_view text, const Notation& notation = {});

}  // namespace grading::reading
