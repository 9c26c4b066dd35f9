#include "grading/reports/autograders.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "grading/reports/reports.hpp"
#include "io/json.hpp"
#include "sim/core/text.hpp"

namespace grading {
namespace {

using io::Json;

// Those that are hidden, and those that need one: being skipped would give its verdict away.
std::set<std::string_view> secret_checks(const Outline& outline) {
  std::set<std::string_view> secret;
  for (const Outline::Check& check : outline.checks) {
    const auto is_secret = [&](const std::string& need) { return secret.contains(need); };
    if (check.hidden || std::ranges::any_of(check.needs, is_secret)) secret.insert(check.id);
  }
  return secret;
}

std::string summary_of(const SubmissionResult& result, const std::set<std::string_view>& secret) {
  std::string vetoes;
  for (const std::string_view veto : result.vetoes(Standing::failed)) {
    if (!secret.contains(veto)) vetoes += fmt::format(" Failing {} makes the score 0.", veto);
  }
  // Any total, less the points that are shown, would give what the hidden checks earned.
  if (!secret.empty()) return "Some checks are hidden, so the total is not given here." + vetoes;
  const auto& [regular, extra] = result.score;
  std::string text =
      fmt::format("Score: {} of {}.", points_text(regular.earned), points_text(regular.most));
  if (extra.most > 0) {
    text += fmt::format(" Extra credit, counted apart: {} of {}.", points_text(extra.earned),
                        points_text(extra.most));
  }
  text += vetoes;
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

Json gradescope_test(const Outline& outline, const CheckResult& check, bool is_secret) {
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
  test.set("visibility", is_secret ? "hidden" : "visible");
  return test;
}

}  // namespace

std::string as_gradescope(const Results& results) {
  const SubmissionResult& result = results.submissions.at(0);
  const std::set<std::string_view> secret = secret_checks(results.outline);
  Json tests = Json::array();
  for (const CheckResult& check : result.checks) {
    tests.push(gradescope_test(results.outline, check, secret.contains(check.id)));
  }
  return Json::object({{"score", as_decimal(result.score.regular.earned)},
                       {"output", summary_of(result, secret)},
                       {"output_format", "text"},
                       {"tests", tests}})
      .dump();
}

// Autolab reads only the last line, and mangles any word in it that a colon follows, so no text of
// the rubric's or the student's goes there.
std::string as_autolab(const Results& results) {
  const SubmissionResult& result = results.submissions.at(0);
  const std::set<std::string_view> secret = secret_checks(results.outline);
  std::string text;
  for (const CheckResult& check : result.checks) {
    // An error is the machine's, and this is the only log that could tell the TA of it.
    const bool is_shown = !secret.contains(check.id) || check.verdict == Verdict::error;
    text += fmt::format(
        "{:8}{}: {}\n", is_shown ? to_text(check.verdict) : "hidden",
        id_for_student(results.outline, check.id),
        is_shown ? explanation_of(results.outline, check, "        ") : "This check is hidden.");
  }
  if (results.has(Verdict::error)) return text;
  return fmt::format("{}\n{}\n{{\"scores\": {{\"Playgrade\": {}}}}}\n", text,
                     summary_of(result, secret), points_text(result.score.regular.earned));
}

}  // namespace grading
