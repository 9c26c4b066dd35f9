#pragma once

#include "grading/assignments/mario/rounds.hpp"
#include "grading/assignments/mario/scenarios.hpp"
#include "grading/checks/tally.hpp"

namespace grading::mario {

std::vector<Rule> movement_rules();
std::vector<Rule> brick_rules();
std::vector<Rule> item_rules();
std::vector<Rule> enemy_rules();
std::vector<Rule> ending_rules();

// For either kind of mushroom.
Judge walks_and_falls(std::string kind, std::string name);

// Mario's own bullets, by the frame in which each was first seen.
std::vector<const Frame*> shots_in(const Round& round);

}  // namespace grading::mario
