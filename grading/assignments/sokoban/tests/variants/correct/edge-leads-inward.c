// As in a room that holds itself, a step off the board comes out within it. Only the second level
// has an open edge.
#include "../variant.h"
#include "game/rules.h"

REPLACES(classic_step);

Step NEW(classic_step)(Puzzle* puzzle, Direction direction) {
  if (puzzle_contains(puzzle, puzzle_ahead(puzzle->player, direction))) {
    return OLD(classic_step)(puzzle, direction);
  }
  for (Cell cell = {.x = puzzle->width / 2, .y = puzzle->height / 2}; cell.x > 0; --cell.x) {
    const Square square = puzzle_square(puzzle, cell);
    if (square.ground != ground_floor || square.piece != piece_none) continue;
    puzzle_carry(puzzle, puzzle->player, cell);
    return step_walked;
  }
  return step_blocked;
}
