#pragma once

#include "grading/checks/rules.hpp"

namespace grading::mario {

// Reads a Mario that is played in a window and knows nothing of Playgrade.
ReaderSpec reader_spec();

}  // namespace grading::mario
