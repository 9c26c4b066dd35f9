// The commands that go with graded programs: serve, init and play --submission.

#include <gmock/gmock.h>

#include "cli/tests/playgrade.hpp"

namespace cli {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

const std::string start = R"({"do":"start","protocol":1,"game":"pairs","seed":3})"
                          "\r\n\n";

TEST(Serve, GreetsAndAnswersUntilItsInputEnds) {
  const Outcome outcome =
      Playgrade()({"serve", "pairs"}, start + R"({"do":"step","ticks":50,"click":[150,140]})");
  EXPECT_EQ(outcome.status, 0) << outcome;
  EXPECT_THAT(outcome.out, StartsWith(R"({"playgrade":1,"takes":["rows",)"));
  EXPECT_THAT(outcome.out, HasSubstr("\n{\"playgrade\":1,\"tick\":50,"));
  EXPECT_THAT(outcome.out, HasSubstr(R"("face_up":true)"));
}

TEST(Serve, NamesTheLineOfAWrongRequest) {
  const Playgrade playgrade;
  const Outcome outcome = playgrade({"serve", "pairs"}, start + R"({"do":"step","ticks":0})");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("stdin:3: \"ticks\" must be from 1 to"));
  EXPECT_EQ(playgrade({"serve", "wheel"}, start).status, 2);
  EXPECT_EQ(playgrade({"serve", "nano"}).status, 2);
}

TEST(Init, WritesARubricAKitAndAStarter) {
  const Playgrade playgrade;
  EXPECT_EQ(playgrade({"init", "Pairs", "a/b"}).out,
            "a/b/rubric.toml\na/b/playgrade.py\na/b/Playgrade.cs\na/b/Game.cs\n");
  EXPECT_THAT(playgrade.folder.read("a/b/Playgrade.cs"), HasSubstr("class VirtualTimer"));
  EXPECT_EQ(playgrade({"init", "pairs", "a/b"}).status, 0);
  EXPECT_EQ(playgrade({"init", "sokoban"}).status, 0);
  EXPECT_THAT(playgrade.folder.read("rubric.toml"), HasSubstr("assignment = \"sokoban\""));
  EXPECT_THAT(playgrade({"init", "pears"}).err, HasSubstr("unknown assignment"));
}

TEST(Init, OverwritesNothing) {
  const Playgrade playgrade;
  playgrade.folder.write("Game.cs", "mine");
  const Outcome outcome = playgrade({"init", "pairs"});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("Game.cs: is there already"));
  EXPECT_EQ(playgrade.folder.read("Game.cs"), "mine");
  EXPECT_FALSE(playgrade.folder.has("rubric.toml"));
  EXPECT_EQ(playgrade({"init", "pairs", "Game.cs"}).status, 2);
}

TEST(PlaySubmission, ShowsOnlyTextAndReplacesNoRoute) {
  const Playgrade playgrade;
  playgrade.folder.write("ann/main.py", R"(
import os
print("\033]0;title\007\033[31mseen before" if os.path.exists("mark") else "new here")
open("mark", "w").write(input("Name? "))
)");
  playgrade.folder.write("route.replay", "mine");
  const Outcome outcome = playgrade({"play", "rpg", "--submission", "ann"}, "Ann\n\n");
  EXPECT_EQ(outcome.status, 0) << outcome;
  EXPECT_EQ(outcome.out, "new here\nName? Ann\n\n\nseen before\nName? \n");
  EXPECT_THAT(outcome.err, HasSubstr("The route is in route-2.replay"));
  EXPECT_EQ(playgrade.folder.read("route.replay"), "mine");
  EXPECT_EQ(playgrade({"replay", "verify", "route-2.replay"}).status, 0);
}

TEST(PlaySubmission, BuildsAsTheRubricSays) {
  const Playgrade playgrade;
  playgrade.folder.write("ann/story.txt", "echo as told; read line");
  const std::string rubric =
      "assignment = 'RPG'\nchecks.starts.points = 1\n"
      "build = { command = 'cp story.txt game', run = 'sh game' }";
  playgrade.folder.write("own.toml", rubric);
  const Outcome outcome = playgrade({"play", "own.toml", "--submission", "ann"});
  EXPECT_EQ(outcome.status, 0) << outcome;
  EXPECT_THAT(outcome.out, StartsWith("as told\n"));
  EXPECT_EQ(playgrade({"play", "own.toml", "--submission", "ann", "-o", "own.toml"}, "a\n").status,
            2);
  EXPECT_EQ(playgrade.folder.read("own.toml"), rubric);
}

TEST(PlaySubmission, RefusesWhatItCouldNotPlayOrKeep) {
  const Playgrade playgrade;
  playgrade.folder.write("ann/main.py", "def (");
  const auto error_of = [&](std::vector<std::string> words) {
    words.insert(words.begin(), {"play", "rpg", "--submission"});
    const Outcome outcome = playgrade(words);
    EXPECT_EQ(outcome.status, 2) << outcome;
    return outcome.err;
  };
  EXPECT_THAT(error_of({"ann"}), HasSubstr("ann: cannot be played"));
  EXPECT_THAT(error_of({"bo"}), HasSubstr("bo"));
  EXPECT_THAT(error_of({"ann", "-o", "no/route.replay"}), HasSubstr("cannot write the route"));
  EXPECT_THAT(error_of({"ann", "--set", "health=1"}), HasSubstr("--set is not for --submission"));
  EXPECT_THAT(playgrade({"play", "sokoban", "--submission", "ann"}).err,
              HasSubstr("ann: cannot be played"));
}

}  // namespace
}  // namespace cli
