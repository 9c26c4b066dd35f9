#include "cli/progress.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include "cli/class_summary.hpp"
#include "cli/holdups_text.hpp"
#include "cli/output.hpp"
#include "cli/results_text.hpp"
#include "cli/time_left.hpp"
#include "grading/gradebook/gradebook.hpp"
#include "grading/reports/reports.hpp"
#include "io/environment.hpp"
#include "sim/core/text.hpp"

namespace cli {
namespace {

// More rows than this scroll out of sight, and take with them what matters.
constexpr std::size_t most_rows = 50;

}  // namespace

Progress::Progress() : has_bar_(isatty(STDERR_FILENO) && io::environment("TERM") != "dumb") {}

void Progress::started(std::size_t total) {
  total_ = total;
  start_ = std::chrono::steady_clock::now();
  if (has_bar_ && total > 0) draw_bar();
}

void Progress::graded(const grading::SubmissionResult& result) {
  ++done_;
  if (has_bar_) return draw_bar();
  if (total_ > most_rows && done_ * 10 / total_ == (done_ - 1) * 10 / total_) return;
  report(fmt::format("[{}/{}] {}{}", done_, total_, result.id, time_to_go()));
}

void Progress::finished(const grading::BatchCounts& tally) {
  erase_bar();
  total_ = 0;
  tally_ = tally;
}

std::vector<grading::Change> Progress::changes_to_show(bool is_in_full) const {
  const std::size_t count =
      is_in_full ? tally_.changes.size() : std::min(tally_.changes.size(), most_rows);
  return {tally_.changes.data(), tally_.changes.data() + count};
}

Exit Progress::conclude(const grading::Results& results, const std::string& folder,
                        const Arguments& arguments) const {
  const bool as_json = arguments.has("--json");
  const bool is_in_full = arguments.has("--table");
  const auto say = [&](const std::string& line) {
    as_json ? report(line) : print(sim::printable(line) + '\n');
  };
  if (as_json) {
    print(grading::as_json(results));
    flush_output();
  } else if (is_in_full || results.submissions.size() <= most_rows) {
    print(class_text(results));
  } else {
    print(verdict_counts(results));
  }
  const std::vector<grading::Change> changes = changes_to_show(is_in_full || as_json);
  if (as_json) {
    const std::string text = changes_text(changes, false);
    for (const std::string_view line : sim::split_lines(text)) {
      report(fmt::format("changed: {}", sim::trimmed(line)));
    }
  } else if (!changes.empty()) {
    print(fmt::format("\n{}\n{}", styled("Changed", Style::bold),
                      changes_text(changes, uses_colour())));
  }
  if (changes.size() < tally_.changes.size()) {
    say(fmt::format("  and {} more scores changed", tally_.changes.size() - changes.size()));
  }
  if (!as_json) print('\n' + class_figures(results));
  // With --only, the results in hand are not the whole class's.
  std::optional<grading::Results> whole;
  grading::Gradebook gradebook = grading::Gradebook::open(folder);
  if (gradebook.recorded_ids().size() != results.submissions.size()) whole = gradebook.results();
  std::ranges::for_each(next_steps(whole ? *whole : results, folder), say);
  flush_output();
  if (tally_.rescored + tally_.unchanged > 0) {
    report(fmt::format("{} run, {} scored again without running, {} unchanged", tally_.run,
                       tally_.rescored, tally_.unchanged));
  }
  report(fmt::format("results.json, grades.csv and the replays are in {}", folder));
  return results.has(grading::Verdict::error) ? Exit::fault : Exit::done;
}

std::string Progress::time_to_go() const {
  return time_left(std::chrono::steady_clock::now() - start_, done_, total_);
}

void Progress::draw_bar() const {
  constexpr std::size_t width = 30;
  const std::string filled(width * done_ / total_, '#');
  const std::string bar =
      fmt::format("\rgrading [{:.<{}}] {}/{}{}\x1b[K", filled, width, done_, total_, time_to_go());
  std::fputs(bar.c_str(), stderr);
}

void Progress::erase_bar() const {
  if (has_bar_ && total_ > 0) std::fputs("\r\x1b[K", stderr);
}

}  // namespace cli
