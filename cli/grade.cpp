#include <fmt/core.h>

#include <filesystem>

#include "cli/grading_options.hpp"
#include "cli/html_report.hpp"
#include "cli/output.hpp"
#include "cli/progress.hpp"
#include "grading/assignments/assignments.hpp"
#include "grading/batch/inputs.hpp"
#include "grading/batch/slurm.hpp"
#include "grading/intake/identity.hpp"
#include "io/files.hpp"
#include "sim/core/text.hpp"

namespace cli {
namespace {

constexpr int most_jobs = 1024;
constexpr int most_shards = 1000;
constexpr int most_attempts = 1'000'000;

grading::Shard shard_of(const Arguments& arguments) {
  const std::optional<std::string> text = arguments.find("--shard");
  if (!text) return {};
  const std::size_t slash = text->find('/');
  const std::uint64_t number = sim::parse_unsigned(text->substr(0, slash)).value_or(0);
  const std::uint64_t count = sim::parse_unsigned(text->substr(slash + 1)).value_or(0);
  if (slash == std::string::npos || number < 1 || number > count) {
    throw sim::InputError("--shard takes K/N with K from 1 to N, such as 2/8, not " +
                          sim::excerpt(*text));
  }
  return {number, count};
}

// From 1, or 0 for the last.
int attempt_of(const std::string& word) {
  const std::int64_t number = word == "first" ? 1 : sim::parse_integer(word).value_or(0);
  if (word != "last" && (number < 1 || number > most_attempts)) {
    throw sim::InputError("--attempt takes first, last or a number from 1, not " +
                          sim::excerpt(word));
  }
  return static_cast<int>(number);
}

// What each shard is to be told: all that was typed, but for what concerns this command alone.
std::vector<std::string> words_for_shards(const Arguments& arguments, int jobs) {
  const std::vector<std::string_view> own{"--output", "--jobs",   "--json",
                                          "--slurm",  "--shards", "--sbatch"};
  const auto as_argument = [](const std::string& word) {
    return word.starts_with('-') ? "./" + word : word;
  };
  std::vector<std::string> words{"grade", as_argument(arguments[rubric_argument.name]),
                                 as_argument(arguments["SUBMISSIONS"]),
                                 fmt::format("--jobs={}", jobs)};
  for (const Option& option : grade_command().options) {
    const std::string_view name = option.names.substr(option.names.rfind(',') + 1);
    if (sim::index_of(own, name)) continue;
    for (const std::string& value : arguments.all(name)) {
      words.push_back(std::string(name) + (option.value_name.empty() ? "" : '=' + value));
    }
  }
  return words;
}

Exit submit(const Arguments& arguments, const grading::Rubric& rubric,
            const grading::Batch& batch) {
  Progress progress;
  const std::optional<grading::SlurmJobs> jobs =
      submit_to_slurm(rubric, batch,
                      {.program = std::filesystem::read_symlink("/proc/self/exe"),
                       .words = words_for_shards(arguments, batch.jobs),
                       .shards = arguments.number("--shards", 1, most_shards),
                       .sbatch_options = arguments.all("--sbatch")},
                      progress);
  if (!jobs) {
    report(fmt::format("every result in {} stands, so nothing was queued", batch.output));
    offer_report(batch.output, batch.jobs);  // A student may have left the class.
    return Exit::done;
  }
  print(jobs->merge + '\n');
  report(fmt::format("queued {} submissions in {} shards as job {}, and their merge as job {}",
                     jobs->submissions, jobs->shards, jobs->array, jobs->merge));
  report(fmt::format("when that ends, the results are in {} and its report in {}/merge.log",
                     batch.output, jobs->folder));
  return Exit::done;
}

Exit grade(const Arguments& arguments) {
  const bool uses_slurm = arguments.has("--slurm");
  if (!uses_slurm && (arguments.has("--shards") || arguments.has("--sbatch"))) {
    throw sim::InputError("--shards and --sbatch go with --slurm");
  }
  if (uses_slurm && (arguments.has("--shard") || arguments.has("--json"))) {
    throw sim::InputError("--slurm only queues the work, so it takes neither --shard nor --json");
  }
  const int usual_jobs = uses_slurm ? 1 : cores();
  const grading::Batch batch{
      .submissions = arguments["SUBMISSIONS"],
      .output = results_folder(arguments),
      .jobs = static_cast<int>(arguments.number("-j", 1, most_jobs).value_or(usual_jobs)),
      .only = arguments.all("--only"),
      .afresh = arguments.has("--force"),
      .shard = shard_of(arguments),
      .intake = intake_options(arguments)};
  const grading::Rubric rubric = grading::load_rubric(arguments[rubric_argument.name]);
  if (uses_slurm) return submit(arguments, rubric, batch);
  Progress progress;
  const Exit exit =
      progress.conclude(grade_class(rubric, batch, progress), batch.output, arguments);
  // A shard's would only be made again by the merge.
  if (!arguments.has("--shard")) offer_report(batch.output, batch.jobs);
  return exit;
}

}  // namespace

grading::IntakeOptions intake_options(const Arguments& arguments) {
  grading::IntakeOptions options = grading::remembered_options(results_folder(arguments));
  options.lms = arguments.find("--from").value_or("");
  for (const std::string& wish : arguments.all("--attempt")) {
    const std::size_t sign = wish.rfind('=');
    const int attempt = attempt_of(sim::lower_case(wish.substr(sign + 1)));
    (sign == std::string::npos ? options.attempt
                               : options.own_attempts[grading::id_key(wish.substr(0, sign))]) =
        attempt;
  }
  if (const std::optional<int> groups = arguments.choice("--groups", {"teams", "sections"})) {
    options.groups = *groups == 0 ? grading::Groups::teams : grading::Groups::sections;
  }
  if (arguments.has("--roster") && arguments.has("--no-roster")) {
    throw sim::InputError("give --roster or --no-roster, not both");
  }
  if (arguments.has("--roster") || arguments.has("--no-roster")) {
    options.roster = arguments.find("--roster").value_or("");
  } else if (!options.roster.empty() && !io::file_exists(options.roster)) {
    throw sim::InputError(
        options.roster +
        ": the roster of the last grade is gone; give --roster FILE or --no-roster");
  }
  return options;
}

Command grade_command() {
  return {
      .name = "grade",
      .help = "Grade a class",
      .arguments = {rubric_argument,
                    {"SUBMISSIONS",
                     "An LMS's download, or a folder with a file or a folder for each student"}},
      .options = {results_option,
                  {"-j,--jobs", "N", "How many to grade at once (default: one for each core)"},
                  {"--only", "ID", "Run this student's work afresh, and keep the others' results",
                   true},
                  {"--force", "", "Run every submission afresh, even if nothing has changed"},
                  roster_option,
                  no_roster_option,
                  groups_option,
                  attempt_option,
                  lms_option,
                  {"--shard", "K/N", "Grade only part K of N; merge joins the parts"},
                  {"--slurm", "", "Queue the work on a Slurm cluster, and print the last job's id"},
                  {"--shards", "N", "With --slurm: how many parts (default: one for each 10)"},
                  {"--sbatch", "OPTION", "With --slurm: for sbatch, as in --sbatch=--time=60",
                   true},
                  table_option,
                  json_option},
      .run = grade};
}

}  // namespace cli
