#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "grading/intake/sheet.hpp"
#include "grading/rubric/scheme.hpp"

// Where each LMS's sheet keeps an assignment's grades.
namespace grading {

struct SheetNumber {
  Points points = 0;
  bool has_decimal_comma = false;
};

// "12.5", "12,50", "1,000.00". Moodle never groups thousands, so its "100,000" is a hundred.
std::optional<SheetNumber> parse_sheet_number(std::string_view cell, std::string_view lms);

struct GradeColumn {
  std::size_t index = 0;
  std::optional<SheetNumber> maximum;
  bool is_guessed = false;  // Neither the TA nor the LMS has said that it is this assignment's.
};

// Both throw InputError, naming what the sheet lacks.
Sheet read_gradebook_sheet(std::string_view lms, const std::string& path);
// `wanted` is part of a heading. Without it, the column is the only one, or else the only one that
// names the assignment.
GradeColumn find_grade_column(std::string_view lms, const Sheet& sheet, const std::string& wanted,
                              const std::string& assignment);

}  // namespace grading
