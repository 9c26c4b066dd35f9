#pragma once

#include <memory>

#include "grading/assignments/rpg/reader/words.hpp"
#include "grading/subjects/reader.hpp"

namespace grading::rpg {

// Follows a console game, and gives the observations of docs/games/rpg.md as far as its text does.
// A number is there only until the next choice, so none is ever stale.
std::unique_ptr<Reader> make_reader(const sim::Fields& hints = {});

}  // namespace grading::rpg
