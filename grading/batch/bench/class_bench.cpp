// What the whole of `playgrade grade` costs, with intake, the gradebook and the report's pictures,
// as the class grows and as cores are added.
#include <benchmark/benchmark.h>
#include <fmt/core.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <fstream>

#include "io/program.hpp"
#include "io/tests/temporary_folder.hpp"
#include "sim/core/bench/usage.hpp"

namespace {

constexpr double most_growth = 12;
constexpr double most_memory_mb = 500;
constexpr double most_regrade_seconds = 2;
constexpr double least_gain_from_two_jobs = 1.8;

struct Cost {
  double seconds = 0;
  double cpu_seconds = 0;
  double memory_mb = 0;
};

// Of the folder `class`.
Cost cost_of_grading(const io::TemporaryFolder& folder, const char* rubric, int jobs) {
  constexpr const char* program = PLAYGRADE_BUILD_DIR "/bin/playgrade";
  const auto start = std::chrono::steady_clock::now();
  const pid_t child = io::start_program(
      {{program, "grade", rubric, "class", "-j", std::to_string(jobs)}, folder.path()});
  int status = 0;
  rusage usage{};
  if (wait4(child, &status, 0, &usage) != child || status != 0) {
    throw std::runtime_error("playgrade grade failed");
  }
  return {std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count(),
          sim::cpu_seconds(usage), sim::peak_mb(usage)};
}

// Scripts, which take next to no time to play, under as many checks as the largest assignment has.
class Class {
 public:
  explicit Class(int size) {
    folder_.write("level.xsb", "#######\n#@ $ .#\n#     #\n#######\n");
    set_rubric(5);
    std::filesystem::create_directory(folder_ / "class");
    for (int i = 0; i < size; ++i) {
      std::ofstream(folder_ / fmt::format("class/s{}.txt", i))
          << fmt::format("wait {}ms\nmoves {}\n", 10 + i % 997, i % 3 == 0 ? "rduRR" : "rRR");
    }
  }

  void set_rubric(int points) {
    std::string text = "assignment = 'puzzle'\ngame = 'sokoban'\nlevel = 'level.xsb'\n[checks]\n";
    for (int i = 1; i < 18; ++i) {
      text += fmt::format("goal-{0} = {{ within_moves = {0}, points = {1} }}\n", i, points);
    }
    folder_.write("rubric.toml", text);
  }

  Cost grade() const { return cost_of_grading(folder_, "rubric.toml", 2); }

 private:
  io::TemporaryFolder folder_;
};

void class_of_300_and_of_3000(benchmark::State& state) {
  Cost small;
  Cost large;
  while (state.KeepRunning()) {
    small = Class(300).grade();
    large = Class(3000).grade();
  }
  const double growth = large.cpu_seconds / small.cpu_seconds;
  state.counters["300_cpu_seconds"] = small.cpu_seconds;
  state.counters["3000_cpu_seconds"] = large.cpu_seconds;
  state.counters["3000_memory_mb"] = large.memory_mb;
  state.counters["growth_in_cpu"] = growth;
  state.counters["growth_in_wall_time"] = large.seconds / small.seconds;
  if (growth > most_growth) state.SkipWithError("ten times the class took over 12 times as long");
  if (large.memory_mb > most_memory_mb) state.SkipWithError("over 500 MB");
}
BENCHMARK(class_of_300_and_of_3000)->Unit(benchmark::kSecond)->Iterations(1);

void regrade_of_300(benchmark::State& state) {
  Class students(300);
  students.grade();
  Cost unchanged;
  while (state.KeepRunning()) unchanged = students.grade();
  students.set_rubric(6);
  state.counters["unchanged_seconds"] = unchanged.seconds;
  state.counters["unchanged_cpu_seconds"] = unchanged.cpu_seconds;
  state.counters["new_points_cpu_seconds"] = students.grade().cpu_seconds;
  if (unchanged.seconds > most_regrade_seconds) state.SkipWithError("over 2 s");
}
BENCHMARK(regrade_of_300)->Unit(benchmark::kSecond)->Iterations(1);

// Each of the sample firmware three times over, by the clock: it needs two idle cores.
void two_jobs_against_one(benchmark::State& state) {
  namespace fs = std::filesystem;
  const io::TemporaryFolder folder;
  fs::create_directory(folder / "class");
  for (const fs::path& sample : fs::directory_iterator(PLAYGRADE_BUILD_DIR "/samples/sokoban")) {
    for (const char copy : {'a', 'b', 'c'}) {
      fs::copy(sample, folder / fmt::format("class/{}-{}", copy, sample.filename().string()),
               fs::copy_options::recursive);
    }
  }
  const Cost one = cost_of_grading(folder, "sokoban", 1);
  fs::remove_all(folder / "results");
  Cost two;
  while (state.KeepRunning()) two = cost_of_grading(folder, "sokoban", 2);
  state.counters["one_job_seconds"] = one.seconds;
  state.counters["two_jobs_seconds"] = two.seconds;
  state.counters["busy_cores"] = two.cpu_seconds / two.seconds;
  state.counters["gain"] = one.seconds / two.seconds;
  if (one.seconds / two.seconds < least_gain_from_two_jobs) {
    state.SkipWithError(
        fmt::format("only {:.2f} times as fast", one.seconds / two.seconds).c_str());
  }
}
BENCHMARK(two_jobs_against_one)->Unit(benchmark::kSecond)->Iterations(1);

}  // namespace
