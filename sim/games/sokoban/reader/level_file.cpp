#include "sim/games/sokoban/reader/level_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <optional>
#include <pugixml.hpp>

#include "sim/core/encoding.hpp"
#include "sim/core/error.hpp"
#include "sim/core/replaced.hpp"
#include "sim/core/text.hpp"
#include "sim/games/sokoban/reader/rows.hpp"
#include "sim/games/sokoban/reader/titles.hpp"

namespace sim::sokoban {
namespace {

constexpr std::ptrdiff_t most_tags = 2'000'000;

bool has_any(std::string_view text, std::string_view characters) {
  return text.find_first_of(characters) != std::string_view::npos;
}

// The line as part of a board, or nothing if it is text. A row with a slip of the finger in it is
// still a row, so that the level is reported and not read as two halves.
std::optional<BoardLine> as_board_line(std::string_view line, int number, RowReader& reader) {
  line = line.substr(0, line.find(';'));
  const std::string_view bare = trimmed(line);
  const auto strays = std::count_if(bare.begin(), bare.end(), std::not_fn(is_board_character));
  const bool is_walled = bare.starts_with('#') && bare.ends_with('#');
  const bool is_dense = strays == 1 && bare.size() > 3 && !has_any(bare, " 0123456789()");
  const bool surely_row = (is_walled && strays <= 3) || is_dense;
  if (bare.empty() || (strays > 0 && !surely_row)) return std::nullopt;
  // "12." and "B" are titles, though they could be read as squares.
  if (!has_any(bare, "#@+$*-_|") && (has_any(bare, "0123456789") || !has_any(bare, "."))) {
    return std::nullopt;
  }
  BoardLine read = reader.read(line, number);
  if (!read.fault.empty() && !surely_row && !is_oversized(read)) return std::nullopt;
  return read;
}

// An open board that is drawn with spaces can have a row of nothing else, as wide as its neighbour.
bool is_empty_row(std::string_view line, const BoardLine& neighbour) {
  const std::string& row = neighbour.squares;
  return line.size() == row.size() && line.find_first_not_of(' ') == std::string_view::npos &&
         has_any(row, " ");
}

// Tells a board from a rule or a banner, which are drawn with the same characters.
bool is_board(const std::vector<BoardLine>& lines) {
  std::string kinds;
  for (const BoardLine& line : lines) {
    if (is_oversized(line)) return true;
    for (const char kind : std::string_view("#@p+P$b*B.")) {
      if (has_any(line.squares, {&kind, 1}) && !has_any(kinds, {&kind, 1})) kinds += kind;
    }
  }
  return kinds.size() >= 2 || (kinds == "#" && lines.size() >= 3);
}

std::vector<FileLevel> read_plain(std::string_view text, std::string_view file) {
  const std::vector<std::string_view> lines = split_lines(text);
  const int count = static_cast<int>(lines.size());
  RowReader reader(file);
  std::vector<FileLevel> levels;
  std::vector<Gap> gaps;
  int gap_start = 0;
  for (int at = 0; at < count; ++at) {
    std::vector<BoardLine> board;
    for (; at < count; ++at) {
      if (auto line = as_board_line(lines[at], at + 1, reader)) {
        board.push_back(std::move(*line));
      } else if (!board.empty() && is_empty_row(lines[at], board.back())) {
        board.push_back(reader.read(lines[at], at + 1));
      } else {
        break;
      }
    }
    if (!is_board(board)) continue;
    const int first_drawn = board.front().number - 1;
    int first = first_drawn;
    while (first > gap_start && is_empty_row(lines[first - 1], board.front())) --first;
    board.insert(board.begin(), first_drawn - first, {first + 1, std::string(lines[first])});
    reader.add_level(board, levels);
    gaps.push_back(Gap(lines).subspan(gap_start, first - gap_start));
    gap_start = at;
  }
  gaps.push_back(Gap(lines).subspan(gap_start));
  std::vector<std::string> titles = titles_between(gaps);
  for (std::size_t i = 0; i < levels.size(); ++i) levels[i].title = std::move(titles[i]);
  return levels;
}

// Turns offsets into line numbers. They must be asked for in order.
class LineCounter {
 public:
  explicit LineCounter(std::string_view text) : text_(text) {}

  int line_at(std::ptrdiff_t offset) {
    for (; at_ < std::min(offset, std::ssize(text_)); ++at_) line_ += text_[at_] == '\n' ? 1 : 0;
    return line_;
  }

 private:
  std::string_view text_;
  std::ptrdiff_t at_ = 0;
  int line_ = 1;
};

std::vector<FileLevel> read_xml(std::string_view text, std::string_view file) {
  if (std::ranges::count(text, '<') > most_tags) {
    throw InputError(fmt::format("{}: more than {} tags; split the file", file, most_tags));
  }
  LineCounter counter(text);
  pugi::xml_document document;
  const pugi::xml_parse_result parsed =
      document.load_buffer(text.data(), text.size(),
                           pugi::parse_default | pugi::parse_ws_pcdata_single, pugi::encoding_utf8);
  if (!parsed) {
    throw InputError(file, counter.line_at(parsed.offset),
                     "this is not well-formed XML: " + lower_case(parsed.description()));
  }
  RowReader reader(file);
  std::vector<FileLevel> levels;
  for (const pugi::xml_node collection : document.document_element().children("LevelCollection")) {
    for (const pugi::xml_node level : collection.children("Level")) {
      const int line = counter.line_at(level.offset_debug());
      std::vector<BoardLine> board;
      for (const pugi::xml_node row : level.children("L")) {
        board.push_back(reader.read(row.child_value(), counter.line_at(row.offset_debug())));
      }
      if (board.empty()) board.push_back({.number = line, .fault = "has no rows"});
      reader.add_level(board, levels);
      levels.back().title = trimmed(level.attribute("Id").value());
    }
  }
  return levels;
}

bool is_xml(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t\n"), text.size()));
  return text.starts_with("<?xml") || text.starts_with("<!") || text.starts_with("<SokobanLevels");
}

}  // namespace

std::vector<FileLevel> read_levels(std::string_view bytes, std::string_view file) {
  if (bytes.size() > most_level_file_bytes) {
    throw InputError(
        fmt::format("{}: larger than {} MiB; split the file", file, most_level_file_bytes >> 20));
  }
  // Web pages keep a board's shape with no-break spaces, and pasting brings them along.
  const std::string text = replaced(plain_text(bytes, file), "\xC2\xA0", " ");
  std::vector<FileLevel> levels = is_xml(text) ? read_xml(text, file) : read_plain(text, file);
  if (levels.empty()) {
    throw InputError(fmt::format(
        "{}: no Sokoban level found; a level is rows of # @ + $ * . and space, - or _", file));
  }
  for (std::size_t i = 0; i < levels.size(); ++i) {
    if (levels[i].title.empty()) levels[i].title = fmt::format("Level {}", i + 1);
  }
  return levels;
}

std::string fault_message(const FileLevel& level, std::string_view file, int number) {
  return fmt::format("{}:{}: level {} {} {}", file, level.line, number, excerpt(level.title),
                     level.fault);
}

}  // namespace sim::sokoban
