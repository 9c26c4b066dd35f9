#pragma once

#include <string>

#include "grading/intake/intake.hpp"
#include "grading/intake/sheet.hpp"

namespace grading {

constexpr std::size_t most_students = 20'000;

// Throws InputError if it cannot be read, or has no column of ids.
Sheet read_roster(const std::string& path);

// Gives the submissions their names and their groups' members, and adds a missing one for each
// student who has none. Throws InputError if the roster has nobody in common with them.
void apply_roster(const Sheet& roster, Intake& intake);

}  // namespace grading
