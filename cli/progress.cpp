#include "cli/progress.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>

#include "cli/output.hpp"
#include "cli/results_text.hpp"
#include "grading/reports/reports.hpp"
#include "sim/core/text.hpp"

namespace cli {
namespace {

bool stderr_takes_a_bar() {
  const char* terminal = std::getenv("TERM");
  return isatty(STDERR_FILENO) && (!terminal || std::string_view(terminal) != "dumb");
}

}  // namespace

Progress::Progress() : has_bar_(stderr_takes_a_bar()) {}

void Progress::warn(std::string_view warning) {
  erase_bar();
  cli::warn(warning);
}

void Progress::started(std::size_t total) {
  total_ = total;
  if (has_bar_ && total > 0) draw_bar();
}

void Progress::graded(const grading::SubmissionResult& result) {
  ++done_;
  if (has_bar_) return draw_bar();
  report(fmt::format("[{}/{}] {}", done_, total_, result.id));
}

void Progress::finished(const grading::Tally& tally) {
  erase_bar();
  total_ = 0;
  tally_ = tally;
}

Exit Progress::conclude(const grading::Results& results, const std::string& folder,
                        bool as_json) const {
  print(as_json ? grading::as_json(results) : class_text(results));
  if (!as_json && !tally_.changes.empty()) {
    print(fmt::format("\n{}\n{}", styled("Changed", Style::bold),
                      changes_text(tally_.changes, uses_colour())));
  }
  flush_output();
  if (as_json) {
    const std::string changes = changes_text(tally_.changes, false);
    for (const std::string_view line : sim::split_lines(changes)) {
      report(fmt::format("changed: {}", sim::trimmed(line)));
    }
  }
  if (tally_.rescored + tally_.unchanged > 0) {
    report(fmt::format("{} run, {} scored again without running, {} unchanged", tally_.run,
                       tally_.rescored, tally_.unchanged));
  }
  report(fmt::format("results.json, grades.csv and the replays are in {}", folder));
  return results.has(grading::Verdict::error) ? Exit::fault : Exit::done;
}

void Progress::draw_bar() const {
  constexpr std::size_t width = 30;
  const std::string filled(width * done_ / total_, '#');
  std::fputs(fmt::format("\rgrading [{:.<{}}] {}/{}", filled, width, done_, total_).c_str(),
             stderr);
}

void Progress::erase_bar() const {
  if (has_bar_ && total_ > 0) std::fputs("\r\x1b[K", stderr);
}

}  // namespace cli
