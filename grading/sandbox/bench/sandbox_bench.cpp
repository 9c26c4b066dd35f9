#include <benchmark/benchmark.h>

#include "grading/sandbox/process.hpp"
#include "grading/sandbox/tiers.hpp"
#include "sim/core/bench/usage.hpp"

namespace grading {
namespace {

template <class Work>
void measure(benchmark::State& state, Work work) {
  const auto tier = static_cast<Tier>(state.range(0));
  state.SetLabel(std::string(to_text(tier)));
  if (const std::string obstacle = tier_obstacle(tier); !obstacle.empty()) {
    return state.SkipWithError(("skipped: " + obstacle).c_str());
  }
  const double before = sim::cpu_seconds_with_children();
  while (state.KeepRunning()) work(tier);
  state.counters["all_cpu_ms"] = {(sim::cpu_seconds_with_children() - before) * 1000,
                                  benchmark::Counter::kAvgIterations};
}

void launch(benchmark::State& state) {
  measure(state, [](Tier tier) { run_sandboxed({.command = {"true"}, .tier = tier}); });
}

void watch_for_a_second(benchmark::State& state) {
  measure(state, [](Tier tier) { run_sandboxed({.command = {"sleep", "1"}, .tier = tier}); });
}

void ten_thousand_lines_there_and_back(benchmark::State& state) {
  measure(state, [](Tier tier) {
    Process echo({.command = {"cat"}, .tier = tier});
    for (int line = 0; line < 10'000; ++line) {
      echo.write("{\"step\": 1}\n");
      echo.read_line();
    }
  });
}

BENCHMARK(launch)->DenseRange(0, 2)->Iterations(50)->Unit(benchmark::kMillisecond);
BENCHMARK(watch_for_a_second)->DenseRange(0, 2)->Iterations(1)->Unit(benchmark::kMillisecond);
BENCHMARK(ten_thousand_lines_there_and_back)->Arg(0)->Iterations(2)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace grading
