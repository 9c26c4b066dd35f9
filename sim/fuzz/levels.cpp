// Level files of every game that takes them, and the Sokoban solver behind its reader.
#include "sim/core/games.hpp"
#include "sim/core/rng.hpp"
#include "sim/fuzz/harness/harness.hpp"
#include "sim/games/sokoban/reader/level_file.hpp"
#include "sim/games/sokoban/solver/solver.hpp"
#include "sim/games/sokoban/tests/is_solution.hpp"

namespace fuzz {
namespace {

void play(const sim::GameInfo& info, const sim::Level& level) {
  sim::Setup setup = info.setup();
  setup.level = level;
  sim::Game game = info.make(setup);
  sim::Rng rng(1);
  for (int i = 0; i < 12; ++i) {
    game.advance({.keys = sim::key_bit(rng.below(static_cast<int>(info.keys.size())))}, 16);
  }
  check(game.observe().fields.size() == info.fields.size(), "a game shows all its fields");
}

void solve_first(std::string_view bytes) {
  using namespace sim::sokoban;
  const std::vector<FileLevel> levels = read_levels(bytes, "file");
  for (const FileLevel& level : levels) {
    check(!level.fault.empty() || is_well_formed(level.puzzle), "a sound level is well formed");
  }
  const Puzzle& puzzle = levels.at(0).puzzle;
  if (!levels[0].fault.empty() || puzzle.width * puzzle.height > 150) return;
  const Solution best = solve(puzzle, {.aim = Aim::fewest_pushes, .nodes = 100});
  const Solution quick = solve(puzzle, {.aim = Aim::quick, .nodes = 100});
  for (const auto& [one, other] : {std::pair(&best, &quick), std::pair(&quick, &best)}) {
    if (one->result != Result::solved) continue;
    check(is_solution(puzzle, one->lurd), "a solution wins");
    check(other->result != Result::unsolvable, "no solved level is called unsolvable");
    check(!other->optimal || other->pushes <= one->pushes, "nothing beats an optimal solution");
  }
}

}  // namespace

std::vector<std::string> seeds() {
  return {
      source_file("sim/games/sokoban/levels/classic.txt"),
      source_file("sim/games/mario/levels/meadow.txt"),
      source_file("sim/games/mario/tests/quarry.txt"),
      "; 1\n#######\n#@ $ .#\n# *$. #\n#######\nTitle: One\nComment:\nx\nComment-End:\n",
      "::  notes\n\nTwo\n\n5#|#pb.#|2(#-)#\n\nSolution\nR\n",
      ("<?xml version='1.0'?><SokobanLevels><LevelCollection><Level Id='a'>"
       "<L>#####</L><L>#@$.#</L><L>#####</L></Level></LevelCollection></SokobanLevels>"),
      std::string("\xFF\xFE#\0@\0$\0.\0#\0\r\0\n\0", 16),
      "; Two rooms\n#########\n#@..+..K#\n#.#+#w#.#\n#D.R+.<.#\n#########\n",
  };
}

void run(std::string_view input) {
  accepts([&] { solve_first(input); });
  for (const sim::GameInfo* game : sim::all_games()) {
    sim::Level level;
    const int number = input.ends_with('2') ? 2 : 1;
    if (!game->read_level || !accepts([&] { level = game->read_level(input, "file", number); })) {
      continue;
    }
    check(game->read_level(level.text, "text", 1).text == level.text,
          "a level's text reads as the same level");
    accepts([&] { play(*game, level); });  // The settings may not suit it.
  }
}

}  // namespace fuzz
