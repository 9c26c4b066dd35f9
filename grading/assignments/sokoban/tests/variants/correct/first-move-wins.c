// The first level has one box, and its first move wins.
#include "../variant.h"
#include "game/rules.h"

REPLACES(puzzle_load);

static const Level first = {"FIRST",
                            {
                                "####################",
                                "#------------------#",
                                "#----##------##----#",
                                "#----#--------#----#",
                                "#-@$.--------------#",
                                "#------------------#",
                                "#----#--------#----#",
                                "#------------------#",
                                "#------------------#",
                                "####################",
                            }};

void NEW(puzzle_load)(Puzzle* puzzle, const Level* level, int boxes) {
  OLD(puzzle_load)(puzzle, level == classic_levels ? &first : level, boxes);
}
