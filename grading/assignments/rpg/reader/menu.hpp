#pragma once

#include <string>
#include <vector>

#include "grading/assignments/rpg/reader/words.hpp"
#include "grading/scene/scene.hpp"
#include "sim/core/text.hpp"

// Finds a menu in a page of text, by its layout alone.
namespace grading::rpg {

struct Line {
  std::string shown;
  std::string text;  // As plain() gives it.
  int row = 0;
};

struct Option {
  std::string key;                 // What to type, in the case in which it was shown.
  std::string label;               // Plain, and without its description.
  std::string detail;              // The description.
  std::vector<std::string> moves;  // Keys that take a cursor to it first.

  bool is_wasd() const { return sim::index_of({"w", "a", "s", "d"}, key).has_value(); }
};

struct Menu {
  std::vector<Option> options;
  // The lines that it spans, as a range of indexes.
  std::size_t first = 0;
  std::size_t end = 0;
};

// Those written since the last input, but for rules and most pictures.
std::vector<Line> new_lines(const scene::Scene& page);

// By its number or letter. The text must not be empty.
bool is_an_item_of_a_list(std::string_view text);

// The last one among the lines. It has no options if there is none.
Menu find_menu(const std::vector<Line>& lines, const Words& words);

}  // namespace grading::rpg
