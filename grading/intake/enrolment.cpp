#include "grading/intake/enrolment.hpp"

#include <fmt/core.h>

#include <map>

#include "grading/intake/causes.hpp"
#include "grading/intake/identity.hpp"
#include "grading/intake/roster.hpp"
#include "sim/core/error.hpp"
#include "sim/core/text.hpp"

namespace grading {
namespace {

class EnrolmentReader {
 public:
  EnrolmentReader(const Sheet& roster, const IdColumn& ids, std::optional<std::size_t> groups)
      : roster_(roster),
        ids_(ids),
        other_ids_(id_columns(roster, false)),
        groups_(groups),
        is_from_canvas_(column_named(roster.header(), {"id"}) &&
                        column_named(roster.header(), {"section"})) {}

  Enrolment read() && {
    std::vector<Timing> timings = timings_of(roster_);
    for (std::size_t row = 0; row < timings.size(); ++row) {
      read_row(roster_.rows()[row], std::move(timings[row]));
    }
    return std::move(enrolment_);
  }

 private:
  static constexpr std::size_t longest_id_and_name = 1000;

  void read_row(const Sheet::Row& row, Timing timing) {
    Enrolment::Student student{ids_.id_in(row), {.name = name_in(roster_, row)}, std::move(timing)};
    const std::string& name = student.origin.name;
    if (student.id.size() + name.size() > longest_id_and_name) {
      throw sim::InputError(roster_.path(), row.line,
                            fmt::format("an id and a name of over {} bytes", longest_id_and_name));
    }
    if (folded(name) == "pointspossible" || row.cells == roster_.header().cells) return;
    student.is_canvas_test_student =
        name == "Student, Test" || (is_from_canvas_ && name == "Test Student");
    if (folded(student.id).empty()) {
      if (!name.empty() && !student.is_canvas_test_student) hold(name, "has no id");
      return;
    }
    for (const IdColumn& column : other_ids_) {
      const std::string alias = column.id_in(row);
      const bool is_usable = !folded(alias).empty() && alias.size() <= longest_id_and_name;
      if (column.index != ids_.index && is_usable) student.origin.aliases.push_back(alias);
    }
    student.group = group_in(row);
    add(std::move(student), row);
  }

  std::optional<std::size_t> group_in(const Sheet::Row& row) {
    // A dash or the like stands for none.
    if (!groups_ || folded(row[*groups_]).empty()) return std::nullopt;
    const std::string_view name = row[*groups_];
    const auto [place, is_new] = group_places_.emplace(id_key(name), enrolment_.groups.size());
    if (is_new) enrolment_.groups.push_back({std::string(name)});
    return place->second;
  }

  void add(Enrolment::Student student, const Sheet::Row& row) {
    std::vector<Enrolment::Student>& students = enrolment_.students;
    const auto [place, is_new] = student_places_.emplace(id_key(student.id), students.size());
    if (!is_new) {
      const Enrolment::Student& first = students[place->second];
      if (id_key(first.origin.name) != id_key(student.origin.name) ||
          first.group != student.group || first.timing.handed_in != student.timing.handed_in ||
          first.timing.extension != student.timing.extension) {
        hold(student.id, "has two rows that differ, and the first is used");
      }
      return;
    }
    if (students.size() == most_students) {
      throw sim::InputError(
          roster_.path(), row.line,
          fmt::format("more than {} students; grade them in parts", most_students));
    }
    if (student.group && !student.is_canvas_test_student) {
      enrolment_.groups[*student.group].students.push_back(students.size());
    }
    students.push_back(std::move(student));
  }

  void hold(std::string_view student, std::string_view trouble) {
    enrolment_.holdups.push_back(
        {Cause::roster_row, fmt::format("{} {}", sim::excerpt(student), trouble)});
  }

  const Sheet& roster_;
  IdColumn ids_;
  std::vector<IdColumn> other_ids_;
  std::optional<std::size_t> groups_;
  bool is_from_canvas_;
  std::map<std::string, std::size_t> student_places_;
  std::map<std::string, std::size_t> group_places_;
  Enrolment enrolment_;
};

}  // namespace

Enrolment read_enrolment(const Sheet& roster, const IdColumn& ids,
                         std::optional<std::size_t> groups) {
  return EnrolmentReader(roster, ids, groups).read();
}

}  // namespace grading
