#include <fmt/core.h>

#include <algorithm>

#include "cli/html_report.hpp"
#include "cli/output.hpp"
#include "cli/results_text.hpp"
#include "grading/gradebook/gradebook.hpp"
#include "sim/core/error.hpp"
#include "sim/core/text.hpp"

namespace cli {
namespace {

using grading::Mark;

// "2", "2.5" or ".25", in hundredths.
std::optional<grading::Points> parse_hundredths(std::string_view text) {
  const std::size_t point = std::min(text.find('.'), text.size());
  const std::string_view decimals = text.substr(std::min(point + 1, text.size()));
  const std::string digits = std::string(text.substr(0, point)) + std::string(decimals);
  if (decimals.size() > 2 || digits.empty() ||
      digits.find_first_not_of("0123456789") != std::string::npos) {
    return std::nullopt;
  }
  return sim::parse_integer(digits + std::string(2 - decimals.size(), '0'));
}

// None for `clear`.
std::optional<Mark> read_decision(const std::string& typed, bool is_penalty) {
  std::string word = sim::lower_case(sim::trimmed(typed));
  if (word == "clear") return std::nullopt;
  if (word == "pass" || word == "fail") return Mark{.passes = word == "pass"};
  if (word.ends_with('%') == is_penalty) {
    if (is_penalty) word.pop_back();
    if (const auto points = parse_hundredths(word)) return Mark{.points = points};
  }
  throw sim::InputError(fmt::format("{} is not a mark; give {}", sim::excerpt(typed),
                                    is_penalty ? "a penalty such as 10%, pass for none, or clear"
                                               : "pass, fail, points such as 2.5, or clear"));
}

std::string outcome_text(const grading::SubmissionResult& result, const std::string& item) {
  const grading::CheckResult* check = result.find(item);
  if (!check && item != grading::late_item) return item + " has no mark";
  if (!check) return fmt::format("the late penalty is {}", grading::penalty_text(result.lateness));
  const bool has_points = check->mark && check->mark->points;
  return fmt::format("{} is {}{}", item, to_text(check->verdict),
                     has_points ? fmt::format(" with {} points", check->mark->decision()) : "");
}

Exit mark(const Arguments& arguments) {
  grading::Gradebook gradebook = grading::Gradebook::open(arguments["DIR"]);
  const std::string student = gradebook.id_of(arguments["STUDENT"]);
  const std::string item = sim::lower_case(arguments["CHECK"]);
  const bool is_penalty = item == grading::late_item && !gradebook.result(student).find(item);
  std::optional<Mark> decision = read_decision(arguments["DECISION"], is_penalty);
  const std::string by(sim::trimmed(arguments.find("--by").value_or("")));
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
    if (check.verdict == grading::Verdict::skipped && check.message == grading::not_run_yet) {
      runnable.push_back(check.id);
    }
  }
  if (!runnable.empty()) report("grade again to run " + sim::joined(runnable));
  gradebook.write_reports();
  update_report(arguments["DIR"]);
  return Exit::done;
}

}  // namespace

Command mark_command() {
  return {.name = "mark",
          .help = "Decide one check of one student yourself",
          .arguments = {{"DIR", "The results' folder"},
                        {"STUDENT", "An id or a name; any member's will do for a team"},
                        {"CHECK", "A check's id, or late"},
                        {"DECISION", "pass, fail, POINTS or clear; for late, a penalty: 10%"}},
          .options = {{"--note", "TEXT", "Why; the student may see it"},
                      {"--by", "NAME", "Who decided (default: your login name)"}},
          .run = mark};
}

}  // namespace cli
