#include "sim/games/sokoban/reader/rows.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "sim/core/encoding.hpp"
#include "sim/core/error.hpp"
#include "sim/core/text.hpp"
#include "sim/games/sokoban/direction.hpp"

namespace sim::sokoban {
namespace {

constexpr std::size_t most_levels = 100'000;
constexpr std::size_t most_squares_in_file = 10'000'000;
// Leaves room for the margins round the largest board.
constexpr std::size_t most_squares_in_board = 40'000;
constexpr std::ptrdiff_t most_bars_in_board = 400;
constexpr std::size_t deepest_group = 32;
constexpr std::size_t tab_width = 8;

constexpr std::string_view squares_and_bar = "#@p+P$b*B. -_|";
constexpr std::string_view too_large = "is larger than 100x100";

using Rows = std::vector<std::string>;

bool is_one_of(char character, std::string_view set) {
  return set.find(character) != std::string_view::npos;
}

bool is_floor(char square) {
  return square == ' ' || square == '-' || square == '_';
}

// Spells out counts and groups. Gives the fault, if there is one.
std::string expand(std::string_view line, std::string& squares) {
  struct Run {
    std::size_t start;
    std::size_t times;
  };
  std::vector<Run> groups;
  std::size_t times = 0;
  for (std::size_t at = 0; at < line.size(); ++at) {
    const char character = line[at];
    if (character >= '0' && character <= '9') {
      times = std::min(times * 10 + (character - '0'), most_squares_in_board + 1);
      if (times == 0) return "has a count that starts with 0";
      continue;
    }
    Run run{squares.size(), std::max<std::size_t>(times, 1)};
    if (character == '(') {
      if (groups.size() == deepest_group) {
        return fmt::format("has brackets more than {} deep", deepest_group);
      }
      groups.push_back(run);
    } else if (character == ')') {
      if (times > 0 || groups.empty()) return "has a misplaced ')'";
      run = groups.back();
      groups.pop_back();
    } else if (character == '\t') {
      squares.append(tab_width - squares.size() % tab_width, ' ');
    } else if (is_one_of(character, squares_and_bar)) {
      squares += character;
    } else {
      line.remove_prefix(at);
      return fmt::format("has {}, which is not a square; use # @ + $ * . and space, - or _",
                         excerpt(take_character(line)));
    }
    times = 0;
    const std::size_t length = squares.size() - run.start;
    if (run.start + length * run.times > most_squares_in_board) return std::string(too_large);
    for (; run.times > 1 && length > 0; --run.times) squares.append(squares, run.start, length);
  }
  if (times > 0) return "has a count with nothing after it to repeat";
  return groups.empty() ? "" : "has a '(' with no ')'";
}

Rows rows_of(const std::vector<BoardLine>& lines) {
  Rows rows;
  for (const BoardLine& line : lines) {
    std::string_view squares = line.squares;
    if (const std::string_view bare = trimmed(squares); bare.ends_with('|')) {
      squares = squares.substr(0, squares.rfind('|'));
    }
    rows.emplace_back();
    for (const char square : squares) {
      if (square == '|') {
        rows.emplace_back();
      } else {
        rows.back() += square;
      }
    }
  }
  return rows;
}

struct Area {
  Point low{1 << 20, 1 << 20};
  Point high{-1, -1};

  int width() const { return high.x - low.x + 1; }
  int height() const { return high.y - low.y + 1; }
};

template <class Counts>
Area area_of(const Rows& rows, Counts counts) {
  Area area;
  for (int y = 0; y < static_cast<int>(rows.size()); ++y) {
    for (int x = 0; x < static_cast<int>(rows[y].size()); ++x) {
      if (!counts(rows[y][x])) continue;
      area.low = {std::min(area.low.x, x), std::min(area.low.y, y)};
      area.high = {std::max(area.high.x, x), std::max(area.high.y, y)};
    }
  }
  return area;
}

bool is_walled_in(Rows rows, Point player) {
  std::vector<Point> pending{player};
  while (!pending.empty()) {
    const Point cell = pending.back();
    pending.pop_back();
    if (cell.y < 0 || cell.y >= static_cast<int>(rows.size())) return false;
    if (cell.x < 0 || cell.x >= static_cast<int>(rows[cell.y].size())) return false;
    if (std::exchange(rows[cell.y][cell.x], '#') == '#') continue;
    for (const Point step : steps) pending.push_back(cell + step);
  }
  return true;
}

// Margins are no part of a board, so that it is the same level however it is laid out. But on an
// open board floor can be walked on, and there spaces are margin only if `-` or `_` is the floor.
Area board_area(const Rows& rows) {
  const Point player = area_of(rows, [](char square) { return is_one_of(square, "@p+P"); }).low;
  if (is_walled_in(rows, player))
    return area_of(rows, [](char square) { return !is_floor(square); });
  const bool floor_shows = std::any_of(rows.begin(), rows.end(), [](const std::string& row) {
    return row.find_first_of("-_") != std::string::npos;
  });
  return area_of(rows, [&](char square) { return square != ' ' || !floor_shows; });
}

Puzzle puzzle_in(const Rows& rows, const Area& area) {
  Puzzle puzzle{.width = area.width(), .height = area.height()};
  for (int y = area.low.y; y <= area.high.y; ++y) {
    for (int x = area.low.x; x < static_cast<int>(rows[y].size()); ++x) {
      const char square = rows[y][x];
      const Point cell = Point{x, y} - area.low;
      if (square == '#') puzzle.walls.push_back(cell);
      if (is_one_of(square, ".*B+P")) puzzle.targets.push_back(cell);
      if (is_one_of(square, "$b*B")) puzzle.boxes.push_back(cell);
      if (is_one_of(square, "@p+P")) puzzle.player = cell;
    }
  }
  return puzzle;
}

FileLevel level_of(const std::vector<BoardLine>& lines) {
  const auto faulty = [&](std::string_view fault) {
    return FileLevel{.line = lines.front().number, .fault = std::string(fault)};
  };
  std::size_t squares = 0;
  std::ptrdiff_t bars = 0;
  std::ptrdiff_t players = 0;
  for (const BoardLine& line : lines) {
    if (!line.fault.empty()) return {.line = line.number, .fault = line.fault};
    squares += line.squares.size();
    bars += std::ranges::count(line.squares, '|');
    players += std::count_if(line.squares.begin(), line.squares.end(),
                             [](char square) { return is_one_of(square, "@p+P"); });
  }
  if (squares > most_squares_in_board || bars > most_bars_in_board) return faulty(too_large);
  if (players == 0) return faulty("has no player");
  if (players > 1) return faulty(fmt::format("has {} players", players));
  const Rows rows = rows_of(lines);
  const Area area = board_area(rows);
  if (area.width() > longest_side || area.height() > longest_side) return faulty(too_large);
  Puzzle puzzle = puzzle_in(rows, area);
  if (puzzle.boxes.empty()) return faulty("has no box");
  if (puzzle.boxes.size() > puzzle.targets.size()) {
    return faulty(fmt::format("has more boxes ({}) than targets ({})", puzzle.boxes.size(),
                              puzzle.targets.size()));
  }
  return {.line = lines.front().number, .puzzle = std::move(puzzle)};
}

}  // namespace

BoardLine RowReader::read(std::string_view line, int number) {
  BoardLine result{.number = number};
  result.fault = expand(line, result.squares);
  count_squares(result.squares.size(), number);
  return result;
}

void RowReader::add_level(const std::vector<BoardLine>& lines, std::vector<FileLevel>& levels) {
  if (levels.size() == most_levels) {
    throw InputError(file_, lines.front().number,
                     fmt::format("more than {} levels; split the file", most_levels));
  }
  levels.push_back(level_of(lines));
}

void RowReader::count_squares(std::size_t squares, int line) {
  squares_ += squares;
  if (squares_ > most_squares_in_file) {
    throw InputError(file_, line,
                     fmt::format("more than {} squares; split the file", most_squares_in_file));
  }
}

bool is_board_character(char character) {
  return is_one_of(character, squares_and_bar) || is_one_of(character, "0123456789()\t");
}

bool is_oversized(const BoardLine& line) {
  return line.fault == too_large;
}

}  // namespace sim::sokoban
