#pragma once

#include "grading/assignments/mario/player/explorer.hpp"

namespace grading::mario {

// Where the sweep has ended, breaks a brick that may bar the way, and sweeps on from there. The way
// round to the gap may be long. If that led further, gives Mario as he was once the brick
// had gone.
std::optional<Pilot> break_through(Explorer& map);

}  // namespace grading::mario
