#include <benchmark/benchmark.h>

#include <bit>

#include "sim/core/bench/allocations.hpp"
#include "sim/core/bench/usage.hpp"
#include "sim/games/sokoban/reader/level_file.hpp"
#include "sim/games/sokoban/sokoban.hpp"
#include "sim/games/sokoban/solver/solver.hpp"
#include "sim/games/sokoban/tests/samples.hpp"

namespace sim::sokoban {
namespace {

// Random walks of 250 steps on a classic level with four boxes, each ended by a restart.
std::vector<KeySet> random_keys() {
  Rng rng(1);
  std::vector<KeySet> keys(1000);
  for (std::size_t i = 0; i < keys.size(); ++i) {
    keys[i] = key_bit(i % 250 == 249 ? boot_key : rng.below(directions));
  }
  return keys;
}

// Counts only the steps that the game counts as moves.
std::int64_t moves_made(Game game, const std::vector<KeySet>& keys) {
  std::int64_t moves = 0;
  for (const KeySet key : keys) {
    if (key == key_bit(boot_key)) moves += game.observe().fields.number("moves");
    game.step({.keys = key});
  }
  return moves;
}

template <bool hashes>
void sokoban_moves(benchmark::State& state) {
  Setup setup = info().setup();
  setup.settings.set("lockout_ms", 0);
  setup.settings.set("start_boxes", box_counts);
  Game game = info().make(setup);
  game.advance({.keys = key_bit(boot_key)}, 2);
  const std::vector<KeySet> keys = random_keys();
  const std::int64_t moves = moves_made(game, keys);
  Input input;
  std::int64_t allocated = 0;
  while (state.KeepRunning()) {
    const std::int64_t before = allocation_count();
    for (const KeySet key : keys) {
      input.keys = key;
      game.step(input);
      if constexpr (hashes) benchmark::DoNotOptimize(game.hash());
    }
    allocated += allocation_count() - before;
  }
  require_no_allocations(state, allocated);
  state.counters["moves"] = {static_cast<double>(moves),
                             benchmark::Counter::kIsIterationInvariantRate};
}
BENCHMARK(sokoban_moves<false>)->Name("sokoban_moves");
BENCHMARK(sokoban_moves<true>)->Name("sokoban_moves_each_hashed");

// The board alone, as a search or a learning environment uses it: a move, its hash and the win
// test.
void sokoban_board_moves(benchmark::State& state) {
  const Board start = std::get<Board>(own_stages({20, 10})[classic_stage(0, box_counts)].start);
  const std::vector<KeySet> keys = random_keys();
  Board board = start;
  std::int64_t moves = 0;
  std::int64_t allocated = 0;
  while (state.KeepRunning()) {
    const std::int64_t before = allocation_count();
    for (const KeySet key : keys) {
      if (key == key_bit(boot_key)) {
        board = start;
        continue;
      }
      moves += board.step(std::countr_zero(key)) != Step::blocked ? 1 : 0;
      Hasher hasher;
      hasher.add(board);
      benchmark::DoNotOptimize(hasher.value());
      benchmark::DoNotOptimize(board.is_won());
    }
    allocated += allocation_count() - before;
  }
  require_no_allocations(state, allocated);
  state.counters["moves"] = {static_cast<double>(moves), benchmark::Counter::kIsRate};
}
BENCHMARK(sokoban_board_moves);

void solve_all(benchmark::State& state, const std::vector<Puzzle>& puzzles, Aim aim) {
  while (state.KeepRunning()) {
    state.counters.clear();
    for (const Puzzle& puzzle : puzzles) {
      const Solution solution = solve(puzzle, {.aim = aim});
      state.counters[std::string(name_of(solution.result))] += 1;
      state.counters["optimal"] += solution.optimal ? 1 : 0;
      state.counters["moves"] += static_cast<double>(solution.lurd.size());
    }
  }
  state.counters["peak_mb"] = peak_mb();
}

void sokoban_solve(benchmark::State& state, const char* name) {
  const std::string file = public_file(name);
  if (file.empty())
    return state.SkipWithError(("skipped: " + std::string(no_public_files)).c_str());
  std::vector<Puzzle> puzzles;
  for (const FileLevel& level : read_levels(file, name)) puzzles.push_back(level.puzzle);
  solve_all(state, puzzles, Aim::fewest_pushes);
}
BENCHMARK_CAPTURE(sokoban_solve, boxoban_hard, "boxoban_hard_000.txt")
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(sokoban_solve, microban, "Microban.txt")->Unit(benchmark::kMillisecond);

// Like the boards that students make.
void sokoban_solve_100_open_boards(benchmark::State& state) {
  Rng rng(1);
  std::vector<Puzzle> puzzles(100);
  for (Puzzle& puzzle : puzzles) puzzle = scattered(rng, {{20, 10}, 12, 8, 8});
  solve_all(state, puzzles, Aim::quick);
}
BENCHMARK(sokoban_solve_100_open_boards)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace sim::sokoban
