// Which carrier board a firmware runs on, in a rubric that declares its own assignment.
#pragma once

#include "grading/screen/picture_reader.hpp"

namespace grading {

class Lab;

// The student's hinted board, or else the one on which the firmware answers the most directions.
PictureReader on_found_board(Lab& lab);
// For a rubric that names the board: only a hint overrules it.
PictureReader on_hinted_board(Lab& lab);

}  // namespace grading
