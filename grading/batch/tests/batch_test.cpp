#include "grading/batch/batch.hpp"

#include <gmock/gmock.h>
#include <sys/stat.h>

#include <set>

#include "grading/batch/results_folder.hpp"
#include "grading/batch/tests/fixture.hpp"
#include "grading/intake/intake.hpp"
#include "replays/replay_file.hpp"
#include "sim/core/text.hpp"

namespace grading {
namespace {

TEST_F(Grading, FilesWithOneIdAreOneSubmissionAndJunkIsNone) {
  hand_in({"a.elf", "a.BIN", "b.v2/main.c", "c.tar.gz", "d", ".DS_Store", "__MACOSX/a.elf",
           "thumbs.db", "._a.elf", "..x"});
  const Intake found = intake();
  EXPECT_THAT(ids_of(found.submissions), ElementsAre("a", "b.v2", "c", "d"));
  EXPECT_EQ(found.submissions[0].paths.size(), 2);
  EXPECT_THAT(found.submissions[2].refusal, HasSubstr("c.tar.gz is not a zip"));
}

TEST_F(Grading, DotsInNamesNeverMergeTwoStudents) {
  hand_in({"john.smith.elf", "john.doe.elf", "li.bin.elf", "li.elf", "jo.ng", "jo.wu"});
  EXPECT_THAT(ids_of(intake().submissions),
              ElementsAre("jo.ng", "jo.wu", "john.doe", "john.smith", "li", "li.bin"));
}

TEST_F(Grading, ASubmissionsFilesLeaveOutLinksAndJunk) {
  hand_in({"a/src/run.txt", "a/.git/config", "a/__MACOSX/run.txt", "b.txt"});
  fs::create_symlink("../b.txt", folder / "in/a/theirs.txt");
  fs::create_directory_symlink("..", folder / "in/a/up");
  const auto files = files_of(submission_at(folder / "in/a/"));
  ASSERT_EQ(files.size(), 1);
  EXPECT_EQ(files[0].name, "a/src/run.txt");
}

TEST_F(Grading, OddNamesStayApartAndStayText) {
  hand_in({"=cmd.elf", "a,\"b\".elf", "x'); DROP TABLE checks;--.elf", "\xB5.elf", "\xB6.elf",
           "\\xb5.elf", "e\x1B[2J\n.elf", "Ann.elf", "ann.elf", std::string(250, ':') + ".elf"});
  const Results results = grade();
  ASSERT_EQ(results.submissions.size(), 10);
  std::set<std::string> replays;
  for (const SubmissionResult& result : results.submissions) {
    const std::string path = result.checks[0].replay.value_or("");
    EXPECT_TRUE(fs::is_regular_file(folder / ("out/" + path))) << path;
    EXPECT_EQ(sim::printable(path), path);
    replays.insert(sim::lower_case(path));
  }
  EXPECT_EQ(replays.size(), 10);
  const std::string csv = folder.read("out/grades.csv");
  EXPECT_THAT(csv, HasSubstr("\n'=cmd,7,8,15,,pass,"));
  EXPECT_THAT(csv, HasSubstr("\n\"a,\"\"b\"\"\",7,"));
  EXPECT_THAT(csv, HasSubstr("\ne\\x1b[2J\\n,7,"));
  EXPECT_EQ(file_name_of(".."), "%2E%2E");
}

TEST_F(Grading, PointsAreLostBehindAFailAndPendingBehindAnythingElse) {
  EXPECT_EQ(summary(check("")), "pass pass pass pass pass review 7+8");
  EXPECT_EQ(summary(check("builds=fail")), "fail skipped skipped skipped skipped skipped 0+0");
  EXPECT_EQ(summary(check("boots=unseen")), "pass review pass skipped skipped review 2+13");
  EXPECT_EQ(summary(check("boots=throw")), "pass error pass skipped skipped review 2+13");
  EXPECT_EQ(summary(check("boots=fail move=unseen")),
            "pass fail review skipped skipped review 0+10");
  const SubmissionResult result = check("boots=unseen move=fail");
  EXPECT_EQ(summary(result), "pass review fail skipped skipped review 0+9");
  EXPECT_EQ(result.find("win")->message, "Skipped because move failed.");
  EXPECT_EQ(result.find("boots")->message, "It was not reached. Give the way in.");
}

TEST_F(Grading, TheReplayIsTheMomentsRecordingOrElseTheLast) {
  const SubmissionResult result = check("boots=unseen");
  EXPECT_EQ(result.find("builds")->replay, "replays/ann/builds.replay");
  EXPECT_EQ(result.find("builds")->tick, 3);
  const replays::Replay replay = replays::read_replay(folder / "out/replays/ann/builds.replay");
  EXPECT_FALSE(replay.is_simulated());
  EXPECT_EQ(replay.length(), 5);
  EXPECT_THAT(replay.markers, ElementsAre(sim::Marker{5, "seen"}));
  EXPECT_EQ(result.find("boots")->tick, 9);
  EXPECT_EQ(result.find("looks")->tick, 9);
  EXPECT_EQ(result.find("looks")->message, "For a person to decide: It looks good.");
  EXPECT_EQ(result.find("win")->replay, std::nullopt);
}

TEST_F(Grading, ARubricsOwnManualItemRunsNothing) {
  rubric = toy::rubric("talk = {manual = 'Talk.', veto = true}");
  const SubmissionResult result = check("talk=throw");
  EXPECT_EQ(summary(result), "pass review 0+0");
  EXPECT_THAT(result.vetoes(Standing::pending), ElementsAre("talk"));
}

TEST_F(Grading, TheGradebookGivesBackAllThatItWasGiven) {
  rubric = toy::rubric("boots = {veto = true, points = 1.25, extra_credit = true}\nwin = {}");
  const std::string hints = folder.write("h.toml", "n = 1\nt = '1'\nz = \"a\\u0000b\"\nyes = true");
  const Results given =
      check_submission(rubric, folder.write("a.elf", "move=fail"), hints, folder / "out");
  EXPECT_EQ(Gradebook::open(folder / "out").results().submissions, given.submissions);
}

TEST_F(Grading, NoSubmissionStopsTheBatch) {
  hand_in({"a.elf"}, "builds=throw");
  ASSERT_EQ(mkfifo((folder / "in/b.elf").c_str(), 0600), 0);
  fs::create_symlink("nowhere", folder / "in/c.elf");
  hand_in({"d.elf"});
  const Results results = grade();
  ASSERT_EQ(results.submissions.size(), 4);
  EXPECT_EQ(results.submissions[0].checks[0].message,
            "Playgrade could not run this check: a.elf: broke");
  for (int i = 0; i < 3; ++i) {
    EXPECT_EQ(summary(results.submissions[i]),
              "error skipped skipped skipped skipped skipped 0+15");
  }
  EXPECT_EQ(results.submissions[3].score.regular.earned, 700);
}

TEST_F(Grading, FilesAreTheSameWhateverTheJobsAndTheFolders) {
  const std::array texts{"", "boots=fail", "move=throw", "push=unseen"};
  for (int i = 0; i < 12; ++i) hand_in({fmt::format("s{}.elf", i)}, texts[i % 4]);
  grade();
  fs::rename(folder / "in", folder / "moved");
  grade_class(rubric, {folder / "moved", folder / "other", 5}, *this);
  EXPECT_GT(files_in("out").size(), 50);
  EXPECT_EQ(files_in("out"), files_in("other"));
}

TEST_F(Grading, ARegradeLeavesNothingStale) {
  hand_in({"a.elf", "b.elf"});
  grade();
  hand_in({"a.elf"}, "boots=fail");
  fs::remove(folder / "in/b.elf");
  EXPECT_THAT(holdups_of(grade()), testing::Contains("b had work at an earlier grade"));
  Gradebook::open(folder / "out").settle({Cause::work_gone});
  grade();
  grade_class(rubric, {folder / "in", folder / "fresh"}, *this);
  EXPECT_EQ(files_in("out"), files_in("fresh"));
  EXPECT_FALSE(folder.has("out/replays/b"));
}

TEST_F(Grading, TheResultsFolderIsNoSubmission) {
  hand_in({"a.elf"});
  for (const char* output : {"in/results", "in/results"}) {
    EXPECT_THAT(ids_of(grade_class(rubric, {folder / "in", folder / output}, *this).submissions),
                ElementsAre("a"));
  }
  EXPECT_THAT(
      [&] {
        grade_class(rubric, {folder / "in", folder / "in/."}, *this);
      },
      refused("holds the submissions"));
}

TEST_F(Grading, OtherResultsAreNeverOverwritten) {
  hand_in({"a.elf"});
  grade();
  const auto before = files_in("out");
  rubric.assignment = "other";
  EXPECT_THAT([&] { grade(); }, refused("holds the results of 'toy', not 'other'"));
  EXPECT_THAT([&] { check(""); }, refused("holds the results of 'toy'"));
  fs::remove(folder / "out/gradebook.db");
  EXPECT_THAT([&] { grade(); }, refused("results.json: would be overwritten"));
  EXPECT_EQ(files_in("out"), before);
}

TEST_F(Grading, CheckLeavesAClassAlone) {
  hand_in({"ann.elf", "bo.elf"});
  grade();
  const auto before = files_in("out");
  EXPECT_EQ(check("boots=fail").checks[0].replay, "check/replays/ann/builds.replay");
  EXPECT_TRUE(folder.has("out/check/replays/ann/builds.replay"));
  fs::remove_all(folder / "out/check");
  EXPECT_EQ(files_in("out"), before);
  grade({"bo"});
  EXPECT_EQ(files_in("out"), before);
}

TEST_F(Grading, WhatWasOnlyCheckedDoesNotJoinAClass) {
  check("");
  hand_in({"bo.elf"});
  grade({"bo"});
  EXPECT_THAT(folder.read("out/grades.csv"), Not(HasSubstr("ann")));
}

TEST_F(Grading, OneStudentIsRegradedWithHints) {
  hand_in({"a.elf", "b.elf"});
  grade();
  hand_in({"a.elf"}, "boots=fail");
  folder.write("out/hints/b.toml", "grid.left = 4\n[[target]]\nx = 1\n[[target]]\nx = [7, 8]");
  folder.write("out/hints/bb.toml", "");
  const Results results = grade({"b"});
  ASSERT_THAT(ids_of(results.submissions), ElementsAre("b"));
  const sim::Fields& seen = results.submissions[0].checks[0].measured;
  EXPECT_EQ(seen.number("grid.left"), 4);
  EXPECT_EQ(seen.number("target.1.x"), 1);
  EXPECT_EQ(seen.number("target.2.x.2"), 8);
  EXPECT_THAT(folder.read("out/grades.csv"), HasSubstr("\na,7,8,15,"));
  EXPECT_THAT(holdups_of(Gradebook::open(folder / "out").results()),
              testing::Contains("hints/bb.toml is nobody in the class"));
  EXPECT_THAT([&] { grade({"c"}); }, refused("unknown student 'c'"));
}

TEST_F(Grading, ResultsOfAnotherRubricAreReported) {
  hand_in({"a.elf", "b.elf"});
  grade();
  rubric = toy::rubric("boots.points = 9");
  grade({"b"});
  EXPECT_THAT(holdups_of(Gradebook::open(folder / "out").results()),
              ElementsAre("a: it must be graded again", "a: 8 points are pending"));
}

TEST_F(Grading, BadHintsHoldUpOnlyTheirStudent) {
  rubric = toy::rubric("boots.points = 9");
  hand_in({"a.elf", "b.elf"});
  folder.write("out/hints/b.toml", "wrong = 1");
  EXPECT_THAT(holdups_of(grade()), ElementsAre("b: hints/b.toml: a wrong hint"));
  folder.write("out/hints/b.toml", "\nleft = 1.5");
  EXPECT_THAT(holdups_of(grade()),
              ElementsAre(HasSubstr("b: hints/b.toml:2: 'left' must be a whole number")));
  EXPECT_EQ(count_graded, 3);
}

TEST_F(Grading, AFailureToWriteKeepsWhatWasFinished) {
  hand_in({"a.elf", "b.elf"});
  folder.write("out/replays/b", "in the way");
  EXPECT_THAT([&] { grade(); }, refused("cannot make the folder"));
  EXPECT_THAT(ids_of(Gradebook::open(folder / "out").results().submissions), ElementsAre("a"));
}

}  // namespace
}  // namespace grading
