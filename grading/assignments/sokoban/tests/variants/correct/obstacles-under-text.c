// Text on the floor's colour hides four obstacles in the top row of a level. They hold the player
// as the board's edge would, though the rest of that row is floor.
#include "../variant.h"
#include "game/levels.h"
#include "screen/art.h"
#include "screen/font.h"
#include "screen/palette.h"
#include "screen/tiles.h"

REPLACES(classic_levels);
REPLACES(tile_draw);

#define LEVEL(name, last_row)                                                              \
  {                                                                                        \
    name, {                                                                                \
      "####################", "#--------------#####", "#-@----------------#",              \
          "#---1--a-----------#", "#---2--b-----------#", "#---3--c-----------#",          \
          "#---4--d-----------#", "#------------------#", last_row, "####################" \
    }                                                                                      \
  }

const Level NEW(classic_levels)[levels_per_set] = {
    LEVEL("WEST", "#--##--------------#"),
    LEVEL("MIDDLE", "#--------##--------#"),
    LEVEL("EAST", "#--------------##--#"),
};

void NEW(tile_draw)(const Puzzle* puzzle, Cell cell, int x, int y) {
  if (puzzle->rooms > 1 || cell.y != 1 || cell.x < 15 || cell.x > 18) {
    OLD(tile_draw)(puzzle, cell, x, y);
    return;
  }
  art_draw(art.floor, x, y, 1);
  if (cell.x == 17) write_text("0", x + 1, y, colour_white);
}
