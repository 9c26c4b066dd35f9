#pragma once

#include "grading/checks/rules.hpp"

namespace grading::bomberman {

// Reads a Bomberman that is played in a window and knows nothing of Playgrade. It gives items and
// mobs with their `look`; hindsight.hpp works out which is which.
ReaderSpec reader_spec();

}  // namespace grading::bomberman
