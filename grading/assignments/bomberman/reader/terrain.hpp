#pragma once

#include "grading/assignments/bomberman/reader/pieces.hpp"

// Tells floor, blocks, bricks and mobs apart, by what stands still, what differs between stages,
// and what is walked on.
namespace grading::bomberman {

// The pieces of one stage as it starts, and at some later times while no key is pressed.
using Film = std::vector<Pieces>;

// The legend must have the player, and the floor that it has stood on.
void learn_mobs(const std::vector<Film>& films, Legend& legend);
// After the mobs. Says whether the blocks are sure to be blocks.
bool learn_walls(const std::vector<Film>& films, const Grid& grid, Legend& legend);
// Without the cells that lie beyond the walls and all that walks.
Grid within_walls(const std::vector<Film>& films, const Grid& grid, const Legend& legend);

}  // namespace grading::bomberman
