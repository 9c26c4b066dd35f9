#pragma once

#include "grading/assignments/mario/player/terrain.hpp"

namespace grading::mario {

// Plays a repertoire of moves against the solids, with the measured gait. Gives those that end on
// solid ground.
std::vector<Hop> rehearse(const Terrain& terrain, const Box& from, const Gait& gait, bool generous);

}  // namespace grading::mario
