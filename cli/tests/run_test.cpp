#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "cli/tests/playgrade.hpp"
#include "io/tests/decode_png.hpp"
#include "replays/replay_file.hpp"
#include "sim/core/games.hpp"

namespace cli {
namespace {

using Json = nlohmann::ordered_json;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr std::string_view two_levels = "######\n#@ $.#\n######\n\n#####\n#@$.#\n#####\n";

std::vector<std::string> member_names(const Json& object) {
  std::vector<std::string> names;
  for (const auto& member : object.items()) names.push_back(member.key());
  return names;
}

class Commands : public testing::Test {
 protected:
  Commands() {
    folder.write("levels.xsb", two_levels);
    folder.write("win.txt", "level levels.xsb\nmoves rr\n");
  }

  std::string succeeds(const std::string& line) const {
    const Outcome outcome = playgrade.shell(line);
    EXPECT_EQ(outcome.status, 0) << line << '\n' << outcome;
    EXPECT_EQ(outcome.err, "") << line;
    return outcome.out;
  }

  Json json(const std::string& line) const { return Json::parse(succeeds(line + " --json")); }

  void fails(const std::string& line, int status, const std::string& cause) const {
    const Outcome outcome = playgrade.shell(line);
    EXPECT_EQ(outcome.status, status) << line << '\n' << outcome;
    EXPECT_THAT(outcome.err, HasSubstr(cause)) << line;
    EXPECT_EQ(std::ranges::count(outcome.err, '\n'), 1) << outcome;
  }

  const Playgrade playgrade;
  const io::TemporaryFolder& folder = playgrade.folder;
};

TEST_F(Commands, GamesListsEveryGameInTheContractsShape) {
  const Json games = json("playgrade games");
  ASSERT_EQ(games.size(), sim::all_games().size());
  EXPECT_THAT(member_names(games[0]),
              ElementsAre("name", "tick_ms", "size", "keys", "settings", "fields"));
  EXPECT_EQ(games[0]["keys"], Json({"left", "right", "up", "down", "boot"}));
  EXPECT_EQ(games[0]["settings"]["lockout_ms"], 300);
  EXPECT_THAT(succeeds("playgrade games sokoban"), HasSubstr("lockout_ms"));
}

TEST_F(Commands, RunPrintsTheContractsShape) {
  const Json run = json("playgrade run sokoban win.txt --seed 18446744073709551615");
  EXPECT_THAT(member_names(run), ElementsAre("game", "seed", "ticks", "status", "hash", "fields"));
  EXPECT_EQ(run["seed"], UINT64_MAX);
  EXPECT_EQ(run["ticks"], 60);
  EXPECT_EQ(run["status"], "won");
  EXPECT_EQ(run["fields"]["moves"], 2);
  EXPECT_EQ(run["fields"]["pushes"], 1);
}

TEST_F(Commands, FlagsOverrideTheHeader) {
  folder.write("a.txt", "seed 3\nset tap_period_ms 500\nlevel missing.xsb\ntap right\n");
  const Json run =
      json("playgrade run sokoban - <a.txt --seed 010 --set tap_period_ms=40 --level levels.xsb:2");
  EXPECT_EQ(run["seed"], 10);
  EXPECT_EQ(run["ticks"], 4);
  EXPECT_EQ(run["status"], "won");
}

TEST_F(Commands, AHeadersLevelIsFoundBesideItsScript) {
  folder.write("deep/mine.xsb", two_levels);
  folder.write("deep/a.txt", "level mine.xsb:2\ntap right\nexpect status == won\n");
  succeeds("playgrade run sokoban deep/a.txt");
}

TEST_F(Commands, EachUnmetExpectationIsReportedAndTheReplayIsStillWritten) {
  folder.write("a.txt", "expect moves == 1\nexpect moves == 0\nexpect status == won\n");
  const Outcome outcome = playgrade.shell("playgrade run sokoban a.txt -o a.replay --json");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, testing::MatchesRegex("a.txt:1: [^\n]*\na.txt:3: [^\n]*\n"));
  EXPECT_EQ(Json::parse(outcome.out)["status"], "playing");
  succeeds("playgrade replay verify a.replay");
}

TEST_F(Commands, BadInputGetsOneLineThatNamesTheCause) {
  const std::string run = "playgrade run sokoban win.txt ";
  fails("playgrade run sokobn win.txt", 2, "did you mean sokoban?");
  fails("playgrade run sokoban", 2, "give one of a script");
  fails("playgrade run sokoban lost.txt", 2, "lost.txt: cannot read: No such file");
  fails("echo 'tap lft' | playgrade run sokoban -", 2, "<stdin>:1: unknown key 'lft'");
  fails("printf 'level\\n|#@#\\n' | playgrade run sokoban -", 2, "<stdin>:");
  fails("playgrade run pairs --bot --level levels.xsb", 2, "pairs takes no level");
  fails(run + "--bot", 2, "give one of a script");
  fails(run + "--seed -1", 2, "--seed must be a whole number");
  fails(run + "--set lockout_ms", 2, "--set takes NAME=VALUE");
  fails(run + "--set lockout=1", 2, "choose from lockout_ms");
  fails(run + "--set lockout_ms=-1", 2, "from 0 to");
  fails(run + "--level levels.xsb:0", 2, "levels count from 1");
  fails(run + "--level levels.xsb:3", 2, "levels.xsb");
  fails(run + "--firmware win.txt", 2, "sokoban takes no --firmware");
  fails(run + "--screenshot a.png", 2, "sokoban has none");
  fails(run + "--player ' '", 2, "must not be blank");
  fails(run + "-o no/a.replay", 2, "no/a.replay: cannot write");
  fails(run + "-o /dev/full", 3, "No space left");
}

TEST_F(Commands, AnOutputNeverOverwritesAnInput) {
  fails("playgrade run sokoban win.txt -o ./win.txt", 2, "would overwrite an input");
  fails("playgrade run sokoban win.txt -o levels.xsb", 2, "would overwrite an input");
  fails("playgrade run sokoban --bot --level levels.xsb:2 -o levels.xsb", 2, "would overwrite");
  succeeds("playgrade run sokoban win.txt --db a.db");
  fails("playgrade scores sokoban --db a.db --run 1 -o a.db", 2, "would overwrite an input");
  EXPECT_EQ(folder.read("levels.xsb"), two_levels);
}

TEST_F(Commands, TheSameInputsGiveTheSameBytesWhoeverRunsThemAndWherever) {
  succeeds("playgrade run sokoban win.txt -o a.replay --player a");
  succeeds("mkdir b && cd b && TZ=Asia/Taipei playgrade run sokoban ../win.txt -o b.replay");
  EXPECT_EQ(folder.read("a.replay"), folder.read("b/b.replay"));
}

TEST_F(Commands, TenMinutesOfSokobanFitInThreeThousandBytes) {
  sim::Rng rng(1);
  std::vector<int> ticks(60'000);
  for (int i = 0; i < std::ssize(ticks); ++i) ticks[i] = i;
  rng.shuffle(ticks);
  ticks.resize(1500);
  ticks.push_back(60'000);
  std::ranges::sort(ticks);
  std::string script = "wait " + std::to_string(ticks[0]) + " ticks\n";
  for (int i = 0; i < 1500; ++i) {
    const std::string key(sim::find_game("sokoban").keys[rng.below(5)]);
    script += (i % 2 == 0 ? "hold " + key : "wait") + " " +
              std::to_string(ticks[i + 1] - ticks[i]) + " ticks\n";
  }
  folder.write("long.txt", script);
  succeeds("playgrade run sokoban long.txt -o a.replay");
  const Json info = json("playgrade replay info a.replay");
  EXPECT_EQ(info["ticks"], 60'000);
  EXPECT_EQ(info["input_changes"], 1500);
  EXPECT_LE(folder.read("a.replay").size(), 3000);
}

TEST_F(Commands, AReplaysScriptReadsAsOneWouldWriteItAndGivesTheSameBytes) {
  const std::string commands =
      "tap left x2\nmark \"a \\\"b\\\"\"\nmoves udl\nwait 7 ticks\npress up\nhold down 1 tick\n"
      "wait 2 ticks\nrelease up\ntap right\n";
  folder.write("a.txt", "seed 4\nset lockout_ms 0\nlevel levels.xsb\n" + commands);
  succeeds("playgrade run sokoban a.txt -o a.replay && rm levels.xsb");
  const std::string script = succeeds("playgrade replay script a.replay");
  EXPECT_THAT(script,
              testing::StartsWith("game sokoban\nrules 1\nseed 4\nset lockout_ms 0\nlevel"));
  EXPECT_THAT(script, testing::EndsWith("|######\n\n" + commands));
  succeeds("playgrade replay script a.replay | playgrade run sokoban - -o b.replay");
  EXPECT_EQ(folder.read("a.replay"), folder.read("b.replay"));
}

TEST_F(Commands, DamagedReplaysAreNamedAndDoNotStopTheOthers) {
  succeeds("playgrade run sokoban win.txt -o a.replay");
  std::string bytes = folder.read("a.replay");
  folder.write("short.replay", bytes.substr(0, 100));
  bytes[100] ^= 4;
  folder.write("flipped.replay", bytes);
  replays::Replay altered = replays::read_replay(folder / "a.replay");
  altered.level = {"", "#######\n#@  $.#\n#######\n"};
  replays::write_replay(folder / "desync.replay", altered);

  fails("playgrade replay verify short.replay", 1, "short.replay: the replay is truncated");
  fails("playgrade replay verify flipped.replay", 1, "its checksum does not match");
  fails("playgrade replay verify desync.replay", 1, "desync.replay: desync at tick");
  fails("playgrade replay verify win.txt", 2, "win.txt: not a Playgrade replay");
  fails("playgrade replay info flipped.replay", 2, "flipped.replay: the replay is damaged");
  fails("playgrade replay diff a.replay desync.replay", 2, "desync.replay: desync at tick");
  fails("playgrade run sokoban a.replay", 2, "this is a replay");
  EXPECT_THAT(playgrade({"replay", "verify", "short.replay", "a.replay"}).out,
              HasSubstr("a.replay: ok"));
}

TEST_F(Commands, DiffNamesTheFirstTickAndField) {
  folder.write("b.txt", "level levels.xsb\nmoves ru\n");
  succeeds("playgrade run sokoban win.txt -o a.replay && playgrade run sokoban b.txt -o b.replay");
  EXPECT_EQ(succeeds("playgrade replay diff a.replay a.replay"), "the runs are the same\n");
  const Outcome outcome = playgrade({"replay", "diff", "a.replay", "b.replay"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_EQ(outcome.out,
            "tick 31: field scene differs: 'scores' vs 'play'\n"
            "  from tick 30, input differs: right vs up\n");
}

TEST_F(Commands, ScoresKeepsTheBestThreeOfALevelKnownByItsContent) {
  folder.write("copy.txt", "Another title\n######\n#@-$.#\n######\n");
  const auto play = [&](const std::string& moves, const std::string& flags) {
    succeeds("echo moves " + moves + " | playgrade run sokoban - " + flags);
  };
  play("rlrlrr", "--level levels.xsb --player slow");
  play("rlrr", "--level levels.xsb --player first");
  play("rlrr", "--level copy.txt --player second");
  play("rr", "--level levels.xsb --player \"Zoë 李';--\" --set lockout_ms=0");
  play("rr", "--level levels.xsb --player changed --set max_boxes=3");
  play("r", "--level levels.xsb --player unfinished");
  succeeds("playgrade run sokoban --bot --level levels.xsb");

  const Json rows = json("playgrade scores sokoban");
  ASSERT_EQ(rows.size(), 1);
  EXPECT_THAT(member_names(rows[0]), ElementsAre("level", "boxes", "best"));
  EXPECT_EQ(rows[0]["boxes"], 1);
  EXPECT_EQ(rows[0]["best"].dump(),
            R"([{"player":"Zoë 李';--","moves":2},)"
            R"({"player":"first","moves":4},{"player":"second","moves":4}])");
  EXPECT_THAT(succeeds("playgrade scores sokoban"), HasSubstr("3  second"));
  EXPECT_EQ(json("playgrade scores sokoban --runs").size(), 6);
}

TEST_F(Commands, TheScoreboardIsTheFlagThenTheVariableThenTheDataFolder) {
  const std::string run = " playgrade run sokoban win.txt";
  EXPECT_EQ(json("playgrade scores sokoban"), Json::array());
  EXPECT_FALSE(folder.has(".local"));
  succeeds("LOGNAME=ada PLAYGRADE_DB=variable.db" + run + " --db flag.db");
  EXPECT_FALSE(folder.has("variable.db"));
  succeeds("PLAYGRADE_DB=variable.db XDG_DATA_HOME=$PWD/data" + run);
  EXPECT_FALSE(folder.has("data"));
  succeeds("XDG_DATA_HOME=$PWD/data" + run + " &&" + run);
  for (const char* file :
       {"variable.db", "data/playgrade/scores.db", ".local/share/playgrade/scores.db"}) {
    EXPECT_TRUE(folder.has(file)) << file;
  }
  EXPECT_EQ(json("playgrade scores sokoban --db flag.db")[0]["best"][0]["player"], "ada");
}

TEST_F(Commands, AStoredRunGivesItsReplayBack) {
  succeeds("playgrade run sokoban win.txt -o a.replay");
  succeeds("playgrade scores sokoban --run 1 -o b.replay");
  EXPECT_EQ(folder.read("a.replay"), folder.read("b.replay"));
  fails("playgrade scores sokoban --run 1 -o c.replay --json", 2, "neither --runs nor --json");
  fails("playgrade scores sokoban --run 2 -o c.replay", 2, "no run 2 of sokoban");
}

TEST_F(Commands, ABrokenScoreboardLosesNeitherTheResultNorTheReplay) {
  folder.write("essay.db", std::string(2000, 'e'));
  const Outcome outcome = playgrade.shell("playgrade run sokoban win.txt --db essay.db --json");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("essay.db: not a Playgrade scoreboard"));
  EXPECT_EQ(Json::parse(outcome.out)["status"], "won");
  succeeds("playgrade replay verify sokoban-*.replay");
  fails("playgrade run sokoban win.txt --db essay.db -o a.replay", 2, "not a Playgrade scoreboard");
  succeeds("playgrade replay verify a.replay");
}

TEST_F(Commands, ManyRunsAtOnceAreAllScored) {
  succeeds("seq 24 | xargs -P 24 -n 1 playgrade run sokoban win.txt --player");
  EXPECT_EQ(json("playgrade scores sokoban --runs").size(), 24);
}

TEST_F(Commands, ABoardsRunLeavesAScreenshotAndAnObservedReplay) {
  const std::string run =
      "playgrade run nano - --firmware '" PLAYGRADE_BUILD_DIR "/firmware/sokoban.elf' ";
  succeeds("printf 'wait 1s\\ntap boot\\n' | " + run + "--screenshot lcd.png -o a.replay");
  const replays::Replay replay = replays::read_replay(folder / "a.replay");
  const sim::Picture lcd = io::decode_png(folder.read("lcd.png"));
  EXPECT_EQ(lcd.width, 160);
  EXPECT_TRUE(lcd == *replay.observations.at(replay.length()).picture);
  succeeds("playgrade replay script a.replay | " + run + "-o b.replay");
  EXPECT_TRUE(folder.read("a.replay") == folder.read("b.replay"));
  EXPECT_THAT(succeeds("playgrade replay verify a.replay"), HasSubstr("ok: observed nano"));
}

TEST_F(Commands, ABoardsTroubleIsSaidOnStandardError) {
  // The reference's start-up code, and nothing where the rest should be.
  const std::string image = io::read_file(PLAYGRADE_BUILD_DIR "/firmware/sokoban.bin", 1 << 20);
  folder.write("cut.bin", image.substr(0, 512) + std::string(image.size(), '\0'));
  const Outcome outcome = playgrade({"run", "nano", "-", "--firmware", "cut.bin"}, "wait 1s");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.err, testing::ContainsRegex("cut.bin: .*illegal instruction.* at pc 0x"));
  EXPECT_THAT(outcome.err, testing::ContainsRegex("cut.bin: the screen is blank .* at pc 0x"));
  fails("playgrade run nano /dev/null --firmware levels.xsb", 2, "playgrade: levels.xsb: ");
  fails("playgrade run nano /dev/null", 2, "nano needs --firmware");
  fails("playgrade run nano --bot", 2, "nano has no bot");
}

// A bot is not ranked, but the same keys from a script are a player's.
TEST_F(Commands, EveryGameWithABotGetsItsOwnTable) {
  for (const sim::GameInfo* game : sim::all_games()) {
    if (!game->make_bot) continue;
    const std::string name(game->name);
    SCOPED_TRACE(name);
    const Json by_bot = json("playgrade run " + name + " --bot --seed 1 -o bot.replay");
    EXPECT_EQ(json("playgrade scores " + name), Json::array());
    EXPECT_EQ(json("playgrade replay script bot.replay | playgrade run " + name + " -"), by_bot);
    // A game that cannot be won ends only once its player stops.
    succeeds("(playgrade replay script bot.replay; echo wait 600s) | playgrade run " + name + " -");
    const Json rows = json("playgrade scores " + name);
    ASSERT_FALSE(rows.empty());
    const std::string measure(game->scoring.measures.at(0).field);
    EXPECT_TRUE(rows[0]["best"][0].contains(measure));
    EXPECT_THAT(succeeds("playgrade scores " + name), HasSubstr(measure));
  }
}

}  // namespace
}  // namespace cli
