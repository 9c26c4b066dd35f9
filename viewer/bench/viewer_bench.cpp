#include <benchmark/benchmark.h>

#include <ctime>
#include <filesystem>
#include <map>

#include "io/environment.hpp"
#include "replays/replay_file.hpp"
#include "sim/core/bench/usage.hpp"
#include "sim/core/rng.hpp"
#include "viewer/screens/replay_screen.hpp"
#include "viewer/screens/stage.hpp"
#include "viewer/tests/runs.hpp"

namespace viewer {
namespace {

constexpr int minute_ms = 60'000;

struct Times {
  // CPU time, which a busy machine does not stretch.
  void measure(const auto& work) {
    const std::clock_t start = std::clock();
    work();
    all_ms.push_back(1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
  }
  double percentile(std::size_t percent) {
    std::ranges::sort(all_ms);
    return all_ms[(all_ms.size() - 1) * percent / 100];
  }

  std::vector<double> all_ms;
};

// Of the whole process, and so of every game that has been shown before this one too.
void check_memory(benchmark::State& state) {
  const double megabytes = sim::peak_mb();
  state.counters["peak_mb"] = megabytes;
  if (megabytes >= 300) state.SkipWithError("memory reached 300 MB");
}

// The slowest few are those that first paint a backdrop, which later frames copy.
void frames(benchmark::State& state, const sim::GameInfo* game) {
  Reel reel("run", record(*game, minute_ms / 2));
  Bitmap bitmap(1280, 720);
  const Canvas canvas(bitmap);
  Times times;
  for (std::int64_t frame = 0; state.KeepRunning(); ++frame) {
    times.measure([&] {
      canvas.clear(black);
      draw_frame(canvas, canvas.visible(),
                 reel.frame(reel.replay().length() * frame / state.max_iterations));
    });
  }
  state.counters["p95_ms"] = times.percentile(95);
  state.counters["slowest_ms"] = times.percentile(100);
  if (times.percentile(95) >= 8) state.SkipWithError("one frame in 20 took 8 ms or more");
}

// A minute of the bot's inputs, over and over.
replays::Replay an_hour_of(const sim::GameInfo& game) {
  const sim::InputLog minute = record(game, minute_ms).inputs;
  replays::Session session = new_session(game, game.setup(1));
  for (int i = 0; i < 60; ++i) {
    session.mark("another minute");
    minute.play(0, minute.length(),
                [&](const sim::Input& input, sim::Tick ticks) { session.advance(input, ticks); });
  }
  return replays::decode_replay(replays::encode_replay(session.replay()), "hour");
}

// From the seek to the whole screen, with its timeline and inspector.
void seeks(benchmark::State& state, const sim::GameInfo* game) {
  App app({});
  Transport& transport =
      app.open<ReplayScreen>(Viewing(Reel("hour", an_hour_of(*game)))).viewing().transport;
  Bitmap bitmap(1280, 720);
  app.draw(bitmap);
  sim::Rng rng(1);
  Times times;
  while (state.KeepRunning()) {
    times.measure([&] {
      transport.seek(rng.below(static_cast<int>(transport.length())));
      app.draw(bitmap);
    });
  }
  state.counters["slowest_ms"] = times.percentile(100);
  if (times.percentile(100) >= 50) state.SkipWithError("a seek took 50 ms or more");
  check_memory(state);
}

// Of the results in the folder that RESULTS names: 20 replays, from the smallest to the largest.
void students_replays(benchmark::State& state) {
  namespace fs = std::filesystem;
  const std::string results = io::environment("RESULTS");
  if (results.empty()) return state.SkipWithError("skipped: RESULTS names no folder");
  std::multimap<std::uintmax_t, fs::path> by_size;
  for (const fs::path& file : fs::recursive_directory_iterator(results + "/replays")) {
    if (file.extension() == ".replay") by_size.emplace(fs::file_size(file), file);
  }
  if (by_size.empty()) return state.SkipWithError("RESULTS has no replays");
  std::map<std::string, Times> times;
  Bitmap bitmap(1280, 720);
  sim::Rng rng(1);
  for (std::int64_t place = 0; state.KeepRunning(); ++place) {
    const auto rank = (std::ssize(by_size) - 1) * place / (state.max_iterations - 1);
    App app({});
    Viewing* viewing = nullptr;
    const auto measure = [&](const char* step, const auto& work) {
      times[step].measure([&] {
        work();
        app.draw(bitmap);
      });
    };
    const Showing showing{std::next(by_size.begin(), rank)->second};
    measure("open", [&] { viewing = &app.open<ReplayScreen>(Viewing::open(showing)).viewing(); });
    Transport& transport = viewing->transport;
    for (int i = 0; i < 10; ++i) {
      measure("seek",
              [&] { transport.seek(rng.between(0, static_cast<int>(transport.length()))); });
      transport.toggle_play();
      for (int frame = 0; frame < 3; ++frame) measure("frame", [&] { app.advance(1000.0 / 60); });
    }
  }
  for (auto& [step, taken] : times) {
    state.counters[step + "_ms"] = taken.percentile(50);
    state.counters["slowest_" + step + "_ms"] = taken.percentile(100);
  }
  check_memory(state);
}
BENCHMARK(students_replays)->Unit(benchmark::kMillisecond)->Iterations(20);

[[maybe_unused]] const bool registered = [] {
  for (const auto& [prefix, run] :
       {std::pair{"frame_of_", &frames}, {"seek_in_an_hour_of_", &seeks}}) {
    for (const sim::GameInfo* game : sim::all_games()) {
      benchmark::RegisterBenchmark((prefix + std::string(game->name)).c_str(), run, game)
          ->Unit(benchmark::kMillisecond)
          ->Iterations(300);
    }
  }
  return true;
}();

}  // namespace
}  // namespace viewer
