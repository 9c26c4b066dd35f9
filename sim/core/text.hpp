#pragma once

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace sim {

// Takes all up to the first separator, or else the end, off the front. The separator is dropped.
std::string_view take_until(std::string_view& text, char separator);

// Lines without their ends. A last line needs no newline.
std::vector<std::string_view> split_lines(std::string_view text);

inline bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}
bool starts_with_any(std::string_view text, std::initializer_list<std::string_view> starts);

// As in names_of(settings, &SettingSpec::name). The views are into the items.
template <class Items, class Name>
std::vector<std::string_view> names_of(const Items& items, Name name) {
  std::vector<std::string_view> names;
  names.reserve(std::size(items));
  for (const auto& item : items) names.emplace_back(std::invoke(name, item));
  return names;
}

std::string_view trimmed(std::string_view text);
std::string lower_case(std::string_view text);
std::string joined(const std::vector<std::string_view>& words, std::string_view separator = ", ");

// Decimal, with an optional sign, and nothing else.
std::optional<std::int64_t> parse_integer(std::string_view text);
std::optional<std::uint64_t> parse_unsigned(std::string_view text);

// Ignores case.
std::optional<int> index_of(const std::vector<std::string_view>& names, std::string_view name);

// Safe on one line of a terminal: control characters and bytes that are not UTF-8 become escapes.
std::string printable(std::string_view text);

// In double quotes, with escapes that give the same bytes back when a script is read.
std::string quote(std::string_view text);

// The start of a person's text, in single quotes, for a message.
std::string excerpt(std::string_view text);

// "unknown key 'lft' (did you mean left?); choose from left, right"
std::string unknown_name(std::string_view what, std::string_view name,
                         const std::vector<std::string_view>& choices);

}  // namespace sim
