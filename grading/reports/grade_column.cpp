#include "grading/reports/grade_column.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grading/intake/class_list.hpp"
#include "grading/intake/identity.hpp"
#include "sim/core/error.hpp"
#include "sim/core/text.hpp"

namespace grading {
namespace {

constexpr std::string_view digits = "0123456789";
constexpr auto npos = std::string::npos;

// The LMS's own id for the column, without which an upload makes a new one.
bool ends_in_id(std::string_view heading, char opening, std::string_view closing) {
  if (!heading.ends_with(closing)) return false;
  heading.remove_suffix(closing.size());
  const std::size_t before = heading.find_last_not_of(digits);
  return before != npos && before + 1 < heading.size() && heading[before] == opening;
}

// "Title (123)". The maximum is in the row "Points Possible", which is the first with no student.
std::vector<GradeColumn> canvas_columns(const Sheet& sheet) {
  const std::size_t ids = column_named(sheet.header(), {"id"}).value_or(1);
  std::vector<GradeColumn> columns;
  for (std::size_t index = 0; index < sheet.header().cells.size(); ++index) {
    if (!ends_in_id(sheet.header()[index], '(', ")")) continue;
    GradeColumn& column = columns.emplace_back(GradeColumn{index});
    for (const Sheet::Row& row : sheet.rows()) {
      if (!column.maximum && row[ids].empty())
        column.maximum = parse_sheet_number(row[index], "canvas");
    }
  }
  return columns;
}

// "Title [Total Pts: 100 Score] |123". Those that Blackboard adds up itself say "up to 100".
std::vector<GradeColumn> blackboard_columns(const Sheet& sheet) {
  std::vector<GradeColumn> columns;
  for (std::size_t index = 0; index < sheet.header().cells.size(); ++index) {
    const std::string_view heading = sheet.header()[index];
    if (!ends_in_id(heading, '|', "")) continue;
    const std::size_t open = std::min(heading.rfind('['), heading.size());
    const std::string_view points = heading.substr(open, heading.rfind('|') - open);
    if (folded(points).find("upto") != npos) continue;
    const std::string_view number =
        points.substr(std::min(points.find_first_of(digits), points.size()));
    const bool takes_percent = folded(points).ends_with("percentage");
    columns.push_back(
        {index,
         parse_sheet_number(
             takes_percent ? "100" : number.substr(0, number.find_first_not_of("0123456789.,")),
             "blackboard")});
  }
  return columns;
}

// The headings are translated, but the grade always stands before a maximum that is the same in
// every row.
std::vector<GradeColumn> moodle_columns(const Sheet& sheet) {
  const auto maximum_in = [&](std::size_t index) -> std::optional<SheetNumber> {
    const auto agrees = [&](const Sheet::Row& row) {
      return row[index].empty() || row[index] == sheet.rows()[0][index];
    };
    if (sheet.rows().empty() || !std::ranges::all_of(sheet.rows(), agrees)) return std::nullopt;
    return parse_sheet_number(sheet.rows()[0][index], "moodle");
  };
  if (column_named(sheet.header(), {"scale"})) {
    throw sim::InputError(sheet.path() + ": this assignment is graded on a scale, not in points");
  }
  if (const auto named = column_named(sheet.header(), {"grade"})) {
    return {
        {*named, maximum_in(column_named(sheet.header(), {"maximumgrade"}).value_or(*named + 1))}};
  }
  for (std::size_t index = sheet.header().cells.size(); index-- > 2;) {
    const auto holds_a_grade = [&](const Sheet::Row& row) {
      return row[index - 1].empty() || parse_sheet_number(row[index - 1], "moodle");
    };
    const auto maximum = maximum_in(index);
    if (maximum && std::ranges::all_of(sheet.rows(), holds_a_grade)) return {{index - 1, maximum}};
  }
  return {};
}

std::string_view what_it_needs(std::string_view lms) {
  if (lms == "canvas") return "ID, and one like 'Title (123)'";
  if (lms == "moodle") return "Identifier, Grade and Maximum Grade";
  return "Username, and one like 'Title [Total Pts: 100 Score] |123'";
}

std::string not_of(std::string_view lms) {
  return fmt::format("not a sheet downloaded from {}, which has the columns {}", lms,
                     what_it_needs(lms));
}

// Blackboard translates "Username" too.
std::optional<std::size_t> header_of_gradebook(const std::vector<Sheet::Row>& rows) {
  if (const std::optional<std::size_t> header = class_list_header(rows)) return header;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    const auto is_blackboards = [](const std::string& cell) { return ends_in_id(cell, '|', ""); };
    if (std::ranges::any_of(rows[row].cells, is_blackboards)) return row;
  }
  return std::nullopt;
}

std::vector<GradeColumn> naming(std::vector<GradeColumn> columns, const Sheet& sheet,
                                const std::string& words) {
  const auto title_of = [&](const GradeColumn& column) {
    const std::string_view heading = sheet.header()[column.index];
    return id_key(heading.substr(0, heading.find_last_of("([")));
  };
  // "Lab 1" is part of "Lab 10" as well.
  if (std::ranges::count(columns, id_key(words), title_of) == 1) {
    return {*std::ranges::find(columns, id_key(words), title_of)};
  }
  std::erase_if(columns, [&](const GradeColumn& column) {
    return sim::lower_case(sheet.header()[column.index]).find(sim::lower_case(words)) == npos;
  });
  return columns;
}

}  // namespace

std::optional<SheetNumber> parse_sheet_number(std::string_view cell, std::string_view lms) {
  if (cell.size() > 15 || cell.find_first_not_of("0123456789.,") != npos) return std::nullopt;
  std::size_t point = cell.find_last_of(".,");
  if (lms != "moodle" && point != npos && cell.size() - point == 4 && cell[point] == ',' &&
      cell.find('.') == npos) {
    point = npos;  // 1,000
  }
  std::string whole(cell.substr(0, point));
  std::erase_if(whole, [](char letter) { return letter == '.' || letter == ','; });
  std::string hundredths(point == npos ? "" : cell.substr(point + 1));
  hundredths.resize(2, '0');
  if (whole.empty()) return std::nullopt;
  return SheetNumber{sim::parse_integer(whole + hundredths).value_or(0),
                     point != npos && cell[point] == ','};
}

Sheet read_gradebook_sheet(std::string_view lms, const std::string& path) {
  return {path, header_of_gradebook, not_of(lms)};
}

GradeColumn find_grade_column(std::string_view lms, const Sheet& sheet, const std::string& wanted,
                              const std::string& assignment) {
  std::vector<GradeColumn> all = lms == "canvas"   ? canvas_columns(sheet)
                                 : lms == "moodle" ? moodle_columns(sheet)
                                                   : blackboard_columns(sheet);
  if (all.empty()) throw sim::InputError(sheet.path(), sheet.header().line, not_of(lms));
  // A worksheet belongs to one assignment.
  for (GradeColumn& column : all) column.is_guessed = wanted.empty() && lms != "moodle";
  if (all.size() == 1 && wanted.empty()) return all[0];
  const std::string& words = wanted.empty() ? assignment : wanted;
  const std::vector<GradeColumn> named = naming(all, sheet, words);
  if (named.size() == 1) return named[0];
  std::vector<std::string_view> headings;
  for (const GradeColumn& column : named.empty() ? all : named) {
    headings.push_back(sheet.header()[column.index]);
  }
  throw sim::InputError(sheet.path(), sheet.header().line,
                        fmt::format("{} {}; choose with --column from: {}",
                                    named.empty() ? "no column names" : "several columns name",
                                    sim::excerpt(words), sim::joined(headings, "; ")));
}

}  // namespace grading
