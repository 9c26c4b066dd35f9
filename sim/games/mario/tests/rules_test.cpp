#include <gtest/gtest.h>

#include <set>

#include "sim/core/error.hpp"
#include "sim/games/mario/tests/invariants.hpp"
#include "sim/games/mario/tests/support.hpp"

namespace sim::mario {
namespace {

constexpr std::string_view flat = "M.........G\n###########";
constexpr int ground = 570;

std::int64_t field(const Game& game, std::string_view name) {
  return game.observe().fields.number(name);
}

int count(const Game& game, std::string_view kind) {
  return static_cast<int>(game.observe().all(kind).size());
}

Entity the(const Game& game, std::string_view kind) {
  return *game.observe().all(kind).at(0);
}

int feet(const Game& game) {
  const Entity player = the(game, "player");
  return player.position.y + player.size.y;
}

template <class Condition>
void hold_until(Game& game, KeySet keys, Condition condition) {
  for (int tick = 0; tick < 2000 && !condition(); ++tick) game.step({keys});
  ASSERT_TRUE(condition());
}

void hold_until(Game& game, KeySet keys, std::string_view name, int value) {
  hold_until(game, keys, [&] { return field(game, name) == value; });
}

void hold_until_over(Game& game, KeySet keys) {
  hold_until(game, keys, [&] { return game.progress().status != Status::playing; });
}

void jump(Game& game) {
  game.step({key::w});
  game.advance({}, 70);
}

Game under(char brick, Changes changes = {}, std::uint64_t seed = 1) {
  return start(std::string(".") + brick + "\n.\n.\n.M......G\n#########", changes, seed);
}

Game at_the_flag_with(int coins) {
  Game game = start("M" + std::string(coins, 'o') + "..G\n" + std::string(coins + 4, '#'));
  hold_until_over(game, key::d);
  return game;
}

std::string refusal(std::string_view level, Changes changes = {}) {
  try {
    start(level, changes);
  } catch (const InputError& error) {
    return error.what();
  }
  return "accepted";
}

TEST(Mario, WalksWithAAndDOrTheArrows) {
  for (const auto& [left, right] : {std::pair{key::a, key::d}, {key::left, key::right}}) {
    Game game = start(flat);
    game.advance({right}, 10);
    EXPECT_EQ(the(game, "player").position.x, 30);
    game.advance({left}, 4);
    EXPECT_EQ(the(game, "player").position.x, 18);
    game.advance({left}, 50);
    EXPECT_EQ(the(game, "player").position.x, 0);
  }
}

TEST(Mario, AJumpRises105PixelsAndLasts670Ms) {
  Game game = start(flat);
  game.step({key::w});
  game.advance({}, 33);
  EXPECT_EQ(ground - feet(game), 105);
  game.advance({}, 32);
  EXPECT_LT(feet(game), ground);
  game.advance({}, 2);
  EXPECT_EQ(feet(game), ground);
}

TEST(Mario, CannotJumpAgainInTheAir) {
  Game once = start(flat);
  once.step({key::w});
  Game twice = once;
  for (int tick = 0; tick < 65; ++tick) {
    once.step({});
    twice.step({tick % 2 == 0 ? 0 : key::w});
    ASSERT_EQ(feet(once), feet(twice));
  }
}

TEST(Mario, TwentyCoinsLoseAtTheFlag) {
  const Game game = at_the_flag_with(20);
  EXPECT_EQ(field(game, "coins"), 20);
  EXPECT_EQ(game.progress().status, Status::lost);
  EXPECT_EQ(game.observe().fields.text("ending"), "too_few_coins");
}

TEST(Mario, TwentyOneCoinsWinAtTheFlag) {
  const Game game = at_the_flag_with(21);
  EXPECT_EQ(field(game, "coins"), 21);
  EXPECT_EQ(count(game, "coin"), 0);
  EXPECT_EQ(game.progress().status, Status::won);
}

TEST(Mario, ThePoleDropsTheFlagAndOnlyTheFlagEndsTheRound) {
  Game game = start("M..G.....\n#########");
  game.advance({key::d}, 40);
  EXPECT_EQ(the(game, "flag").position.y, ground - 400);
  game.step({key::d});
  EXPECT_GT(the(game, "flag").position.y, ground - 400);
  game.advance({key::d}, 200);
  EXPECT_EQ(the(game, "flag").position.y, ground - 50);
  EXPECT_EQ(game.progress().status, Status::playing);
  hold_until_over(game, key::a);
}

TEST(Mario, TheBottomOfAHoleLoses) {
  Game game = start("M.....G\n#...###");
  hold_until_over(game, key::d);
  EXPECT_EQ(game.observe().fields.text("ending"), "hole");
  EXPECT_GE(the(game, "player").position.y, 620);
  EXPECT_EQ(game.progress().status, Status::lost);
}

TEST(Mario, StoneInvisibleBricksAndPipesBlockTheWay) {
  for (const std::string solid : {"X", "I", "P", "B", "N", "?"}) {
    Game game = start("M." + solid + "..G\n######");
    game.advance({key::d}, 100);
    EXPECT_EQ(the(game, "player").position.x, 50) << solid;
  }
}

TEST(Mario, APipeIs70By100AndCanBeJumpedOnto) {
  Game game = start("MP...G\n######");
  EXPECT_EQ(the(game, "pipe").size, (Vector3{70, 100}));
  game.advance({key::w | key::d}, 30);
  game.advance({}, 50);
  EXPECT_EQ(feet(game), ground - 100);
}

TEST(Mario, StoneInvisibleAndEmptyNormalBricksIgnoreABump) {
  for (const auto& [brick, kind] :
       {std::pair{'X', "stone_brick"}, {'I', "invisible_brick"}, {'n', "normal_brick"}}) {
    Game game = under(brick);
    for (int bump = 0; bump < 6; ++bump) jump(game);
    EXPECT_EQ(count(game, kind), 1);
    EXPECT_EQ(field(game, "coins"), 0);
  }
}

TEST(Mario, ABrokenBrickBreaksFromBelowButNotFromAbove) {
  Game below = under('B');
  jump(below);
  EXPECT_EQ(count(below, "broken_brick"), 0);
  Game above = start("M\nB..G\n####");
  jump(above);
  EXPECT_EQ(count(above, "broken_brick"), 1);
}

TEST(Mario, TheFifthCoinTurnsANormalBrickToStone) {
  Game game = under('N');
  for (int bump = 0; bump < 4; ++bump) jump(game);
  EXPECT_EQ(field(game, "coins"), 4);
  EXPECT_EQ(count(game, "normal_brick"), 1);
  jump(game);
  EXPECT_EQ(field(game, "coins"), 5);
  EXPECT_EQ(count(game, "stone_brick"), 1);
  jump(game);
  EXPECT_EQ(field(game, "coins"), 5);
}

TEST(Mario, ANormalBrickDoesNotShowWhetherItHoldsCoins) {
  EXPECT_EQ(under('N').observe().entities, under('n').observe().entities);
}

TEST(Mario, OnlyTheBrickOverMostOfTheHeadIsBumped) {
  Game game = start("NB\n.\n.\nM...G\n#####");
  game.advance({key::d}, 8);
  jump(game);
  EXPECT_EQ(count(game, "broken_brick"), 1);
  game.step({key::d});
  jump(game);
  EXPECT_EQ(count(game, "broken_brick"), 0);
  EXPECT_EQ(field(game, "coins"), 1);
}

TEST(Mario, ABoxGivesOneRandomItemAndTurnsToStone) {
  std::set<std::string_view> given;
  for (int seed = 1; seed <= 20; ++seed) {
    Game game = under('?', {{"mushroom_speed", 0}}, seed);
    jump(game);
    jump(game);
    int items = 0;
    for (const std::string_view kind : {"coin", "super_mushroom", "fire_flower"}) {
      items += count(game, kind);
      if (count(game, kind) > 0) given.insert(kind);
    }
    EXPECT_EQ(items, 1);
    EXPECT_EQ(count(game, "stone_brick"), 1);
  }
  EXPECT_EQ(given.size(), 3);
}

TEST(Mario, MushroomsWalkFallAndTurnAtWalls) {
  for (const auto& [cell, kind] : {std::pair{"S", "super_mushroom"}, {">", "toxic_mushroom"}}) {
    Game game = start(std::string("..") + cell + "\nM.X...X.G\n#########");
    game.advance({}, 150);
    EXPECT_EQ(the(game, kind).position, (Vector3{250, ground - 50}));
    game.advance({}, 11);
    EXPECT_EQ(the(game, kind).position.x, 240);
  }
}

TEST(Mario, ASuperMushroomAddsHpUpToThreeAndMakesHimBig) {
  Game game = start("MS.S.....G\n##########", {{"start_hp", 2}, {"mushroom_speed", 0}});
  EXPECT_EQ(the(game, "player").size, (Vector3{50, 52}));
  game.step({key::d});
  EXPECT_EQ(field(game, "hp"), 3);
  EXPECT_EQ(the(game, "player").size, (Vector3{56, 80}));
  game.advance({key::d}, 60);
  EXPECT_EQ(count(game, "super_mushroom"), 0);
  EXPECT_EQ(field(game, "hp"), 3);
}

TEST(Mario, GrowsOnlyOnceThereIsRoom) {
  Game game = start("XXX\n.\nMS.....G\n########", {{"big_height", 120}});
  game.advance({key::d}, 20);
  EXPECT_TRUE(game.observe().fields.flag("big"));
  EXPECT_EQ(the(game, "player").size.y, 52);
  game.advance({key::d}, 40);
  EXPECT_EQ(the(game, "player").size.y, 120);
}

TEST(Mario, AToxicMushroomTakesOneHpTheSizeAndTheBullets) {
  Game game = start("MSF..<...G\n##########", {{"mushroom_speed", 0}});
  hold_until(game, key::d, "bullets", 3);
  EXPECT_TRUE(game.observe().fields.flag("big"));
  hold_until(game, key::d, "hp", 2);
  EXPECT_EQ(the(game, "player").size, (Vector3{50, 52}));
  EXPECT_EQ(field(game, "bullets"), 0);
}

TEST(Mario, ImmunityHoldsAt1990MsAndEndsAt2000AndTheLastHpLoses) {
  Game game = start("M<...G\n######", {{"mushroom_speed", 0}});
  hold_until(game, key::d, "hp", 2);
  game.advance({}, 199);
  EXPECT_EQ(field(game, "hp"), 2);
  game.step({});
  EXPECT_EQ(field(game, "hp"), 1);
  EXPECT_EQ(game.progress().status, Status::playing);
  game.advance({}, 200);
  EXPECT_EQ(game.progress().status, Status::lost);
  EXPECT_EQ(game.observe().fields.text("ending"), "no_hp");
}

TEST(Mario, TwoMushroomsEachHaveTheirOwnImmunity) {
  Game game = start("M<<..G\n######", {{"mushroom_speed", 0}, {"max_hp", 9}, {"start_hp", 9}});
  hold_until(game, key::d, "hp", 8);
  const Tick first = game.tick();
  hold_until(game, key::d, "hp", 7);
  const Tick second = game.tick();
  EXPECT_LT(second - first, 20);
  hold_until(game, 0, "hp", 6);
  EXPECT_EQ(game.tick(), first + 200);
  hold_until(game, 0, "hp", 5);
  EXPECT_EQ(game.tick(), second + 200);
}

TEST(Mario, LandingOnAToxicMushroomKillsItAndBounces) {
  Game game = start("M\n.\n<..G\n####", {{"mushroom_speed", 0}});
  hold_until(game, 0, [&] { return count(game, "toxic_mushroom") == 0; });
  const int stomped_at = feet(game);
  game.advance({}, 10);
  EXPECT_LT(feet(game), stomped_at);
  EXPECT_EQ(field(game, "hp"), 3);
}

TEST(Mario, AToxicMushroomThatFallsOnHimHurts) {
  Game game = start("<\n.\n.\nM..G\n####", {{"mushroom_speed", 0}});
  hold_until(game, 0, "hp", 2);
  EXPECT_EQ(count(game, "toxic_mushroom"), 1);
}

TEST(Mario, FiresOnlyAfterAFlowerAndOnlyThreeTimes) {
  Game game = start("MF.......G\n##########");
  const Input click{.click = Point{900, 100}};
  game.step(click);
  EXPECT_EQ(count(game, "bullet"), 0);
  game.step({key::d});
  EXPECT_EQ(count(game, "fire_flower"), 0);
  for (int shot = 0; shot < 4; ++shot) game.step(click);
  EXPECT_EQ(count(game, "bullet"), 3);
  EXPECT_EQ(field(game, "bullets"), 0);
}

TEST(Mario, ABulletFliesTowardsTheClickInAScrolledView) {
  Game game =
      start(std::string(30, '.') + "MF" + std::string(30, '.') + "G\n" + std::string(63, '#'));
  game.step({key::d});
  game.step({.click = Point{700 - 300, ground - 26 - 400}});
  const Vector3 from = the(game, "bullet").position;
  game.advance({}, 10);
  EXPECT_NEAR(the(game, "bullet").position.x - from.x, -48, 1);
  EXPECT_NEAR(the(game, "bullet").position.y - from.y, -64, 1);
}

TEST(Mario, ABulletKillsOneToxicMushroomAndStopsAtABrick) {
  Game game = start("MF..<<X<.G\n##########", {{"mushroom_speed", 0}});
  game.step({key::d});
  for (const int left : {2, 1, 1}) {
    game.advance({.click = Point{900, ground - 26}}, 100);
    EXPECT_EQ(count(game, "toxic_mushroom"), left);
    EXPECT_EQ(count(game, "bullet"), 0);
  }
}

TEST(Mario, TheButtonRestartsAFinishedRoundAndRRestartsAnyRound) {
  Game game = start("Mo.....G\n##...###");
  const Observation fresh = game.observe();
  hold_until_over(game, key::d);
  const Vector3 button = the(game, "button").position;
  game.advance({.click = Point{button.x - 1, button.y}}, 500);
  EXPECT_EQ(game.progress().status, Status::lost);
  game.step({.click = Point{button.x, button.y}});
  EXPECT_EQ(game.progress().status, Status::playing);
  EXPECT_EQ(game.observe().entities, fresh.entities);
  game.advance({key::d}, 10);
  game.step({key::r});
  EXPECT_EQ(game.observe().fields, fresh.fields);
  EXPECT_EQ(game.progress().rounds, 1);
}

TEST(Mario, TheCameraFollowsAndStopsAtBothEnds) {
  Game game = start("M" + std::string(38, '.') + "G\n" + std::string(40, '#'));
  game.advance({key::d}, 225);
  EXPECT_EQ(field(game, "camera_x"), 0);
  game.step({key::d});
  EXPECT_EQ(field(game, "camera_x"), 3);
  game.advance({key::d}, 300);
  EXPECT_EQ(field(game, "camera_x"), 600);
}

TEST(Mario, ItsOwnLevelIs7000PixelsLongWithEveryKindOfBrickAndASafeStart) {
  Game game = start("");
  game.advance({}, 3000);
  EXPECT_EQ(field(game, "level_width"), 7000);
  EXPECT_EQ(field(game, "hp"), 3);
  for (const char cell : std::string_view("#XBNn?IPoT")) {
    EXPECT_NE(own_level().text.find(cell), std::string::npos) << cell;
  }
  std::vector<std::string_view> names;
  const Observation seen = game.observe();
  for (const Field& each : seen.fields) names.push_back(each.name);
  EXPECT_EQ(names, info().fields);
}

TEST(Mario, AnyMixOfExtremeSettingsPlaysOrIsRefused) {
  Rng rng(1);
  int accepted = 0;
  for (int trial = 0; trial < 60; ++trial) {
    sim::Setup setup = info().setup(trial);
    for (const SettingSpec& spec : info().settings) {
      if (rng.percent(50))
        setup.settings.set(spec.name, rng.percent(50) ? spec.lowest : spec.highest);
    }
    try {
      Game game = info().make(setup);
      ++accepted;
      for (int move = 0; move < 100; ++move) {
        game.advance({key::d | static_cast<KeySet>(rng.below(8) & 5), Point{900, 300}}, 20);
        const Observation seen = game.observe();
        ASSERT_EQ(broken_placement(seen, *seen.first("player")), "") << trial;
      }
    } catch (const InputError&) {
      continue;
    }
  }
  EXPECT_GT(accepted, 15);
}

TEST(MarioLevels, AreChosenByNumberAndKnownByContent) {
  const std::string file = "\xEF\xBB\xBF; One\r\nM.G  \r\n####\r\n\r\nMG\r\n##";
  EXPECT_EQ(read_level(file, "f", 1), (Level{"One", "M.G.\n####\n"}));
  EXPECT_EQ(read_level(file, "f", 2), (Level{"Level 2", "MG\n##\n"}));
  EXPECT_THROW(read_level(file, "f", 3), InputError);
  EXPECT_EQ(start(file).observe().fields.text("level_id"),
            start("M.G.\n####").observe().fields.text("level_id"));
}

TEST(MarioLevels, AMalformedOneNamesTheLineTheCauseAndTheChoices) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"; title\nM.G\n#é#", "test.txt:3: unknown cell 'é' in column 2; choose from . (air), # ("},
      {" M.G\n####", "test.txt:1: unknown cell ' ' in column 1"},
      {"..G\n###", "test.txt:1: no M (Mario)"},
      {"M..\n###", "test.txt:1: no G (flag pole)"},
      {"M\nM.G\n###", "test.txt:2: a second M (Mario)"},
      {".#\nM.G\n###", "test.txt:1: the # (floor) in column 2 is off the ground"},
      {"MG" + std::string(999, '.'), "test.txt:1: a row has at most 1000 cells"},
      {".\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\nMG\n##", "test.txt:13: a level has at most 12 rows"},
      {"; only a title", "test.txt:1: no level; draw one with"},
      {std::string(2'000'000, '.'), "test.txt: a file of levels may be at most 1 MiB"},
      {"X\nM.G\n###", "Mario does not fit"},
  };
  for (const auto& [level, expected] : cases) {
    EXPECT_EQ(refusal(level).substr(0, expected.size()), expected);
  }
}

TEST(Mario, RefusesSettingsThatContradictEachOther) {
  EXPECT_TRUE(refusal(flat, {{"big_height", 51}}).starts_with("big_width and big_height"));
  EXPECT_TRUE(
      refusal(flat, {{"box_coin_weight", 0}, {"box_mushroom_weight", 0}, {"box_flower_weight", 0}})
          .starts_with("one of box_coin_weight"));
}

}  // namespace
}  // namespace sim::mario
