#pragma once

#include <string>
#include <vector>

#include "grading/gradebook/results.hpp"
#include "grading/reports/html/report.hpp"

// A student's page in one file, with replays that play in it. `folder` is that of the results.
namespace grading {

// Of the first submission.
std::string feedback_page(const Results& results, const std::string& folder,
                          const ReportOptions& options);

// A zip of every student's, named for their LMS. Gives how many it holds.
std::size_t write_feedback_zip(const Results& results, const std::string& folder,
                               const std::string& zip, const ReportOptions& options);

}  // namespace grading
