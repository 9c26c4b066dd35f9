#include "sim/core/drawings.hpp"

#include <fmt/core.h>

#include <utility>

#include "sim/core/error.hpp"
#include "sim/core/text.hpp"

namespace sim {

std::vector<Drawing> split_drawings(std::string_view text) {
  std::vector<Drawing> drawings;
  std::vector<std::string_view> comments;
  bool in_drawing = false;
  int number = 0;
  for (const std::string_view line : split_lines(text)) {
    ++number;
    const std::string_view content = trimmed(line);
    const bool is_row = !content.empty() && !content.starts_with(';');
    if (content.starts_with(';')) comments.push_back(trimmed(content.substr(1)));
    if (is_row && !in_drawing) drawings.push_back({std::exchange(comments, {}), number});
    if (is_row) drawings.back().rows.emplace_back(line.begin(), content.end());
    in_drawing = is_row;
  }
  return drawings;
}

Drawing find_drawing(std::string_view text, std::string_view file, int number,
                     std::string_view legend) {
  constexpr std::size_t most_bytes = 1 << 20;
  if (text.size() > most_bytes) {
    throw InputError(fmt::format("{}: a file of levels may be at most 1 MiB", file));
  }
  const std::vector<Drawing> drawings = split_drawings(text);
  if (drawings.empty()) {
    throw InputError(file, 1, fmt::format("no level; draw one with {}", legend));
  }
  if (number < 1 || number > std::ssize(drawings)) {
    throw InputError(fmt::format("{}: there is no level {}; choose from 1 to {}", file, number,
                                 drawings.size()));
  }
  return drawings[number - 1];
}

}  // namespace sim
