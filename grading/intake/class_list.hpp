#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "grading/intake/sheet.hpp"
#include "grading/intake/submission.hpp"

// Finding the students in a sheet with a row for each: a roster, or an LMS's gradebook.
namespace grading {

// The row that names a column of ids, or else the one above Moodle's "Participant N" rows.
std::optional<std::size_t> class_list_header(const std::vector<Sheet::Row>& rows);

struct IdColumn {
  std::size_t index = 0;
  bool of_participants = false;
  std::int64_t matches = 0;

  std::string id_in(const Sheet::Row& row) const;
};

// A sheet has several kinds of id.
std::vector<IdColumn> id_columns(const Sheet& sheet, bool is_worksheet);
// The first of those that hold the most of `keys`, which are from id_key(). Throws InputError
// if another holds as many, and gives one of them to a different student.
std::optional<IdColumn> best_id_column(const Sheet& sheet, const std::set<std::string>& keys,
                                       bool is_worksheet);

// Groups may be teams or sections of the class, unless their heading says that they are teams.
std::optional<std::size_t> group_column(const Sheet& sheet);
std::optional<std::size_t> team_column(const Sheet& sheet);
std::string name_in(const Sheet& sheet, const Sheet::Row& row);

}  // namespace grading
