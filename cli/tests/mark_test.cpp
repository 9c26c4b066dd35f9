// `mark`, `merge` and regrades, as a TA meets them.
#include <gmock/gmock.h>

#include "cli/tests/playgrade.hpp"

namespace cli {
namespace {

using testing::HasSubstr;
using testing::Not;

class Mark : public testing::Test {
 protected:
  Mark() {
    folder.write("level.xsb", "#######\n#@ $ .#\n#     #\n#######\n");
    set_rubric(3);
    folder.write("in/ann.txt", "rRR");
    folder.write("in/bo.txt", "rduRR");
    folder.write("in/cy.txt", "r");
  }

  void set_rubric(int moves, const std::string& more = "") {
    folder.write("r.toml", "assignment = 'puzzle'\ngame = 'sokoban'\nlevel = 'level.xsb'\n" + more +
                               "\n[checks]\nstyle = { manual = 'It is tidy.', points = 10 }\n"
                               "short = { points = 90, within_moves = " +
                               std::to_string(moves) + " }\n");
  }

  Outcome grade() { return playgrade({"grade", "r.toml", "in"}); }

  Playgrade playgrade;
  const io::TemporaryFolder& folder = playgrade.folder;
};

TEST_F(Mark, ChangesTheScoreAndTheFilesAtOnce) {
  grade();
  const Outcome first =
      playgrade({"mark", "results", "ann", "style", "7.5", "--by", "kim", "--note", "\x1B[2Jok"});
  EXPECT_EQ(first.status, 0) << first;
  EXPECT_EQ(first.out, "ann: 97.5/100; style is pass with 7.5 points\n");
  EXPECT_THAT(folder.read("results/grades.csv"), HasSubstr("ann,97.5,0,100,"));
  EXPECT_THAT(grade().out, testing::AllOf(HasSubstr("kim's mark of 7.5"), Not(HasSubstr("\x1B"))));
  const Outcome second = playgrade({"mark", "results", "ann", "style", "clear"});
  EXPECT_EQ(second.out, "ann: 90/100 (10 more pending); style is review\n");
  EXPECT_THAT(second.err, HasSubstr("it replaces kim's mark of 7.5"));
  EXPECT_EQ(playgrade({"mark", "results", "ann", "late", "10%"}).out,
            "ann: 81/100 (9 more pending); the late penalty is 10%\n");
}

TEST_F(Mark, BadUsageNamesTheCauseAndChangesNothing) {
  grade();
  const std::string before = folder.read("results/results.json");
  for (const auto& [line, cause] :
       {std::pair{"mark results ann style 7,5", "'7,5' is not a mark"},
        {"mark results ann style 1.234", "is not a mark"},
        {"mark results ann style 50%", "is not a mark"},
        {"mark results ann style 11", "style takes from 0 to 10 points"},
        {"mark results ann late 10", "give a penalty such as 10%"},
        {"mark results ann late fail", "from 0% to 100%"},
        {"mark results anne style pass", "did you mean ann"},
        {"mark nowhere ann style pass", "nowhere: holds no results"},
        {"merge results", "merge needs -o"},
        {"grade r.toml in --shard 0/2", "K from 1 to N"},
        {"grade r.toml in --shard 2", "K from 1 to N"},
        {"grade r.toml in --shards 2", "go with --slurm"}}) {
    const Outcome outcome = playgrade.shell(std::string("playgrade ") + line);
    EXPECT_EQ(outcome.status, 2) << line;
    EXPECT_THAT(outcome.err, HasSubstr(cause));
  }
  EXPECT_EQ(folder.read("results/results.json"), before);
  EXPECT_FALSE(folder.has("nowhere"));
}

TEST_F(Mark, ARegradeSaysWhoseScoreMovedAndWhatItRan) {
  grade();
  EXPECT_THAT(grade().err, HasSubstr("0 run, 0 scored again without running, 3 unchanged"));
  set_rubric(5);
  const Outcome tolerant = grade();
  EXPECT_THAT(tolerant.out, HasSubstr("Changed\n  bo  0 (+10 pending) -> 90 (+10 pending)  the "
                                      "rubric changed: short fail -> pass\n"));
  EXPECT_THAT(tolerant.err, HasSubstr("0 run, 3 scored again"));
  folder.write("level.xsb", "########\n#@ $  .#\n########\n");
  EXPECT_THAT(grade().err, HasSubstr("[3/3]"));
  EXPECT_THAT(folder.read("results/grades.csv"), HasSubstr("ann,0,10,"));
  set_rubric(5, "seed = 4");
  EXPECT_THAT(grade().err, Not(HasSubstr("scored again")));
}

TEST_F(Mark, AMessageFollowsARewordedRuleWithNothingRun) {
  grade();
  playgrade.shell("sed -i \"s/points = 10 }/points = 10, rule = 'It is neat.' }/\" r.toml");
  const Outcome outcome = grade();
  EXPECT_THAT(outcome.out, HasSubstr("For a person to decide: It is neat."));
  EXPECT_THAT(outcome.err, HasSubstr("0 run"));
}

TEST_F(Mark, MergedShardsEqualOneRun) {
  const Outcome outcome = playgrade.shell(
      "playgrade grade r.toml in --json >one.json && for k in 1 2 3 4; do "
      "playgrade grade r.toml in --shard $k/4 -o part$k || exit; done && "
      "playgrade merge part* -o all --json | cmp - one.json && diff -r -x '*.db' all results");
  EXPECT_EQ(outcome.status, 0) << outcome;
}

TEST_F(Mark, TheCommentsOfABareImageHoldNothingUp) {
  folder.write("r.toml",
               "assignment = 'sokoban'\n[checks]\nbuilds.points = 1\ncomments.veto = true");
  const Outcome outcome =
      playgrade({"check", "r.toml", PLAYGRADE_BUILD_DIR "/firmware/sokoban.elf", "--json"});
  EXPECT_THAT(outcome.out, HasSubstr(R"("verdict": "review")"));
  EXPECT_THAT(outcome.out, HasSubstr(R"("score": 1,)"));
  EXPECT_THAT(outcome.out, HasSubstr(R"("holdups": [])"));
}

TEST_F(Mark, AFullDiskIsTheMachinesFaultAndLosesNothing) {
  std::filesystem::create_directory(folder / "disk");
  if (playgrade.shell("unshare -rm mount -t tmpfs none disk").status != 0) {
    GTEST_SKIP() << "a user cannot mount a disk of their own here";
  }
  folder.write("fill.sh", R"(
    playgrade grade r.toml in -o calm
    for size in $(seq 8 12 2000); do
      mount -t tmpfs -o size=${size}k none disk
      playgrade grade r.toml in -o disk/out
      status=$?
      mount --options-mode ignore -o remount,size=8m disk
      playgrade grade r.toml in -o disk/out && diff -r -x '*.db' calm disk/out || exit 1
      umount disk
      [ $status = 3 ] || exit $status
      echo full >>log
    done)");
  const Outcome outcome = playgrade.shell("unshare -rm sh fill.sh >/dev/null");
  EXPECT_EQ(outcome.status, 0) << outcome;
  EXPECT_THAT(folder.read("log"), HasSubstr("full\nfull\nfull\n"));
}

}  // namespace
}  // namespace cli
