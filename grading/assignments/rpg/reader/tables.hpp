#pragma once

#include <string>
#include <vector>

#include "grading/assignments/rpg/reader/menu.hpp"

namespace grading::rpg {

// The text of each line, with a table's headings put beside its numbers. Under "name | hp", the row
// "ann | 9" becomes "ann | hp: 9". Under "ann | imp", the row "hp | 9 | 4" becomes "hp: 9 | hp: 4".
std::vector<std::string> with_tables_spelt_out(const std::vector<Line>& lines, const Words& words);

}  // namespace grading::rpg
