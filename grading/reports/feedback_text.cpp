#include "grading/reports/feedback_text.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grading/reports/words.hpp"
#include "sim/core/encoding.hpp"
#include "sim/core/text.hpp"

namespace grading {
namespace {

constexpr std::string_view feedback_opening = "Graded with Playgrade: ";
constexpr std::string_view line_break = "<br>";

std::string line_as_html(std::string_view line, bool is_ascii_only) {
  const std::string text = sim::printable(line);
  std::string html;
  for (std::string_view rest = text; !rest.empty();) {
    const auto [code, length, is_valid] = sim::first_character(rest);
    const bool is_escaped = code == '<' || code == '&' || (is_ascii_only && code >= 0x80);
    html += is_escaped ? fmt::format("&#{};", static_cast<int>(code)) : rest.substr(0, length);
    rest.remove_prefix(length);
  }
  return html;
}

// Empty where there is nothing to say.
std::string check_feedback(const Outline& outline, const CheckResult& check) {
  const Outline::Check* rule = outline.find(check.id);
  if (!rule) return {};
  std::string words = check.mark ? check.mark->words() : "";
  if (words.empty() && (check.behind_fail || (check.verdict == Verdict::fail && !check.mark))) {
    words = message_for_student(outline, check);
  }
  if (rule->hidden) words.clear();
  if (words.empty() && check.verdict != Verdict::fail && check.earned == rule->points) return {};
  std::string outcome = fmt::format("{}/{}", points_text(check.earned), points_text(rule->points));
  if (rule->points == 0) outcome = to_text(check.verdict);
  if (check.standing() == Standing::pending) outcome = "not decided";
  return fmt::format("{}: {}. {}\n", id_for_student(outline, check.id), outcome, words);
}

std::string feedback_lines(const Outline& outline, const SubmissionResult& result) {
  const Total& total = result.score.regular;
  std::string text = fmt::format("{}{}/{}\n", feedback_opening, points_text(total.earned),
                                 points_text(total.most));
  for (const CheckResult& check : result.checks) text += check_feedback(outline, check);
  if (result.lateness.deducted > 0) {
    text += fmt::format("Late penalty: -{}\n", points_text(result.lateness.deducted));
  }
  if (result.adjustment) {
    text += fmt::format("Adjustment: {}. {}\n", signed_points_text(result.adjusted),
                        result.adjustment->note);
  }
  for (const auto& [file, line, mark] : result.line_comments) {
    text += fmt::format("{}, line {}: {}\n", file, line, mark.note);
  }
  return text;
}

}  // namespace

// The headings are translated, but it is the last, after "Last modified (grade)".
std::optional<std::size_t> moodle_feedback_column(const Sheet& worksheet) {
  const Sheet::Row& header = worksheet.header();
  if (const auto named = column_named(header, {"feedbackcomments"})) return named;
  if (column_named(header, {"lastmodifiedgrade"}) || header.cells.size() < 2) return std::nullopt;
  const auto has_brackets = [&](std::size_t column) {
    return header[column].ends_with(')') || header[column].ends_with("）");
  };
  const std::size_t last = header.cells.size() - 1;
  if (has_brackets(last) || !has_brackets(last - 1)) return std::nullopt;
  return last;
}

std::string moodle_feedback(std::string_view old_cell, const Outline& outline,
                            const SubmissionResult& result, bool is_ascii_only) {
  std::string html(old_cell.substr(0, old_cell.find(feedback_opening)));
  if (html.ends_with(line_break)) html.resize(html.size() - line_break.size());
  const std::string text = feedback_lines(outline, result);
  for (const std::string_view line : sim::split_lines(text)) {
    if (!html.empty()) html += line_break;
    html += line_as_html(sim::trimmed(line), is_ascii_only);
  }
  return html;
}

}  // namespace grading
