#include "grading/assignments/sokoban/discovery/targets.hpp"

namespace grading::sokoban {
namespace {

constexpr std::size_t most_spare_targets = 8;

// Groups of cells that look alike and that a box might enter, the more inviting first.
std::vector<Cells> groups_of_tiles(const Board& board) {
  const Cells room = board.room();
  const auto beside_room = [&](Point cell) {
    return std::ranges::any_of(steps, [&](Point step) { return has(room, cell + step); });
  };
  std::vector<Cells> groups;
  for (const Role role : {Role::walkable, Role::unknown, Role::solid}) {
    for (const Kind& kind : board.kinds) {
      const Cells cells = board.cells_of(kind);
      if (kind.role == role && &kind.tile != &board.floor_tile() &&
          std::ranges::any_of(cells, beside_room)) {
        groups.push_back(cells);
      }
    }
  }
  return groups;
}

// Floor cells that differ from the rest only on their rims.
std::vector<Cells> groups_of_rims(const Board& board) {
  std::vector<Cells> groups;
  const auto tile = [&](Point cell) -> const Tile& { return board.tiles[board.grid.index(cell)]; };
  for (const Point cell : board.room()) {
    if (!board.is_plain_floor(cell) || cell == board.player) continue;
    const auto group = std::ranges::find_if(
        groups, [&](const Cells& cells) { return tile(cells[0]) == tile(cell); });
    if (group == groups.end()) {
      groups.push_back({cell});
    } else {
      group->push_back(cell);
    }
  }
  return groups;
}

// A floor of two colours shows through its targets, which then look like two kinds.
Cells with_same_paint(const Board& board, const Cells& group) {
  std::vector<sim::Colour> paints = board.kind(group[0]).tile.pixels;
  std::erase_if(paints, [&](sim::Colour colour) {
    return has(board.grid.floors, colour) || has(board.floor_tile().pixels, colour);
  });
  return board.cells_where([&](Point cell) {
    const std::vector<sim::Colour>& pixels = board.kind(cell).tile.pixels;
    return board.is_walkable(cell) && std::ranges::find_first_of(pixels, paints) != pixels.end();
  });
}

}  // namespace

std::vector<Guess> guess_targets(const Survey& survey, std::optional<Point> known_target) {
  const Board& board = survey.board();
  const std::size_t boxes = board.boxes().size();
  std::vector<Guess> guesses;
  const auto offer = [&](Cells cells, bool must_match) {
    const bool fits =
        must_match ? cells.size() == boxes : cells.size() <= boxes + most_spare_targets;
    if (cells.empty() || !fits || (known_target && !has(cells, *known_target))) return;
    if (std::ranges::any_of(guesses, [&](const Guess& guess) { return guess.targets == cells; }))
      return;
    const bool matches = cells.size() == boxes;
    guesses.push_back({std::move(cells), matches});
  };

  std::vector<Cells> groups = groups_of_tiles(board);
  if (!board.targets().empty()) groups = {board.targets()};
  for (const Cells& group : groups) offer(group, true);
  for (const Cells& group : groups) offer(with_same_paint(board, group), true);
  // Boxes that start on a target have a look of their own.
  for (const Kind& kind : board.kinds) {
    for (Cells group : kind.role == Role::box ? groups : std::vector<Cells>{}) {
      add_new(group, board.cells_of(kind));
      offer(std::move(group), true);
    }
  }
  // Each box may have a target in its own colour, and a target may blink.
  offer(board.cells_where(
            [&](Point cell) { return board.is_walkable(cell) && !board.is_plain_floor(cell); }),
        true);
  Cells blinking = survey.start().controls().restless;
  std::erase_if(blinking,
                [&](Point cell) { return !board.is_walkable(cell) || cell == board.player; });
  offer(blinking, true);
  if (board.targets().empty()) {
    for (const Cells& group : groups_of_rims(board)) offer(group, !known_target);
  }
  for (const Cells& group : groups) {
    const Kind& kind = board.kind(group[0]);
    if (known_target || kind.is_target || kind.role == Role::walkable) offer(group, false);
  }
  return guesses;
}

}  // namespace grading::sokoban
