#include <algorithm>

#include "grading/intake/causes.hpp"
#include "grading/reports/reports.hpp"
#include "sim/core/text.hpp"

namespace grading {
namespace {

using Row = std::vector<std::string>;

std::string cell(std::string_view content) {
  std::string text = sim::printable(content);
  // A spreadsheet would run these as formulas. An apostrophe gets one too, so that it can be
  // undone.
  if (sim::trimmed(text).find_first_of("=+-@'") == 0) text.insert(0, "'");
  if (text.find_first_of(",;\"") == std::string::npos && sim::trimmed(text) == text) return text;
  std::string quoted = "\"";
  for (const char letter : text) quoted.append(letter == '"' ? 2 : 1, letter);
  return quoted + '"';
}

// The cell at `number_column` may start with a minus, and is no formula.
std::string line(Row row, std::optional<std::size_t> number_column = {}) {
  for (std::size_t i = 0; i < row.size(); ++i) {
    if (i != number_column) row[i] = cell(row[i]);
  }
  return sim::joined({row.begin(), row.end()}, ",") + '\n';
}

void add_total(Row& row, const Total& total) {
  for (const Points points : {total.earned, total.pending, total.most}) {
    row.push_back(points_text(points));
  }
}

// Pending points and vetoes have columns of their own.
std::string other_holdups(const SubmissionResult& result) {
  std::set<std::string> names;
  for (const Holdup& holdup : result.open_holdups()) {
    if (holdup.cause != Cause::pending) names.insert(cause_name(holdup.cause));
  }
  return sim::joined({names.begin(), names.end()}, " ");
}

// A marker's words and then Playgrade's own notes, on one line.
std::string notes_of(const CheckResult& check) {
  const std::string words = check.mark ? check.mark->words() : "";
  std::vector<std::string_view> notes = sim::split_lines(words);
  notes.insert(notes.end(), check.notes.begin(), check.notes.end());
  return sim::joined(notes, " / ");
}

void add_points_and_notes(Row& row, const CheckResult* check) {
  const bool is_decided = check && check->standing() != Standing::pending;
  row.push_back(is_decided ? points_text(check->earned) : "");
  row.push_back(check ? notes_of(*check) : "");
}

}  // namespace

std::string as_csv(const Results& results) {
  const std::vector<std::string_view> ids = results.check_ids();
  const bool has_extra_credit = results.has_extra_credit();
  const bool has_names = results.has_names();
  const bool has_groups = std::ranges::any_of(
      results.submissions, [](const auto& result) { return !result.origin.members.empty(); });
  const bool has_traces =
      std::ranges::any_of(results.submissions, &SubmissionResult::is_self_reported);
  const bool has_holdups = std::ranges::any_of(
      results.submissions, [](const auto& result) { return !other_holdups(result).empty(); });
  Row headings{"id"};
  if (has_names) headings.emplace_back("name");
  if (has_groups) headings.emplace_back("members");
  headings.insert(headings.end(), {"score", "pending", "max_score"});
  if (has_extra_credit) {
    headings.insert(headings.end(), {"extra_score", "extra_pending", "extra_max_score"});
  }
  headings.emplace_back("pending_vetoes");
  // After the checks, so that no check's column moves when one of these comes or goes.
  Row last_headings;
  if (has_traces) last_headings.emplace_back("self_reported");
  if (has_holdups) last_headings.emplace_back("holdups");
  for (const std::string_view id : ids) {
    const bool is_taken =
        std::ranges::count(headings, id) + std::ranges::count(last_headings, id) > 0;
    headings.push_back((is_taken ? "check:" : "") + std::string(id));
  }
  std::ranges::copy(last_headings, std::back_inserter(headings));
  for (const std::string_view id : ids) {
    headings.insert(headings.end(), {std::string(id) + ":points", std::string(id) + ":note"});
  }
  const bool has_adjustments = std::ranges::any_of(
      results.submissions, [](const auto& result) { return result.adjustment.has_value(); });
  if (has_adjustments) headings.insert(headings.end(), {"total:adjustment", "total:why"});

  std::string text = line(headings);
  for (const SubmissionResult& submission : results.submissions) {
    Row row{submission.id};
    if (has_names) row.push_back(submission.origin.name);
    if (has_groups)
      row.push_back(sim::joined(sim::names_of(submission.origin.members, &Member::id), " "));
    add_total(row, submission.score.regular);
    if (has_extra_credit) add_total(row, submission.score.extra_credit);
    row.push_back(sim::joined(submission.vetoes(Standing::pending), " "));
    for (const std::string_view id : ids) {
      const CheckResult* check = submission.find(id);
      row.emplace_back(check ? to_text(check->verdict) : "");
    }
    if (has_traces) row.emplace_back(submission.is_self_reported() ? "yes" : "");
    if (has_holdups) row.push_back(other_holdups(submission));
    for (const std::string_view id : ids) add_points_and_notes(row, submission.find(id));
    if (has_adjustments) {
      row.push_back(submission.adjustment ? points_text(submission.adjusted) : "");
      row.push_back(submission.adjustment.value_or(Mark()).note);
    }
    text += line(row, has_adjustments ? std::optional(row.size() - 2) : std::nullopt);
  }
  return text;
}

}  // namespace grading
