#include "grading/intake/roster.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "grading/intake/class_list.hpp"
#include "grading/intake/downloads.hpp"
#include "sim/core/error.hpp"
#include "sim/core/text.hpp"

namespace grading {
namespace {

constexpr std::size_t longest_id_and_name = 1000;

struct Student {
  Member member;
  std::string group;  // Folded.
  const Sheet::Row* row = nullptr;
  bool has_handed_in = false;
};

struct Group {
  std::string name;
  std::vector<Student*> students;
};

class RollCall {
 public:
  RollCall(const Sheet& roster, Intake& intake) : roster_(roster), intake_(intake) {}

  void run() {
    read_students();
    std::map<std::string, std::vector<Submission*>> by_group;
    for (Submission& submission : intake_.submissions) {
      if (Group* group = group_named_by(submission)) {
        give_to(*group, submission);
      } else if (const Student* student = tick_off(submission);
                 student && !student->group.empty()) {
        by_group[student->group].push_back(&submission);
      }
    }
    if (std::ranges::none_of(students_,
                             [](const auto& pair) { return pair.second.has_handed_in; })) {
      throw sim::InputError(fmt::format("{}: no column has the id of any submission, such as {}",
                                        roster_.path(), sim::excerpt(intake_.submissions[0].id)));
    }
    share_with_groups(by_group);
    add_times();
    add_the_missing();
  }

 private:
  IdColumn id_column() const {
    std::set<std::string> keys;
    for (const Submission& submission : intake_.submissions) {
      for (const std::string& id : student_ids(submission.id, submission.origin)) {
        keys.insert(id_key(id));
      }
    }
    const std::optional<IdColumn> column = best_id_column(roster_, keys, lms() == "moodle");
    if (!column) throw sim::InputError(roster_.path() + ": no column is headed id");
    return *column;
  }

  void read_students() {
    const IdColumn ids = id_column();
    const std::optional<std::size_t> groups = group_column(roster_);
    for (const Sheet::Row& row : roster_.rows()) {
      const Member member{ids.id_in(row), name_in(roster_, row)};
      if (member.id.size() + member.name.size() > longest_id_and_name) {
        throw sim::InputError(
            roster_.path(), row.line,
            fmt::format("an id and a name of over {} bytes", longest_id_and_name));
      }
      const bool is_canvas_own =
          folded(member.name) == "pointspossible" || member.name == "Student, Test";
      if (is_canvas_own || row.cells == roster_.header().cells) continue;
      if (folded(member.id).empty()) {
        if (!member.name.empty()) warn(row, fmt::format("{} has no id", sim::excerpt(member.name)));
        continue;
      }
      const std::string_view group = groups ? row[*groups] : "";
      const auto [student, is_new] =
          students_.emplace(id_key(member.id), Student{member, folded(group), &row});
      if (students_.size() > most_students) {
        throw sim::InputError(
            roster_.path(), row.line,
            fmt::format("more than {} students; grade them in parts", most_students));
      }
      if (!is_new) {
        warn(row, fmt::format("{} is listed twice", sim::excerpt(member.id)));
      } else if (!student->second.group.empty()) {
        groups_.emplace(folded(group), Group{std::string(group)})
            .first->second.students.push_back(&student->second);
      }
    }
  }

  // Moodle numbers groups and participants apart, so there the same number can be both.
  Group* group_named_by(const Submission& submission) {
    const bool by_name = lms() == "moodle";
    if (!by_name && students_.contains(id_key(submission.id))) return nullptr;
    const auto group = groups_.find(folded(by_name ? submission.origin.name : submission.id));
    return group == groups_.end() ? nullptr : &group->second;
  }

  static void give_to(const Group& group, Submission& submission) {
    submission.origin.name = group.name;
    for (Student* student : group.students) {
      student->has_handed_in = true;
      submission.origin.members.push_back(student->member);
    }
  }

  // Gives the student, if the submission is one student's.
  const Student* tick_off(Submission& submission) {
    const Student* alone = nullptr;
    for (const std::string& id : student_ids(submission.id, submission.origin)) {
      const auto found = students_.find(id_key(id));
      if (found == students_.end()) {
        strangers_.push_back(id);
        continue;
      }
      found->second.has_handed_in = true;
      if (submission.origin.members.empty()) alone = &found->second;
    }
    if (alone && !alone->member.name.empty()) submission.origin.name = alone->member.name;
    return alone;
  }

  // One member hands in for a group. Where most groups have several submissions, they are not teams
  // but sections of the class, and nobody may get a neighbour's grade.
  void share_with_groups(const std::map<std::string, std::vector<Submission*>>& by_group) {
    const auto crowded =
        std::ranges::count_if(by_group, [](const auto& pair) { return pair.second.size() > 1; });
    if (crowded * 2 >= std::ssize(by_group) && crowded > 0) {
      intake_.warnings.push_back(
          roster_.path() + ": the groups are not used, as their members handed in one by one");
      return;
    }
    for (const auto& [name, submissions] : by_group) {
      const Group& group = groups_.at(name);
      if (std::ranges::count(group.students, true, &Student::has_handed_in) > 1) {
        intake_.warnings.push_back(
            group.name + ": has several submissions, and each counts for its owner alone");
      } else if (group.students.size() > 1) {
        give_to(group, *submissions[0]);
      }
    }
  }

  // Only where the download has none. A group's is the earliest of its members'.
  void add_times() {
    const std::optional<std::size_t> times = time_column(roster_);
    if (!times) return;
    for (Submission& submission : intake_.submissions) {
      std::optional<HandInTime>& earliest = submission.origin.handed_in;
      if (earliest) continue;
      for (const std::string& id : student_ids(submission.id, submission.origin)) {
        const auto student = students_.find(id_key(id));
        if (student == students_.end()) continue;
        const std::optional<HandInTime> time = time_in(*student->second.row, *times);
        if (time && (!earliest || time->seconds < earliest->seconds)) earliest = time;
      }
    }
  }

  std::optional<HandInTime> time_in(const Sheet::Row& row, std::size_t column) {
    const std::string text(row[column]);
    const std::optional<HandInTime> time = parse_hand_in_time(text);
    if (!time && !text.empty() && text != "-") {
      warn(row, sim::excerpt(text) + " is not used; write a time as 2025-03-09 23:59");
    }
    return time;
  }

  void add_the_missing() {
    const std::string lms_name = lms();
    std::set<std::string> taken;
    for (const Submission& submission : intake_.submissions) taken.insert(submission.id);
    for (const std::string& id : strangers_) {
      intake_.warnings.push_back(id + ": not on the roster, and graded all the same");
    }
    for (const auto& [key, student] : students_) {
      if (student.has_handed_in) continue;
      Submission missing{.id = student.member.id,
                         .origin = {.name = student.member.name, .lms = lms_name, .missing = true},
                         .refusal = "Nothing was handed in."};
      while (!taken.insert(missing.id).second) {
        missing.id += '~';
        missing.origin.members = {student.member};
      }
      const std::string& name = student.member.name;
      intake_.warnings.push_back(fmt::format("{}{}: on the roster, and handed in nothing",
                                             missing.id, name.empty() ? "" : " (" + name + ")"));
      intake_.submissions.push_back(std::move(missing));
    }
    std::ranges::sort(intake_.submissions, {}, &Submission::id);
  }

  const std::string& lms() const { return intake_.submissions.at(0).origin.lms; }

  void warn(const Sheet::Row& row, const std::string& warning) {
    intake_.warnings.push_back(fmt::format("{}:{}: {}", roster_.path(), row.line, warning));
  }

  const Sheet& roster_;
  Intake& intake_;
  std::map<std::string, Student> students_;
  std::map<std::string, Group> groups_;
  std::vector<std::string> strangers_;
};

}  // namespace

Sheet read_roster(const std::string& path) {
  return {path, class_list_header,
          "no column of ids; head one id, username, student id, login or email"};
}

void apply_roster(const Sheet& roster, Intake& intake) {
  RollCall(roster, intake).run();
}

}  // namespace grading
