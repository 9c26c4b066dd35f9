#pragma once

#include <memory>

#include "grading/subjects/reader.hpp"

// A game of which nothing is known but that it is in a window or in a terminal.
namespace grading {

// It has a keyboard, and in a window a mouse. There is no reference game to `make`.
const sim::GameInfo& any_game(scene::Medium medium);

std::unique_ptr<Reader> any_game_reader(scene::Medium medium);

}  // namespace grading
