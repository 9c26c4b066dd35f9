#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "cli/results_text.hpp"
#include "cli/tests/playgrade.hpp"
#include "replays/replay_file.hpp"
#include "replays/session.hpp"
#include "sim/core/games.hpp"
#include "sim/core/text.hpp"

namespace cli {
namespace {

using nlohmann::json;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

constexpr std::string_view goals = R"(assignment = "puzzle"
game = "sokoban"
level = "levels.xsb:2"
[checks]
solved = { win = true, points = 60 }
short = { within_moves = 3, points = 20.5 }
quick = { within_seconds = 0.61, points = 10 }
pushed = { expect = ["pushes >= 1"], points = 9.5 }
)";
constexpr std::string_view easy_level = "#####\n#@$.#\n#####\n";
constexpr std::string_view set_level = "#######\n#@ $ .#\n#     #\n#######\n";

class Grade : public testing::Test {
 protected:
  Grade() {
    folder.write("course/goals.toml", goals);
    folder.write("course/levels.xsb", std::string(easy_level) + "\n" + std::string(set_level));
  }

  Outcome run(const std::string& command, const std::vector<std::string>& more) {
    std::vector<std::string> words{command, "course/goals.toml"};
    words.insert(words.end(), more.begin(), more.end());
    return playgrade(words);
  }

  json result_of(const std::string& path) {
    return json::parse(run("check", {path, "--json"}).out)["submissions"][0];
  }

  json check(std::string_view bytes) {
    folder.write("a.txt", bytes);
    return result_of("a.txt");
  }

  std::string why_unreadable(std::string_view bytes) {
    const json result = check(bytes);
    EXPECT_EQ(result["checks"][0]["verdict"], "fail");
    EXPECT_EQ(result["pending"], 0);
    return result["checks"][0]["message"];
  }

  Playgrade playgrade;
  const io::TemporaryFolder& folder = playgrade.folder;
};

// Steps right, 300 ms apart.
replays::Replay replay_on(std::string_view level, int steps) {
  const sim::GameInfo& game = sim::find_game("sokoban");
  sim::Setup setup = game.setup();
  setup.level = game.read_level(level, "level", 1);
  replays::Session session(game, setup);
  for (int i = 0; i < steps; ++i) {
    session.advance({.keys = game.key("right")}, 1);
    session.advance({}, 29);
  }
  return session.replay();
}

TEST_F(Grade, PrintsTheClassAndExitsWith0WhateverItScored) {
  folder.write("in/ann.txt", "tap right x3");
  folder.write("in/bo.lurd", "durRR");
  folder.write("in/cy\x1B.txt", "tap rihgt");
  const Outcome outcome = run("grade", {"in"});
  EXPECT_EQ(outcome.status, 0) << outcome;
  EXPECT_THAT(outcome.out, StartsWith(R"(submission     score  pending  a b c d e
ann          100/100        0  + + + + +
bo          69.5/100        0  + + F F +
cy\x1b         0/100        0  F - - - -

+ pass   F fail   ? review   - skipped   E error
a builds   b solved   c short   d quick   e pushed

bo
  fail  short  Won, but it took 5 moves, and the limit is 3.
  fail  quick  Won, but it took 1.21 s, and the limit is 0.61 s.

cy\x1b
  fail  builds  cy\x1b.txt:1: unknown key 'rihgt')"));
  EXPECT_THAT(outcome.err, HasSubstr("[3/3] "));
  EXPECT_THAT(outcome.err, Not(HasSubstr("\x1B")));
  EXPECT_THAT(
      folder.read("results/grades.csv"),
      StartsWith("id,score,pending,max_score,pending_vetoes,builds,solved,short,quick,"
                 "pushed,builds:points,builds:note,solved:points,solved:note,short:points,"
                 "short:note,quick:points,quick:note,pushed:points,pushed:note\n"
                 "ann,100,0,100,,pass,pass,pass,pass,pass,0,,60,,20.5,,10,,9.5,\nbo,69.5,0,100,"));
}

TEST_F(Grade, SlowsLivePlayToTheRubricsLockout) {
  playgrade({"run", "sokoban", "-", "--level", "course/levels.xsb:2", "-o", "live.replay"},
            "set lockout_ms 0\nset tap_period_ms 100\nmoves rRR");
  const json result = result_of("live.replay");
  EXPECT_EQ(result["score"], 100) << result;
  EXPECT_EQ(result["checks"][3]["measured"]["time_ms"], 610);
}

TEST_F(Grade, ReadsASolutionUnderAHeading) {
  for (const std::string text :
       {"Solution: rRR", "solution\n\nrR\nR\n", "Solution/Moves 3/2\nrRR",
        "Solution (moves: 3)\r\nrRR\r\nSolution 2\r\ndurRR",
        "Two\n#######\n#@ $ .#\nTitle: Two\nSolution:\nrRR\n\nDate: today"}) {
    EXPECT_EQ(check(text)["score"], 100) << text;
  }
  EXPECT_THAT(why_unreadable("Title\nSolution\nrRRx\n"), HasSubstr("a.txt:3:"));
}

TEST_F(Grade, WritesTheContractsJsonAndASimulatedReplay) {
  folder.write("in/ann.txt", "rRR");
  const Outcome outcome = run("grade", {"in", "-o", "out", "-j", "2", "--json"});
  EXPECT_EQ(outcome.out, folder.read("out/results.json"));
  const json results = json::parse(outcome.out);
  EXPECT_EQ(results["assignment"], "puzzle");
  EXPECT_EQ(results["submissions"][0]["max_score"], 100);
  EXPECT_EQ(results["submissions"][0]["checks"][2], json::parse(R"({
    "id": "short", "verdict": "pass", "message": "Met after 0.61 s: a win, at most 3 moves.",
    "measured": {"time_ms": 610, "moves": 3}, "replay": "replays/ann/short.replay", "tick": 61,
    "notes": [], "mark": null})"));
  const replays::Replay replay = replays::read_replay(folder / "out/replays/ann/short.replay");
  EXPECT_TRUE(replay.is_simulated());
  EXPECT_EQ(replay.status, sim::Status::won);
}

TEST_F(Grade, ExitStatusesTellWhoseFaultItIs) {
  folder.write("in/good.txt", "rrr");
  folder.write("in/bad.txt", "r");
  const Outcome good = run("check", {"in/good.txt"});
  EXPECT_EQ(good.status, 0) << good;
  EXPECT_THAT(good.out, HasSubstr("results/replays/good/solved.replay at tick 61\n"));
  EXPECT_THAT(good.out, HasSubstr("\ngood: 100/100\n"));
  EXPECT_EQ(run("check", {"in/bad.txt"}).status, 1);
  EXPECT_EQ(run("check", {"in/none.txt"}).status, 2);
  EXPECT_EQ(run("grade", {"in/good.txt"}).status, 2);
  EXPECT_EQ(run("grade", {"in", "-j", "0"}).status, 2);
  EXPECT_EQ(playgrade.shell("mkfifo in/pipe").status, 0);
  EXPECT_EQ(run("check", {"in/pipe"}).status, 3);
  EXPECT_EQ(run("grade", {"in"}).status, 3);

  folder.write("course/goals.toml", std::string(goals) + "talk = { manual = 'Talk.', points = 5 }");
  const Outcome pending = run("check", {"in/good.txt"});
  EXPECT_EQ(pending.status, 0);
  EXPECT_THAT(pending.out, HasSubstr("good: 100/105 (5 more pending)"));
}

TEST_F(Grade, ATypoInTheRubricIsOneLineAndLeavesNothingBehind) {
  folder.write("course/goals.toml", std::string(goals) + "x = { win = true, pionts = 1 }");
  folder.write("in/a.txt", "rrr");
  const Outcome outcome = run("grade", {"in"});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, StartsWith("playgrade: course/goals.toml:9: unknown key 'pionts'"));
  EXPECT_EQ(sim::split_lines(outcome.err).size(), 1);
  EXPECT_FALSE(folder.has("results"));
}

TEST_F(Grade, TakesScriptsReplaysAndWrappedLurdAlike) {
  EXPECT_EQ(check("moves 3r\nexpect moves == 99")["score"], 100);
  EXPECT_EQ(check("\xEF\xBB\xBF; mine\r\nr2\r\nR\r\n")["score"], 100);
  EXPECT_EQ(check(encode_replay(replay_on(set_level, 3)))["checks"][0]["notes"], json::array());
  EXPECT_EQ(result_of("a.txt")["score"], 100);
}

TEST_F(Grade, LimitsHoldAtTheirBoundary) {
  EXPECT_EQ(check("wait 1 tick\nmoves rrr")["checks"][3]["verdict"], "fail");
  EXPECT_EQ(check("moves rrr\nwait 3599.1s")["score"], 100);
  EXPECT_EQ(why_unreadable("moves rrr\nwait 3599.11s"),
            "a.txt: lasts longer than the limit of 3600 s");
}

TEST_F(Grade, TheGoalsOfOneCheckAreMetByAnyOneRound) {
  const json result = check("moves durrr\ntap boot\nmoves rrr\ntap boot");
  EXPECT_EQ(result["checks"][2]["verdict"], "pass");
  EXPECT_EQ(result["checks"][3]["verdict"], "fail");
  EXPECT_EQ(result["checks"][4]["message"],
            "At the end of the run, expected pushes >= 1, but it is 0.");
}

TEST_F(Grade, AReplayIsSimulatedAgainOnTheRubricsLevel) {
  const replays::Replay won_elsewhere = replay_on(easy_level, 1);
  ASSERT_EQ(won_elsewhere.status, sim::Status::won);
  const json result = check(encode_replay(won_elsewhere));
  EXPECT_EQ(result["score"], 0);
  EXPECT_THAT(result["checks"][1]["message"], HasSubstr("It was played without its own level."));
}

TEST_F(Grade, AScriptChangesNothingButItsTaps) {
  EXPECT_EQ(check("level\n|#####\n|#@$.#\n|#####\ntap right")["score"], 0);
  EXPECT_EQ(check("level no-such-file.xsb\nmoves rrr")["score"], 100);
  EXPECT_EQ(check("set tap_period_ms 400\nmoves rrr")["checks"][1]["tick"], 81);

  const json result =
      check("seed 7\nset lockout_ms 0\nset tap_period_ms 20\nsend data x\nmoves rrr");
  EXPECT_EQ(result["score"], 0);
  EXPECT_EQ(result["checks"][0]["notes"][0],
            "It was played without its seed 7 (the rubric's is 0), its lockout_ms 0 (the rubric's "
            "is 300), its data from storage.");
  const replays::Replay played = replays::read_replay(folder / "results/replays/a/solved.replay");
  EXPECT_EQ(played.seed, 0);
  EXPECT_EQ(played.inputs.at(0).data, "");
}

TEST_F(Grade, AnUnreadableRunFailsBuildsWithItsLineAndCause) {
  EXPECT_THAT(why_unreadable("rrr\nrxr\nrrr"), StartsWith("a.txt:2: 'x' is not a move"));
  EXPECT_THAT(why_unreadable("rr\nr)\nrrr"), StartsWith("a.txt:2: a ')'"));
  EXPECT_THAT(why_unreadable("game pairs"), StartsWith("a.txt:1: this script is for 'pairs'"));
  EXPECT_THAT(why_unreadable("set tap_ms 900\ntap up"), StartsWith("a.txt: tap_ms (900)"));
  EXPECT_EQ(why_unreadable("# nothing"), "a.txt: holds no input");
}

TEST_F(Grade, WhatPlaygradeCannotOpenIsPendingNotFailed) {
  const std::string replay = encode_replay(replay_on(set_level, 3));
  EXPECT_EQ(check(replay.substr(0, replay.size() - 3))["pending"], 100);
  replays::Replay newer = replay_on(set_level, 3);
  EXPECT_EQ(check(replays::wrap("", replays::format_version + 1))["pending"], 100);
  ++newer.rules_version;
  EXPECT_EQ(check(encode_replay(newer))["pending"], 100);
  folder.write("b.zip", "PK\3\4");
  EXPECT_EQ(result_of("b.zip")["pending"], 100);
}

TEST_F(Grade, ResultsInsideASubmissionAreNotItsRuns) {
  folder.write("ann/run.txt", "r");
  EXPECT_EQ(run("check", {"ann", "-o", "ann/results"}).status, 1);
  folder.write("ann/run.txt", "rrr");
  EXPECT_THAT(run("check", {"ann", "-o", "ann/results"}).out, HasSubstr("ann: 100/100"));
}

TEST_F(Grade, SeveralRunsWaitForAHint) {
  folder.write("ann/readme.md", "Here is my solution.");
  folder.write("ann/new.txt", "rrr");
  EXPECT_EQ(result_of("ann")["score"], 100);
  folder.write("ann/old.txt", "r");
  EXPECT_EQ(result_of("ann")["pending"], 100);
  folder.write("hints.toml", "file = 'new.txt'");
  EXPECT_THAT(run("check", {"ann", "--hints", "hints.toml"}).out, HasSubstr("ann: 100/100"));
  folder.write("hints.toml", "file = 'neu.txt'");
  EXPECT_EQ(run("check", {"ann", "--hints", "hints.toml"}).status, 2);
}

TEST(ClassText, FitsEighteenChecksInEightyColumnsAndSaysACommonReasonOnce) {
  grading::SubmissionResult result{.id = "a-long-student-name", .score = {{6000, 4000, 10000}}};
  for (int i = 0; i < 18; ++i) {
    result.checks.push_back({"some-check-" + std::to_string(i), grading::Verdict::pass});
  }
  result.checks.back().verdict = grading::Verdict::review;
  result.checks.back().message = "Look at it.";
  grading::SubmissionResult broken = result;
  broken.checks.back() = {"some-check-17", grading::Verdict::skipped};
  const std::string text = class_text({"x", {broken, result, result}});
  for (const std::string_view line : sim::split_lines(text)) EXPECT_LE(line.size(), 80) << line;
  EXPECT_THAT(text, HasSubstr("Every submission"));
  EXPECT_EQ(text.find("Look at it."), text.rfind("Look at it."));
}

}  // namespace
}  // namespace cli
