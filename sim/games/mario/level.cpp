#include "sim/games/mario/level.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "embedded/mario_meadow.hpp"
#include "sim/core/drawings.hpp"
#include "sim/core/encoding.hpp"
#include "sim/core/error.hpp"
#include "sim/core/text.hpp"

namespace sim::mario {
namespace {

constexpr std::size_t most_rows = 12;
constexpr std::size_t most_columns = 1000;
constexpr std::size_t longest_title = 200;

constexpr std::string_view symbols = ".#XBNn?IPoSFT<>MG";
constexpr std::string_view legend =
    ". (air), # (floor), X (stone), B (broken), N (normal, with coins), n (normal, empty), "
    "? (box), I (invisible), P (pipe), o (coin), S (super mushroom), F (fire flower), "
    "T < > (toxic mushroom), M (Mario), G (flag pole)";

void check_row(std::string_view row, std::string_view file, int line) {
  const std::size_t column = row.find_first_not_of(symbols);
  if (column != std::string_view::npos) {
    std::string_view rest = row.substr(column);
    throw InputError(file, line,
                     fmt::format("unknown cell {} in column {}; choose from {}",
                                 excerpt(take_character(rest)), column + 1, legend));
  }
  if (row.size() > most_columns) {
    throw InputError(
        file, line,
        fmt::format("a row has at most {} cells, and this has {}", most_columns, row.size()));
  }
}

// Spaces stay, to be reported, as they may have been meant for air.
std::vector<std::string_view> unindented(std::vector<std::string_view> rows) {
  while (std::ranges::all_of(rows, [](std::string_view row) { return row.starts_with('\t'); })) {
    for (std::string_view& row : rows) row.remove_prefix(1);
  }
  return rows;
}

// The first comment that says anything, unless it is too long.
std::string title_of(const Drawing& drawing, int number) {
  const auto title = std::ranges::find_if_not(drawing.comments, &std::string_view::empty);
  const bool titled = title != drawing.comments.end() && title->size() <= longest_title;
  return titled ? std::string(*title) : fmt::format("Level {}", number);
}

}  // namespace

Grid::Grid(const std::vector<std::string_view>& rows, std::string_view file, int first_line) {
  std::size_t width = 0;
  for (const std::string_view row : rows) {
    const int line = first_line + static_cast<int>(rows_.size());
    check_row(row, file, line);
    if (rows_.size() == most_rows) {
      throw InputError(
          file, line,
          fmt::format("a level has at most {} rows; a blank line separates levels", most_rows));
    }
    rows_.emplace_back(row);
    width = std::max(width, row.size());
  }
  for (std::string& row : rows_) row.resize(width, static_cast<char>(Cell::air));
  require_one(Cell::start, "M (Mario)", file, first_line);
  require_one(Cell::pole, "G (flag pole)", file, first_line);
  require_floor_on_ground(file, first_line);
}

void Grid::require_one(Cell cell, std::string_view name, std::string_view file,
                       int first_line) const {
  std::ptrdiff_t count = 0;
  for (int row = 0; row < rows(); ++row) {
    count += std::count(rows_[row].begin(), rows_[row].end(), static_cast<char>(cell));
    if (count > 1) {
      throw InputError(file, first_line + row,
                       fmt::format("a second {}; a level has exactly one", name));
    }
  }
  if (count == 0) {
    throw InputError(file, first_line, fmt::format("no {}; a level has exactly one", name));
  }
}

void Grid::require_floor_on_ground(std::string_view file, int first_line) const {
  for (int row = 0; row + 1 < rows(); ++row) {
    for (int column = 0; column < columns(); ++column) {
      if (at(column, row) != Cell::floor_brick || at(column, row + 1) == Cell::floor_brick)
        continue;
      throw InputError(file, first_line + row,
                       fmt::format("the # (floor) in column {} is off the ground; put it in the "
                                   "last row or on another #, or use X (stone)",
                                   column + 1));
    }
  }
}

std::string Grid::text() const {
  std::string text;
  for (const std::string& row : rows_) text += row + '\n';
  return text;
}

Level read_level(std::string_view bytes, std::string_view file, int number) {
  const std::string text = plain_text(bytes, file);
  const Drawing drawing = find_drawing(text, file, number, legend);
  return {title_of(drawing, number),
          Grid(unindented(drawing.rows), file, drawing.first_line).text()};
}

const Level& own_level() {
  static const Level level = read_level(embedded::mario_meadow, "meadow.txt", 1);
  return level;
}

}  // namespace sim::mario
