#pragma once

#include "grading/assignments/bomberman/reader/pieces.hpp"
#include "grading/reading/way_in.hpp"

// Tries a game out on forks, to learn its board and the looks of all that it starts with.
namespace grading::bomberman {

// Left, right, up and down, as events name them.
using Keys = std::array<std::string_view, 4>;
constexpr Keys arrow_keys{"left", "right", "up", "down"};

struct Tryout {
  reading::Words words;
  reading::Way way;
  // It only gives numbers, so all runs share it.
  std::shared_ptr<Tokens> tokens = std::make_shared<Tokens>();
  sim::Point window{800, 600};
  Grid grid;
  Legend legend;
  Keys keys = arrow_keys;
  Spot player_offset;  // From the middle of its cell, when it stands.
  sim::Point
      first_block;  // The least x and y of the blocks' nodes, by which the board is followed.
  int blocks = 0;
  bool is_in_dialog = false;  // Its window was opened as one.
  std::vector<Doubt> doubts;
};

std::vector<std::string_view> word_files();

// If no board with a player is found, the grid has no cells and a doubt says why.
Tryout try_out(const scene::Launch& launch, const sim::Fields& hints);

// The least x and y of the nodes of blocks; nothing if there are none.
std::optional<sim::Point> corner_of_blocks(const scene::Scene& scene, const Tryout& tryout);

}  // namespace grading::bomberman
