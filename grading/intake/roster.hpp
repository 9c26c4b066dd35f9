#pragma once

#include <string>

#include "grading/intake/intake.hpp"
#include "grading/intake/sheet.hpp"

namespace grading {

constexpr std::size_t most_students = 20'000;

// What the TA says that a roster's column of groups holds. The gradebook stores these numbers.
enum class Groups { unsaid = 0, teams = 1, sections = 2 };

// Throws InputError if it cannot be read, or has no column of ids.
Sheet read_roster(const std::string& path);

// Changes with what Playgrade reads from the roster, and not with the grades that it holds.
std::string fingerprint_of(const Sheet& roster);

// Gives the submissions their names, times and teams' members, and adds a missing one for each
// student who has none. Throws InputError if the roster has nobody in common with them.
void apply_roster(const Sheet& roster, Intake& intake, Groups groups = Groups::unsaid);

}  // namespace grading
