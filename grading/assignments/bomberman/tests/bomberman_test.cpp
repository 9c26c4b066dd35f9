#include <gtest/gtest.h>

#include "grading/assignments/bomberman/assignment.hpp"
#include "grading/assignments/bomberman/rounds.hpp"
#include "grading/assignments/bomberman/scenarios.hpp"
#include "grading/checks/tests/harness/harness.hpp"
#include "io/tests/temporary_folder.hpp"

namespace grading::bomberman {
namespace {

std::vector<Variant> stage_faults() {
  const std::string mobs = "AddMob(Take(free), i == 2);";
  const std::string hide = "Take(bricks).Loot = loot;";
  const std::string aim = "Pick(open.Length > 0 ? open : Ways)";
  return {
      {"missing-pillar", "blocks", "x % 2 == 0 && y % 2 == 0",
       "x % 2 == 0 && y % 2 == 0 && x * y != 24"},
      {"fixed-bricks",
       "bricks",
       "bricks.Add(Take(free));",
       "{ bricks.Add(free[bricks.Count * 2 + 2]); free.Remove(bricks.Last()); }",
       {"hidden-power-ups", "hidden-key-door"}},
      {"bricks-by-the-corner", "safe-corner", "tile.X + tile.Y > 3", "tile.X + tile.Y > 2"},
      {"starts-aside", "player-start", "Tiles[Width + 1]", "Tiles[Width + 2]"},
      {"stacked-mobs", "mob-places", mobs, "AddMob(i == 2 ? Mobs[0].From : Take(free), i == 2);"},
      {"no-wanderer", "mob-types", mobs, "AddMob(Take(free), false);"},
      {"faces-any-way", "mob-start", aim, "Pick(Ways)"},
      {"faces-the-first-way", "mob-start", aim, "open.Length > 0 ? open[0] : Pick(Ways)"},
      // Only on a level, as a crash on a random stage rightly fails whatever was being played.
      {"crashes-when-shut-in", "mob-shut-in", aim,
       "Pick(open.Length == 0 && level == null ? Ways : open)"},
      {"power-ups-in-the-open", "hidden-power-ups", hide,
       "Take(loot == Loot.Bomb ? free : bricks).Loot = loot;"},
      {"door-in-the-open", "hidden-key-door", hide,
       "Take(loot == Loot.Door ? free : bricks).Loot = loot;"},
      {"two-keys", "hidden-key-door", hide,
       hide + " if (loot == Loot.Key) Take(bricks).Loot = loot;"},
      {"no-window", "wpf", "MainWindow.cs", ""},
      {"no-project", "project", "Cellar.csproj", ""},
      {"no-report", "report", "report.rtf", ""},
  };
}

std::vector<Variant> play_faults() {
  const std::string turns = "mob.Wanders && random.Next(4) == 0";
  const std::string death = "spot.Flame || Map.Mobs.Any(mob => mob.At == spot)";
  const std::string limit = "Map.Tiles.Count(tile => tile.Bomb) >= bombs";
  const std::string smash = "reached.Brick = false;";
  const std::string take = "spot.Loot = Loot.None;";
  return {
      {"all-wander", "straight-walk", turns, "random.Next(4) == 0"},
      {"none-wander", "random-walk", turns, "false"},
      {"ghost-mobs", "mob-meets-mob", "!taken", "true"},
      {"mobs-ignore-bombs", "mob-meets-bomb", "!ahead.Bomb", "true"},
      {"harmless-mobs", "mob-kills", death, "spot.Flame"},
      {"up-is-dead",
       "move",
       "game.Held = arrow;",
       "if (arrow != Way.Up) game.Held = arrow;",
       {"solid", "breaks-bricks", "drop", "one-bomb", "range-up", "bomb-up", "blocked", "reveal",
        "burns-power-ups", "chain", "clear", "hidden-power-ups", "hidden-key-door"}},
      {"walks-through-bricks", "solid", "!next.Wall", "!next.Block"},
      {"no-bombs", "drop", "here.FuseLeft = 66;", "", {"hidden-power-ups", "hidden-key-door"}},
      {"endless-bombs", "one-bomb", limit, "false", {"bomb-up"}},
      {"long-fuse", "fuse", "here.FuseLeft = 66;", "here.FuseLeft = 100;"},
      {"brief-flames", "flame-time", "burnt.FlameLeft = 33;", "burnt.FlameLeft = 22;"},
      {"long-range",
       "range",
       "here.BombRange = Range;",
       "here.BombRange = Math.Max(Range, 2);",
       {"flame-kills", "hidden-power-ups", "hidden-key-door"}},
      {"tough-bricks", "breaks-bricks", smash, "", {"hidden-power-ups", "hidden-key-door"}},
      {"harmless-flames", "flame-kills", death, "Map.Mobs.Any(mob => mob.At == spot)"},
      {"only-the-flash-kills", "flame-kills", death,
       "spot.FlameLeft > 30 || Map.Mobs.Any(mob => mob.At == spot)"},
      {"fireproof-mobs", "burns-mobs", "Map.Mobs.RemoveAll(mob => mob.At.Flame);", ""},
      {"power-ups-stay",
       "pick-up",
       "if (spot.Loot == Loot.Key) HasKey = true;",
       "if (spot.Loot != Loot.Key) return; HasKey = true;",
       {"blocked", "chain"}},
      {"no-more-range", "range-up", "Range++;", "", {"blocked"}},
      {"no-more-bombs", "bomb-up", "bombs++;", "", {"chain"}},
      {"through-bricks", "blocked", smash, smash + " continue;"},
      {"through-blocks", "blocked", "if (reached.Block) break;",
       "if (reached.Block && (reached.X % (Map.Width - 1) == 0 || reached.Y % (Map.Height - 1) == "
       "0)) break; if (reached.Block) continue;"},
      {"burns-what-it-reveals", "reveal", smash, smash + " Burn(reached);", {"hidden-power-ups"}},
      {"fireproof-power-ups", "burns-power-ups", "burnt.Loot = Loot.None;", ""},
      {"no-chain", "chain", "Explode(reached);", ""},
      {"key-stays", "key", take, "if (spot.Loot != Loot.Key) spot.Loot = Loot.None;"},
      {"open-door", "locked-door", "HasKey && !Dead", "!Dead", {"key", "clear"}},
      {"wants-the-mobs-dead", "clear", "HasKey && !Dead", "HasKey && Map.Mobs.Count == 0"},
  };
}

std::vector<Variant> other_correct_ways() {
  return {
      {"takes-no-level", "", "new[] { \"level\" }", "null", {"mob-shut-in"}},
      {"slow-walker", "", "new Walker { Frames = 6 }", "new Walker { Frames = 12 }"},
      {"quick-mobs", "", "return Mobs.Last();", "Mobs.Last().Frames = 10; return Mobs.Last();"},
      {"numbers-mobs-by-place", "", "shown.Number", "game.Map.Mobs.IndexOf(shown)"},
      {"drops-on-release", "", "input.Pressed(\"space\")", "input.Released(\"space\")"},
      {"locked-door-is-solid", "", "!next.Bomb",
       "!next.Bomb && (HasKey || next.Loot != Loot.Door)"},
  };
}

TEST(Bomberman, TheExamplePassesAndEachFaultFailsItsOwnCheck) {
  std::vector<Variant> variants = stage_faults();
  for (const std::vector<Variant>& more : {play_faults(), other_correct_ways()}) {
    variants.insert(variants.end(), more.begin(), more.end());
  }
  expect_example_and_variants(definition(), variants);
}

TEST(Bomberman, TheReferenceGamePasses) {
  expect_reference_passes(definition());
}

TEST(Bomberman, TheBotsOwnGamesBreakNoRule) {
  expect_bot_breaks_no_rule(definition(), 2, 60'000);
}

// The reference game, but a power-up lies there only for half a second after the flames.
class Fleeting final : public Subject {
 public:
  explicit Fleeting(sim::Game game) : game_(std::move(game)) {}

  void advance(const sim::Input& input, sim::Tick ticks) override { game_.advance(input, ticks); }
  Reading read() override {
    sim::Observation seen = game_.observe();
    if (seen.first("flame")) gone_at_ = seen.tick + 50;
    std::erase_if(seen.entities, [&](const sim::Entity& one) {
      return one.kind == "power_up" && seen.tick >= gone_at_;
    });
    return {seen};
  }
  std::unique_ptr<Subject> fork() const override { return std::make_unique<Fleeting>(*this); }

 private:
  sim::Game game_;
  sim::Tick gone_at_ = 0;
};

TEST(Bomberman, APowerUpMayGoBeforeThePlayerSetsOffForIt) {
  struct : Program {
    const sim::GameInfo& game() const override { return *definition().game; }
    std::unique_ptr<Subject> start(const sim::Setup& setup) const override {
      return std::make_unique<Fleeting>(game().make(setup));
    }
    bool takes(std::string_view /*name*/) const override { return false; }
  } program;
  Lab lab(program, definition().frame_ms);
  const Evidence evidence{use_power_ups(lab)};
  const Runs runs(evidence);
  const Rounds rounds = rounds_of(runs);
  ASSERT_FALSE(rounds.empty());
  EXPECT_TRUE(std::ranges::any_of(rounds[0].boards,
                                  [](const Board& board) { return board.has(thing::power_up); }));
}

TEST(Bomberman, ALongTextMayBeTheReport) {
  const auto verdict_with_readme_of = [](std::size_t bytes) {
    const io::TemporaryFolder folder;
    folder.write("team/README.md", std::string(bytes, 'a'));
    return grade_folder(definition(), folder / "team").find("report")->verdict;
  };
  EXPECT_TRUE(verdict_with_readme_of(9'000) == Verdict::review);
  EXPECT_TRUE(verdict_with_readme_of(90) == Verdict::fail);
}

TEST(Bomberman, TheStarterStarts) {
  expect_starter_starts(definition());
}

}  // namespace
}  // namespace grading::bomberman
