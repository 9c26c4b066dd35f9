#pragma once

#include <vector>

#include "replays/shot_list.hpp"

namespace viewer {

// Draws a report's pictures, clips and films, each in its game's own proportions. A shot leaves no
// file if its replay cannot be read, or if it is a picture of a terminal, which a page does better
// as text.
void export_shots(const std::vector<replays::Shot>& shots);

}  // namespace viewer
