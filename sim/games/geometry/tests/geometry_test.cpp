#include "sim/games/geometry/geometry.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>
#include <set>

#include "sim/core/error.hpp"
#include "sim/games/geometry/tests/invariants.hpp"

namespace sim::geometry {
namespace {

using Changes = std::map<std::string_view, int>;

Game at_menu(const Changes& changes = {}, std::uint64_t seed = 1) {
  Setup setup = info().setup(seed);
  for (const auto& [name, value] : changes) setup.settings.set(name, value);
  return info().make(setup);
}

void click_button(Game& game, int index) {
  const Vector3 corner = game.observe().all("button").at(index)->position;
  game.step({.click = Point{corner.x, corner.y}});
}

Game in_part(int part, const Changes& changes = {}, std::uint64_t seed = 1) {
  Game game = at_menu(changes, seed);
  click_button(game, part - 1);
  return game;
}

std::string shown(const Game& game, std::string_view field) {
  return to_text(*game.observe().fields.find(field));
}

Entity the(const Game& game, std::string_view kind) {
  return *game.observe().all(kind).at(0);
}

int count(const Game& game, std::string_view kind) {
  return static_cast<int>(game.observe().all(kind).size());
}

Vector3 centre_of(const Entity& entity) {
  return Block{entity.position, entity.position + entity.size}.centre();
}

Vector3 place(const Game& game) {
  return centre_of(the(game, "player"));
}

template <class Condition>
void hold_until(Game& game, KeySet keys, Condition condition) {
  for (int tick = 0; tick < 2000 && !condition(); ++tick) game.step({keys});
  ASSERT_TRUE(condition());
}

// A maze with a still pickup in every cell, and the player facing one, with or without a wall
// between them.
Game facing_pickup(bool walled, int quota = 8) {
  const Changes changes{{"pickups", 24}, {"pickup_high", 500}, {"pickup_quota", quota}};
  const Entity way{.position = {0, 0, 0}, .size = {1, 1, 6000}};
  for (int seed = 1;; ++seed) {
    Game game = in_part(2, changes, seed);
    const Observation seen = game.observe();
    bool has_wall = false;
    for (const Entity* wall : seen.all("wall")) has_wall = has_wall || intersect(*wall, way);
    if (has_wall == walled) return game;
  }
}

// Each round's part and outcome.
std::string bot_rounds(Game game, bool check_invariants = false) {
  const auto bot = info().make_bot(0);
  std::string rounds;
  Observation seen = game.observe();
  while (const auto input = bot->act(seen)) {
    const int ended = game.progress().rounds;
    game.step(*input);
    const Observation before = std::exchange(seen, game.observe());
    std::string broken = check_invariants ? broken_invariant(before, seen) : "";
    if (!broken.empty()) return broken;
    if (game.progress().rounds > ended) {
      rounds += shown(game, "part") + " " + std::string(to_text(seen.status)) + ";";
    }
  }
  return rounds;
}

TEST(GeometrySpace, SinesAndBearingsAgreeWithTheStandardLibrary) {
  for (int angle = -full_turn; angle <= full_turn; angle += 777) {
    ASSERT_NEAR(times_sine(1'000'000, angle), 1e6 * std::sin(angle * std::numbers::pi / 180e3), 40);
    ASSERT_NEAR(turn_between(angle, bearing({}, towards(angle, 1'000'000))), 0, 2);
  }
  EXPECT_EQ(towards(270 * degree, 1000), (Vector3{-1000, 0, 0}));
}

TEST(Geometry, BeginsAtAMenuOfThreeButtonsAndWaitsThere) {
  Game game = at_menu();
  game.advance({key::escape, Point{479, 280}}, 500);
  const Observation seen = game.observe();
  std::string labels;
  for (const Entity* button : seen.all("button")) labels += button->attributes.text("label");
  EXPECT_EQ(labels, "Part 1Part 2Quit");
  std::vector<std::string_view> names;
  for (const Field& field : seen.fields) names.push_back(field.name);
  EXPECT_EQ(names, info().fields);
}

TEST(Geometry, TheQuitButtonEndsTheProgram) {
  Game game = at_menu();
  click_button(game, 2);
  game.step({.click = Point{480, 280}});
  EXPECT_TRUE(game.progress().exited);
  EXPECT_EQ(game.progress().status, Status::quit);
  EXPECT_EQ(shown(game, "scene"), "exited");
}

TEST(Geometry, ThePlayerStartsAtTheCentreAndIsSafeThere) {
  for (const int part : {1, 2}) {
    Game game = in_part(part);
    game.advance({}, 1000);
    EXPECT_EQ(place(game), (Vector3{0, 500, 0}));
    EXPECT_EQ(count(game, "pickup"), 12);
    EXPECT_EQ(count(game, "projectile"), 0);
  }
}

TEST(Geometry, ArrowsAndWasdTurnAndGlideRelativeToTheFacing) {
  using Keys = std::array<KeySet, 4>;
  for (const auto [left, right, forward, back] :
       {Keys{key::left, key::right, key::up, key::down}, Keys{key::a, key::d, key::w, key::s}}) {
    Game game = in_part(1);
    game.advance({forward}, 10);
    EXPECT_EQ(place(game), (Vector3{0, 500, 600}));
    game.advance({right}, 50);
    game.advance({forward}, 10);
    EXPECT_EQ(place(game), (Vector3{600, 500, 600}));
    game.advance({left}, 100);
    game.advance({back}, 10);
    EXPECT_EQ(place(game), (Vector3{1200, 500, 600}));
    EXPECT_EQ(the(game, "player").attributes.number("heading"), 270 * degree);
  }
}

TEST(Geometry, TheCameraFollowsFromBehindAndAbove) {
  Game game = in_part(1);
  game.advance({key::right}, 50);
  game.advance({key::up}, 10);
  const Entity camera = the(game, "camera");
  EXPECT_EQ(camera.position, (Vector3{600 - 6000, 500 + 3500, 0}));
  EXPECT_EQ(camera.attributes.number("heading"), 90 * degree);
  EXPECT_NEAR(camera.attributes.number("pitch"), 21'250, 10);
}

TEST(Geometry, TheCameraTiltsDownAsThePlayerRisesButKeepsHimInView) {
  Game game = in_part(2);
  const auto pitch_after = [&](int jumps) {
    for (int jump = 0; jump < jumps; ++jump) {
      game.step({key::space});
      game.advance({}, 39);
    }
    return the(game, "camera").attributes.number("pitch");
  };
  EXPECT_NEAR(pitch_after(1), 27'420, 100);
  EXPECT_NEAR(pitch_after(20), 49'400, 10);
}

TEST(Geometry, Part1HasWallsButNoJumpAndNoShot) {
  Game game = in_part(1);
  game.advance({key::space, Point{}}, 5);
  EXPECT_EQ(count(game, "projectile"), 0);
  EXPECT_EQ(place(game).y, 500);
  game.advance({key::up}, 300);
  EXPECT_EQ(place(game).z, 9250);
}

TEST(Geometry, Part1IsWonAtTheQuotaAndNotBefore) {
  for (const int quota : {1, 3, 12}) {
    Game game = in_part(1, {{"pickup_quota", quota}});
    const auto bot = info().make_bot(0);
    while (game.observe().fields.number("collected") < quota) {
      ASSERT_EQ(game.progress().status, Status::playing);
      const auto input = bot->act(game.observe());
      if (!input) FAIL() << "the bot gave up";
      game.step(*input);
    }
    EXPECT_EQ(shown(game, "message"), "You Won!");
    EXPECT_EQ(count(game, "pickup"), 12 - quota);
  }
}

TEST(Geometry, SpaceJumpsOnceAPressAndGravityBringsThePlayerDown) {
  Game game = in_part(2);
  game.advance({key::space}, 40);
  EXPECT_NEAR(the(game, "player").position.y, 1200, 40);
  game.advance({key::space}, 60);
  EXPECT_EQ(the(game, "player").position.y, 0);
}

TEST(Geometry, JumpsInTheAirGoHigherAndHigher) {
  Game game = in_part(2);
  for (int jumps = 1; jumps <= 5; ++jumps) {
    game.step({key::space});
    game.advance({}, 39);
    EXPECT_NEAR(the(game, "player").position.y, 1170 * jumps, 10);
  }
}

TEST(Geometry, JumpingOverTheOuterWallAndFallingLoses) {
  Game game = in_part(2);
  for (int jumps = 0; jumps < 14; ++jumps) {
    game.step({key::space});
    game.advance({jumps < 4 ? 0 : key::up}, 39);
  }
  hold_until(game, 0, [&] { return game.progress().status == Status::lost; });
  EXPECT_LT(place(game).y, 0);
}

TEST(Geometry, AProjectileFliesLevelInTheFacingDirection) {
  Game game = in_part(2);
  game.advance({key::left}, 50);
  game.advance({key::space}, 30);
  game.step({.click = Point{1000, 10}});
  const Vector3 from = the(game, "projectile").position;
  EXPECT_NEAR(centre_of(the(game, "projectile")).y, place(game).y, 1);
  game.advance({}, 10);
  EXPECT_EQ(the(game, "projectile").position, (from + Vector3{-2000, 0, 0}));
}

TEST(Geometry, AShotPickupIsAwardedAndExplodes) {
  Game game = facing_pickup(false, 2);
  game.step({.click = Point{}});
  hold_until(game, 0, [&] { return shown(game, "collected") == "1"; });
  EXPECT_EQ(centre_of(the(game, "explosion")), (Vector3{0, 500, 6000}));
  EXPECT_EQ(count(game, "projectile"), 0);
  game.advance({}, 80);
  EXPECT_EQ(count(game, "explosion"), 0);
  EXPECT_EQ(game.progress().status, Status::playing);
}

TEST(Geometry, Part2IsWonAtTheQuota) {
  Game game = facing_pickup(false, 1);
  game.advance({.click = Point{}}, 50);
  EXPECT_EQ(shown(game, "message"), "You Won!");
}

TEST(Geometry, AMazeWallStopsShotsAndThePlayer) {
  Game game = facing_pickup(true);
  game.advance({key::up, Point{}}, 100);
  EXPECT_EQ(shown(game, "collected"), "0");
  EXPECT_EQ(place(game).z, 2250);
}

TEST(Geometry, TouchingAPickupInPart2LosesAtOnceAndExplodesIt) {
  Game game = facing_pickup(false);
  game.advance({key::up}, 86);
  EXPECT_EQ(game.progress().status, Status::playing);
  game.step({key::up});
  EXPECT_EQ(game.progress().status, Status::lost);
  EXPECT_EQ(shown(game, "message"), "You Lost!");
  EXPECT_EQ(shown(game, "collected"), "0");
  EXPECT_EQ(count(game, "explosion"), 1);
}

TEST(Geometry, PickupsSpinAndOscillateAsSinesOutOfStep) {
  Game game = in_part(2);
  const std::int64_t heading = the(game, "pickup").attributes.number("heading");
  std::map<int, std::vector<int>> heights;
  for (int tick = 0; tick < 400; ++tick) {
    const Observation seen = game.observe();
    for (const Entity* pickup : seen.all("pickup")) {
      heights[pickup->id].push_back(centre_of(*pickup).y - 1500);
    }
    game.step({});
  }
  std::set<std::ptrdiff_t> peaks;
  for (const auto& [id, height] : heights) {
    for (int tick = 0; tick < 300; ++tick) {
      ASSERT_NEAR(std::hypot(height[tick], height[tick + 75]), 1000, 2);
    }
    peaks.insert(std::max_element(height.begin(), height.begin() + 300) - height.begin());
  }
  EXPECT_EQ(peaks.size(), 12);
  game.step({});
  EXPECT_NE(the(game, "pickup").attributes.number("heading"), heading);
}

TEST(Geometry, QOrEscapeQuitsAndTheDimmedMessageLastsFrom0To1990Ms) {
  for (const auto& [part, quit] :
       {std::pair{1, key::q}, {1, key::escape}, {2, key::q}, {2, key::escape}}) {
    Game game = in_part(part);
    game.advance({key::up}, 10);
    game.step({quit});
    game.advance({key::up, Point{480, 280}}, 199);
    EXPECT_EQ(shown(game, "message"), "Quitting");
    EXPECT_EQ(shown(game, "dimmed"), "true");
    EXPECT_EQ(place(game).z, 600);
    game.step({});
    EXPECT_EQ(shown(game, "scene"), "menu");
    EXPECT_EQ(game.progress().status, Status::quit);
    click_button(game, part - 1);
    EXPECT_EQ(game.progress().status, Status::playing);
    EXPECT_EQ(place(game).z, 0);
  }
}

TEST(Geometry, RefusesSettingsThatContradictEachOther) {
  EXPECT_THROW(at_menu({{"pickup_quota", 13}}), InputError);
  EXPECT_THROW(at_menu({{"maze_cells", 4}}), InputError);
  EXPECT_THROW(at_menu({{"maze_cells", 3}, {"pickups", 9}}), InputError);
  EXPECT_THROW(at_menu({{"pickup_low", 2501}}), InputError);
}

TEST(Geometry, AnyMixOfExtremeSettingsKeepsThePlayerOutOfWallsOrIsRefused) {
  Rng rng(1);
  int accepted = 0;
  for (int trial = 0; trial < 100; ++trial) {
    Changes changes;
    for (const SettingSpec& spec : info().settings) {
      if (rng.percent(50)) changes[spec.name] = rng.percent(50) ? spec.lowest : spec.highest;
    }
    try {
      Game game = in_part(1 + trial % 2, changes, trial);
      ++accepted;
      for (int move = 0; move < 100 && game.progress().rounds == 0; ++move) {
        const Observation seen = game.observe();
        for (const Entity* wall : seen.all("wall")) {
          ASSERT_FALSE(intersect(*wall, *seen.first("player"))) << trial;
        }
        game.advance({static_cast<KeySet>(rng.below(key::q)), Point{}}, 20);
      }
    } catch (const InputError&) {
      continue;
    }
  }
  EXPECT_GT(accepted, 15);
}

TEST(GeometryBot, WinsPart1AndThenPart2OnSeeds1To100) {
  for (int seed = 1; seed <= 100; ++seed) {
    EXPECT_EQ(bot_rounds(at_menu({}, seed), seed == 1), "1 won;2 won;") << seed;
  }
}

TEST(GeometryBot, WinsWithOtherSpeedsSizesAndMazes) {
  const std::vector<Changes> variants{
      {{"move_speed", 18000}, {"turn_speed", 600}, {"projectile_speed", 8000}},
      {{"move_speed", 2500}, {"turn_speed", 60}, {"pickup_quota", 4}, {"oscillation_ms", 1100}},
      {{"maze_cells", 9}, {"maze_cell_size", 5000}, {"player_size", 600}, {"board_size", 40000}},
      {{"pickups", 24}, {"pickup_quota", 24}, {"player_size", 1400}, {"pickup_size", 900}},
  };
  for (const Changes& changes : variants) {
    EXPECT_EQ(bot_rounds(at_menu(changes)), "1 won;2 won;") << changes.begin()->first;
  }
}

TEST(GeometryBot, JumpsToShootPickupsThatNeverComeDown) {
  const Changes high{{"pickup_low", 4000}, {"pickup_high", 6000}, {"pickup_quota", 3}};
  EXPECT_EQ(bot_rounds(in_part(2, high)), "2 won;");
}

TEST(GeometryBot, GivesUpOnAGameThatDoesNotRespond) {
  for (const Observation& frozen : {Observation{}, at_menu().observe(), in_part(2).observe()}) {
    const auto bot = info().make_bot(0);
    int ticks = 0;
    while (ticks < 20'000 && bot->act(frozen)) ++ticks;
    EXPECT_LT(ticks, 20'000);
  }
}

}  // namespace
}  // namespace sim::geometry
