#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "cli/output.hpp"

namespace cli {

// Text in aligned columns. Cells may hold anyone's text: it is made safe for a terminal here.
class Table {
 public:
  enum class Align { left, right };

  struct Column {
    std::string heading;  // With none in any column, there is no line of headings.
    Align align = Align::left;
  };

  struct Cell {
    Cell(std::string_view content, Style look = Style::plain);
    Cell(const std::string& content) : Cell(std::string_view(content)) {}
    Cell(const char* content) : Cell(std::string_view(content)) {}

    std::string text;
    Style style;
  };

  explicit Table(std::vector<Column> columns);

  // A row may stop short of the last column.
  void add(std::vector<Cell> row) { rows_.push_back(std::move(row)); }

  std::string text(bool colour = uses_colour()) const;

 private:
  std::vector<Column> columns_;
  std::vector<std::vector<Cell>> rows_;
};

}  // namespace cli
