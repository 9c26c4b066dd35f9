#include "cli/html_report.hpp"

#include <fmt/core.h>

#include "cli/output.hpp"
#include "cli/window_commands.hpp"
#include "grading/reports/html/report.hpp"

namespace cli {

std::optional<std::string> update_report(const std::string& folder, int jobs) {
  // A line for each tenth, and none where one round does it all.
  const auto progress = [tenths = std::size_t{0}](std::size_t done, std::size_t total) mutable {
    if (done * 10 / total == tenths) return;
    tenths = done * 10 / total;
    report(fmt::format("report: {}/{} pages", done, total));
  };
  return grading::write_html_report(folder, {find_viewer(), jobs, warn, progress});
}

void offer_report(const std::string& folder, int jobs) {
  if (const auto page = update_report(folder, jobs)) report("the report to open is " + *page);
}

}  // namespace cli
