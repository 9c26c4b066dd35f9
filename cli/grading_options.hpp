#pragma once

#include <sched.h>

#include <string>

#include "cli/command.hpp"
#include "grading/intake/take_in.hpp"
#include "sim/core/error.hpp"
#include "sim/core/text.hpp"

// What the commands that grade and mark have in common.
namespace cli {

constexpr Argument rubric_argument{"ASSIGNMENT",
                                   "An assignment's name, or the path of a RUBRIC.toml"};
constexpr Option results_option{"-o,--output", "DIR", "Where the results go (default: results)"};
constexpr Option roster_option{
    "--roster", "FILE",
    "A sheet of the class: names, teams and who is missing (default: the last one)"};
constexpr Option no_roster_option{"--no-roster", "", "Forget the roster of the last grade"};
constexpr Option groups_option{
    "--groups", "WHAT", "What the roster's groups are: teams, which share a grade, or sections"};
constexpr Option table_option{"--table", "",
                              "Print a row for each student, however large the class"};
constexpr Option attempt_option{
    "--attempt", "WHICH",
    "The attempt that counts: first, last (default) or N; ID=N for one student", true};
constexpr Option lms_option{
    "--from", "LMS",
    "autolab, blackboard, canvas, gradescope, moodle or plain (default: as its names say)"};

// From those, and where one is not given, from the last grade into the same folder.
grading::IntakeOptions intake_options(const Arguments& arguments);

inline std::string results_folder(const Arguments& arguments) {
  std::string folder = arguments.find("-o").value_or("results");
  if (folder.empty()) throw sim::InputError("-o needs the name of a folder");
  return folder;
}

// Empty for the login name.
inline std::string marker_of(const Arguments& arguments) {
  return std::string(sim::trimmed(arguments.find("--by").value_or("")));
}

// Those that this process may use, which in a container or a cluster's job are not all there are.
inline int cores() {
  cpu_set_t allowed;
  return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}

}  // namespace cli
