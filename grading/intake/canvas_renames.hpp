#pragma once

#include <optional>
#include <string>
#include <vector>

#include "grading/intake/gathering.hpp"

// Canvas adds -1, -2 and so on, and in the end a UUID, to the name of a file if its student has
// uploaded one of that name before.
namespace grading {

// main.cpp for main-1.cpp. Nothing if the name has no such addition.
std::optional<std::string> before_canvas_rename(const std::string& name);

// Gives one student's parts the names that they had, as far as their own files show them.
void undo_canvas_renames(std::vector<Part>& parts);

}  // namespace grading
