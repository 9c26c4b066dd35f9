#pragma once

#include <map>
#include <string>
#include <vector>

#include "grading/intake/sheet.hpp"
#include "grading/intake/submission.hpp"

namespace grading {

// GitHub Classroom names a clone ASSIGNMENT-USERNAME or ASSIGNMENT-TEAM. For each submission that
// is named so, by its id, this gives the username or the team's name as the roster has it. Empty
// unless the roster has GitHub's usernames.
std::map<std::string, std::string> classroom_owners(const Sheet& roster,
                                                    const std::vector<Submission>& submissions);

}  // namespace grading
