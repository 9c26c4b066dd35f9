#include <benchmark/benchmark.h>

#include <cstdlib>

#include "grading/assignments/assignments.hpp"
#include "grading/assignments/mario/assignment.hpp"
#include "grading/batch/batch.hpp"
#include "grading/batch/evidence_replay.hpp"
#include "grading/checks/examiner.hpp"
#include "io/tests/temporary_folder.hpp"
#include "replays/replay_file.hpp"
#include "sim/core/bench/usage.hpp"

// The times are CPU time, of Playgrade, the sandbox and the game together.
namespace grading::mario {
namespace {

// $SUBMISSION measures another game.
std::string submission() {
  const char* const other = std::getenv("SUBMISSION");
  return other ? other : PLAYGRADE_SOURCE_DIR "/grading/assignments/mario/tests/qt_game";
}

// The sandbox's time is counted once the examiner has gone.
Evidence gather(std::string_view check) {
  return find_assignment("mario")
      .examine({.id = "game", .paths = {submission()}}, {})
      ->gather(check);
}

void built_qt_mario(benchmark::State& state) {
  gather("builds");
  for ([[maybe_unused]] auto run : state) {
    const io::TemporaryFolder results;
    const double start = sim::cpu_seconds_with_children();
    if (check_submission(load_rubric("mario"), submission(), {}, results.path())
            .has(Verdict::error)) {
      state.SkipWithError("it cannot be graded");
    }
    state.SetIterationTime(sim::cpu_seconds_with_children() - start);
  }
}
BENCHMARK(built_qt_mario)->Iterations(1)->UseManualTime()->Unit(benchmark::kSecond);

// With the start-up and the discovery.
double seconds_to_play(const sim::InputLog& inputs, sim::Tick ticks) {
  const double start = sim::cpu_seconds_with_children();
  {
    const auto examiner =
        find_assignment("mario").examine({.id = "game", .paths = {submission()}}, {});
    const Program& program = program_of(*examiner);
    const auto subject = program.start(program.game().setup(1));
    inputs.play(0, ticks,
                [&](const sim::Input& input, sim::Tick part) { subject->advance(input, part); });
  }
  return sim::cpu_seconds_with_children() - start;
}

void run_for_the_flag(benchmark::State& state) {
  const Recording run = gather("win").recordings.back();
  const double played = static_cast<double>(run.length()) * run.game().tick_ms / 1e3;
  const auto bytes = static_cast<double>(replays::encode_replay(observed_replay(run)).size());
  for ([[maybe_unused]] auto once : state) {
    const double spent =
        seconds_to_play(run.inputs(), run.length()) - seconds_to_play(run.inputs(), 0);
    state.SetIterationTime(spent);
    state.counters["times_real_time"] = played / spent;
    state.counters["replay_MB_a_minute"] = bytes / 1e6 / played * 60;
  }
}
BENCHMARK(run_for_the_flag)->Iterations(1)->UseManualTime()->Unit(benchmark::kSecond);

}  // namespace
}  // namespace grading::mario
