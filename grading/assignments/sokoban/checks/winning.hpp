#pragma once

#include "grading/assignments/sokoban/readings.hpp"

namespace grading::sokoban {

// Judges how a level ended; `end` is its reading of the last push.
Finding judge_ending(const Evidence& evidence, Sighting end);

// A fact: the first level was won by the plain rules.
constexpr std::string_view plain_win_fact = "plain_win";

// Without that win the levels may be ones with rooms, to which the handout's other rules do not
// apply, so a `fail` becomes `review`.
Finding unless_rooms(Finding finding, const Evidence& evidence);

// Of a level as it was read. They may differ from cell to cell, and show through a box.
std::vector<sim::Colour> floor_colours(const sim::Observation& level);

}  // namespace grading::sokoban
