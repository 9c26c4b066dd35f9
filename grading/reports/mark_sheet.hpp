#pragma once

#include <optional>
#include <string>
#include <vector>

#include "grading/gradebook/gradebook.hpp"

// Marks as a person types them, on the command line or in a sheet.
namespace grading {

// "pass", "fail", "2.5", or for a penalty "10%". None for "clear". Throws InputError.
std::optional<Mark> read_decision(const std::string& typed, bool is_penalty);

struct MarkSheet {
  std::vector<Marking> markings;
  std::vector<std::string> faults;  // "FILE:LINE: what is wrong", for every bad line.
};

// Reads the columns id, check, mark and note. Throws InputError if the file is no such sheet.
MarkSheet read_mark_sheet(const std::string& path, const Results& results, const std::string& by);

}  // namespace grading
