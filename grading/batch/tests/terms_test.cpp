// Random terms, played against a small model of what each student should get.
#include <fmt/ranges.h>

#include "grading/batch/inputs.hpp"
#include "grading/batch/merge.hpp"
#include "grading/batch/tests/fixture.hpp"
#include "grading/gradebook/holdups.hpp"
#include "grading/reports/upload.hpp"
#include "sim/core/rng.hpp"

namespace grading {
namespace {

// What is so, whatever Playgrade has been told. Points are whole.
struct CourseModel {
  struct Decision {
    std::string work;  // That the marker was shown.
    int limit = 0;     // Of `speed`, as it was shown.
    int points = 0;
    bool is_disputed = false;
  };

  struct Team {
    std::vector<std::string> members;
    std::string work;  // Empty until it is handed in.
    std::string file;
    std::optional<int> day;  // Of March; none if the roster lacks the time.
    int extension_days = 0;
    std::string extension_for;
    bool earns_zero_if_missing = false;
    std::map<std::string, Decision> marks;
  };

  static constexpr int due_day = 10;

  std::vector<Team> teams{{{"ann", "bo"}}, {{"cy", "di", "ed"}}, {{"7"}}, {{"flo"}}};
  std::string manual = "style";
  int boots_points = 40;
  int limit = 100;
  bool has_misspelt_extension = false;

  // As it would stand in the sheet. None where no grade can be right until a person acts.
  std::optional<std::string> grade_of(const Team& team) const {
    if (has_misspelt_extension) return std::nullopt;
    if (team.work.empty()) return team.earns_zero_if_missing ? "0" : "";
    const auto by_hand = team.marks.find(manual);
    if (by_hand == team.marks.end()) return std::nullopt;
    if (by_hand->second.work != team.work || by_hand->second.is_disputed) return std::nullopt;

    int speed = team.work.find("speed=slow") == std::string::npos || limit >= 200 ? 30 : 0;
    if (const auto mark = team.marks.find("speed"); mark != team.marks.end()) {
      const bool is_current = mark->second.work == team.work && mark->second.limit == limit;
      if (mark->second.is_disputed || (!is_current && mark->second.points != speed)) return {};
      speed = mark->second.points;
    }
    const int boots = team.work.find("boots=fail") == std::string::npos ? boots_points : 0;
    const int earned = boots + speed + by_hand->second.points;
    if (earned == 0) return "0";
    if (!team.day) return std::nullopt;
    const int days_late = std::max(0, *team.day - due_day - team.extension_days);
    return points_text(earned * (100 - 10 * days_late));
  }
};

class RandomTerm : public Grading, public testing::WithParamInterface<int> {
 protected:
  using Team = CourseModel::Team;

  template <class Item>
  Item& any_of(std::vector<Item>& items) {
    return items.at(rng.below(std::ssize(items)));
  }

  bool one_in(int times) { return rng.below(times) == 0; }

  // As a TA might type it: any member, by id in any case, by name or by email.
  std::string called(Team& team) {
    std::string id = any_of(team.members);
    switch (rng.below(4)) {
      case 0:
        return "student " + id;
      case 1:
        return id + "@example.edu";
      case 2:
        return respelt(id);
      default:
        return id;
    }
  }

  static std::string respelt(std::string id) {
    if (id == "7") return "007";
    id[0] = static_cast<char>(std::toupper(id[0]));
    return id;
  }

  void write_course() {
    std::string roster = "id,name,email,team,handed in\n";
    std::string extensions = model.has_misspelt_extension ? "anne = '2d'\n" : "";
    for (const Team& team : model.teams) {
      for (const std::string& id : team.members) {
        roster += fmt::format("{0},Student {0},{0}@example.edu,{1},{2}\n", id,
                              team.members.size() > 1 ? "Team " + team.members[0] : "",
                              team.day ? fmt::format("2025-03-{:02} 12:00", *team.day) : "");
      }
      if (team.extension_days == 0) continue;
      extensions += fmt::format("'{}' = '{}d'\n", team.extension_for, team.extension_days);
    }
    const std::string checks = fmt::format(
        "boots.points = {}\nspeed = {{points = 30, parameters.most_ms = {}}}\n"
        "{} = {{manual = 'It is tidy.', points = 20}}\n[late]\ndue = 2025-03-{}\nzone = 'UTC'\n"
        "each_further_day = 10\n[late.extensions]\n{}",
        model.boots_points, model.limit, model.manual, CourseModel::due_day, extensions);
    folder.write("roster.csv", roster);
    rubric = toy::rubric(checks);
    rubric.files = {folder.write("toy.toml", checks)};
  }

  void hand_in_work() {
    Team& team = any_of(model.teams);
    if (!team.file.empty()) fs::remove(folder / team.file);
    if (team.work.empty() || !one_in(3)) {
      team.work = fmt::format("{} {} {}", ++versions, one_in(3) ? "boots=fail" : "",
                              one_in(2) ? "speed=slow" : "");
    }
    const std::string& uploader = any_of(team.members);
    team.file = fmt::format("in/{}.elf", one_in(3) ? respelt(uploader) : uploader);
    team.day = one_in(8) ? std::nullopt : std::optional(8 + rng.below(7));
    folder.write(team.file, team.work);
    history.push_back(fmt::format("{} is '{}'", team.file, team.work));
  }

  void extend() {
    Team& team = any_of(model.teams);
    team.extension_days = 1 + rng.below(3);
    team.extension_for = called(team);
    model.has_misspelt_extension = one_in(5);
    history.push_back("an extension for " + team.extension_for);
  }

  void edit_rubric() {
    const int kind = rng.below(4);
    if (kind == 0) model.manual = model.manual == "style" ? "design" : "style";
    if (kind == 1) model.limit = 400 - model.limit;
    if (kind > 1) model.boots_points = 40 + rng.below(11);
    history.push_back(fmt::format("an edit of kind {}", kind));
  }

  void regrade() {
    Batch batch{.submissions = folder / "in",
                .output = folder / "out",
                .intake = remembered_options(folder / "out")};
    if (!shown) batch.intake.roster = folder / "roster.csv";
    grade_class(rubric, batch, *this);
    shown = model;
    history.emplace_back("grade");
  }

  Gradebook book(const std::string& name = "out") { return Gradebook::open(folder / name); }

  // On the results as they were last graded.
  int mark(std::size_t team, const std::string& check, const std::string& where = "out") {
    const int points = check == "speed" ? 30 * rng.below(2) : 5 * rng.below(5);
    const std::string student = called(model.teams[team]);
    book(where).set_mark(book(where).id_of(student), check,
                         check == "speed" ? Mark{points > 0} : Mark{.points = 100 * points});
    const CourseModel& seen = shown.value();
    model.teams[team].marks[check] = {seen.teams[team].work, seen.limit, points};
    history.push_back(fmt::format("mark {} {} {} {}", where, student, check, points));
    return points;
  }

  void mark_some(bool on_two_copies) {
    const CourseModel& seen = shown.value();
    if (on_two_copies) fs::copy(folder / "out", folder / "copy", fs::copy_options::recursive);
    for (std::size_t team = 0; team < model.teams.size(); ++team) {
      if (seen.teams[team].work.empty() || one_in(on_two_copies ? 2 : 6)) continue;
      const std::string check = one_in(6) ? "speed" : seen.manual;
      const int points = mark(team, check, on_two_copies && one_in(2) ? "copy" : "out");
      if (!on_two_copies || !history.back().starts_with("mark out") || one_in(2)) continue;
      const bool disagrees = mark(team, check, "copy") != points;
      model.teams[team].marks[check].is_disputed = disagrees;
    }
    if (!on_two_copies) return;
    merge_results({folder / "copy"}, folder / "out", *this);
    fs::remove_all(folder / "copy");
    history.emplace_back("merge");
  }

  void give_the_missing_zero() {
    book().settle({Cause::missing});
    for (std::size_t team = 0; team < model.teams.size(); ++team) {
      model.teams[team].earns_zero_if_missing |= shown.value().teams[team].work.empty();
    }
    history.emplace_back("settle missing");
  }

  // Whether it was let through.
  bool expect_refusal_or_agreement() {
    Results results = book().results();
    hold_if_changed(results, book().roll().order, folder / "out");
    if (!holdups_by_cause(results).empty()) return false;
    std::string blank = "Student,ID,Toy (1)\n";
    std::string right = blank;
    for (const Team& team : model.teams) {
      for (const std::string& id : team.members) {
        blank += fmt::format("A,{},\n", id);
        right += fmt::format("A,{},{}\n", id, model.grade_of(team).value_or("no grade is right"));
      }
    }
    EXPECT_EQ(fill_sheet(results, {"canvas", folder.write("sheet.csv", blank)}).bytes, right)
        << fmt::format("{}", fmt::join(history, "\n"));
    return true;
  }

  // What a careful TA does before the upload.
  void tidy_up() {
    model.has_misspelt_extension = false;
    for (Team& team : model.teams) {
      if (!team.work.empty()) team.day = team.day.value_or(9);
    }
    write_course();
    regrade();
    for (const Cause cause : {Cause::lost_mark, Cause::disputed_mark, Cause::stale_mark}) {
      for (const SubmissionResult& result : book().results().submissions) {
        const auto [first, last] = result.marks_in_doubt.equal_range(cause);
        for (auto doubted = first; doubted != last; ++doubted) {
          for (Team& team : model.teams) {
            if (book().id_of(team.members[0]) == result.id) team.marks.erase(doubted->second);
          }
        }
      }
      book().settle({.cause = cause, .answer = Settling::Answer::clear});
    }
    for (std::size_t team = 0; team < model.teams.size(); ++team) {
      if (!model.grade_of(model.teams[team])) mark(team, model.manual);
    }
    // Work that came twice on one day has the same time.
    book().settle({Cause::doubtful_time});
  }

  sim::Rng rng{static_cast<std::uint64_t>(GetParam())};
  CourseModel model;
  std::optional<CourseModel> shown;  // As it was at the last grade.
  int versions = 0;
  std::vector<std::string> history;
};

TEST_P(RandomTerm, ExportRefusesOrAgreesWithTheModel) {
  hand_in_work();
  write_course();
  regrade();
  for (int event = 1; event <= 60 && !HasFailure(); ++event) {
    const int kind = rng.below(16);
    if (kind < 4) hand_in_work();
    if (kind == 4) extend();
    if (kind == 5) edit_rubric();
    write_course();
    if (kind == 6) give_the_missing_zero();
    if (kind > 6 && kind < 11) mark_some(kind == 7);
    if (kind >= 11) regrade();
    expect_refusal_or_agreement();
    if (event % 6 > 0) continue;
    // An export that always refused would agree too.
    tidy_up();
    EXPECT_TRUE(expect_refusal_or_agreement()) << fmt::format("{}", fmt::join(history, "\n"));
  }
}

INSTANTIATE_TEST_SUITE_P(Seed, RandomTerm, testing::Range(0, 12));

}  // namespace
}  // namespace grading
