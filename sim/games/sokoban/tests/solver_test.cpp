#include "sim/games/sokoban/solver/solver.hpp"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <deque>
#include <map>
#include <thread>
#include <unordered_set>

#include "sim/games/sokoban/board.hpp"
#include "sim/games/sokoban/reader/level_file.hpp"
#include "sim/games/sokoban/tests/is_solution.hpp"
#include "sim/games/sokoban/tests/samples.hpp"

namespace sim::sokoban {
namespace {

constexpr int no_solution = -1;

Puzzle puzzle_of(std::string_view text) {
  return read_levels(text, "test").front().puzzle;
}

// Tries every step from every position, and shares no code with the solver. For up to 56 cells.
int fewest_pushes_by_brute_force(const Puzzle& puzzle, const std::vector<Point>& no_walking) {
  const auto bit = [&](Point cell) { return std::uint64_t{1} << (cell.y * puzzle.width + cell.x); };
  const auto bits = [&](const std::vector<Point>& cells) {
    std::uint64_t set = 0;
    for (const Point cell : cells) set |= bit(cell);
    return set;
  };
  struct State {
    std::uint64_t boxes;
    Point player;
    int pushes;
  };
  const std::uint64_t walls = bits(puzzle.walls);
  const std::uint64_t targets = bits(puzzle.targets);
  const std::uint64_t forbidden = walls | bits(no_walking);
  const int to_cover = static_cast<int>(std::min(puzzle.boxes.size(), puzzle.targets.size()));
  std::deque<State> queue{{bits(puzzle.boxes), puzzle.player, 0}};
  std::unordered_set<std::uint64_t> seen;
  while (!queue.empty()) {
    const auto [boxes, player, pushes] = queue.front();
    queue.pop_front();
    if (!seen.insert(boxes << 8 | std::countr_zero(bit(player))).second) continue;
    if (std::popcount(boxes & targets) == to_cover) return pushes;
    for (const Point step : steps) {
      const Point ahead = player + step;
      const Point behind = ahead + step;
      if (!puzzle.contains(ahead) || (forbidden & bit(ahead)) != 0) continue;
      if ((boxes & bit(ahead)) == 0) {
        queue.push_front({boxes, ahead, pushes});
      } else if (puzzle.contains(behind) && ((walls | boxes) & bit(behind)) == 0) {
        queue.push_back({boxes ^ bit(ahead) ^ bit(behind), ahead, pushes + 1});
      }
    }
  }
  return no_solution;
}

bool keeps_off(Point player, std::string_view lurd, const std::vector<Point>& cells) {
  return std::none_of(lurd.begin(), lurd.end(), [&](char letter) {
    player = player + steps[direction_of(letter)];
    return std::count(cells.begin(), cells.end(), player) > 0;
  });
}

void check_against_brute_force(const Puzzle& puzzle, SolveOptions options, int fewest) {
  for (const Aim aim : {Aim::fewest_pushes, Aim::quick}) {
    options.aim = aim;
    const Solution solution = solve(puzzle, options);
    ASSERT_EQ(solution.result, fewest == no_solution ? Result::unsolvable : Result::solved);
    if (fewest == no_solution) continue;
    ASSERT_TRUE(is_solution(puzzle, solution.lurd));
    ASSERT_TRUE(keeps_off(puzzle.player, solution.lurd, options.no_walking));
    ASSERT_TRUE(solution.optimal || aim == Aim::quick);
    ASSERT_TRUE(!solution.optimal || solution.pushes == fewest);
  }
}

TEST(SokobanSolver, AgreesWithBruteForceOnRandomBoards) {
  constexpr int boards = 1500;
  Rng rng(5);
  int solvable = 0;
  for (int i = 0; i < boards; ++i) {
    Scatter scatter{{rng.between(4, 6), rng.between(4, 5)}, rng.below(6), rng.between(1, 4)};
    // Brute force is slow where many boxes have much room.
    if (scatter.boxes == 4) scatter.size = {5, 4};
    scatter.targets = i % 4 == 0 ? rng.between(1, 4) : scatter.boxes;
    const Puzzle puzzle = scattered(rng, scatter);
    const SolveOptions options{.no_walking = i % 5 == 0 ? puzzle.targets : std::vector<Point>{}};
    const int fewest = fewest_pushes_by_brute_force(puzzle, options.no_walking);
    ASSERT_NO_FATAL_FAILURE(check_against_brute_force(puzzle, options, fewest))
        << i << "\n"
        << board_text(puzzle);
    solvable += fewest == no_solution ? 0 : 1;
  }
  EXPECT_GT(solvable, boards / 5);
  EXPECT_LT(solvable, boards * 4 / 5);
}

TEST(SokobanSolver, WritesPushesAsCapitalsAndWalksTheShortestWay) {
  const Solution solution = solve(puzzle_of("@----\n##-$."));
  EXPECT_EQ(solution.lurd, "rrdR");
  EXPECT_EQ(solution.pushes, 1);
  EXPECT_TRUE(solution.optimal);
}

TEST(SokobanSolver, CountsWhatIsWalledOff) {
  EXPECT_EQ(solve(puzzle_of("@$.#*")).lurd, "R");
  EXPECT_EQ(solve(puzzle_of("@$.#$.")).result, Result::unsolvable);
  EXPECT_EQ(solve(puzzle_of("@$.#.")).lurd, "R");
  EXPECT_EQ(solve(puzzle_of("@#*")).result, Result::solved);
}

TEST(SokobanSolver, NeverCallsAMalformedPuzzleUnsolvable) {
  const Puzzle good = puzzle_of("@$.#");
  std::vector<Puzzle> bad(5, good);
  bad[0].player = {3, 0};
  bad[1].player = {1, 0};
  bad[2].boxes.push_back({1, 0});
  bad[3].targets.push_back({4, 0});
  bad[4].width = 101;
  for (const Puzzle& puzzle : bad) EXPECT_EQ(solve(puzzle).result, Result::unknown);
  EXPECT_EQ(solve({}).result, Result::unknown);
}

TEST(SokobanSolver, SaysUnknownWhenItsNodesRunOut) {
  const Puzzle puzzle = puzzle_of("@$30-.");
  const Solution cut_short = solve(puzzle, {.nodes = 10});
  EXPECT_EQ(cut_short.result, Result::unknown);
  EXPECT_LE(cut_short.nodes, 10);
  EXPECT_EQ(solve(puzzle).pushes, 31);
}

TEST(SokobanSolver, CrossesBoardsWhoseRowsAreLongerThanAWord) {
  for (const int width : {62, 63, 64, 65, 100}) {
    const Puzzle puzzle =
        puzzle_of(fmt::format("@|{0}-|{1}#|{0}-|-{1}#|{0}-|{0}-|-$|{0}-|{1}#.", width, width - 1));
    const Solution solution = solve(puzzle);
    EXPECT_TRUE(is_solution(puzzle, solution.lurd)) << width;
    EXPECT_EQ(solution.pushes, width) << width;
  }
}

TEST(SokobanSolver, IsQuickOnOpenBoardsAndGivesTheSameOnAnyThread) {
  Rng rng(9);
  for (int i = 0; i < 50; ++i) {
    const Puzzle puzzle = scattered(rng, {{20, 10}, 12, 8, 8});
    const SolveOptions options{.aim = Aim::quick, .nodes = 50'000};
    Solution other;
    std::thread thread([&] { other = solve(puzzle, options); });
    const Solution solution = solve(puzzle, options);
    thread.join();
    EXPECT_NE(solution.result, Result::unknown) << board_text(puzzle);
    EXPECT_EQ(solution.lurd, other.lurd);
  }
}

TEST(SokobanSolver, SolvesMicrobanAndNoOptimalSolutionIsLongerThanThePublishedOne) {
  const std::string file = public_file("Microban.txt");
  if (file.empty()) GTEST_SKIP() << no_public_files;
  std::map<std::size_t, int> published;
  std::istringstream table(public_file("microban_push_optimal.tsv"));
  std::string skipped;
  std::size_t number = 0;
  for (int pushes = 0; std::getline(table, skipped) && table >> skipped >> number >> pushes;) {
    published[number] = pushes;
  }
  ASSERT_EQ(published.size(), 152U);
  const std::vector<FileLevel> levels = read_levels(file, "Microban.txt");
  ASSERT_EQ(levels.size(), 155U);
  for (number = 1; number <= levels.size(); ++number) {
    const Solution solution = solve(levels[number - 1].puzzle);
    EXPECT_TRUE(is_solution(levels[number - 1].puzzle, solution.lurd)) << number;
    if (!solution.optimal || !published.contains(number)) continue;
    EXPECT_EQ(solution.pushes, published[number]) << number;
  }
}

TEST(SokobanSolver, SolvesHardBoxobanWithTheFewestPushes) {
  const std::string file = public_file("boxoban_hard_000.txt");
  if (file.empty()) GTEST_SKIP() << no_public_files;
  const std::vector<FileLevel> levels = read_levels(file, "boxoban");
  ASSERT_EQ(levels.size(), 1000U);
  for (const FileLevel& level : levels) {
    const Solution solution = solve(level.puzzle);
    EXPECT_TRUE(solution.optimal && is_solution(level.puzzle, solution.lurd)) << level.title;
  }
}

}  // namespace
}  // namespace sim::sokoban
