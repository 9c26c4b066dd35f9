#pragma once

#include <functional>
#include <string>
#include <vector>

#include "grading/intake/sheet.hpp"

namespace grading {

// Gives `take` the rows of each visible sheet of an .xlsx file in turn, until it returns true. A
// date comes as 2025-03-09 23:59:00. Throws InputError if the file is no such workbook, or is past
// the limits.
void read_workbook(const std::string& path,
                   const std::function<bool(std::vector<Sheet::Row> rows)>& take);

}  // namespace grading
