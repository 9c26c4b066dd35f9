#pragma once

#include "grading/assignments/geometry/reader/trial.hpp"

// Finds out what things are by what they do. Names only settle what that leaves open.
namespace grading::geometry {

using reading::Words;

// learn_menu.cpp
Layout learn_layout(const scene::Launch& launch, const sim::Fields& hints, const Words& words);

// learn_player.cpp: the level, the player and what it fires. Nothing if no key moves anything,
// unless it may go by names.
std::optional<Part> learn_player(const Tryout& settled, const Words& words, bool may_go_by_name);

// learn_pickups.cpp
void learn_pickups(Part& part, const Tryout& settled, const Words& words);
// Puts the player where the pickup is, and says whether it then went.
bool touch_pickup(Tryout& tryout, const Part& part, int id);
// Says whether it went when it was touched in Part 1, or shot in Part 2.
bool take_pickup(Tryout& tryout, const Part& part, int id);

// learn_endings.cpp: the endings, the counter and the quota.
void learn_endings(Part& part, const Menu& menu, const PartStart& start, const Words& words);

}  // namespace grading::geometry
