#pragma once

#include <vector>

#include "grading/assignments/rpg/explorer/spots.hpp"

// Inputs that are worth trying at a prompt, each labelled with the words that stand by it.
namespace grading::rpg {

// Single letters and small numbers that the page shows from that line on.
std::vector<Option> keys_shown(const Spot& spot, std::size_t first_line);
// As in "-1 to quit".
std::optional<Option> minus_one_shown(const Spot& spot, std::size_t first_line);
// Those, and digits, y and n, W, A, S and D, and the arrows, as far as the program could read them.
std::vector<Option> keys_to_try(const Spot& spot);
// The page's short lines and its words, the last first.
std::vector<Option> words_to_try(const Spot& spot);

}  // namespace grading::rpg
