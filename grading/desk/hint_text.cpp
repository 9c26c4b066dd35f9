#include "grading/desk/hint_text.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <vector>

#include "sim/core/text.hpp"

namespace grading::desk {
namespace {

// What stands before `end`, with no spaces or quotes.
std::string bare(std::string_view line, char end) {
  std::string key(line.substr(0, line.find(end)));
  std::erase_if(key, [](char letter) {
    return std::string_view(" \t\"'").find(letter) != std::string::npos;
  });
  return key;
}

}  // namespace

// JSON's escapes are TOML's too.
std::string toml_string(const std::string& text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string with_hint(const std::string& text, const std::string& table, const std::string& name,
                      const std::string& value) {
  const bool is_plain = name.find_first_not_of("abcdefghijklmnopqrstuvwxyz_") == std::string::npos;
  const std::string key = is_plain ? name : toml_string(name);
  const std::string dotted = table.empty() ? key : table + '.' + key;
  const std::string whole = bare(dotted, '\n') + '.';
  const std::string assigned = " = " + value;
  std::vector<std::string> kept;
  std::string section;
  bool is_placed = false;
  bool is_in_old_list = false;
  for (const std::string_view line : sim::split_lines(text)) {
    const bool is_header = !is_in_old_list && sim::trimmed(line).starts_with('[');
    if (is_header) section = bare(sim::trimmed(line).substr(1), ']') + '.';
    if (is_in_old_list ||
        (is_header ? section : section + bare(line, '=') + '.').starts_with(whole)) {
      const std::string_view code = line.substr(0, line.find('#'));
      is_in_old_list =
          std::ranges::count(code, '[') + (is_in_old_list ? 1 : 0) > std::ranges::count(code, ']');
      continue;
    }
    kept.emplace_back(line.substr(0, line.find('\r')));
    if (is_header && section == table + '.') {
      kept.push_back(key + assigned);
      is_placed = true;
    }
  }
  if (!is_placed) kept.insert(kept.begin(), dotted + assigned);
  return sim::joined({kept.begin(), kept.end()}, "\n") + '\n';
}

}  // namespace grading::desk
