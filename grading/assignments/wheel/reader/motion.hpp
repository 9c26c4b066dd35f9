#pragma once

#include <optional>
#include <set>
#include <vector>

#include "grading/assignments/wheel/reader/disc.hpp"

// Finds the wheel by what moves in a window.
namespace grading::wheel {

// The ids of the pictures and shapes that are new or have changed. Buttons are left out.
std::set<int> changed_between(const scene::Scene& before, const scene::Scene& after);

struct Motion {
  std::vector<scene::Scene> film;
  std::set<int> movers;
};

// It has no colours if what moves does not look like a wheel.
Disc disc_of(const Motion& motion);

}  // namespace grading::wheel
