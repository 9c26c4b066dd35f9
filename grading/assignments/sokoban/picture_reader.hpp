#pragma once

#include "grading/checks/play.hpp"
#include "grading/screen/picture_reader.hpp"

namespace grading::sokoban {

// Gives a TA's own checks what the built-in ones find out: the board, the way in, and the pieces.
PictureReader picture_reader(Lab& lab);

}  // namespace grading::sokoban
