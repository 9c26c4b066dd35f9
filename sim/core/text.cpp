#include "sim/core/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <numeric>

#include "sim/core/encoding.hpp"

namespace sim {
namespace {

template <class Number>
std::optional<Number> parse_number(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  Number number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return number;
}

// Control characters, line separators, and the marks that reorder what follows them.
bool disturbs_terminal(char32_t code) {
  return code < 0x20 || (code >= 0x7F && code < 0xA0) || (code >= 0x2028 && code <= 0x202E) ||
         (code >= 0x2066 && code <= 0x2069);
}

std::string escaped(std::string_view text, std::string_view also) {
  std::string result;
  while (!text.empty()) {
    const Character character = first_character(text);
    const std::string_view bytes = text.substr(0, character.length);
    if (bytes == "\n") {
      result += "\\n";
    } else if (!character.valid || disturbs_terminal(character.code)) {
      for (const unsigned char byte : bytes) result += fmt::format("\\x{:02x}", byte);
    } else {
      if (contains(also, bytes)) result += '\\';
      result += bytes;
    }
    text.remove_prefix(character.length);
  }
  return result;
}

std::size_t edit_distance(std::string_view left, std::string_view right) {
  std::vector<std::size_t> row(right.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : left) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i) {
      const std::size_t replace = diagonal + (letter == right[i - 1] ? 0 : 1);
      diagonal = row[i];
      row[i] = std::min({replace, row[i] + 1, row[i - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

std::string_view take_until(std::string_view& text, char separator) {
  const std::string_view front = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(front.size() + 1, text.size()));
  return front;
}

std::vector<std::string_view> split_lines(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) lines.push_back(take_until(text, '\n'));
  return lines;
}

bool starts_with_any(std::string_view text, std::initializer_list<std::string_view> starts) {
  return std::ranges::any_of(starts, [&](auto start) { return text.starts_with(start); });
}

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  const std::size_t start = text.find_first_not_of(blanks);
  if (start == std::string_view::npos) return {};
  return text.substr(start, text.find_last_not_of(blanks) - start + 1);
}

std::string lower_case(std::string_view text) {
  std::string result(text);
  for (char& letter : result) {
    if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
  }
  return result;
}

std::string joined(const std::vector<std::string_view>& words, std::string_view separator) {
  std::string result;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (i > 0) result += separator;
    result += words[i];
  }
  return result;
}

std::optional<std::int64_t> parse_integer(std::string_view text) {
  return parse_number<std::int64_t>(text);
}

std::optional<std::uint64_t> parse_unsigned(std::string_view text) {
  return parse_number<std::uint64_t>(text);
}

std::optional<int> index_of(const std::vector<std::string_view>& names, std::string_view name) {
  const std::string wanted = lower_case(name);
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (lower_case(names[i]) == wanted) return static_cast<int>(i);
  }
  return std::nullopt;
}

std::string printable(std::string_view text) {
  return escaped(text, "");
}

std::string quote(std::string_view text) {
  return '"' + escaped(text, "\"\\") + '"';
}

std::string excerpt(std::string_view text) {
  constexpr std::size_t most_bytes = 60;
  std::size_t end = 0;
  while (end < std::min(text.size(), most_bytes)) end += first_character(text.substr(end)).length;
  return fmt::format("'{}{}'", printable(text.substr(0, end)), end < text.size() ? "..." : "");
}

std::string unknown_name(std::string_view what, std::string_view name,
                         const std::vector<std::string_view>& choices) {
  const std::string typed = lower_case(name.substr(0, 64));
  std::string guess;
  std::size_t best = std::min<std::size_t>(3, typed.size() / 2 + 1);
  for (const std::string_view choice : choices) {
    const std::size_t distance = edit_distance(typed, choice);
    if (distance < best) {
      best = distance;
      guess = fmt::format(" (did you mean {}?)", choice);
    }
  }
  return fmt::format("unknown {} {}{}; choose from {}", what, excerpt(name), guess,
                     joined(choices));
}

}  // namespace sim
