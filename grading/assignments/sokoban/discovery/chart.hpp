#pragma once

#include "grading/assignments/sokoban/discovery/walker.hpp"

namespace grading::sokoban {

// The same game, knowing all of a scrolling board that can be seen without moving a box. A fork of
// it is walked to each part that has not been in view. Throws Mishap.
Walker charted(Walker start);

// Whether the LCD may show only a part of this level. Unless its `walls` already span the handout's
// board, forks walk over its floor to each side and press on there.
bool is_seen_to_scroll(const Walker& start, const Cells& walls);

}  // namespace grading::sokoban
