#include <gmock/gmock.h>

#include <csignal>

#include "cli/tests/desktop.hpp"
#include "grading/own/any_game.hpp"
#include "io/tests/decode_png.hpp"
#include "replays/playback.hpp"
#include "replays/replay_file.hpp"
#include "sim/core/games.hpp"

namespace cli {
namespace {

using testing::HasSubstr;

constexpr const char* two_moves = "#######\n#@$ . #\n#######\n";

class Window : public testing::Test {
 protected:
  void play(const std::string& name, const std::string& options = {}) {
    game = &sim::find_game(name);
    desktop.launch("play " + name + " --seed 1 --db scores.db -o game.replay " + options);
  }
  // Each tap is shorter than a tick. SDL takes a key that is back within 2 ms for one that repeats.
  void keys(const std::string& names) const { desktop.xdotool("key --delay 8 " + names); }
  void type(const std::string& text) const { desktop.xdotool("type --delay 8 '" + text + "'"); }
  void click(sim::Point at) const { desktop.click(*game, at); }
  void wait_for_second(int second) const {
    desktop.wait_for_title(", (0:0[" + std::to_string(second) + "-9]|0:[1-5].|[1-9]:..) - ");
  }

  // The game must be both in its file and in the scoreboard, and verify.
  replays::Playback recorded() const {
    const Outcome verified = playgrade({"replay", "verify", "game.replay"});
    EXPECT_EQ(verified.status, 0) << verified;
    EXPECT_THAT(
        playgrade({"scores", std::string(game->name), "--runs", "--json", "--db", "scores.db"}).out,
        HasSubstr("\"run\""));
    return replays::Playback(replays::read_replay(playgrade.folder / "game.replay"));
  }
  sim::Observation quit_and_observe() {
    EXPECT_EQ(desktop.quit(), 0) << playgrade.folder.read("log");
    replays::Playback playback = recorded();
    return playback.at(playback.length());
  }

  Playgrade playgrade;
  Desktop desktop{playgrade};
  const sim::GameInfo* game = nullptr;
};

TEST_F(Window, SokobanLosesNoTapAndItsTableLastsBetweenLaunches) {
  playgrade.folder.write("level.xsb", two_moves);
  play("sokoban", "--level level.xsb --player ada");
  keys("Right Left Right Left Right Right");
  EXPECT_EQ(quit_and_observe().fields.number("moves"), 6);

  play("sokoban", "--level level.xsb --player bo");
  keys("Right Right");
  const sim::Observation end = quit_and_observe();
  std::vector<std::int64_t> table;
  for (const sim::Entity* record : end.all("record")) {
    table.push_back(record->attributes.number("moves"));
  }
  EXPECT_THAT(table, testing::ElementsAre(2, 6));
  EXPECT_THAT(playgrade({"scores", "sokoban", "--db", "scores.db"}).out, HasSubstr("ada"));
}

TEST_F(Window, FirmwareIsPlayedAndItsRouteKept) {
  desktop.launch("play sokoban --submission '" PLAYGRADE_BUILD_DIR "/firmware/sokoban.elf'");
  desktop.wait_for_new_title();
  desktop.wait_for_new_title();
  EXPECT_EQ(desktop.quit(), 0) << playgrade.folder.read("log");
  const replays::Replay route = replays::read_replay(playgrade.folder / "route.replay");
  EXPECT_EQ(route.game, "nano");
  EXPECT_GT(route.inputs.length(), 0);
}

TEST_F(Window, ASubmissionIsPlayedAndItsRouteKept) {
  playgrade.folder.write("ann/main.py", R"(
import json, sys
print('{"playgrade":1}', flush=True)
tick, clicks = 0, 0
for line in sys.stdin:
    request = json.loads(line)
    tick += request.get("ticks", 0)
    clicks += "click" in request
    print(json.dumps({"playgrade": 1, "tick": tick, "fields": {"clicks": clicks}}), flush=True)
)");
  desktop.launch("play wheel --submission ann");
  desktop.click(sim::find_game("wheel"), {670, 388});
  desktop.wait_for_new_title();
  desktop.wait_for_new_title();
  EXPECT_EQ(desktop.quit(), 0) << playgrade.folder.read("log");
  replays::Playback route(replays::read_replay(playgrade.folder / "route.replay"));
  EXPECT_EQ(route.at(route.length()).fields.number("clicks"), 1);
}

TEST_F(Window, AQtGameIsPlayedAndKeptAsAScriptOfLabels) {
  desktop.launch("play '" PLAYGRADE_SOURCE_DIR
                 "/examples/snake/rubric.toml' --submission '" PLAYGRADE_SOURCE_DIR
                 "/examples/snake/solution'");
  keys("F3");  // Without the inspector, the game is where `click` expects it.
  desktop.wait_for_new_title();
  desktop.wait_for_new_title();
  desktop.click(grading::any_game(grading::scene::Medium::window), {425, 20});
  desktop.wait_for_new_title();
  desktop.wait_for_new_title();
  EXPECT_EQ(desktop.quit(), 0) << playgrade.folder.read("log");
  EXPECT_THAT(playgrade.folder.read("played.txt"),
              testing::AllOf(HasSubstr("\nclick \"Start\"\n"),
                             HasSubstr("\nawait text contains \"Restart\" within 1s\n")));
}

TEST_F(Window, Pairs) {
  play("pairs");
  click({150, 140});
  click({275, 140});
  EXPECT_EQ(quit_and_observe().fields.number("moves"), 1);
}

TEST_F(Window, Wheel) {
  play("wheel");
  click({670, 388});
  click({670, 458});
  const sim::Fields end = quit_and_observe().fields;
  EXPECT_TRUE(end.text("phase") == "slowing" || end.number("spins") == 1) << end.text("phase");
}

TEST_F(Window, Typing) {
  play("typing", "--set fall_ms=60000");
  click({700, 560});
  type("Zebrs");
  keys("BackSpace BackSpace");
  type("u");
  EXPECT_EQ(quit_and_observe().fields.text("typed"), "Zebu");
}

TEST_F(Window, Bomberman) {
  playgrade.folder.write("level.txt", "#######\n#@k..d#\n#######\n");
  play("bomberman", "--level level.txt --set fuse_ms=20000 --set move_ms=10");
  keys("space Right Right Right Right");
  const sim::Observation end = quit_and_observe();
  EXPECT_EQ(end.status, sim::Status::won);
  EXPECT_EQ(end.all("bomb").size(), 1U);
}

TEST_F(Window, MarioWalksWhileAKeyIsHeld) {
  play("mario");
  // The title has the clock, so a second passes, and no two steps can fall in one tick.
  const auto let_a_second_pass = [&] {
    desktop.wait_for_new_title();
    desktop.wait_for_new_title();
  };
  desktop.xdotool("keydown a");
  let_a_second_pass();
  keys("w");
  let_a_second_pass();
  click({700, 100});
  let_a_second_pass();
  desktop.xdotool("keyup a");
  let_a_second_pass();
  const sim::Observation end = quit_and_observe();
  replays::Playback playback = recorded();
  EXPECT_LT(end.first("player")->position.x, playback.at(0).first("player")->position.x - 20);
  const auto& changes = playback.replay().inputs.changes();
  ASSERT_EQ(changes.size(), 5U);
  EXPECT_EQ(changes[1].input.keys, game->key("a") | game->key("w"));
  EXPECT_NEAR(changes[3].input.click.value_or(sim::Point()).x, 700, 1);
}

TEST_F(Window, RpgSavesLastBetweenLaunchesAndExitClosesTheWindow) {
  play("rpg");
  for (const char* line : {"wizard", "Merla", "save", "exit"}) {
    type(line);
    keys("Return");
  }
  EXPECT_EQ(desktop.wait_for_exit(), 0);
  play("rpg");
  type("load");
  keys("Return Return");
  const sim::Fields end = quit_and_observe().fields;
  EXPECT_EQ(end.text("scene"), "camp");
  EXPECT_EQ(end.text("name"), "Merla");
}

TEST_F(Window, Geometry) {
  play("geometry", "--set message_ms=60000");
  click({640, 320});
  keys("d Right w q");
  const sim::Observation end = quit_and_observe();
  EXPECT_EQ(end.fields.number("part"), 1);
  EXPECT_EQ(end.fields.text("message"), "Quitting");
  EXPECT_GT(end.first("player")->attributes.number("heading"), 0);
}

TEST_F(Window, NanoFirmwareSeesATapOfNoLength) {
  play("nano", "--firmware '" PLAYGRADE_BUILD_DIR "/firmware/sokoban.elf'");
  wait_for_second(1);
  keys("Return");
  const sim::Observation end = quit_and_observe();
  EXPECT_THAT(end.text, HasSubstr("select"));
}

TEST_F(Window, ThePickerStartsAGameInAWindowOfAnySize) {
  desktop.launch("play --db scores.db -o game.replay");
  desktop.xdotool("windowsize --sync $window 800 600");
  keys("5");
  desktop.wait_for_title("^Bomberman");
  game = &sim::find_game("bomberman");
  keys("space");
  quit_and_observe();
  EXPECT_EQ(recorded().replay().inputs.changes().at(0).input.keys, game->key("space"));
}

TEST_F(Window, AGameIsKeptHoweverTheWindowEnds) {
  const std::vector<std::function<void()>> endings{[&] { desktop.signal_program(SIGTERM); },
                                                   [&] { desktop.signal_program(SIGHUP); },
                                                   [&] { desktop.xdotool("windowclose $window"); },
                                                   [&] { desktop.xdotool("windowkill $window"); }};
  for (const auto& end : endings) {
    std::filesystem::remove(playgrade.folder / "game.replay");
    play("pairs");
    wait_for_second(1);
    end();
    desktop.wait_for_exit();
    EXPECT_GE(recorded().length(), 100);
  }
}

TEST_F(Window, AReplayIsSteppedScrubbedAndTakenOver) {
  playgrade({"run", "mario", "-", "-o", "a.replay"}, "hold d 1s\nmark here\nwait 1s\n");
  playgrade({"run", "mario", "-", "-o", "b.replay"}, "wait 1s\n");
  desktop.launch("view b.replay a.replay --at 50 --db scores.db -o game.replay");
  keys("n Right Right Left");
  desktop.wait_for_title("^a.replay, tick 51 ");
  desktop.xdotool("mousemove --window $window 200 705 mousedown 1 mousemove 968 600 mouseup 1");
  desktop.wait_for_title("tick 150 ");
  keys("space");
  desktop.wait_for_title("tick 200 ");
  keys("bracketleft t w");
  game = &sim::find_game("mario");
  quit_and_observe();
  const replays::Playback taken = recorded();
  EXPECT_EQ(taken.replay().inputs.at(99).keys, game->key("d"));
  EXPECT_EQ(taken.replay().inputs.at(100).keys, game->key("w"));
}

class View : public testing::Test {
 protected:
  View() { playgrade({"run", "mario", "-", "-o", "a.replay"}, "hold d 1s\n"); }
  void expect(const std::vector<std::string>& words, int status, const std::string& says) const {
    const Outcome outcome = playgrade(words);
    EXPECT_EQ(outcome.status, status) << outcome;
    EXPECT_THAT(outcome.err, HasSubstr(says));
    EXPECT_EQ(std::ranges::count(outcome.err, '\n'), says.empty() ? 0 : 1) << outcome;
  }

  Playgrade playgrade;
};

TEST_F(View, WithNoDisplayItPointsToExportWhichNeedsNone) {
  expect({"view", "a.replay"}, 3, "--export");
  expect({"play", "sokoban"}, 3, "no display");
  EXPECT_EQ(playgrade({"scores", "sokoban", "--runs", "--json"}).out, "[]\n");
  expect({"view", "a.replay", "--export", "a.png", "--size", "320x200"}, 0, "");
  EXPECT_EQ(io::decode_png(playgrade.folder.read("a.png")).height, 200);
  EXPECT_EQ(playgrade.shell("playgrade-view a.replay --export b.png --size 320x200").status, 0);
  EXPECT_EQ(playgrade.folder.read("b.png"), playgrade.folder.read("a.png"));
  EXPECT_THAT(playgrade.shell("ldd \"$(command -v playgrade)\"").out,
              testing::AllOf(HasSubstr("libc"), testing::Not(HasSubstr("SDL"))));
}

TEST_F(View, ADamagedOrNewerReplayAndADesyncAreNamed) {
  const std::string bytes = playgrade.folder.read("a.replay");
  playgrade.folder.write("cut.replay", bytes.substr(0, bytes.size() / 2));
  expect({"view", "cut.replay"}, 2, "cut.replay: the replay is truncated");

  replays::Replay replay = replays::decode_replay(bytes, "a");
  ++replay.rules_version;
  replays::write_replay(playgrade.folder / "new.replay", replay);
  expect({"view", "new.replay"}, 2, "new.replay: made by a newer Playgrade");

  --replay.rules_version;
  if (replay.hashes) ++replay.hashes->checkpoints.at(40);
  replays::write_replay(playgrade.folder / "off.replay", replay);
  expect({"view", "off.replay", "--export", "a.png"}, 0, "off.replay: desync at tick 40");
}

TEST_F(View, BesideNamesTheFieldThatDiffersFirst) {
  playgrade({"run", "mario", "-", "--set", "start_hp=2", "-o", "b.replay"}, "hold d 1s\n");
  expect({"view", "a.replay", "--beside", "b.replay", "--export", "a.png"}, 0,
         "at tick 0: field hp differs: 3 vs 2");
}

TEST_F(View, BadUsageNamesItsCause) {
  expect({"view", "a.replay", "--export", "a.gif"}, 2, ".png for one tick");
  expect({"view", "a.replay", "--export", "a.png", "--size", "0x9"}, 2, "--size must be");
  expect({"view", "a.replay", "--export", "a.png", "--to", "5"}, 2, "export a .webp");
  expect({"view", "a.replay", "--export", "a.png", "--at", "500"}, 0, "it ends at tick 100");
  expect({"view", "a.replay", "--speed", "nan"}, 2, "--speed must be");
  expect({"view", "a.replay", "--at", "-1"}, 2, "--at must be");
  expect({"view", "a.replay", "--to", "5"}, 2, "--to needs --export");
  expect({"view", "a.replay", "-o", "a.replay"}, 2, "would overwrite");
  expect({"play", "nano"}, 2, "needs --firmware");
  expect({"play", "nano", "--firmware", "a.replay"}, 2, "a.replay: ");
  expect({"play", "maro"}, 2, "did you mean mario?");
  expect({"play", "--set", "lives=3"}, 2, "--set needs GAME");
  expect({"play", "mario", "-o", "missing/a.replay"}, 2, "missing/a.replay");
}

}  // namespace
}  // namespace cli
