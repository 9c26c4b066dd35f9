#include "grading/reading/numerals.hpp"

#include <algorithm>

#include "grading/reading/text.hpp"

namespace grading::reading {
namespace {

constexpr std::int64_t too_large = 1'000'000'000'000'000'000;

std::string_view leading_digits(std::string_view text) {
  return {text.begin(), std::ranges::find_if_not(text, is_digit)};
}

// Empty unless the text starts with one of the marks.
std::string_view digits_after(std::string_view marks, std::string_view text) {
  return !text.empty() && marks.find(text[0]) != marks.npos ? leading_digits(text.substr(1)) : "";
}

}  // namespace

std::optional<Numeral> first_numeral(std::string_view text, const Notation& notation) {
  const std::size_t start = text.find_first_of("0123456789");
  if (start == text.npos) return std::nullopt;
  std::int64_t magnitude = 0;
  std::string_view rest;
  const auto take = [&](std::string_view digits) {
    for (const char digit : digits)
      magnitude = std::min(magnitude, too_large / 10) * 10 + (digit - '0');
    rest = {digits.end(), text.end()};
  };
  const std::string_view first = leading_digits(text.substr(start));
  take(first);
  const bool may_be_grouped = first.size() <= 3 && first[0] != '0';
  while (may_be_grouped && digits_after(notation.group_marks, rest).size() == 3)
    take(rest.substr(1, 3));
  const std::string_view fraction = digits_after(notation.decimal_marks, rest);
  if (!fraction.empty()) rest.remove_prefix(1 + fraction.size());
  const bool is_exact = magnitude < too_large && fraction.find_first_not_of('0') == fraction.npos;
  return Numeral{magnitude, is_exact, text.substr(0, start), rest};
}

std::vector<Numeral> numerals_in(std::string_view text, const Notation& notation) {
  std::vector<Numeral> numerals;
  while (const std::optional<Numeral> numeral = first_numeral(text, notation)) {
    text = numerals.emplace_back(*numeral).after;
  }
  return numerals;
}

}  // namespace grading::reading
