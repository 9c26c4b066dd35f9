#include <gtest/gtest.h>

#include "cli/tests/playgrade.hpp"

namespace cli {
namespace {

TEST(Solve, PrintsEachSolution) {
  const Outcome outcome = Playgrade()({"solve", "-"}, "; Hall \x1b[2J\n#@-$-.#\n");
  EXPECT_EQ(outcome.status, 0) << outcome;
  EXPECT_TRUE(outcome.out.starts_with("level 1 (Hall ")) << outcome;
  EXPECT_TRUE(outcome.out.ends_with("): solved, pushes 2 (fewest), moves 3\n  rRR\n")) << outcome;
  EXPECT_EQ(outcome.out.find('\x1b'), std::string::npos);
}

TEST(Solve, ALevelThatStartsWithEveryBoxAtHomeIsWonAfterAPush) {
  Playgrade playgrade;
  playgrade.folder.write("home.xsb", "######\n#@*  #\n#    #\n######\n");
  EXPECT_TRUE(
      playgrade({"solve", "home.xsb"}).out.ends_with("pushes 2 (fewest), moves 6\n  RdrruL\n"));
  const Outcome played =
      playgrade({"run", "sokoban", "-", "--level", "home.xsb"},
                "moves du\nexpect status == playing\nmoves RdrruL\nexpect status == won\n");
  EXPECT_EQ(played.status, 0) << played;
  const Outcome by_bot = playgrade({"run", "sokoban", "--bot", "--level", "home.xsb", "--json"});
  EXPECT_NE(by_bot.out.find("\"won\""), std::string::npos) << by_bot;

  playgrade.folder.write("goals.toml",
                         "assignment = 'a'\ngame = 'sokoban'\nlevel = 'home.xsb'\nchecks.solved = "
                         "{ win = true, points = 1 }\n");
  EXPECT_EQ(playgrade({"check", "goals.toml", playgrade.folder.write("a.txt", "RdrruL")}).status,
            0);
  EXPECT_EQ(playgrade({"check", "goals.toml", playgrade.folder.write("a.txt", "du")}).status, 1);

  EXPECT_TRUE(playgrade({"solve", "-"}, "#@*-#\n").out.ends_with("unsolvable\n"));
  EXPECT_TRUE(
      playgrade({"solve", "-"}, "#@*.#\n").out.ends_with("pushes 1 (fewest), moves 1\n  R\n"));
}

TEST(Solve, GivesALineOfJsonForEachLevelAndGoesOnAfterABadOne) {
  Playgrade playgrade;
  playgrade.folder.write("a.xsb", "; a\n#$.#\n\n; b\n#.@$#\n\n; c\n#@$60-.#\n\n; d\n#@$.#\n");
  const Outcome outcome = playgrade({"solve", "a.xsb", "--json", "--nodes", "20"});
  EXPECT_EQ(outcome.status, 1);
  const std::string nothing = R"("pushes":null,"moves":null,"optimal":false,"solution":null,)";
  EXPECT_EQ(outcome.out,
            R"({"index":1,"title":"a","result":"invalid",)" + nothing +
                R"("line":2,"fault":"has no player"})"
                "\n"
                R"({"index":2,"title":"b","result":"unsolvable",)" +
                nothing +
                R"("line":5,"fault":null})"
                "\n"
                R"({"index":3,"title":"c","result":"unknown",)" +
                nothing +
                R"("line":8,"fault":null})"
                "\n"
                R"({"index":4,"title":"d","result":"solved","pushes":1,"moves":1,"optimal":true,)"
                R"("solution":"R","line":11,"fault":null})"
                "\n");
  EXPECT_TRUE(outcome.err.ends_with("a.xsb:2: level 1 'a' has no player\n")) << outcome;
}

TEST(Solve, RefusesWhatItCannotRead) {
  Playgrade playgrade;
  playgrade.folder.write("notes.txt", "no levels here\n");
  for (const char* file : {"notes.txt", "missing.txt"}) {
    const Outcome outcome = playgrade({"solve", file});
    EXPECT_EQ(outcome.status, 2) << outcome;
    EXPECT_NE(outcome.err.find(file), std::string::npos) << outcome;
  }
  EXPECT_EQ(playgrade({"solve", "-", "--nodes", "0"}, "@$.").status, 2);
}

}  // namespace
}  // namespace cli
