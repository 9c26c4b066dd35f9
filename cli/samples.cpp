#include "grading/batch/samples.hpp"

#include <fmt/core.h>

#include <filesystem>

#include "cli/grading_options.hpp"
#include "cli/output.hpp"
#include "cli/table.hpp"
#include "grading/assignments/assignments.hpp"
#include "grading/intake/results_files.hpp"
#include "io/files.hpp"
#include "sim/core/counted.hpp"
#include "sim/core/text.hpp"

namespace cli {
namespace {

using grading::SampleResult;

std::vector<grading::Sample> chosen_samples(const Arguments& arguments,
                                            const grading::Rubric& rubric) {
  if (rubric.samples.empty()) {
    throw sim::InputError(fmt::format(
        "{}: lists no samples; add a table [samples], with a line such as correct = {{ path = "
        "\"solution\" }}",
        arguments["RUBRIC"]));
  }
  if (!arguments.has("SAMPLE")) return rubric.samples;
  const auto names = sim::names_of(rubric.samples, &grading::Sample::name);
  std::vector<grading::Sample> chosen;
  for (const std::string& name : arguments.all("SAMPLE")) {
    const std::optional<int> index = sim::index_of(names, name);
    if (!index) throw sim::InputError(sim::unknown_name("sample", name, names));
    chosen.push_back(rubric.samples[*index]);
  }
  return chosen;
}

void keep_replays(const SampleResult& sample, const std::filesystem::path& folder) {
  for (const auto& [check, bytes] : sample.replays) {
    const std::filesystem::path path = folder / sample.result.find(check)->replay.value_or(check);
    grading::make_folder(path.parent_path());
    io::write_file_atomically(path, bytes);
  }
}

std::string samples_table(const std::vector<SampleResult>& samples) {
  Table table({{"Sample"}, {"As listed"}, {"Fails"}});
  for (const SampleResult& sample : samples) {
    std::vector<std::string_view> failed;
    for (const grading::CheckResult& check : sample.result.checks) {
      if (check.verdict == grading::Verdict::fail) failed.push_back(check.id);
    }
    table.add({sample.result.id,
               sample.surprises.empty() ? Table::Cell("yes", Style::green)
                                        : Table::Cell("NO", Style::red),
               sim::joined(failed)});
  }
  return table.text();
}

std::string surprises_text(const SampleResult& sample, const std::filesystem::path& folder) {
  std::string text;
  for (const auto& [id, expected] : sample.surprises) {
    const grading::CheckResult& check = *sample.result.find(id);
    text += fmt::format("\n{}: {} should be {}, and is {}.\n  {}\n", sample.result.id, id,
                        to_text(expected), to_text(check.verdict), sim::printable(check.message));
    for (const std::string& note : check.notes) text += fmt::format("  {}\n", sim::printable(note));
    if (!check.replay) continue;
    text += fmt::format("  playgrade view {} --at {}\n",
                        sim::printable((folder / *check.replay).string()), check.tick.value_or(0));
  }
  return text;
}

Exit try_samples(const Arguments& arguments) {
  const grading::Rubric rubric = grading::load_rubric(arguments["RUBRIC"]);
  const std::string folder = arguments.find("-o").value_or("sample-replays");
  using enum grading::SampleScope;
  const std::vector<SampleResult> samples =
      grade_samples(rubric, chosen_samples(arguments, rubric),
                    arguments.has("--quick") ? listed_checks : every_check, cores());
  print(samples_table(samples));
  int surprising = 0;
  for (const SampleResult& sample : samples) {
    if (sample.surprises.empty()) continue;
    ++surprising;
    keep_replays(sample, folder);
    print(surprises_text(sample, folder));
  }
  print(surprising == 0
            ? "\nEvery sample gets the verdicts that are listed for it.\n"
            : fmt::format("\nOther verdicts than those listed went to {} of {}.\n", surprising,
                          sim::counted(std::ssize(samples), "sample", "samples")));
  if (const auto untried = checks_never_failed(rubric); !untried.empty()) {
    print(fmt::format("No sample is listed as failing these, so they may be unable to fail: {}.\n",
                      sim::joined(untried)));
  }
  return surprising == 0 ? Exit::done : Exit::failed;
}

}  // namespace

Command samples_command() {
  return {
      .name = "samples",
      .help = "Grade a rubric's sample solutions, and say whether it tells them apart",
      .arguments = {{"RUBRIC", "The path of a RUBRIC.toml that has [samples]"},
                    {"SAMPLE", "Only these", Argument::Count::any}},
      .options = {{"--quick", "", "Play a faulty sample only on the checks that are listed for it"},
                  {"-o,--output", "DIR",
                   "Where the replays of unexpected verdicts go (default: sample-replays)"}},
      .run = try_samples};
}

}  // namespace cli
