#include <filesystem>

#include "cli/grading_options.hpp"
#include "cli/html_report.hpp"
#include "cli/output.hpp"
#include "cli/results_text.hpp"
#include "grading/assignments/assignments.hpp"
#include "grading/batch/batch.hpp"
#include "grading/builds/kept_objects.hpp"
#include "grading/reports/autograders.hpp"
#include "grading/reports/html/feedback.hpp"
#include "grading/reports/reports.hpp"

namespace cli {
namespace {

std::string check_format(const Arguments& arguments) {
  const std::vector<std::string_view> formats{"text", "json", "junit", "autolab", "gradescope"};
  const bool json = arguments.has("--json");
  std::string format(formats[arguments.choice("--format", formats).value_or(json ? 1 : 0)]);
  if (json && format != "json") throw sim::InputError("--json is another --format; give just one");
  return format;
}

std::string in_format(const grading::Results& results, std::string_view format,
                      const std::string& folder) {
  if (format == "json") return as_json(results);
  if (format == "junit") return as_junit(results);
  if (format == "autolab") return as_autolab(results);
  if (format == "gradescope") return as_gradescope(results);
  return submission_text(results.submissions.front(), folder);
}

void report_errors(const grading::SubmissionResult& result) {
  for (const grading::CheckResult& check : result.checks) {
    if (check.verdict == grading::Verdict::error) report(check.id + ": " + check.message);
  }
}

// It goes where the result did, and the verdicts stand without it.
void offer_page(const grading::Results& results, const std::string& folder, bool is_announced) {
  std::filesystem::path place = folder;
  while (grading::Gradebook::open(place).holds_class()) place /= "check";
  const std::string page = place / grading::page_of_check;
  try {
    io::write_file_atomically(page,
                              feedback_page(results, folder, report_options("page", cores())));
    if (is_announced) report("the page to open is " + page);
  } catch (const std::runtime_error& error) {
    warn(std::string("no page was written: ") + error.what());
  }
}

Exit check(const Arguments& arguments) {
  const std::string format = check_format(arguments);
  const grading::Rubric rubric = grading::load_rubric(arguments[rubric_argument.name]);
  const std::string folder = results_folder(arguments);
  // The other formats are an autograder's, whose verdicts count.
  grading::builds::keep_objects(format == "text");
  const grading::Results results =
      check_submission(rubric, arguments["SUBMISSION"], arguments.find("--hints"), folder);
  // The output is then a file that Gradescope never gets, and its log holds only what is said here.
  if (format == "gradescope") report_errors(results.submissions.front());
  print(in_format(results, format, folder));
  if (format != "autolab" && format != "gradescope") {
    flush_output();
    offer_page(results, folder, format == "text");
  }
  return exit_of(results);
}

}  // namespace

Command check_command() {
  return {.name = "check",
          .help = "Grade one submission, and explain every verdict",
          .arguments = {rubric_argument, {"SUBMISSION", "A file, a folder or an archive"}},
          .options = {results_option,
                      {"--hints", "FILE", "What Playgrade could not work out, in TOML"},
                      {"--format", "FORMAT", "text (default), json, junit, autolab or gradescope"},
                      json_option},
          .run = check};
}

}  // namespace cli
