// Grades each image in a process of its own, for its CPU time, peak memory and bytes of replays.
// PLAYGRADE_BENCH_CLASS names a folder of real submissions to use in place of the sample class.
#include <benchmark/benchmark.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>

#include "grading/assignments/sokoban/tests/graded.hpp"
#include "sim/core/bench/usage.hpp"

namespace grading::sokoban {
namespace {

constexpr double most_cpu_seconds_for_any = 30;

struct Cost {
  double cpu_seconds = 0;
  double memory_mb = 0;
  double replays_mb = 0;
};

Cost cost_of(const Rubric& rubric, const Submission& submission) {
  static auto* const replay_bytes = static_cast<std::size_t*>(mmap(
      nullptr, sizeof(std::size_t), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0));
  *replay_bytes = 0;
  const pid_t child = fork();
  if (child == 0) {
    for (const auto& [check, bytes] : grade(rubric, submission).replays)
      *replay_bytes += bytes.size();
    _exit(0);
  }
  int status = 0;
  rusage usage{};
  if (wait4(child, &status, 0, &usage) != child || status != 0)
    throw std::runtime_error(submission.id + " was not graded");
  return {sim::cpu_seconds(usage), sim::peak_mb(usage), static_cast<double>(*replay_bytes) / 1e6};
}

void grade_class(benchmark::State& state, const Rubric& rubric, Cost budget) {
  const char* named = std::getenv("PLAYGRADE_BENCH_CLASS");
  std::vector<Cost> costs;
  while (state.KeepRunning()) {
    for (const Submission& submission : submissions_in(named ? named : sample_class)) {
      cost_of(rubric_of("builds.veto = true"), submission);  // It leaves the build in the cache.
      costs.push_back(cost_of(rubric, submission));
    }
  }
  if (std::ranges::max(costs, {}, &Cost::cpu_seconds).cpu_seconds > most_cpu_seconds_for_any) {
    state.SkipWithError("one submission took over 30 CPU seconds");
  }
  for (const auto& [name, part] : {std::pair{"cpu_seconds", &Cost::cpu_seconds},
                                   {"memory_mb", &Cost::memory_mb},
                                   {"replays_mb", &Cost::replays_mb}}) {
    std::ranges::sort(costs, {}, part);
    const double median = costs[costs.size() / 2].*part;
    state.counters[std::string("median_") + name] = median;
    state.counters[std::string("worst_") + name] = costs.back().*part;
    if (median > budget.*part) state.SkipWithError((std::string("over budget in ") + name).c_str());
  }
}

void five_checks(benchmark::State& state) {
  grade_class(state, rubric_of("debounce.points = 1\npush.points = 1\nwin.points = 1"),
              {5, 200, 1});
}
BENCHMARK(five_checks)->Unit(benchmark::kSecond)->Iterations(1);

void whole_rubric(benchmark::State& state) {
  grade_class(state, load_rubric("sokoban"), {5, 300, 1});
}
BENCHMARK(whole_rubric)->Unit(benchmark::kSecond)->Iterations(1);

}  // namespace
}  // namespace grading::sokoban
