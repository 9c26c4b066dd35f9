#include <benchmark/benchmark.h>
#include <fmt/core.h>

#include "grading/intake/fingerprint.hpp"
#include "grading/intake/take_in.hpp"
#include "grading/intake/tests/packing.hpp"
#include "io/tests/temporary_folder.hpp"
#include "sim/core/bench/usage.hpp"

namespace grading {
namespace {

// A Canvas download and its roster. Each student hands in a zip of twelve files, 48 KB in all.
class SampleClass {
 public:
  explicit SampleClass(std::int64_t students) {
    std::vector<Packed> entries;
    std::string roster = "Student,ID\n";
    for (int id = 1; id <= students; ++id) {
      std::vector<Packed> project;
      project.reserve(12);
      for (int file = 0; file < 12; ++file) {
        project.push_back({fmt::format("lab/src/{}.c", file), fmt::format("{:4000}", id * file)});
      }
      entries.push_back({fmt::format("student_{0}_{0}_lab.zip", id), packed(project)});
      roster += fmt::format("Student {0},{0}\n", id);
    }
    folder_.write("download.zip", packed(entries));
    folder_.write("roster.csv", roster);
  }

  void take_in() const {
    const Intake intake = take_in_class(folder_ / "download.zip", folder_ / "out",
                                        {.roster = folder_ / "roster.csv"});
    for (const Submission& submission : intake.submissions) {
      benchmark::DoNotOptimize(fingerprint_of(submission));
    }
  }

 private:
  io::TemporaryFolder folder_;
};

void measure(benchmark::State& state, const SampleClass& sample) {
  for ([[maybe_unused]] auto run : state) sample.take_in();
  state.counters["peak_MB"] = sim::peak_mb();
}

void first_intake(benchmark::State& state) {
  measure(state, SampleClass(state.range()));
}

void intake_with_nothing_changed(benchmark::State& state) {
  const SampleClass sample(state.range());
  sample.take_in();
  measure(state, sample);
}

BENCHMARK(first_intake)->Arg(300)->Arg(3000)->Iterations(1)->Unit(benchmark::kMillisecond);
BENCHMARK(intake_with_nothing_changed)
    ->Arg(300)
    ->Arg(3000)
    ->Iterations(3)
    ->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace grading
