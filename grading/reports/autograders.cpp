#include "grading/reports/autograders.hpp"

#include <fmt/core.h>

#include "grading/reports/reports.hpp"
#include "replays/json.hpp"
#include "sim/core/text.hpp"

namespace grading {
namespace {

using replays::Json;

std::string summary_of(const Outline& outline, SubmissionResult result) {
  for (CheckResult& check : result.checks) check.id = id_for_student(outline, check.id);
  const auto& [regular, extra] = result.score;
  std::string text =
      fmt::format("Score: {} of {}.", points_text(regular.earned), points_text(regular.most));
  if (extra.most > 0) {
    text += fmt::format(" Extra credit, counted apart: {} of {}.", points_text(extra.earned),
                        points_text(extra.most));
  }
  for (const std::string_view veto : result.vetoes(Standing::failed)) {
    text += fmt::format(" Failing {} makes the score 0.", veto);
  }
  if (const std::vector<std::string> reasons = result.holdups(); !reasons.empty()) {
    text += fmt::format(" This is not final, and a person will decide the rest: {}.",
                        sim::joined({reasons.begin(), reasons.end()}, "; "));
  }
  return sim::printable(text);
}

// Whatever a program printed stays inside its line.
std::string explanation_of(const Outline& outline, const CheckResult& check,
                           std::string_view indent) {
  std::string text = sim::printable(message_for_student(outline, check));
  for (const std::string& note : check.notes) {
    text += fmt::format("\n{}Note: {}", indent, sim::printable(note));
  }
  return text;
}

Json gradescope_test(const Outline& outline, const CheckResult& check) {
  const Outline::Check* rule = outline.find(check.id);
  const bool is_pending = check.standing() == Standing::pending;
  Json test = Json::object({{"name", check.id + (is_pending ? " (pending)" : "")}});
  if (!is_pending) test.set("status", check.verdict == Verdict::pass ? "passed" : "failed");
  if (rule && rule->points > 0 && !is_pending) {
    test.set("score", as_decimal(check.earned));
    test.set("max_score", as_decimal(rule->points));
  }
  test.set("output", explanation_of(outline, check, ""));
  test.set("output_format", "text");
  test.set("visibility", rule && rule->hidden ? "hidden" : "visible");
  return test;
}

}  // namespace

std::string as_gradescope(const Results& results) {
  const SubmissionResult& result = results.submissions.at(0);
  Json tests = Json::array();
  for (const CheckResult& check : result.checks) {
    tests.push(gradescope_test(results.outline, check));
  }
  return Json::object({{"score", as_decimal(result.score.regular.earned)},
                       {"output", summary_of(results.outline, result)},
                       {"output_format", "text"},
                       {"tests", tests}})
      .dump();
}

// Autolab reads only the last line, and mangles any word in it that a colon follows, so no text of
// the rubric's or the student's goes there.
std::string as_autolab(const Results& results) {
  const SubmissionResult& result = results.submissions.at(0);
  std::string text;
  for (const CheckResult& check : result.checks) {
    const Outline::Check* rule = results.outline.find(check.id);
    text += fmt::format("{:8}{}: {}\n", to_text(check.verdict),
                        id_for_student(results.outline, check.id),
                        rule && rule->hidden ? "This check is hidden."
                                             : explanation_of(results.outline, check, "        "));
  }
  return fmt::format("{}\n{}\n{{\"scores\": {{\"Playgrade\": {}}}}}\n", text,
                     summary_of(results.outline, result), points_text(result.score.regular.earned));
}

}  // namespace grading
