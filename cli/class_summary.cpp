#include "cli/class_summary.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "cli/table.hpp"

namespace cli {

using grading::SubmissionResult;
using grading::Verdict;

std::string class_figures(const grading::Results& results) {
  std::vector<grading::Points> scores;
  grading::Points most = 0;
  for (const SubmissionResult& result : results.submissions) {
    if (!result.origin.missing) scores.push_back(result.score.regular.earned);
    most = std::max(most, result.score.regular.most);
  }
  std::string text = fmt::format("{} handed in", scores.size());
  const auto add = [&](std::string_view word, auto holds) {
    const auto count = std::ranges::count_if(results.submissions, holds);
    if (count > 0) text += fmt::format(", {} {}", count, word);
  };
  add("late", [](const SubmissionResult& result) { return !result.lateness.message.empty(); });
  add("self-reported", &SubmissionResult::is_self_reported);
  add("missing", [](const SubmissionResult& result) { return result.origin.missing; });
  if (scores.empty()) return text + ".\n";
  return fmt::format("{}. The median is {} of {}.\n", text,
                     grading::points_text(grading::median_of(scores)), grading::points_text(most));
}

std::string verdict_counts(const grading::Results& results) {
  Table table({{"count", Table::Align::right}, {"verdict"}, {"check"}, {"such as"}});
  bool has_rows = false;
  for (const std::string_view id : results.check_ids()) {
    for (const Verdict verdict : {Verdict::error, Verdict::fail, Verdict::review}) {
      const auto has_it = [&](const SubmissionResult& result) {
        const grading::CheckResult* check = result.find(id);
        return check && check->verdict == verdict && !check->mark && !result.origin.missing;
      };
      const auto first = std::ranges::find_if(results.submissions, has_it);
      if (first == results.submissions.end()) continue;
      has_rows = true;
      table.add({std::to_string(std::count_if(first, results.submissions.end(), has_it)),
                 to_text(verdict), id, fmt::format("{}: {}", first->id, first->find(id)->message)});
    }
  }
  return has_rows ? table.text() : "";
}

}  // namespace cli
