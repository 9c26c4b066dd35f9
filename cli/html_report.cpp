#include "cli/html_report.hpp"

#include <fmt/core.h>

#include "cli/output.hpp"
#include "cli/time_left.hpp"
#include "cli/window_commands.hpp"

namespace cli {

grading::ReportOptions report_options(std::string_view what, int jobs) {
  // A line for each tenth, and none where one round does it all.
  using Clock = std::chrono::steady_clock;
  const auto progress = [what, start = Clock::now(), tenths = std::size_t{0}](
                            std::size_t done, std::size_t total) mutable {
    if (done * 10 / total == tenths) return;
    tenths = done * 10 / total;
    report(fmt::format("{}: {}/{} pages{}", what, done, total,
                       time_left(Clock::now() - start, done, total)));
  };
  return {find_viewer(), jobs, warn, progress};
}

std::optional<std::string> update_report(const std::string& folder, int jobs) {
  return write_html_report(folder, report_options("report", jobs));
}

void offer_report(const std::string& folder, int jobs) {
  if (const auto page = update_report(folder, jobs)) report("the report to open is " + *page);
}

}  // namespace cli
