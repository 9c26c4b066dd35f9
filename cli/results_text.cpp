#include "cli/results_text.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "cli/table.hpp"
#include "sim/core/text.hpp"

namespace cli {
namespace {

using grading::CheckResult;
using grading::points_text;
using grading::Results;
using grading::Standing;
using grading::SubmissionResult;
using grading::Verdict;

constexpr std::size_t legend_width = 80;

struct Look {
  std::string_view sign;
  Style style;
};

Look look_of(Verdict verdict) {
  constexpr std::array looks{Look{"+", Style::green}, Look{"F", Style::red},
                             Look{"?", Style::yellow}, Look{"-", Style::dim},
                             Look{"E", Style::red}};
  return looks.at(static_cast<std::size_t>(verdict));
}

Table::Cell verdict_cell(Verdict verdict) {
  return {to_text(verdict), look_of(verdict).style};
}

// One letter for each of the first 52 checks; after that they come round again.
char letter_of(std::size_t column) {
  return static_cast<char>((column / 26 % 2 == 0 ? 'a' : 'A') + column % 26);
}

std::string out_of(const grading::Total& total) {
  return fmt::format("{}/{}", points_text(total.earned), points_text(total.most));
}

std::string total_text(const grading::Total& total) {
  return out_of(total) +
         (total.pending > 0 ? fmt::format(" ({} more pending)", points_text(total.pending)) : "");
}

std::string veto_text(const SubmissionResult& result) {
  const auto failed = result.vetoes(Standing::failed);
  if (!failed.empty()) return "vetoed by " + sim::joined(failed);
  const auto pending = result.vetoes(Standing::pending);
  return pending.empty() ? "" : "veto pending: " + sim::joined(pending);
}

// An LMS's id is often a mere number.
std::string title_of(const SubmissionResult& result) {
  const std::string& name = result.origin.name;
  return name.empty() || name == result.id ? result.id : fmt::format("{} ({})", result.id, name);
}

bool costs_or_may_cost(const grading::Lateness& lateness) {
  return lateness.penalty > 0 || lateness.undecided;
}

// A cell has one colour, so the signs are put after the table's lines.
std::string grid(const Results& results, const std::vector<std::string_view>& ids) {
  const bool has_extra_credit = results.has_extra_credit();
  const bool has_names = results.has_names();
  std::vector<Table::Column> columns{
      {"submission"}, {"score", Table::Align::right}, {"pending", Table::Align::right}};
  if (has_names) columns.insert(columns.begin() + 1, {"name"});
  if (has_extra_credit) columns.push_back({"extra", Table::Align::right});
  Table table(columns);
  std::string letters;
  for (std::size_t i = 0; i < ids.size(); ++i) letters += fmt::format(" {}", letter_of(i));
  std::vector<std::string> signs{styled(letters, Style::bold)};
  for (const SubmissionResult& result : results.submissions) {
    const auto& [regular, extra] = result.score;
    std::vector<Table::Cell> cells{result.id, out_of(regular), points_text(regular.pending)};
    if (has_names) cells.emplace(cells.begin() + 1, result.origin.name);
    if (has_extra_credit) cells.emplace_back(total_text(extra));
    table.add(std::move(cells));
    std::string& row = signs.emplace_back();
    for (const std::string_view id : ids) {
      const CheckResult* check = result.find(id);
      const Look look = check ? look_of(check->verdict) : Look{" ", Style::plain};
      row += ' ' + styled(look.sign, look.style);
    }
    if (result.origin.missing) {
      row += "  missing";
    } else if (!result.vetoes(Standing::failed).empty()) {
      row += "  vetoed";
    } else if (!result.vetoes(Standing::pending).empty()) {
      row += "  veto pending";
    }
    if (costs_or_may_cost(result.lateness)) row += "  late: " + penalty_text(result.lateness);
    if (result.outdated) row += "  out of date";
    if (result.is_self_reported()) row += "  self-reported";
  }
  const std::string numbers = table.text();
  std::string text;
  std::size_t row = 0;
  for (const std::string_view line : sim::split_lines(numbers)) {
    text += fmt::format("{} {}\n", line, signs.at(row++));
  }
  return text;
}

std::string legend(const std::vector<std::string_view>& ids) {
  std::string text;
  for (std::size_t i = 0; i < grading::verdict_names.size(); ++i) {
    const Look look = look_of(static_cast<Verdict>(i));
    text += fmt::format("{}{} {}", i > 0 ? "   " : "", styled(look.sign, look.style),
                        grading::verdict_names[i]);
  }
  std::size_t width = legend_width;
  for (std::size_t i = 0; i < ids.size(); ++i) {
    const std::size_t more = ids[i].size() + 5;
    const bool fits = width + more <= legend_width;
    width = more + (fits ? width : 0);
    text += fmt::format("{}{} {}", fits ? "   " : "\n",
                        styled(std::string(1, letter_of(i)), Style::bold), ids[i]);
  }
  return text + '\n';
}

bool needs_reason(const CheckResult& check) {
  return check.mark || (check.verdict != Verdict::pass && check.verdict != Verdict::skipped);
}

// The result that the whole class shares, as with a manual item, which would otherwise fill the
// screen. Null if there is none. A `review` need not have been reached by everyone.
const CheckResult* common_result(const Results& results, std::string_view id) {
  std::vector<const CheckResult*> reached;
  bool is_skipped = false;
  for (const SubmissionResult& result : results.submissions) {
    if (!result.refusal.empty()) continue;
    const CheckResult* check = result.find(id);
    if (!check || check->mark) return nullptr;
    is_skipped |= check->verdict == Verdict::skipped;
    if (check->verdict != Verdict::skipped) reached.push_back(check);
  }
  if (reached.size() < 2 || (is_skipped && reached[0]->verdict != Verdict::review)) return nullptr;
  const auto is_alike = [&](const CheckResult* check) {
    return check->verdict == reached[0]->verdict && check->message == reached[0]->message;
  };
  return std::ranges::all_of(reached, is_alike) ? reached[0] : nullptr;
}

std::string reasons(std::string_view heading, const SubmissionResult& result,
                    const SubmissionResult& said_already = {}) {
  const grading::Lateness& lateness = result.lateness;
  Table table({{}, {}, {}, {}});
  for (const CheckResult& check : result.checks) {
    const bool is_said = result.refusal.empty() && said_already.find(check.id);
    if (!needs_reason(check) || is_said) continue;
    table.add({"", verdict_cell(check.verdict), check.id,
               check.mark ? mark_text(*check.mark) : check.message});
  }
  if (lateness.mark || !lateness.message.empty()) {
    table.add({"", "late", penalty_text(lateness),
               lateness.mark ? mark_text(*lateness.mark, true) : lateness.message});
  }
  const std::string rows = table.text();
  if (rows.empty()) return {};
  return fmt::format("\n{}\n{}", styled(sim::printable(heading), Style::bold), rows);
}

}  // namespace

std::string class_text(const Results& results) {
  if (results.submissions.empty()) return {};
  const std::vector<std::string_view> ids = results.check_ids();
  SubmissionResult common;
  for (const std::string_view id : ids) {
    if (const CheckResult* check = common_result(results, id)) common.checks.push_back(*check);
  }
  std::string text = grid(results, ids) + '\n' + legend(ids) + reasons("Every submission", common);
  for (const SubmissionResult& result : results.submissions) {
    const auto is_marked = [](const CheckResult& check) { return check.mark.has_value(); };
    if (result.origin.missing && std::ranges::none_of(result.checks, is_marked)) continue;
    text += reasons(title_of(result), result, common);
  }
  return text;
}

std::string submission_text(const SubmissionResult& result, const std::string& folder) {
  Table table({{}, {}, {}});
  for (const CheckResult& check : result.checks) {
    table.add({verdict_cell(check.verdict), check.id, check.message});
    if (check.mark) table.add({"", "", mark_text(*check.mark)});
    for (const std::string& note : check.notes) table.add({"", "", "note: " + note});
    if (!check.replay) continue;
    const std::string where =
        fmt::format("{}{}{} at tick {}", folder, folder.ends_with('/') ? "" : "/", *check.replay,
                    check.tick.value_or(0));
    table.add({"", "", {where, Style::dim}});
  }
  return fmt::format("{}\n{}\n", table.text(),
                     styled(sim::printable(score_text(result)), Style::bold));
}

std::string score_text(const SubmissionResult& result) {
  std::string summary = fmt::format("{}: {}", title_of(result), total_text(result.score.regular));
  if (result.score.extra_credit.most > 0) {
    summary += "; extra credit " + total_text(result.score.extra_credit);
  }
  if (const std::string veto = veto_text(result); !veto.empty()) summary += "; " + veto;
  if (result.is_self_reported()) summary += "; self-reported";
  return summary;
}

std::string mark_text(const grading::Mark& mark, bool is_penalty) {
  return fmt::format("{}'s mark of {}{}, {}{}{}", mark.by, mark.decision(),
                     is_penalty && mark.points ? "%" : "", mark.when(),
                     mark.stale ? " (stale)" : "", mark.note.empty() ? "" : ": " + mark.note);
}

Exit exit_of(const Results& results) {
  if (results.has(Verdict::error)) return Exit::fault;
  return results.has(Verdict::fail) ? Exit::failed : Exit::done;
}

std::string changes_text(const std::vector<grading::Change>& changes, bool colour) {
  const auto points = [](const grading::Total& total) {
    return points_text(total.earned) +
           (total.pending > 0 ? fmt::format(" (+{} pending)", points_text(total.pending)) : "");
  };
  Table table({{}, {}, {}, {}});
  for (const auto& [id, before, after, why] : changes) {
    table.add({"", id, fmt::format("{} -> {}", points(before), points(after)), why});
  }
  return table.text(colour);
}

}  // namespace cli
