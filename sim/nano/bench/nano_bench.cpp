#include <benchmark/benchmark.h>

#include "sim/nano/tests/programs.hpp"

namespace sim::nano {
namespace {

constexpr Tick frame_ms = 20;

Game started(const char* program) {
  Game game = boot(program_file(program));
  game.advance({}, 10);
  return game;
}

void nano_run(benchmark::State& state, const char* program) {
  Game game = started(program);
  for ([[maybe_unused]] auto round : state) game.advance({}, frame_ms);
  state.counters["times_real_time"] = {static_cast<double>(state.iterations()) * frame_ms / 1000,
                                       benchmark::Counter::kIsRate};
}
BENCHMARK_CAPTURE(nano_run, drawing_by_bytes, "draw_by_bytes.elf");
BENCHMARK_CAPTURE(nano_run, drawing_by_points, "draw_by_points.elf");
BENCHMARK_CAPTURE(nano_run, drawing_by_dma, "draw_by_dma.elf");
BENCHMARK_CAPTURE(nano_run, waiting_for_a_button, "buttons.elf");
BENCHMARK_CAPTURE(nano_run, waiting_in_a_delay, "floating_delay.elf");
BENCHMARK_CAPTURE(nano_run, polling_between_short_delays, "short_delays.elf");

void nano_load_full_flash(benchmark::State& state) {
  const std::string code = flash_contents(program_file("draw_by_points.elf"));
  Image image;
  while (image.flash.size() < flash_size) image.flash += code;
  image.flash.resize(flash_size);
  for ([[maybe_unused]] auto round : state) benchmark::DoNotOptimize(Board(image, {}));
}
BENCHMARK(nano_load_full_flash);

void nano_snapshot(benchmark::State& state) {
  const Game game = started("buttons.elf");
  for ([[maybe_unused]] auto round : state) benchmark::DoNotOptimize(Game(game));
}
BENCHMARK(nano_snapshot);

void nano_observe(benchmark::State& state) {
  const Game game = started("buttons.elf");
  for ([[maybe_unused]] auto round : state) benchmark::DoNotOptimize(game.observe());
}
BENCHMARK(nano_observe);

}  // namespace
}  // namespace sim::nano
