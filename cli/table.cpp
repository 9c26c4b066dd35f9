#include "cli/table.hpp"

#include <algorithm>
#include <clocale>
#include <cwchar>

#include "sim/core/encoding.hpp"
#include "sim/core/text.hpp"

namespace cli {
namespace {

// How many columns of a terminal printable UTF-8 takes.
int display_width(std::string_view text) {
  // The C library knows the widths, but only under a UTF-8 locale, whatever the user's may be.
  static const locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  const locale_t before = uselocale(utf8);
  int width = 0;
  while (!text.empty()) {
    const sim::Character character = sim::first_character(text);
    const int columns = wcwidth(static_cast<wchar_t>(character.code));
    width += columns < 0 ? 1 : columns;
    text.remove_prefix(character.length);
  }
  uselocale(before);
  return width;
}

}  // namespace

Table::Cell::Cell(std::string_view content, Style look)
    : text(sim::printable(content)), style(look) {}

Table::Table(std::vector<Column> columns) : columns_(std::move(columns)) {
  if (std::ranges::all_of(columns_, &std::string::empty, &Column::heading)) return;
  std::vector<Cell>& headings = rows_.emplace_back();
  for (const Column& column : columns_) headings.emplace_back(column.heading, Style::bold);
}

std::string Table::text(bool colour) const {
  std::vector<int> widths(columns_.size());
  for (const std::vector<Cell>& row : rows_) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      widths.at(i) = std::max(widths.at(i), display_width(row[i].text));
    }
  }
  std::string result;
  for (const std::vector<Cell>& row : rows_) {
    std::string line;
    for (std::size_t i = 0; i < row.size(); ++i) {
      const std::string padding(widths[i] - display_width(row[i].text), ' ');
      const std::string cell = styled(row[i].text, row[i].style, colour);
      line += columns_[i].align == Align::right ? padding + cell : cell + padding;
      line += "  ";
    }
    line.erase(line.find_last_not_of(' ') + 1);
    result += line + '\n';
  }
  return result;
}

}  // namespace cli
