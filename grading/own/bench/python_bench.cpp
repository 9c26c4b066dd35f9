// How fast a check in Python plays firmware while it reads the screen, in the CPU time of Playgrade
// and Python together. FIRMWARE names another submission than the example Pong.
#include <benchmark/benchmark.h>

#include <cmath>
#include <cstdlib>

#include "grading/assignments/assignments.hpp"
#include "grading/batch/grader.hpp"
#include "grading/intake/take_in.hpp"
#include "io/tests/temporary_folder.hpp"
#include "sim/core/bench/usage.hpp"

namespace grading {
namespace {

constexpr int played_seconds = 120;
constexpr double least_times_real_time = 100;

// It follows the ball, so that the game goes on.
constexpr std::string_view follower = R"(
import time
def follows(game):
    start = time.process_time()
    for _ in game.frames(120_000, every=50):
        things = {thing.colour: thing for thing in game.find()}
        if "green" in things and "blue" in things:
            game.press("up" if things["green"].y < things["blue"].middle[1] else "down")
    assert any(letter.isdigit() for letter in game.text)
    print(time.process_time() - start)
)";

void python_reads_the_lcd_at_20_hz(benchmark::State& state) {
  const io::TemporaryFolder folder;
  folder.write("checks.py", follower);
  const Rubric rubric = load_rubric(
      folder.write("rubric.toml",
                   "assignment = 'pong'\nruns_on = 'nano'\nchecks.a.python = 'checks.py:follows'"));
  const char* named = std::getenv("FIRMWARE");
  const Submission work = take_in_submission(
      named ? named : PLAYGRADE_SOURCE_DIR "/examples/pong/solution", folder.path());
  const auto grade = [&] {
    return grade_submission(rubric, work, {}, [](auto, auto) { return std::string(); });
  };
  grade();  // So that the build is in the cache.
  while (state.KeepRunning()) {
    const double before = sim::cpu_seconds_with_children();
    const SubmissionResult result = grade();
    const double speed = played_seconds / (sim::cpu_seconds_with_children() - before);
    const CheckResult& check = *result.find("a");
    if (check.verdict != Verdict::pass) return state.SkipWithError(check.message.c_str());
    state.counters["times_real_time"] = speed;
    state.counters["python_cpu_seconds"] = std::stod(check.notes.at(0));
    if (speed < least_times_real_time) {
      state.SkipWithError(
          ("only " + std::to_string(std::lround(speed)) + " times real time").c_str());
    }
  }
}
BENCHMARK(python_reads_the_lcd_at_20_hz)->Unit(benchmark::kSecond)->Iterations(1);

}  // namespace
}  // namespace grading
