#pragma once

#include "grading/assignments/sokoban/discovery/walker.hpp"

namespace grading::sokoban {

// The same game, knowing all of a scrolling board that can be seen without moving a box. A fork of
// it is walked to each corner. Throws Mishap.
Walker charted(Walker start);

}  // namespace grading::sokoban
