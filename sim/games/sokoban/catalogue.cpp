#include "sim/games/sokoban/catalogue.hpp"

#include <fmt/core.h>

#include "embedded/sokoban_classic_levels.hpp"
#include "embedded/sokoban_room_levels.hpp"
#include "sim/core/drawings.hpp"
#include "sim/core/error.hpp"
#include "sim/core/text.hpp"
#include "sim/games/sokoban/reader/level_file.hpp"

namespace sim::sokoban {
namespace {

template <class Visit>
void for_each_square(const std::vector<std::string_view>& rows, Visit visit) {
  for (int y = 0; y < static_cast<int>(rows.size()); ++y) {
    for (int x = 0; x < static_cast<int>(rows[y].size()); ++x) visit(Point{x, y}, rows[y][x]);
  }
}

Puzzle classic_puzzle(const Drawing& drawing, int boxes, Point size) {
  Puzzle puzzle{.width = size.x, .height = size.y};
  for_each_square(drawing.rows, [&](Point cell, char square) {
    if (square == '#') puzzle.walls.push_back(cell);
    if (square == '@') puzzle.player = cell;
    if (square >= '1' && square < '1' + boxes) puzzle.boxes.push_back(cell);
    if (square >= 'a' && square < 'a' + boxes) puzzle.targets.push_back(cell);
  });
  return puzzle;
}

Stage titled_stage(std::string_view title, const Puzzle& puzzle) {
  return {std::string(title), hash_text(hash_bytes(board_text(puzzle))),
          static_cast<int>(puzzle.boxes.size()), Board(puzzle)};
}

// The level `number` of those in a file, if a person can play it.
FileLevel playable(std::vector<FileLevel> levels, std::string_view file, int number) {
  if (number < 1 || number > static_cast<int>(levels.size())) {
    throw InputError(
        fmt::format("{}: there is no level {}; choose from 1 to {}", file, number, levels.size()));
  }
  FileLevel& level = levels[number - 1];
  if (!level.fault.empty()) throw InputError(fault_message(level, file, number));
  return std::move(level);
}

}  // namespace

Rooms rooms_of(const std::vector<std::string_view>& rows) {
  constexpr int pitch = Rooms::side + 1;
  Rooms rooms;
  for_each_square(rows, [&](Point cell, char square) {
    const Spot spot{cell.x / pitch, {cell.x % pitch, cell.y}};
    if (square == '#') rooms.add_wall(spot);
    if (square == '.') rooms.add_target(spot);
    if (square == '@') rooms.put_player(spot);
    if (square == '$') rooms.add_box(spot);
    if (square >= 'A' && square <= 'C') rooms.add_box(spot, square - 'A');
  });
  return rooms;
}

std::vector<Stage> own_stages(Point board_size) {
  std::vector<Stage> stages;
  for (const Drawing& drawing : split_drawings(embedded::sokoban_classic_levels)) {
    for (int boxes = 1; boxes <= box_counts; ++boxes) {
      stages.push_back(
          titled_stage(drawing.comments.back(), classic_puzzle(drawing, boxes, board_size)));
    }
  }
  for (const Drawing& drawing : split_drawings(embedded::sokoban_room_levels)) {
    const Rooms rooms = rooms_of(drawing.rows);
    stages.push_back({std::string(drawing.comments.back()),
                      hash_text(hash_bytes(joined(drawing.rows, "\n"))), rooms.piece_count() - 1,
                      rooms});
  }
  return stages;
}

Stage stage_of(const Level& level) {
  constexpr std::string_view name = "the level's text";
  std::vector<FileLevel> levels = read_levels(level.text, name);
  if (levels.size() > 1) {
    throw InputError(name, levels[1].line,
                     "a second board starts here, and only one can be played");
  }
  if (!level.title.empty()) levels[0].title = level.title;
  const FileLevel read = playable(std::move(levels), name, 1);
  return titled_stage(read.title, read.puzzle);
}

Level read_level(std::string_view bytes, std::string_view file, int number) {
  const FileLevel level = playable(read_levels(bytes, file), file, number);
  return {level.title, board_text(level.puzzle)};
}

}  // namespace sim::sokoban
