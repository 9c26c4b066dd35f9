#pragma once

#include <memory>

#include "grading/checks/rules.hpp"

namespace grading::pairs {

// Reads a Matching Pairs that is played in a window and knows nothing of Playgrade.
ReaderSpec reader_spec();

// For scenes that are already at hand. `dealt` shows every card's back.
std::unique_ptr<Reader> make_reader(const scene::Scene& dealt, const sim::Fields& hints = {});

}  // namespace grading::pairs
