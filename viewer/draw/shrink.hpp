#pragma once

#include "sim/core/observation.hpp"

namespace viewer {

// Each pixel is the mean of those that it covers, so that thin lines and small text survive.
sim::Picture shrunk(const sim::Picture& picture, int width, int height);

}  // namespace viewer
