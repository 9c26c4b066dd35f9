#pragma once

#include <optional>
#include <string>

#include "grading/reports/html/report.hpp"

namespace cli {

// Brings a results' folder's report up to date, with warnings and progress on stderr. Gives the
// page to open, if there is one.
std::optional<std::string> update_report(const std::string& folder, int jobs = 1);

// Brings a results' folder's report up to date, and tells the user which page to open.
void offer_report(const std::string& folder, int jobs);

// `what` names the work in the lines of progress.
grading::ReportOptions report_options(std::string_view what, int jobs);

}  // namespace cli
