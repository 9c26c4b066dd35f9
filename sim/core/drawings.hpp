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

// `number` counts from 1, and `legend` lists the game's symbols. Throws InputError, naming `file`,
// if the text is too long or has no such drawing.
Drawing find_drawing(std::string_view text, std::string_view file, int number,
                     std::string_view legend);

}  // namespace sim
