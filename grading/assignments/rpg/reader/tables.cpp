#include "grading/assignments/rpg/reader/tables.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grading/assignments/rpg/reader/account.hpp"
#include "sim/core/text.hpp"

namespace grading::rpg {
namespace {

using Cells = std::vector<std::string_view>;

Cells cells_of(std::string_view text) {
  const bool has_bars = bare(text).find('|') != std::string_view::npos;
  Cells cells;
  while (!text.empty()) {
    const std::size_t end = std::min(has_bars ? text.find('|') : text.find("  "), text.size());
    if (!bare(text.substr(0, end)).empty()) cells.push_back(sim::trimmed(text.substr(0, end)));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return cells;
}

bool is_only_a_number(std::string_view cell) {
  return words_in(cell).empty();
}

}  // namespace

std::vector<std::string> with_tables_spelt_out(const std::vector<Line>& lines, const Words& words) {
  std::vector<std::string> texts;
  Cells headings;
  for (const Line& line : lines) {
    std::string& text = texts.emplace_back(line.text);
    const Cells cells = cells_of(line.text);
    const auto numbers = std::ranges::count_if(cells, is_only_a_number);
    if (std::ranges::none_of(line.text, is_digit)) {
      // "Class:   Wizard" is a field of a sheet, with its value set out to the right.
      const bool is_a_field = cells.size() == 2 && cells[0].ends_with(':');
      headings = cells.size() >= 2 && !is_a_field ? cells : Cells();
    } else if (headings.empty() || numbers == 0 || is_only_a_number(cells[0])) {
      continue;
    } else if (cells.size() == 3 && numbers == 2 &&
               (headings.size() == 2 || std::ranges::any_of(headings, names_the_hero))) {
      text = fmt::format("{0}: {1:<16} | {0}: {2}", bare(cells[0]), cells[1], cells[2]);
    } else if (cells.size() == headings.size() &&
               (cells.size() > 2 || words.has(headings[1], "health"))) {
      text = cells[0];
      for (std::size_t column = 1; column < cells.size(); ++column) {
        if (is_only_a_number(cells[column])) {
          text += fmt::format(" | {}: {}", bare(headings[column]), cells[column]);
        } else if (std::ranges::any_of(cells[column], is_digit)) {
          text += fmt::format(" | {}", cells[column]);
        }
      }
    }
  }
  return texts;
}

}  // namespace grading::rpg
