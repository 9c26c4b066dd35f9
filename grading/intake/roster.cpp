#include "grading/intake/roster.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <sstream>

#include "grading/intake/causes.hpp"
#include "grading/intake/classroom.hpp"
#include "grading/intake/enrolment.hpp"
#include "grading/intake/identity.hpp"
#include "sim/core/error.hpp"
#include "sim/core/hasher.hpp"
#include "sim/core/text.hpp"

namespace grading {
namespace {

class RollCall {
 public:
  RollCall(const Sheet& roster, Intake& intake, Groups groups)
      : roster_(roster),
        intake_(intake),
        lms_(intake.submissions.at(0).origin.lms),
        groups_hold_(groups),
        clone_owners_(lms_.empty() ? classroom_owners(roster, intake.submissions)
                                   : decltype(clone_owners_)()),
        enrolment_(read_enrolment(roster, id_column(), column_of_groups())),
        students_(enrolment_.students),
        has_work_(enrolment_.students.size()) {
    for (const Enrolment::Group& group : enrolment_.groups) group_names_.add(group.name);
    if (groups == Groups::unsaid && team_column(roster)) groups_hold_ = Groups::teams;
  }

  void run() {
    std::erase_if(intake_.submissions, [&](const Submission& submission) {
      const std::optional<std::size_t> student = student_called(submission.id);
      return student && enrolment_.students[*student].is_canvas_test_student;
    });
    if (intake_.submissions.empty()) throw sim::InputError("only Canvas's test student handed in");
    std::ranges::copy(enrolment_.holdups, std::back_inserter(intake_.holdups));
    has_named_teams_ = std::ranges::any_of(intake_.submissions, [&](const Submission& one) {
      return !group_names_.find(one.origin.name).empty();
    });
    const bool has_unknown_teams = are_named_after_unknown_teams();
    for (Submission& submission : intake_.submissions) find_owners(submission);
    if (owners_.empty()) {
      throw sim::InputError(fmt::format("{}: no column has the id of any submission, such as {}",
                                        roster_.path(), sim::excerpt(intake_.submissions[0].id)));
    }
    share_with_teams();
    for (const auto& [submission, students] : owners_) add_particulars(students, *submission);
    if (has_unknown_teams && has_missing()) {
      intake_.holdups.push_back(
          {Cause::unknown_teams,
           "no file has its student's name; grade with Canvas's list of the groups as --roster"});
    }
    add_the_missing();
  }

 private:
  using Student = Enrolment::Student;
  using Group = Enrolment::Group;

  IdColumn id_column() const {
    std::set<std::string> keys;
    for (const Submission& submission : intake_.submissions) {
      for (const std::string& id : student_ids(submission.id, submission.origin)) {
        keys.insert(id_key(id));
      }
    }
    const std::optional<IdColumn> column = best_id_column(roster_, keys, lms_ == "moodle");
    if (!column) throw sim::InputError(roster_.path() + ": no column is headed id");
    return *column;
  }

  // Moodle translates the heading. Its column comes after the names, and names the folders.
  std::optional<std::size_t> column_of_groups() const {
    if (const auto named = group_column(roster_); named || lms_ != "moodle") return named;
    std::set<std::string> folders;
    for (const Submission& one : intake_.submissions) folders.insert(file_key(one.origin.name));
    folders.erase("");
    for (std::size_t column = roster_.header().cells.size(); column-- > 3;) {
      const auto names_a_folder = [&](const Sheet::Row& row) {
        return folders.contains(file_key(row[column]));
      };
      if (std::ranges::any_of(roster_.rows(), names_a_folder)) return column;
    }
    return std::nullopt;
  }

  // These two number their students for themselves, so another id would match only by chance.
  bool has_own_numbers() const { return lms_ == "canvas" || lms_ == "moodle"; }

  std::optional<std::size_t> student_called(const std::string& text) const {
    const std::vector<std::size_t> places = students_.find(text);
    if (places.size() != 1) return std::nullopt;
    if (has_own_numbers() && id_key(enrolment_.students[places[0]].id) != id_key(text)) return {};
    return places[0];
  }

  // Canvas starts a file's name with its student's name, or else with their team's.
  bool are_named_after_unknown_teams() const {
    if (lms_ != "canvas" || !enrolment_.groups.empty()) return false;
    bool is_any_compared = false;
    for (const Submission& submission : intake_.submissions) {
      const std::optional<std::size_t> student = student_called(submission.id);
      if (!student || submission.origin.name.empty()) continue;
      std::istringstream words(enrolment_.students[*student].origin.name);
      for (std::string word; words >> word;) {
        const std::string part = folded(id_key(word));
        if (folded(id_key(submission.origin.name)).find(part) != std::string::npos) return false;
        // Other letters may have been dropped or respelt.
        is_any_compared |=
            std::ranges::all_of(part, [](unsigned char letter) { return letter < 0x80; });
      }
    }
    return is_any_compared;
  }

  bool is_missing(std::size_t student) const {
    return !has_work_[student] && !enrolment_.students[student].is_canvas_test_student;
  }

  bool has_missing() const {
    for (std::size_t student = 0; student < has_work_.size(); ++student) {
      if (is_missing(student)) return true;
    }
    return false;
  }

  void find_owners(Submission& submission) {
    if (!submission.origin.members.empty()) {
      for (const Member& member : submission.origin.members) find_student(member.id, submission);
      return;
    }
    const auto clone = clone_owners_.find(submission.id);
    const std::string& called = clone == clone_owners_.end() ? submission.id : clone->second;
    // Moodle numbers groups and participants apart, so there only the name tells which this is.
    if (lms_ == "moodle" ? find_group(submission.origin.name, submission)
                         : !student_called(called) && find_group(called, submission)) {
      return;
    }
    if (const std::optional<std::size_t> student = find_student(called, submission)) {
      own_alone(enrolment_.students[*student], submission);
    }
  }

  bool find_group(const std::string& name, Submission& submission) {
    if (groups_hold_ == Groups::sections && lms_ != "moodle") return false;
    const std::vector<std::size_t> places = group_names_.find(name);
    if (places.size() == 1) give_to(enrolment_.groups[places[0]], submission);
    if (places.size() > 1) {
      submission.holdups.push_back(
          {Cause::unclear_owner, fmt::format("{} could be the group {} or {}", sim::excerpt(name),
                                             sim::excerpt(enrolment_.groups[places[0]].name),
                                             sim::excerpt(enrolment_.groups[places[1]].name))});
    }
    return !places.empty();
  }

  std::optional<std::size_t> find_student(const std::string& text, Submission& submission) {
    const std::optional<std::size_t> student = student_called(text);
    if (student && !is_moodle_team(submission, enrolment_.students[*student])) {
      has_work_[*student] = true;
      owners_[&submission].insert(*student);
      return student;
    }
    const std::vector<std::size_t> places = students_.find(text);
    submission.holdups.push_back(
        {Cause::not_on_roster,
         fmt::format("{} {}", sim::excerpt(student ? submission.origin.name : text),
                     places.size() > 1 ? students_.why_not_one(places) : "is not on the roster")});
    return std::nullopt;
  }

  // A team that the roster lacks, whose number happens to be this student's. Older versions of
  // Moodle give each member a folder, named GROUP-FULL NAME.
  bool is_moodle_team(const Submission& submission, const Student& student) const {
    return lms_ == "moodle" && !enrolment_.groups.empty() &&
           (has_named_teams_ ||
            !file_key(submission.origin.name).ends_with(file_key(student.origin.name)));
  }

  void own_alone(const Student& student, Submission& submission) {
    uploaders_[&submission] = &student;
    if (student.group) {
      by_group_[*student.group].push_back(&submission);
      // Canvas puts a team's name where the student's would be, with letters and digits only.
      const std::string& group = enrolment_.groups[*student.group].name;
      if (lms_ == "canvas" && folded(id_key(submission.origin.name)) == folded(id_key(group))) {
        named_as_teams_.insert(&submission);
      }
    }
    if (!student.origin.name.empty()) submission.origin.name = student.origin.name;
    if (id_key(student.id) == id_key(submission.id)) return;
    submission.origin.members = {{student.id, student.origin.name}};
  }

  void give_to(const Group& group, Submission& submission) {
    submission.origin.name = group.name;
    submission.origin.members.clear();
    for (const std::size_t place : group.students) {
      has_work_[place] = true;
      owners_[&submission].insert(place);
      const Student& student = enrolment_.students[place];
      submission.origin.members.push_back({student.id, student.origin.name});
    }
  }

  // Where most groups have several submissions, they are sections of the class.
  bool look_like_sections() const {
    const auto crowded =
        std::ranges::count_if(by_group_, [](const auto& pair) { return pair.second.size() > 1; });
    return crowded > 0 && crowded * 2 >= std::ssize(by_group_);
  }

  // One member hands in for a team. Moodle names the team itself, so there this is never needed.
  void share_with_teams() {
    if (groups_hold_ == Groups::sections || lms_ == "moodle") return;
    const bool are_teams = groups_hold_ == Groups::teams;
    if (!are_teams && named_as_teams_.empty() && look_like_sections()) return;
    for (const auto& [place, submissions] : by_group_) {
      const Group& group = enrolment_.groups[place];
      const auto has_work = [&](std::size_t student) { return has_work_[student]; };
      if (std::ranges::count_if(group.students, has_work) > 1) {
        for (Submission* submission : submissions) {
          submission->holdups.push_back(
              {Cause::several_submissions, sim::excerpt(group.name) + " has several submissions"});
        }
      } else if (group.students.size() > 1) {
        Submission& shared = *submissions[0];
        give_to(group, shared);
        if (are_teams || named_as_teams_.contains(&shared)) continue;
        shared.holdups.push_back({Cause::teams, shared_with(shared)});
      }
    }
  }

  static std::string shared_with(const Submission& submission) {
    const std::vector<std::string> ids = student_ids(submission.id, submission.origin);
    return fmt::format("this grade would go to all of {}: {}", sim::excerpt(submission.origin.name),
                       sim::joined({ids.begin(), ids.end()}));
  }

  // A team has the latest of its members' extensions.
  void add_particulars(const std::set<std::size_t>& owners, Submission& submission) const {
    const bool needs_time = !submission.origin.handed_in;
    const auto uploader = uploaders_.find(&submission);
    const bool has_uploaders_time =
        uploader != uploaders_.end() && uploader->second->timing.handed_in;
    std::vector<HandInTime> times;
    for (const std::size_t owner : owners) {
      const Student& student = enrolment_.students[owner];
      std::ranges::copy(student.origin.aliases, std::back_inserter(submission.origin.aliases));
      const auto& [handed_in, extension, holdups] = student.timing;
      if (handed_in && (!has_uploaders_time || uploader->second == &student))
        times.push_back(*handed_in);
      std::optional<HandInTime>& latest = submission.extension;
      if (extension && (!latest || extension->seconds > latest->seconds)) latest = extension;
      for (const Holdup& holdup : holdups) {
        if (holdup.cause == Cause::no_time && (!needs_time || has_uploaders_time)) continue;
        add_once(submission.holdups, holdup);
      }
    }
    if (!needs_time || times.empty()) return;
    const auto [first, last] = std::ranges::minmax(times, {}, &HandInTime::seconds);
    submission.origin.handed_in = first;
    if (first == last) return;
    submission.holdups.push_back(
        {Cause::doubtful_time, "the members' times differ, and the earliest is used"});
  }

  void add_the_missing() {
    std::set<std::string> taken;
    for (const Submission& submission : intake_.submissions) taken.insert(submission.id);
    for (std::size_t place = 0; place < has_work_.size(); ++place) {
      const Student& student = enrolment_.students[place];
      if (!is_missing(place)) continue;
      if (student.timing.handed_in) {
        intake_.holdups.push_back(
            {Cause::not_downloaded, student.id + " has a time of handing in"});
      }
      Submission missing{
          .id = student.id, .origin = student.origin, .refusal = "Nothing was handed in."};
      missing.origin.lms = lms_;
      missing.origin.missing = true;
      while (!taken.insert(missing.id).second) {
        missing.id += '~';
        missing.origin.members = {{student.id, student.origin.name}};
      }
      intake_.submissions.push_back(std::move(missing));
    }
    std::ranges::sort(intake_.submissions, {}, &Submission::id);
  }

  const Sheet& roster_;
  Intake& intake_;
  std::string lms_;
  Groups groups_hold_;
  std::map<std::string, std::string> clone_owners_;
  Enrolment enrolment_;
  Directory students_;
  GroupNames group_names_;
  std::vector<bool> has_work_;  // For each student.
  std::map<Submission*, std::set<std::size_t>> owners_;
  std::map<std::size_t, std::vector<Submission*>> by_group_;  // Those that one member handed in.
  std::set<const Submission*> named_as_teams_;
  std::map<const Submission*, const Student*> uploaders_;  // Where one student's id names it.
  bool has_named_teams_ = false;
};

}  // namespace

Sheet read_roster(const std::string& path) {
  return {path, class_list_header,
          "no column of ids; head one id, username, student id, login or email"};
}

std::string fingerprint_of(const Sheet& roster) {
  const std::vector<IdColumn> ids = id_columns(roster, true);
  const std::optional<std::size_t> groups = group_column(roster);
  const std::vector<Timing> timings = timings_of(roster);
  std::set<std::uint64_t> rows;  // In any order.
  for (std::size_t place = 0; place < timings.size(); ++place) {
    const Sheet::Row& row = roster.rows()[place];
    sim::Hasher hasher;
    hasher.add(name_in(roster, row), groups ? row[*groups] : "", team_column(roster).has_value());
    for (const IdColumn& column : ids) hasher.add(column.id_in(row));
    for (const auto& time : {timings[place].handed_in, timings[place].extension}) {
      hasher.add(time.value_or(HandInTime{}).seconds, time && time->is_utc);
    }
    for (const Holdup& holdup : timings[place].holdups) hasher.add(holdup.detail);
    rows.insert(hasher.value());
  }
  sim::Hasher hasher;
  for (const std::uint64_t row : rows) hasher.add(row);
  return sim::hash_text(hasher.value());
}

void apply_roster(const Sheet& roster, Intake& intake, Groups groups) {
  RollCall(roster, intake, groups).run();
}

}  // namespace grading
