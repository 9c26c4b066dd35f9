// The first gradebook, from cli/tests/frozen, under what came after it.
#include <SQLiteCpp/Database.h>

#include "cli/tests/term.hpp"

namespace cli {
namespace {

using testing::HasSubstr;

class FirstGradebook : public Term {
 protected:
  FirstGradebook() {
    run("cp -r " PLAYGRADE_SOURCE_DIR "/cli/tests/frozen/0.1.0/* .");
    // The one item that was left to mark, as the first version stored a mark.
    change(
        "INSERT INTO marks SELECT id, 'style', 5, 'ta', 1, NULL, '', fingerprint, 1000 "
        "FROM submissions WHERE id = 's2'");
  }

  void change(const std::string& sql) const {
    SQLite::Database database(folder / "results/gradebook.db", SQLite::OPEN_READWRITE);
    ASSERT_EQ(database.execAndGet("PRAGMA user_version").getInt(), 1);
    database.exec(sql);
  }

  void regrade() const {
    run("playgrade grade rubric.toml class --roster roster.csv --groups teams");
  }

  const Grades as_marked{{"s1", 97.5}, {"s2", 68.11}, {"s3", 68.11}, {"s4", 0}};
};

TEST_F(FirstGradebook, ExportsItsMarksBeforeAndAfterARegrade) {
  EXPECT_EQ(grades(), as_marked);
  regrade();
  EXPECT_EQ(grades(), as_marked);
}

TEST_F(FirstGradebook, ItsMarksFollowATeam) {
  run("mv class/s2.txt class/s3.txt");
  regrade();
  EXPECT_EQ(grades(), as_marked);
}

TEST_F(FirstGradebook, ItsMarksAreHeldWhenTheLevelChanges) {
  put("level.xsb", "#######\n#@ $ .#\n#     #\n#     #\n#######\n");
  regrade();
  held_by("s1: ta's mark of 7.5 on style was made before the rule or the level changed");
}

TEST_F(FirstGradebook, ItsStaleMarksAndItsDoubtfulGroundsAreHeld) {
  change(
      "UPDATE marks SET fingerprint = 'earlier' WHERE submission = 's1';"
      "INSERT INTO measurements VALUES ('s2', 1, 9, 'self_reported', 1, 1);"
      "INSERT INTO notes VALUES ('s4', 0, 9, 'The sources were not built, so the image is used.')");
  run(held_by("s1: ta's mark of 7.5 on style was made before the work changed"));
  run(held_by("s4: the image may not be what the source builds"));
  run(held_by("s2: checks passed on the student's own trace"));
  EXPECT_EQ(grades(), as_marked);
}

TEST_F(FirstGradebook, ItsZeroForNothingLapsesWhenWorkComes) {
  change(
      "INSERT INTO marks SELECT id, 'builds', 5, 'ta', 0, NULL, '', fingerprint, 0 "
      "FROM submissions WHERE id = 's5'");
  EXPECT_EQ(grades().at("s5"), 0);
  put("class/s5.txt", shortest);
  regrade();
  held_by("s5: ta's mark of fail on builds was for handing in nothing");
  EXPECT_THAT(folder.read("results/grades.csv"), HasSubstr("s5,Student 5,,90,10,"));
}

}  // namespace
}  // namespace cli
