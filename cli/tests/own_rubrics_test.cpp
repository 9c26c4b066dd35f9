#include <gmock/gmock.h>

#include "cli/tests/playgrade.hpp"

namespace cli {
namespace {

using testing::HasSubstr;
using testing::Not;

class ShippedExample : public testing::TestWithParam<const char*> {};

// Without --quick, which also plays each fault on the other checks, this takes three times as long.
TEST_P(ShippedExample, TellsItsSamplesApartOnceInstalled) {
  const Outcome outcome =
      Playgrade().shell("cmake --install '" PLAYGRADE_BUILD_DIR
                        "' --prefix \"$PWD/p\" >/dev/null && "
                        "p/bin/playgrade samples --quick p/share/playgrade/examples/" +
                        std::string(GetParam()) + "/rubric.toml");
  EXPECT_EQ(outcome.status, 0) << outcome;
  EXPECT_THAT(outcome.out, Not(HasSubstr("No sample is listed")));
}

INSTANTIATE_TEST_SUITE_P(Each, ShippedExample, testing::Values("snake", "tetris", "pong"),
                         [](const auto& one) { return one.param; });

TEST(CarrierBoard, IsFoundOutUnlessTheRubricNamesIt) {
  Playgrade playgrade;
  playgrade.shell("cp -r '" PLAYGRADE_SOURCE_DIR "/examples/pong/solution' .");
  playgrade.folder.write("down.txt", "wait 1s\nhold down 200ms\nexpect blue moved down\n");
  const auto tried = [&](const std::string& settings, const std::string& failing) {
    playgrade.folder.write("rubric.toml", settings + R"(
        assignment = "pong"
        runs_on = "nano"
        checks.down.script = "down.txt"
        [samples]
        v0 = { path = "solution" }
        v1 = { replace = ["key_down = 1", "key_down = 0"], fails = [)" +
                                              failing + "] }");
    return playgrade({"samples", "rubric.toml"});
  };
  const Outcome found = tried("", "");
  EXPECT_EQ(found.status, 0) << found;
  const Outcome named = tried("settings.board = '2023-v0'", "'down'");
  EXPECT_EQ(named.status, 0) << named;
}

struct NewGame : testing::Test {
  void SetUp() override {
    ASSERT_EQ(playgrade({"init", "--new", "my tetris", "--runs-on", "console"}).status, 0);
    playgrade.shell("mkdir class; cp -r '" PLAYGRADE_SOURCE_DIR
                    "/examples/tetris/solution' class/ann");
  }

  Playgrade playgrade;
};

TEST_F(NewGame, ItsFirstDraftGradesAClassAndMakesABundle) {
  const Outcome outcome = playgrade.shell(
      "playgrade check rubric.toml class/ann; test -s results/feedback.html && "
      "playgrade grade rubric.toml class && test -s results/report/index.html && "
      "test ! -e results/feedback.html && "
      "playgrade mark results ann style 15 && playgrade export results --to csv -o grades.csv && "
      "playgrade init rubric.toml job --for autolab && tar -tf job/autograde.tar");
  ASSERT_EQ(outcome.status, 0) << outcome;
  EXPECT_THAT(playgrade.folder.read("grades.csv"), HasSubstr(",95"));
  EXPECT_THAT(outcome.out, HasSubstr("rubric/checks.py"));
}

TEST_F(NewGame, WhatIsPlayedBecomesACheckThatTellsSamplesApart) {
  const Outcome played =
      playgrade({"play", "rubric.toml", "--submission", "class/ann", "--script", "rows.txt"},
                "IIO\na\na\na\nx\nd\nx\nd\nd\nd\nd\nx\n");
  ASSERT_EQ(played.status, 0) << played;
  EXPECT_THAT(playgrade.folder.read("rows.txt"), HasSubstr("\nseed 0\n"));
  EXPECT_THAT(playgrade.folder.read("rows.txt"),
              HasSubstr("enter \"x\"\nexpect reply contains \"Score: 100\"\n"));
  playgrade.folder.write("rows.toml", R"(assignment = "rows"
      runs_on = "console"
      checks.rows.script = "rows.txt"
      [samples]
      right = { path = "class/ann" }
      mean = { replace = ["+= 100", "+= 10"], fails = ["rows"] }
      unlisted = { replace = ["+= 100", "+= 1"] }
      vague = { replace = ["score", "points"] })");
  EXPECT_EQ(playgrade({"samples", "rows.toml", "right", "mean"}).status, 0);
  const Outcome surprise = playgrade({"samples", "rows.toml", "unlisted"});
  EXPECT_EQ(surprise.status, 1);
  EXPECT_THAT(surprise.out, HasSubstr("unlisted: rows should be pass, and is fail."));
  EXPECT_TRUE(playgrade.folder.has("sample-replays/unlisted/rows.replay"));
  EXPECT_THAT(playgrade({"samples", "rows.toml"}).err,
              HasSubstr("rows.toml:8: sample vague: 'score' is in several places"));
}

}  // namespace
}  // namespace cli
