#include <fmt/core.h>

#include <algorithm>

#include "cli/grading_options.hpp"
#include "cli/holdups_text.hpp"
#include "cli/html_report.hpp"
#include "cli/output.hpp"
#include "grading/batch/inputs.hpp"
#include "grading/gradebook/gradebook.hpp"
#include "grading/reports/html/feedback.hpp"
#include "grading/reports/reports.hpp"
#include "grading/reports/upload.hpp"
#include "io/files.hpp"
#include "sim/core/counted.hpp"
#include "sim/core/error.hpp"
#include "sim/core/text.hpp"

namespace cli {
namespace {

using grading::UploadRequest;

std::string format_of(const Arguments& arguments) {
  const std::vector<std::string_view> formats{"csv",    "json",       "junit", "feedback",
                                              "canvas", "blackboard", "moodle"};
  const std::optional<int> index = arguments.choice("--to", formats);
  if (!index) throw sim::InputError("export needs --to, with one of " + sim::joined(formats));
  std::string format(formats[*index]);
  const bool fills_sheet = *index >= 4;
  if (format == "feedback" && !arguments.has("-o")) {
    throw sim::InputError("--to feedback needs -o, with the name of the zip to write");
  }
  if (fills_sheet && !arguments.has("--template")) {
    throw sim::InputError(
        fmt::format("--to {0} needs --template, the sheet that {0} gives", format));
  }
  for (const char* option : {"--template", "--column", "--scale", "--part"}) {
    if (fills_sheet || !arguments.has(option)) continue;
    throw sim::InputError(fmt::format("{} is for an LMS's sheet, not for {}", option, format));
  }
  return format;
}

void require_final(const grading::Results& results, const Arguments& arguments) {
  const std::vector<std::string> holdups = holdup_lines(results, arguments["DIR"]);
  if (holdups.empty()) return;
  std::ranges::for_each(holdups, report);
  const std::size_t count = results.not_final();
  const std::string trouble =
      results.unsettled.empty()
          ? fmt::format("{} {} not final", sim::counted(count, "grade", "grades"),
                        count == 1 ? "is" : "are")
          : "the class's grades are not final";
  if (!arguments.has("--allow-pending"))
    throw sim::InputError(trouble + ", so nothing was written");
  warn(trouble + ", and only the points earned so far are exported");
}

grading::Upload filled_sheet(const grading::Results& results, const std::string& lms,
                             const Arguments& arguments) {
  UploadRequest request{lms, arguments["--template"], arguments.find("--column").value_or("")};
  if (const auto part = arguments.choice("--part", {"score", "extra", "total"})) {
    request.part = static_cast<UploadRequest::Part>(*part);
  }
  if (const auto scale = arguments.choice("--scale", {"fit", "none"})) {
    request.scale = *scale == 0 ? UploadRequest::Scale::fit : UploadRequest::Scale::none;
  }
  request.graded_roster = roster_fingerprint(grading::last_order(arguments["DIR"]));
  request.allows_pending = arguments.has("--allow-pending");
  return fill_sheet(results, request);
}

Exit export_feedback(const grading::Results& results, const Arguments& arguments) {
  const std::size_t count = write_feedback_zip(results, arguments["DIR"], arguments["-o"],
                                               report_options("feedback", cores()));
  std::ranges::for_each(missing_lines(results, arguments["DIR"]), report);
  report(fmt::format("{} in {}", sim::counted(count, "page", "pages"), arguments["-o"]));
  if (results.submissions.front().origin.lms == "canvas") {
    report("Canvas names a page after the student's own file, so tell them to save it as .html");
  }
  return Exit::done;
}

Exit export_results(const Arguments& arguments) {
  const std::string format = format_of(arguments);
  const std::optional<std::string> output = arguments.find("-o");
  refuse_overwriting(arguments, {"-o"},
                     {arguments.find("--template").value_or(""),
                      fmt::format("{}/{}", arguments["DIR"], grading::gradebook_name)});
  const grading::Results results = grading::results_to_export(arguments["DIR"]);
  require_final(results, arguments);
  if (format == "feedback") return export_feedback(results, arguments);
  grading::Upload upload;
  if (arguments.has("--template")) {
    upload = filled_sheet(results, format, arguments);
  } else {
    upload.bytes = format == "csv"    ? as_csv(results)
                   : format == "json" ? as_json(results)
                                      : as_junit(results);
  }
  std::ranges::for_each(upload.warnings, warn);
  std::ranges::for_each(missing_lines(results, arguments["DIR"]), report);
  output ? io::write_file_atomically(*output, upload.bytes) : print(upload.bytes);
  if (!upload.column.empty()) {
    report(fmt::format("{} filled in, under {}", upload.filled, upload.column));
  }
  return Exit::done;
}

}  // namespace

Command export_command() {
  return {
      .name = "export",
      .help = "Write the final grades or the feedback, for an LMS or another program",
      .arguments = {{"DIR", "The results of grade"}},
      .options = {{"--to", "FORMAT", "csv, json, junit, feedback, canvas, blackboard or moodle"},
                  {"--template", "FILE", "The sheet downloaded from the LMS, to be filled in"},
                  {"--column", "TEXT", "Part of the heading of the column to fill in"},
                  {"--scale", "HOW", "If the sheet's maximum is not the rubric's: fit or none"},
                  {"--part", "PART",
                   "Where there is extra credit: score, extra (that alone) or total"},
                  {"--allow-pending", "",
                   "Export the points earned so far, though they are not final"},
                  {"-o,--output", "FILE", "Where to write (default: stdout)"}},
      .run = export_results};
}

}  // namespace cli
