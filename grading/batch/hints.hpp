#pragma once

#include <map>
#include <string>
#include <vector>

#include "grading/checks/assignment.hpp"
#include "grading/intake/identity.hpp"

namespace grading {

// Reads a TOML file. The items of an array are numbered from 1: target.1.x. Throws InputError.
Hints read_hints(const std::string& path);

// Changes with the hints, and with the content of any file that one of them names.
std::string fingerprint_of(const Hints& hints);
// Changes with the hints in the file and with the files that they name. A file that is wrong has a
// fingerprint too. An empty path stands for no hints.
std::string fingerprint_of_hints(const std::string& path);

// The files in hints/ of a results' folder, each named after a student.
struct HintFiles {
  std::map<std::size_t, std::string> by_place;  // In the directory. Paths are absolute.
  std::vector<Holdup> unused;
};

HintFiles match_hint_files(const std::string& folder, const Directory& students);

}  // namespace grading
