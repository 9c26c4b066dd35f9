#include <gtest/gtest.h>

#include <set>

#include "sim/core/error.hpp"
#include "sim/games/sokoban/sokoban.hpp"
#include "sim/games/sokoban/solver/solver.hpp"
#include "sim/games/sokoban/tests/invariants.hpp"

namespace sim::sokoban {
namespace {

using Changes = std::vector<std::pair<std::string_view, int>>;

class Player {
 public:
  explicit Player(const std::string& board = "", const Changes& changes = {})
      : game(made(board, changes)) {}

  // `lurd`, with b for boot.
  Player& tap(std::string_view letters) {
    for (const char letter : letters) hold({&letter, 1}, 1).hold("", 29);
    return *this;
  }

  Player& hold(std::string_view letters, Tick ticks) {
    Input input;
    for (const char letter : letters) {
      input.keys |= key_bit(letter == 'b' ? boot_key : direction_of(letter));
    }
    game.advance(input, ticks);
    return *this;
  }

  // Gives the ticks that it took.
  Tick let_bot_play(std::uint64_t seed) {
    const auto bot = info().make_bot(seed);
    while (const auto input = bot->act(game.observe())) game.step(*input);
    return game.tick();
  }

  std::string operator[](std::string_view field) const {
    return to_text(*game.observe().fields.find(field));
  }
  Status status() const { return game.progress().status; }
  Point at(std::string_view kind = "player") const {
    const Vector3 position = game.observe().first(kind)->position;
    return {position.x, position.y};
  }

  // Rows end with a slash, and the new record has a star.
  std::string table() const {
    std::string text;
    for (const Entity& entity : game.observe().entities) {
      if (entity.kind == "level" && entity.position.y > 0) text += "/";
      if (entity.kind != "record") continue;
      text +=
          (entity.position.x > 1 ? " " : "") + std::to_string(entity.attributes.number("moves"));
      if (entity.attributes.flag("new")) text += "*";
    }
    return text;
  }

  Game game;

 private:
  static Game made(const std::string& board, const Changes& changes) {
    Setup setup = info().setup();
    for (const auto& [name, value] : changes) setup.settings.set(name, value);
    if (!board.empty()) setup.level = Level{"Test", board};
    return info().make(setup);
  }
};

const char* const corridor = "@--------\n-$-----.-\n---------";
const char* const courtyard_with_one_box = "rrrrr";

TEST(SokobanLockout, AKeyCannotTriggerAgainAt290MsButCanAt300) {
  EXPECT_EQ(Player(corridor).hold("r", 1).hold("", 28).hold("r", 1).hold("", 50)["moves"], "1");
  EXPECT_EQ(Player(corridor).hold("r", 1).hold("", 29).hold("r", 1)["moves"], "2");
}

TEST(SokobanLockout, HoldingRepeatsAtItsRate) {
  EXPECT_EQ(Player(corridor).hold("r", 90)["moves"], "3");
  EXPECT_EQ(Player(corridor).hold("r", 91)["moves"], "4");
  EXPECT_EQ(Player(corridor, {{"lockout_ms", 0}}).hold("r", 5)["moves"], "5");
}

TEST(SokobanLockout, EachKeyHasItsOwn) {
  EXPECT_EQ(Player(corridor).hold("r", 1).hold("l", 1).hold("r", 1)["moves"], "2");
}

TEST(SokobanLockout, RunsOnAcrossScenesAndAfterAKeyThatDidNothing) {
  Player player;
  EXPECT_EQ(player.hold("b", 30)["scene"], "select");
  EXPECT_EQ(player.hold("b", 1)["scene"], "play");
  EXPECT_EQ(Player().hold("r", 1).hold("b", 1).hold("r", 1)["boxes"], "2");
}

TEST(SokobanLockout, KeysOfOneTickActInOrderUntilTheSceneChanges) {
  EXPECT_EQ(Player(corridor).hold("dr", 1).at("box"), (Point{1, 2}));
  Player winner("@$.\n---");
  EXPECT_EQ(winner.hold("rdb", 1).hold("db", 29)["scene"], "scores");
  EXPECT_EQ(winner["moves"], "1");
}

TEST(SokobanScenes, NothingHappensOnWelcomeUntilBoot) {
  Player player;
  EXPECT_EQ(player.hold("", 10'000).tap("lr")["scene"], "welcome");
  EXPECT_EQ(player["set"] + player["level"] + player["boxes"], "classicCourtyard2");
  EXPECT_EQ(player.tap("b")["scene"], "select");
  EXPECT_EQ(player.tap("b")["scene"], "play");
  EXPECT_EQ(player["width"] + "x" + player["height"], "20x10");
}

TEST(SokobanScenes, UpAndDownPickTheLevelAndWrap) {
  EXPECT_EQ(Player().tap("bd")["level"], "Islands");
  EXPECT_EQ(Player().tap("bu")["level"], "Vault");
  EXPECT_EQ(Player().tap("bddd")["level"], "Courtyard");
}

TEST(SokobanScenes, LeftAndRightPickTheBoxCountAndStopAtTheEnds) {
  EXPECT_EQ(Player().tap("bllb").game.observe().all("box").size(), 1U);
  EXPECT_EQ(Player().tap("brrrb").game.observe().all("target").size(), 4U);
  EXPECT_EQ(Player("", {{"max_boxes", 1}}).tap("br")["boxes"], "1");
}

TEST(SokobanScenes, RoomsKeepTheirBoxesAndLeaveClassicsCountAlone) {
  Player player;
  EXPECT_EQ(player.tap("brdbb")["scene"], "welcome");
  EXPECT_EQ(player["level"] + player["boxes"], "Islands3");
  EXPECT_EQ(player.tap("ubll")["level"], "Doorway");
  EXPECT_EQ(player["boxes"], "2");
  player.tap("bbd");
  EXPECT_EQ(player["level"] + player["boxes"], "Courtyard3");
}

TEST(SokobanScenes, BootRestartsAfterAMoveAndGivesUpBeforeOne) {
  Player player;
  const Point box = player.tap("bb").at("box");
  EXPECT_NE(player.tap("rrr").at("box"), box);
  EXPECT_EQ(player.tap("b").at("box"), box);
  EXPECT_EQ(player["moves"], "0");
  EXPECT_EQ(player.game.progress().rounds, 0);
  EXPECT_EQ(player.tap("b")["scene"], "welcome");
  EXPECT_EQ(player.status(), Status::quit);
}

TEST(SokobanScenes, AnyKeyLeavesTheScoresAndTheWinStandsUntilTheNextRound) {
  for (const char* key : {"l", "r", "u", "d", "b"}) {
    Player player;
    EXPECT_EQ(player.tap("blb").tap(courtyard_with_one_box)["scene"], "scores");
    EXPECT_EQ(player.tap(key)["scene"], "select");
    EXPECT_EQ(player["level"] + player["boxes"], "Courtyard1");
    EXPECT_EQ(player.status(), Status::won);
    EXPECT_EQ(player.tap("b").status(), Status::playing);
  }
}

TEST(SokobanScenes, ALevelFromAFileOnlyEverRestarts) {
  Player player("@$.");
  EXPECT_EQ(player.tap("b")["scene"], "play");
  EXPECT_EQ(player.tap("r").table(), "1*");
  EXPECT_EQ(player.tap("l")["scene"], "play");
  EXPECT_EQ(player.at(), (Point{0, 0}));
}

TEST(SokobanPlay, ABlockedStepIsNotAMove) {
  for (const char* board : {"@#$.", "@$#.", "@$$-..", ".-@$"}) {
    Player player(board);
    const Point start = player.at();
    EXPECT_EQ(player.tap("rud")["moves"], "0") << board;
    EXPECT_EQ(player.at(), start) << board;
  }
}

TEST(SokobanPlay, APushMovesTheBoxOneCellAndCountsAsAMoveToo) {
  Player player(corridor);
  EXPECT_EQ(player.tap("dr").at("box"), (Point{2, 1}));
  EXPECT_EQ(player["moves"] + " " + player["pushes"], "2 1");
}

TEST(SokobanPlay, ABoxShowsOnATargetAndTheWinNeedsThemAll) {
  Player player("@$.--\n-$.--");
  EXPECT_TRUE(player.tap("r").game.observe().first("box")->attributes.flag("on_target"));
  EXPECT_EQ(player.status(), Status::playing);
  EXPECT_EQ(Player(player).tap("r")["boxes_on_target"], "0");
  EXPECT_EQ(player.tap("ld").hold("r", 1).status(), Status::won);
}

TEST(SokobanPlay, TheLargestBoardPlaysAndOneCellMoreIsRefused) {
  EXPECT_EQ(Player("99(100-|)97-@$.").tap("r").status(), Status::won);
  EXPECT_THROW(Player("98-@$."), InputError);
  EXPECT_THROW(Player("100(3-|)@$."), InputError);
  EXPECT_NO_THROW(Player("@*"));
  EXPECT_THROW(Player("@$.\n\n@$."), InputError);
}

TEST(SokobanRecords, TheLowestThreeAreKeptByLevelAndBoxCount) {
  Player player;
  player.tap("bl");
  const auto win_after = [&](std::string_view detour) {
    std::string table = player.tap("b").tap(detour).tap(courtyard_with_one_box).table();
    player.tap("b");
    return table;
  };
  EXPECT_EQ(win_after("lrlr"), "9*//");
  EXPECT_EQ(win_after("lr"), "7* 9//");
  EXPECT_EQ(win_after("lr"), "7 7* 9//");
  EXPECT_EQ(win_after("lrlr"), "7 7 9//");
  EXPECT_EQ(win_after(""), "5* 7 7//");
  EXPECT_EQ(player.tap("r").table(), "//");
}

TEST(SokobanRecords, EarlierOnesComeInAsData) {
  Player player;
  const std::string id = player.tap("bd")["level_id"];
  const Input input{.data = "nonsense 1\n" + id + " 40 x -3 31 52 60\r\n"};
  const std::uint64_t without = Player(player).hold("", 2).game.hash();
  player.game.step(input);
  player.game.step(input);
  EXPECT_EQ(player.table(), "/31 40 52/");
  EXPECT_NE(player.game.hash(), without);
}

TEST(SokobanLevels, ALevelIsKnownByItsBoard) {
  const auto id = [](std::string_view file) { return stage_of(read_level(file, "f", 1)).id; };
  const std::string plain = id("#####\n#@$.#\n#####");
  EXPECT_EQ(id("Other\r\n\r\n  5#\r\n__#pb.#  \r\n  5#\r\n"), plain);
  EXPECT_NE(id("#####\n#.$@#\n#####"), plain);
  const Stage islands = own_stages()[classic_stage(1, 2)];
  EXPECT_EQ(id(board_text(std::get<Board>(islands.start).puzzle())), islands.id);
}

TEST(SokobanLevels, EachIsSolvableAtEveryBoxCountInFewMoves) {
  const std::vector<Stage> stages = own_stages();
  ASSERT_EQ(std::ssize(stages), room_stage(levels_in_set));
  for (const Stage& stage : stages) {
    const auto* board = std::get_if<Board>(&stage.start);
    const std::string lurd = board != nullptr
                                 ? solve(board->puzzle(), {.aim = Aim::quick}).lurd
                                 : solve_rooms(std::get<Rooms>(stage.start)).value_or("");
    EXPECT_GT(lurd.size(), 0U) << stage.title << stage.boxes;
    EXPECT_LE(lurd.size(), 80U) << stage.title << stage.boxes;
  }
}

// The middle row of each room is given, and all else is floor.
Rooms rooms_along(const std::string& row) {
  const std::string floor(row.size(), '-');
  return rooms_of({floor, floor, floor, row, floor, floor, floor});
}

std::string after_step_right(const std::string& row) {
  Rooms rooms = rooms_along(row);
  if (rooms.step(direction_of('r')) == Step::blocked) return "blocked";
  std::string drawn = row;
  for (char& square : drawn) square = square == '#' || square == ' ' ? square : '-';
  for (int piece = 0; piece < rooms.piece_count(); ++piece) {
    const Spot spot = rooms.spot_of(piece);
    const int inside = rooms.room_inside(piece);
    drawn[spot.room * 8 + spot.cell.x] = piece == Rooms::player ? '@' : "$ABC"[inside + 1];
  }
  return drawn;
}

TEST(SokobanRooms, ARoomThatCanMoveIsPushedLikeAnyBoxEvenInARow) {
  EXPECT_EQ(after_step_right("-@$B--- -------"), "--@$B-- -------");
}

TEST(SokobanRooms, WhatIsPushedAgainstAStuckRoomGoesInside) {
  EXPECT_EQ(after_step_right("-@B#--- -------"), "--B#--- @------");
  EXPECT_EQ(after_step_right("@$B#--- $------"), "-@B#--- $$-----");
  EXPECT_EQ(after_step_right("@CB#--- ------- -------"), "-@B#--- C------ -------");
  EXPECT_EQ(after_step_right("-@B#--- C#----- -------"), "--B#--- C#----- @------");
  EXPECT_EQ(after_step_right("-@B#--- #------"), "blocked");
  EXPECT_EQ(after_step_right("-@$#---"), "blocked");
}

TEST(SokobanRooms, WhatLeavesARoomComesOutBesideItsBox) {
  EXPECT_EQ(after_step_right("--B---- -----@$"), "--B$--- ------@");
  EXPECT_EQ(after_step_right("--B$--- ------C ------@"), "--B@$-- ------C -------");
  EXPECT_EQ(after_step_right("--B#--- ------@"), "blocked");
  EXPECT_EQ(after_step_right("------@"), "blocked");
}

TEST(SokobanRooms, ARoomMayContainItselfAndEndlessRoundsAreBlocked) {
  EXPECT_EQ(after_step_right("---@A#-"), "@---A#-");
  EXPECT_EQ(after_step_right("--A---@"), "--A@---");
  EXPECT_EQ(after_step_right("-----@A"), "@-----A");
  EXPECT_EQ(after_step_right("@A#----"), "blocked");
  EXPECT_EQ(after_step_right("----A@$"), "blocked");
}

TEST(SokobanBot, WinsOnSeeds1To100AndVisitsEveryStage) {
  std::set<std::string> played;
  for (int seed = 1; seed <= 100; ++seed) {
    Player player("", {{"lockout_ms", seed % 10 == 0 ? 300 : 0}});
    player.let_bot_play(seed);
    EXPECT_EQ(player.status(), Status::won) << seed;
    played.insert(player["level_id"]);
  }
  EXPECT_EQ(played.size(), own_stages().size());
}

TEST(SokobanBot, WinsUnderOtherSettingsAndOnOtherBoards) {
  Player slow("", {{"lockout_ms", 1000}, {"max_boxes", 1}, {"board_width", 25}});
  Player other("#####-\n#.--##\n#$$@-#\n#.---#\n######");
  for (Player* player : {&slow, &other}) {
    player->let_bot_play(3);
    EXPECT_EQ(player->status(), Status::won);
  }
}

TEST(SokobanBot, GivesUpOnALevelWithNoSolutionAndOnAGameThatIgnoresIt) {
  EXPECT_LT(Player(".@$").let_bot_play(1), 100);
  for (const Observation& frozen :
       {Player().game.observe(), Player(corridor).game.observe(), Observation{}}) {
    const auto bot = info().make_bot(1);
    int ticks = 0;
    while (bot->act(frozen)) ASSERT_LT(++ticks, 20'000);
  }
}

TEST(SokobanInvariants, HoldUnderRandomKeys) {
  Rng rng(1);
  Player player("", {{"lockout_ms", 0}, {"start_boxes", 1}});
  Observation before = player.game.observe();
  for (int tick = 0; tick < 5000; ++tick) {
    player.game.step({.keys = static_cast<KeySet>(rng.below(rng.percent(25) ? 32 : 16))});
    Observation after = player.game.observe();
    ASSERT_EQ(broken_invariant(before, after), "") << tick;
    std::vector<std::string_view> names;
    for (const Field& field : after.fields) names.push_back(field.name);
    ASSERT_EQ(names, info().fields);
    before = std::move(after);
  }
}

}  // namespace
}  // namespace sim::sokoban
