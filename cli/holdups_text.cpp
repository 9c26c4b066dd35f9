#include "cli/holdups_text.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "cli/output.hpp"
#include "grading/batch/inputs.hpp"
#include "grading/gradebook/holdups.hpp"
#include "io/shell.hpp"
#include "sim/core/counted.hpp"
#include "sim/core/text.hpp"

namespace cli {
namespace {

using grading::HoldupGroup;
using grading::Remedy;

std::string folder_word(const std::string& folder) {
  return io::shell_word(folder.starts_with('-') ? "./" + folder : folder);
}

bool waits_for_a_regrade(const grading::SubmissionResult& result) {
  return std::ranges::any_of(result.checks, [](const grading::CheckResult& check) {
    return check.verdict == grading::Verdict::error || check.is_not_run_yet();
  });
}

std::string_view purpose_of(const HoldupGroup& group) {
  const Remedy remedy = info_of(group.cause).remedy;
  if (remedy != Remedy::settle) return remedy == Remedy::grade ? "Run" : "To decide them, run";
  const bool has_several_students = group.cases.size() > 1 && !group.cases.back().id.empty();
  return has_several_students ? "Fix that and grade again, or accept it (add ids for only some)"
                              : "Fix that and grade again, or accept it";
}

}  // namespace

std::vector<std::string> holdup_lines(const grading::Results& results, const std::string& folder,
                                      std::size_t most_examples) {
  const std::vector<HoldupGroup> groups = holdups_by_cause(results);
  if (groups.empty()) return {};
  const std::string regrade = regrade_command(grading::last_order(folder), folder);
  std::vector<std::string> lines;
  for (const HoldupGroup& group : groups) {
    const std::size_t count = group.cases.size();
    lines.push_back(fmt::format("{} ({})", info_of(group.cause).meaning, count));
    const std::size_t shown =
        most_examples > 0 && count - 1 <= most_examples ? count : most_examples;
    for (std::size_t i = 0; i < shown; ++i) {
      const auto& [id, detail] = group.cases[i];
      lines.push_back(fmt::format("    {}{}{}", id, id.empty() ? "" : ": ", detail));
    }
    if (shown < count) {
      lines.push_back(fmt::format("    and {} more; `playgrade settle {}` lists them all",
                                  count - shown, folder_word(folder)));
    }
    lines.push_back(
        fmt::format("  {}: {}", purpose_of(group), group.command(folder_word(folder), regrade)));
    if (group.cause == grading::Cause::pending &&
        std::ranges::any_of(results.submissions, waits_for_a_regrade)) {
      lines.push_back("  For checks that ended in error or have yet to be run: " + regrade);
    }
  }
  return lines;
}

std::vector<std::string> missing_lines(const grading::Results& results, const std::string& folder) {
  constexpr std::size_t most_named = 8;
  std::vector<std::string_view> ids;
  for (const grading::SubmissionResult& result : results.submissions) {
    if (is_absent(result)) ids.push_back(result.id);
  }
  if (ids.empty()) return {};
  const std::size_t count = ids.size();
  ids.resize(std::min(count, most_named));
  return {fmt::format("{} handed in nothing, and will get no grade: {}{}",
                      sim::counted(count, "student", "students"), sim::joined(ids),
                      count > most_named ? " and others" : ""),
          fmt::format("  To give 0 instead: playgrade settle {} missing", folder_word(folder))};
}

std::vector<std::string> next_steps(const grading::Results& results, const std::string& folder,
                                    std::size_t most_examples) {
  std::vector<std::string> lines = missing_lines(results, folder);
  const std::vector<std::string> holdups = holdup_lines(results, folder, most_examples);
  if (!lines.empty()) lines.emplace_back();
  lines.emplace_back(holdups.empty() ? "Every grade is final, and ready for export."
                                     : "These hold up the export:");
  std::ranges::copy(holdups, std::back_inserter(lines));
  return lines;
}

void print_next_steps(const std::string& folder, std::size_t most_examples) {
  for (const std::string& line :
       next_steps(grading::results_to_export(folder), folder, most_examples)) {
    print(sim::printable(line) + '\n');
  }
}

}  // namespace cli
