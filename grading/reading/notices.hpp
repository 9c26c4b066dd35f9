#pragma once

#include <set>
#include <string>
#include <vector>

#include "grading/scene/scene.hpp"

// What a window says to the player, outside its buttons.
namespace grading::reading {

// Each as `spaced` gives it, so without its numbers. A large picture stands for its file's name.
using Notices = std::vector<std::string>;

// In the order of the scene, after the title. `ignored` has the ids of nodes to leave out.
Notices notices_on(const scene::Scene& scene, const std::set<int>& ignored = {});

// Those that are not usual, as one text.
std::string news_in(const Notices& notices, const std::set<std::string>& usual);

}  // namespace grading::reading
