#include "grading/intake/class_list.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grading/intake/identity.hpp"
#include "sim/core/error.hpp"
#include "sim/core/text.hpp"

namespace grading {
namespace {

constexpr std::string_view id_digits = "0123456789";
constexpr std::size_t narrowest_worksheet = 5;

const std::vector<std::string_view>& id_headings() {
  static const std::vector<std::string_view> headings{
      "id",           "identifier",     "studentid", "studentnumber", "studentno", "sid",
      "idnumber",     "userid",         "username",  "user",          "login",     "loginid",
      "netid",        "andrewid",       "sisuserid", "sisloginid",    "email",     "emailaddress",
      "canvasuserid", "githubusername", "学号",      "學號",          "用户名"};
  return headings;
}

// The N of Moodle's "Participant N", in any language.
std::optional<std::string> participant_number(std::string_view cell) {
  const std::size_t first = cell.find_first_of(id_digits);
  if (first == 0 || first == std::string::npos ||
      cell.find_first_not_of(id_digits, first) != std::string::npos) {
    return std::nullopt;
  }
  return std::string(cell.substr(first));
}

std::optional<std::size_t> worksheet_header(const std::vector<Sheet::Row>& rows) {
  const auto is_participant = [](const Sheet::Row& row) {
    return row.cells.size() >= narrowest_worksheet && participant_number(row[0]);
  };
  const auto last = std::find_if(rows.rbegin(), rows.rend(), is_participant);
  const auto header = std::find_if_not(last, rows.rend(), is_participant);
  if (header == rows.rend() || header->cells.size() < narrowest_worksheet) return std::nullopt;
  return rows.rend() - header - 1;
}

// A column that only numbers the rows may fit as many submissions as the real ids do.
void require_same_students(const Sheet& sheet, const std::set<std::string>& keys,
                           const IdColumn& one, const IdColumn& other) {
  std::set<std::string> ids;
  for (const Sheet::Row& row : sheet.rows()) ids.insert(id_key(one.id_in(row)));
  for (const Sheet::Row& row : sheet.rows()) {
    const std::string key = id_key(other.id_in(row));
    if (!keys.contains(key) || !ids.contains(key) || key == id_key(one.id_in(row))) continue;
    throw sim::InputError(fmt::format(
        "{}: {} is one student in the column {} and another in {}; rename or delete the column "
        "that the submissions are not named after",
        sheet.path(), sim::excerpt(key), sim::excerpt(sheet.header()[one.index]),
        sim::excerpt(sheet.header()[other.index])));
  }
}

}  // namespace

std::optional<std::size_t> class_list_header(const std::vector<Sheet::Row>& rows) {
  const std::optional<std::size_t> header = row_naming(rows, id_headings());
  return header ? header : worksheet_header(rows);
}

std::string IdColumn::id_in(const Sheet::Row& row) const {
  return of_participants ? participant_number(row[index]).value_or("") : std::string(row[index]);
}

std::vector<IdColumn> id_columns(const Sheet& sheet, bool is_worksheet) {
  std::vector<IdColumn> columns;
  if (is_worksheet) columns.push_back({.of_participants = true});
  for (std::size_t index = 0; index < sheet.header().cells.size(); ++index) {
    const std::string heading = folded(sheet.header()[index]);
    if (std::ranges::count(id_headings(), heading) > 0 ||
        heading.find("mail") != std::string::npos) {
      columns.push_back({index});
    }
  }
  return columns;
}

std::optional<IdColumn> best_id_column(const Sheet& sheet, const std::set<std::string>& keys,
                                       bool is_worksheet) {
  std::vector<IdColumn> columns = id_columns(sheet, is_worksheet);
  for (IdColumn& column : columns) {
    column.matches = std::ranges::count_if(sheet.rows(), [&](const Sheet::Row& row) {
      return keys.contains(id_key(column.id_in(row)));
    });
  }
  if (columns.empty()) return std::nullopt;
  const IdColumn best = std::ranges::max(columns, {}, &IdColumn::matches);
  for (const IdColumn& rival : columns) {
    if (rival.matches == best.matches) require_same_students(sheet, keys, best, rival);
  }
  return best;
}

std::optional<std::size_t> group_column(const Sheet& sheet) {
  if (const std::optional<std::size_t> teams = team_column(sheet)) return teams;
  return column_named(sheet.header(), {"group", "groupname", "gruppe", "groupe", "grupo", "gruppo",
                                       "groep", "小组", "小組", "群組", "组"});
}

std::optional<std::size_t> team_column(const Sheet& sheet) {
  return column_named(sheet.header(), {"team", "teamname"});
}

std::string name_in(const Sheet& sheet, const Sheet::Row& row) {
  const auto cell = [&](const std::vector<std::string_view>& headings) {
    const std::optional<std::size_t> column = column_named(sheet.header(), headings);
    return std::string(column ? row[*column] : "");
  };
  std::string whole = cell({"name", "fullname", "student", "studentname", "姓名"});
  if (!whole.empty()) return whole;
  const std::string given = cell({"firstname", "givenname"});
  const std::string family = cell({"lastname", "surname", "familyname"});
  // In Chinese, Japanese and Korean script the family name comes first.
  const auto is_east_asian = [](const std::string& name) {
    return name >= "\u3040" && name < "\uD7A4";
  };
  if (is_east_asian(given) && is_east_asian(family)) return family + given;
  return std::string(sim::trimmed(given + ' ' + family));
}

}  // namespace grading
