#pragma once

#include "grading/assignments/sokoban/discovery/walker.hpp"

namespace grading::sokoban {

// The same game, knowing all of a scrolling board that can be seen without moving a box. A fork of
// it is walked to each corner. Throws Mishap.
Walker charted(Walker start);

// Whether the LCD may show only a part of this level. Forks walk over its floor to each side and
// press on there, which finds a view that has too little in it, or jumps too far, for a panorama.
bool is_seen_to_scroll(const Walker& start);

}  // namespace grading::sokoban
