#include <benchmark/benchmark.h>

#include "sim/nano/tests/programs.hpp"

namespace sim::nano {
namespace {

constexpr Tick frame_ms = 20;
constexpr FastPaths no_skipping{.skipping = false};

Game started(const char* program, FastPaths fast_paths) {
  Game game = boot(program_file(program), fast_paths);
  game.advance({}, 10);
  return game;
}

void nano_run(benchmark::State& state, const char* program, FastPaths fast_paths) {
  Game game = started(program, fast_paths);
  const auto instructions = [&game] {
    return static_cast<double>(game.observe().fields.number("instructions"));
  };
  const double before = instructions();
  for ([[maybe_unused]] auto round : state) game.advance({}, frame_ms);
  const auto rate = benchmark::Counter::kIsRate;
  state.counters["times_real_time"] = {static_cast<double>(state.iterations()) * frame_ms / 1000,
                                       rate};
  if (!fast_paths.skipping) state.counters["guest_instructions"] = {instructions() - before, rate};
}
BENCHMARK_CAPTURE(nano_run, computing_without_skipping, "compute.elf", no_skipping);
BENCHMARK_CAPTURE(nano_run, computing_interpreted, "compute.elf", no_fast_paths);
BENCHMARK_CAPTURE(nano_run, polling_without_skipping, "draw_by_bytes.elf", no_skipping);
BENCHMARK_CAPTURE(nano_run, drawing_by_bytes, "draw_by_bytes.elf", FastPaths{});
BENCHMARK_CAPTURE(nano_run, drawing_by_points, "draw_by_points.elf", FastPaths{});
BENCHMARK_CAPTURE(nano_run, drawing_by_dma, "draw_by_dma.elf", FastPaths{});
BENCHMARK_CAPTURE(nano_run, waiting_for_a_button, "buttons.elf", FastPaths{});
BENCHMARK_CAPTURE(nano_run, waiting_in_a_delay, "floating_delay.elf", FastPaths{});

void nano_snapshot(benchmark::State& state) {
  const Game game = started("buttons.elf", FastPaths{});
  for ([[maybe_unused]] auto round : state) benchmark::DoNotOptimize(Game(game));
}
BENCHMARK(nano_snapshot);

void nano_observe(benchmark::State& state) {
  const Game game = started("buttons.elf", FastPaths{});
  for ([[maybe_unused]] auto round : state) benchmark::DoNotOptimize(game.observe());
}
BENCHMARK(nano_observe);

}  // namespace
}  // namespace sim::nano
