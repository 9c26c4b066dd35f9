#include <benchmark/benchmark.h>
#include <fmt/core.h>

#include <filesystem>

#include "grading/assignments/assignments.hpp"
#include "grading/batch/batch.hpp"
#include "grading/reports/html/report.hpp"
#include "io/tests/temporary_folder.hpp"
#include "sim/core/bench/usage.hpp"

namespace grading {
namespace {

namespace fs = std::filesystem;

fs::path assignments_folder() {
  return fs::path(PLAYGRADE_SOURCE_DIR) / "grading/assignments";
}

fs::path example_of(const std::string& assignment) {
  return assignments_folder() / assignment / "example";
}

struct Deaf final : Listener {
  void started(std::size_t /*total*/) override {}
  void graded(const SubmissionResult& /*result*/) override {}
};

// The peak is the process's, so these run first, and the smaller class before the larger.
void memory_for_a_class(benchmark::State& state) {
  const io::TemporaryFolder folder;
  fs::create_directory(folder / "class");
  for (int student = 0; student < state.range(); ++student) {
    fs::copy(example_of("pairs"), folder / fmt::format("class/{}", student));
  }
  Deaf listener;
  for ([[maybe_unused]] auto run : state) {
    grade_class(load_rubric("pairs"),
                {.submissions = folder / "class", .output = folder / "results", .jobs = 2},
                listener);
    write_html_report(folder / "results", {.jobs = 2});
  }
  state.counters["peak_MB"] = sim::peak_mb();
}
BENCHMARK(memory_for_a_class)->Arg(30)->Arg(300)->Iterations(1)->Unit(benchmark::kSecond);

// The time that it reports is CPU time.
void built_submission(benchmark::State& state, const std::string& assignment,
                      const fs::path& submission) {
  const auto check = [&](const std::string& rubric) {
    const io::TemporaryFolder results;
    const Results graded = check_submission(load_rubric(rubric), submission, {}, results.path());
    if (graded.has(Verdict::error) || graded.has(Verdict::fail)) state.SkipWithError("it fails");
  };
  const io::TemporaryFolder folder;
  check(folder.write("build.toml",
                     fmt::format("assignment = '{}'\nchecks.builds = {{}}", assignment)));
  for ([[maybe_unused]] auto run : state) {
    const double before = sim::cpu_seconds_with_children();
    check(assignment);
    state.SetIterationTime(sim::cpu_seconds_with_children() - before);
  }
}

// The worst case for the RPG's explorer.
void endless_menus(benchmark::State& state) {
  const io::TemporaryFolder folder;
  const fs::path game = assignments_folder() / "rpg/tests/endless_menus";
  const auto check = [&](const std::string& checks) {
    const io::TemporaryFolder results;
    const std::string rubric =
        folder.write("rubric.toml", "assignment = 'rpg'\n[checks]\n" + checks);
    check_submission(load_rubric(rubric), game, {}, results.path());
  };
  check("builds = {}");
  for ([[maybe_unused]] auto run : state) {
    const double before = sim::cpu_seconds_with_children();
    check("builds = {}\nstarts = {}\nattack = {}");
    state.SetIterationTime(sim::cpu_seconds_with_children() - before);
  }
}
BENCHMARK(endless_menus)->UseManualTime()->Iterations(1)->Unit(benchmark::kSecond);

// With its build, as a class's are each built once.
void unbuilt_submission(benchmark::State& state, const std::string& assignment,
                        const fs::path& submission) {
  for ([[maybe_unused]] auto run : state) {
    const io::TemporaryFolder folder;
    fs::copy(submission, folder / "game", fs::copy_options::recursive);
    // No cache has a build of this.
    folder.write("game/Fresh.cs", "// " + folder.path());
    const double before = sim::cpu_seconds_with_children();
    const Results graded =
        check_submission(load_rubric(assignment), folder / "game", {}, folder / "results");
    state.SetIterationTime(sim::cpu_seconds_with_children() - before);
    if (graded.has(Verdict::error) || graded.has(Verdict::fail)) state.SkipWithError("it fails");
  }
}

[[maybe_unused]] const bool registered = [] {
  for (const fs::path& folder : fs::directory_iterator(assignments_folder())) {
    const std::string assignment = folder.filename();
    for (const auto& [name, measure, example] :
         {std::tuple{"built_submission/" + assignment, &built_submission, "example"},
          {"built_submission/" + assignment + "_console", &built_submission, "tests/console_game"},
          {"wpf_submission/" + assignment, &unbuilt_submission, "tests/wpf_game"},
          {"unity_submission/" + assignment, &unbuilt_submission, "tests/unity_game"}}) {
      if (!fs::exists(folder / example)) continue;
      benchmark::RegisterBenchmark(name.c_str(), measure, assignment, folder / example)
          ->UseManualTime()
          ->Iterations(1)
          ->Repetitions(3)
          ->DisplayAggregatesOnly()
          ->Unit(benchmark::kSecond);
    }
  }
  return true;
}();

}  // namespace
}  // namespace grading
