#include <fmt/core.h>

#include <algorithm>

#include "cli/grading_options.hpp"
#include "cli/holdups_text.hpp"
#include "cli/html_report.hpp"
#include "cli/output.hpp"
#include "cli/results_text.hpp"
#include "grading/gradebook/gradebook.hpp"
#include "grading/reports/mark_sheet.hpp"
#include "sim/core/counted.hpp"
#include "sim/core/error.hpp"
#include "sim/core/text.hpp"

namespace cli {
namespace {

using grading::Mark;

std::string outcome_text(const grading::SubmissionResult& result, const std::string& item) {
  const grading::CheckResult* check = result.find(item);
  if (!check && item != grading::late_item) return item + " has no mark";
  if (!check) return fmt::format("the late penalty is {}", grading::penalty_text(result.lateness));
  const bool has_points = check->mark && check->mark->points;
  return fmt::format("{} is {}{}", item, to_text(check->verdict),
                     has_points ? fmt::format(" with {} points", check->mark->decision()) : "");
}

void mark_one(grading::Gradebook& gradebook, const Arguments& arguments) {
  const std::string student = gradebook.id_of(arguments["STUDENT"]);
  const std::string item = sim::lower_case(arguments["CHECK"]);
  const bool is_penalty = item == grading::late_item && !gradebook.result(student).find(item);
  std::optional<Mark> decision = grading::read_decision(arguments["DECISION"], is_penalty);
  const std::string by = marker_of(arguments);
  if (decision) {
    decision->note = arguments.find("--note").value_or("");
    decision->by = by;
  } else if (arguments.has("--note")) {
    throw sim::InputError("clear takes no --note");
  }

  const std::optional<Mark> before = decision ? gradebook.set_mark(student, item, *decision)
                                              : gradebook.clear_mark(student, item, by);
  const grading::SubmissionResult result = gradebook.result(student);
  print(sim::printable(fmt::format("{}; {}", score_text(result), outcome_text(result, item))) +
        '\n');
  if (before) report("it replaces " + mark_text(*before, is_penalty));
  std::vector<std::string_view> runnable;
  for (const grading::CheckResult& check : result.checks) {
    if (check.is_not_run_yet()) runnable.push_back(check.id);
  }
  if (!runnable.empty()) report("grade again to run " + sim::joined(runnable));
  gradebook.write_reports();
}

// A mark can move a score by more than its own points, through a group or a veto.
void report_moved_score(const grading::SubmissionResult& old, const grading::Score& now) {
  const auto tell = [&](std::string_view part, grading::Points was, grading::Points is) {
    if (was == is) return;
    report(fmt::format("{}: {}{} -> {}", old.id, part, grading::points_text(was),
                       grading::points_text(is)));
  };
  tell("", old.score.regular.earned, now.regular.earned);
  tell("extra credit ", old.score.extra_credit.earned, now.extra_credit.earned);
}

void mark_from_sheet(grading::Gradebook& gradebook, const Arguments& arguments) {
  const grading::Results unmarked = gradebook.results();
  const grading::MarkSheet sheet =
      read_mark_sheet(arguments["--from"], unmarked, marker_of(arguments));
  if (!sheet.faults.empty()) {
    std::ranges::for_each(sheet.faults, report);
    throw sim::InputError(sim::counted(sheet.faults.size(), "bad line", "bad lines") +
                          ", so nothing was marked");
  }
  const std::vector<std::optional<Mark>> before = gradebook.set_marks(sheet.markings);
  std::set<std::string> students;
  for (std::size_t i = 0; i < before.size(); ++i) {
    const auto& [student, item, mark, by] = sheet.markings[i];
    students.insert(student);
    const std::optional<Mark>& old = before[i];
    if (!old || (mark && mark->decision() == old->decision() && mark->note == old->words()))
      continue;
    report(fmt::format("{}, {}: it replaces {}", student, item,
                       mark_text(*old, item == grading::late_item)));
  }
  const grading::Results results = gradebook.write_reports();
  for (const std::string& student : students) {
    if (const auto* now = results.find(student))
      report_moved_score(*unmarked.find(student), now->score);
  }
  print(fmt::format("{} for {}\n", sim::counted(before.size(), "mark", "marks"),
                    sim::counted(students.size(), "submission", "submissions")));
  const auto can_run_now = [](const grading::SubmissionResult& result) {
    return std::ranges::any_of(result.checks, &grading::CheckResult::is_not_run_yet);
  };
  if (std::ranges::any_of(results.submissions, can_run_now)) {
    report("grade again to run the checks whose way the marks have cleared");
  }
}

Exit mark(const Arguments& arguments) {
  const bool has_sheet = arguments.has("--from");
  if (has_sheet && (arguments.has("STUDENT") || arguments.has("--note"))) {
    throw sim::InputError("--from takes the students, the marks and the notes from its sheet");
  }
  if (!has_sheet && !arguments.has("DECISION")) {
    throw sim::InputError("mark needs STUDENT, CHECK and DECISION, or else --from FILE");
  }
  grading::Gradebook gradebook = grading::Gradebook::open(arguments["DIR"]);
  has_sheet ? mark_from_sheet(gradebook, arguments) : mark_one(gradebook, arguments);
  update_report(arguments["DIR"]);
  return Exit::done;
}

}  // namespace

Command mark_command() {
  constexpr auto optional = Argument::Count::optional;
  return {.name = "mark",
          .help = "Decide a check yourself, or take marks from a sheet",
          .arguments = {{"DIR", "The results' folder"},
                        {"STUDENT", "An id or a name; any member's will do for a team", optional},
                        {"CHECK", "A check's id, or late", optional},
                        {"DECISION", "pass, fail, POINTS or clear; for late, a penalty: 10%",
                         optional}},
          .options = {{"--from", "FILE", "A sheet with the columns id, check, mark and note"},
                      {"--note", "TEXT", "Why; the student may see it"},
                      {"--by", "NAME", "Who decided (default: your login name)"}},
          .run = mark};
}

}  // namespace cli
