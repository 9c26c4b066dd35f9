#include <gtest/gtest.h>

#include <cstdlib>

#include "grading/assignments/bomberman/assignment.hpp"
#include "grading/builds/tests/needs_wpf.hpp"
#include "grading/checks/tests/harness/harness.hpp"

namespace grading::bomberman {
namespace {

const std::string wanders = "mob.Wanders && random.Next(3) == 0";
const std::string dies = "Player.Flame || Mobs.Any(mob => mob.At == Player)";

// Those that depend most on telling things by what they do.
std::vector<Variant> usual_variants() {
  return {
      {"sliding-and-a-message-box", "", "default(Art)", "Art.SlidingSprites"},
      {"one-thing-to-a-cell", "", "default(Art)", "Art.Cells"},
      {.name = "glides",
       .fails = "move",
       .from = "default(bool)",
       .to = "true",
       .is_graded_whole = true},
      {"bricks-burn-for-a-while", "", "reached.Brick = false;",
       "reached.Brick = false; reached.RubbleLeft = 10;"},
      {"no-more-range", "range-up", "range++;", ""},
      {"chain-crashes", "chain", "Explode(reached);", "throw new InvalidOperationException();"},
  };
}

std::vector<Variant> further_variants() {
  const std::string mobs = "AddMob(Take(free), i >= 2);";
  const std::string hide = "Take(bricks).Loot = loot;";
  const std::string aim = "Pick(open.Length > 0 ? open : Ways)";
  const std::string smash = "reached.Brick = false;";
  return {
      {"missing-pillar", "blocks", "x % 2 == 0 && y % 2 == 0",
       "x % 2 == 0 && y % 2 == 0 && x * y != 24"},
      {"fixed-bricks", "bricks", "bricks.Add(Take(free));",
       "{ bricks.Add(free[bricks.Count * 2 + 2]); free.Remove(bricks.Last()); }"},
      {"bricks-by-the-corner", "safe-corner", "tile.X + tile.Y > 3", "tile.X + tile.Y > 2"},
      {"starts-aside", "player-start", "Tiles[Width + 1]", "Tiles[Width + 2]"},
      {"stacked-mobs", "mob-places", mobs, "AddMob(i == 3 ? Mobs[0].At : Take(free), i >= 2);"},
      {"no-wanderer", "mob-types", mobs, "AddMob(Take(free), false);"},
      {"faces-any-way", "mob-start", aim, "Pick(Ways)"},
      {"crashes-when-shut-in", "mob-shut-in", "mob.Way ^= 1;",
       "if (Ways.All(way => Next(mob.At, way).Wall)) throw new InvalidOperationException(); "
       "mob.Way ^= 1;"},
      {"power-ups-in-the-open", "hidden-power-ups", hide,
       "Take(loot == Loot.Bomb ? free : bricks).Loot = loot;"},
      {"door-in-the-open", "hidden-key-door", hide,
       "Take(loot == Loot.Door ? free : bricks).Loot = loot;"},
      {"all-wander", "straight-walk", wanders, "random.Next(3) == 0"},
      {"none-wander", "random-walk", wanders, "false"},
      {"ghost-mobs", "mob-meets-mob", "Mobs.All(other => other.At != ahead)", "true"},
      {"mobs-ignore-bombs", "mob-meets-bomb", "!ahead.Bomb", "true"},
      {"harmless-mobs", "mob-kills", dies, "Player.Flame"},
      {"up-is-dead", "move", "way >= 0", "way >= 0 && way != 2"},
      {"moves-by-letters", "move", "new[] { Key.Left, Key.Right, Key.Up, Key.Down }",
       "new[] { Key.A, Key.D, Key.W, Key.S }"},
      {"walks-through-bricks", "solid", "!next.Wall", "!next.Block"},
      {"no-bombs", "drop", "Player.FuseLeft = 20;", ""},
      {"endless-bombs", "one-bomb", "Tiles.Count(tile => tile.Bomb) >= bombs", "false"},
      // On these stages the bot gets no third bomb down, and a second is no pass.
      {"one-bomb-too-many",
       "bomb-up",
       "Tiles.Count(tile => tile.Bomb) >= bombs",
       "Tiles.Count(tile => tile.Bomb) > bombs",
       {"one-bomb"},
       Verdict::review},
      {"long-fuse", "fuse", "Player.FuseLeft = 20;", "Player.FuseLeft = 30;"},
      {"brief-flames", "flame-time", "burnt.FlameLeft = 10;", "burnt.FlameLeft = 5;"},
      {"long-range", "range", "Player.BombRange = range;", "Player.BombRange = range + 1;"},
      {"tough-bricks", "breaks-bricks", smash, ""},
      {"only-the-flash-kills", "flame-kills", dies,
       "Player.FlameLeft == 10 || Mobs.Any(mob => mob.At == Player)"},
      {"fireproof-mobs", "burns-mobs", "Mobs.RemoveAll(mob => mob.At.Flame);", ""},
      {"power-ups-stay", "pick-up", "Player.Loot = Loot.None;",
       "if (Player.Loot == Loot.Key) Player.Loot = Loot.None;"},
      {"no-more-bombs", "bomb-up", "bombs++;", ""},
      {"through-bricks", "blocked", smash, smash + " continue;"},
      {"burns-what-it-reveals", "reveal", smash, smash + " Burn(reached);"},
      {"fireproof-power-ups", "burns-power-ups", "burnt.Loot = Loot.None;", ""},
      {"no-chain", "chain", "Explode(reached);", ""},
      {"key-stays", "key", "Player.Loot = Loot.None;",
       "if (Player.Loot != Loot.Key) Player.Loot = Loot.None;"},
      {"open-door", "locked-door", "hasKey && !Dead", "!Dead"},
      {"never-cleared", "clear", "hasKey && !Dead", "false"},
  };
}

// Each variant takes some seconds, so the further ones need $EVERY_VARIANT or $VARIANT.
TEST(WpfBomberman, IsGradedUnmodifiedAndEachFaultFailsItsOwnCheck) {
  NEEDS_WPF();
  std::vector<Variant> variants = usual_variants();
  if (std::getenv("EVERY_VARIANT") || std::getenv("VARIANT")) {
    std::ranges::copy(further_variants(), std::back_inserter(variants));
  }
  expect_variants_of(definition(),
                     PLAYGRADE_SOURCE_DIR "/grading/assignments/bomberman/tests/wpf_game", variants,
                     {}, Scope::own_check);
}

}  // namespace
}  // namespace grading::bomberman
