#pragma once

#include <string_view>
#include <vector>

// A file of levels that are drawn as rows of symbols. Blank lines, and comments that start with a
// semicolon, part them.
namespace sim {

struct Drawing {
  std::vector<std::string_view> comments;  // All since the drawing before.
  int first_line = 0;
  std::vector<std::string_view> rows;  // With any blanks in front, and none behind.
};

std::vector<Drawing> split_drawings(std::string_view text);
// `number` counts from 1. Throws InputError, naming `file`, if there is no such one.
const Drawing& drawing_numbered(const std::vector<Drawing>& drawings, std::string_view file,
                                int number);

}  // namespace sim
