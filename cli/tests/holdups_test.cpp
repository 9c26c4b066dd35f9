// What stops an export, and that the command which it names lets the right grade through.
#include <fmt/core.h>

#include "cli/tests/term.hpp"
#include "grading/intake/causes.hpp"

namespace cli {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

using Holdups = Term;

constexpr std::string_view design_item = "design = { manual = 'It is tidy.', points = 20 }\n";

TEST_F(Holdups, AMarkIsOlderThanTheWork) {
  put("in/ann.txt", roundabout);
  put("in/bo.txt", roundabout);
  grade();
  run("playgrade mark results ann short 10 --by kim && playgrade mark results bo short 10");
  put("in/ann.txt", shortest);
  put("in/bo.txt", "rlrlrRR");
  grade();
  const std::string command = held_by("ann: kim's mark of 10 on short was made before the work");
  run(command + " ann --clear");
  held_by("bo: ");
  run(command);
  EXPECT_EQ(grades(), (Grades{{"ann", 100}, {"bo", 70}}));
  EXPECT_THAT(folder.read("results/results.json"), Not(HasSubstr("\"stale\": true")));
}

TEST_F(Holdups, AnOldMarkThatAgreesWithTheNewVerdictHoldsNothingUp) {
  put("in/ann.txt", roundabout);
  grade();
  run("playgrade mark results ann short pass");
  put("in/ann.txt", shortest);
  grade();
  EXPECT_EQ(grades(), (Grades{{"ann", 100}}));
}

TEST_F(Holdups, AMarkIsOlderThanTheLevelOrTheChecksName) {
  set_rubric(design_item);
  put("in/ann.txt", shortest);
  grade();
  run("playgrade mark results ann design 15 && playgrade mark results ann short fail");
  put("level.xsb", "#######\n#@ $ .#\n#     #\n#######\n");
  grade();
  run(held_by("on short was made before the rule or the level changed"));
  EXPECT_EQ(grades(), (Grades{{"ann", 75}}));

  run("sed -i s/^short/brief/ r.toml");
  grade();
  run(held_by("on short is for a check that the rubric no longer has"));
  EXPECT_EQ(grades(), (Grades{{"ann", 115}}));
}

TEST_F(Holdups, AZeroForNothingDoesNotCountOnceTheWorkArrives) {
  put("roster.csv", "id\nann\nbo\n");
  put("in/ann.txt", shortest);
  grade("--roster roster.csv");
  run("playgrade mark results bo builds fail");
  EXPECT_EQ(grades(), (Grades{{"ann", 100}, {"bo", 0}}));
  put("in/bo.txt", shortest);
  grade();
  run(held_by("was for handing in nothing, and work has come"));
  EXPECT_EQ(grades(), (Grades{{"ann", 100}, {"bo", 100}}));
}

TEST_F(Holdups, OneCommandGivesEveryMissingStudentZero) {
  set_rubric(design_item);
  put("roster.csv", "id\nann\nbo\ncy\n");
  put("in/ann.txt", shortest);
  EXPECT_THAT(grade("--roster roster.csv").out, HasSubstr("playgrade settle results missing"));
  run("playgrade mark results ann design pass && playgrade settle results missing");
  EXPECT_EQ(fill("canvas", "Student,ID,P (1)\nA,ann,\nB,bo,\nC,cy,\n").out,
            "Student,ID,P (1)\nA,ann,120\nB,bo,0\nC,cy,0\n");
  put("in/bo.txt", roundabout);
  grade();
  run("playgrade mark results bo design 5 && playgrade settle results missing cy --undo");
  EXPECT_EQ(grades(), (Grades{{"ann", 120}, {"bo", 65}}));
}

TEST_F(Holdups, TwoMarkersDisagreeInAMerge) {
  set_rubric(design_item);
  for (const char* id : {"ann", "bo", "cy"}) put(fmt::format("in/{}.txt", id), shortest);
  grade("-o one");
  run("playgrade mark one cy design 1 && cp -r one two && "
      "playgrade mark one ann design 18 --by kim && playgrade mark two ann design 9 --by lee && "
      "playgrade mark one bo design 20 && playgrade mark two bo design pass && "
      "playgrade mark two cy design 2 && playgrade merge one two -o results");
  held_by("ann: lee's mark of 9 on design came after kim's mark of 18 on design");
  run("playgrade mark results ann design 12 && playgrade merge one two -o results");
  EXPECT_EQ(grades(), (Grades{{"ann", 112}, {"bo", 120}, {"cy", 102}}));
}

TEST_F(Holdups, AMarkersOlderCopyGivesItsMarksAndNotItsResults) {
  put("teams.csv", "id,team\nann,\nbo,Red\ncy,Red\n");
  put("in/ann.txt", unsolved);
  put("in/bo.txt", roundabout);
  grade("--roster teams.csv");
  run("cp -r results copy && cp -r in first && playgrade mark copy bo short 10 && mv in/bo.txt "
      "in/cy.txt");
  put("in/ann.txt", shortest);
  grade();
  run("playgrade merge copy -o results");
  EXPECT_EQ(grades(), (Grades{{"ann", 100}, {"bo", 70}, {"cy", 70}}));

  run("playgrade grade r.toml first -o copy && playgrade merge copy -o results");
  held_by("ann had another result before");
  run("playgrade merge copy -o results");
  held_by("ann had another result before");
  grade();
  EXPECT_EQ(grades(), (Grades{{"ann", 100}, {"bo", 70}, {"cy", 70}}));
}

TEST_F(Holdups, AnEarlierAttemptCanCountForOneStudentAlone) {
  put("in/P_cy_attempt_2025-03-01-10-00-00_run.txt", shortest);
  put("in/P_cy_attempt_2025-03-01-10-05-00_report.pdf", "%PDF-1.4");
  put("in/P_di_attempt_2025-03-01-10-00-00_run.txt", unsolved);
  put("in/P_di_attempt_2025-03-01-10-05-00_run.txt", shortest);
  grade();
  held_by("cy: attempt 2 lacks run.txt");
  grade("--attempt Cy=1");
  grade();
  EXPECT_EQ(grades(), (Grades{{"cy", 100}, {"di", 100}}));
  grade("--attempt dee=first");
  held_by("'dee' in --attempt is nobody in the class");
}

TEST_F(Holdups, HintsThatDifferStopAMerge) {
  put("in/ann.txt", shortest);
  grade("-o one");
  grade("-o two");
  put("one/hints/ann.toml", "file = 'ann.txt'");
  put("two/hints/ann.toml", "file = 'other.txt'");
  const Outcome outcome = playgrade.shell("playgrade merge one two -o results");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("one/hints/ann.toml and two/hints/ann.toml differ"));
  EXPECT_FALSE(folder.has("results"));
}

TEST_F(Holdups, AHintIsOlderThanTheWork) {
  put("in/ann/first.txt", unsolved);
  put("in/ann/draft.txt", "l\n");
  put("results/hints/ann.toml", "file = 'first.txt'");
  grade();
  EXPECT_EQ(grades(), (Grades{{"ann", 0}}));
  put("in/ann/second.txt", shortest);
  for (int times = 0; times < 2; ++times) {
    grade();
    held_by("hints/ann.toml is older than the work");
  }
  put("results/hints/ann.toml", "file = 'second.txt'");
  run(held_by("ann: its hints have changed"));
  EXPECT_EQ(grades(), (Grades{{"ann", 100}}));
}

TEST_F(Holdups, ABadHintCostsNoOtherStudent) {
  for (const char* id : {"ann", "bo", "cy"}) put(fmt::format("in/{}.txt", id), shortest);
  put("results/hints/ann.toml", "file = ");
  put("results/hints/bo.toml", "file = 'gone.txt'");
  put("results/hints/dee.toml", "");
  grade();
  EXPECT_THAT(folder.read("results/grades.csv"),
              AllOf(HasSubstr("pass,bad-hint,0,,60,,40,\nbo"),
                    HasSubstr("\ncy,100,0,100,,pass,pass,pass,,0,")));
  run(held_by("hints/dee.toml is nobody in the class"));
  run(held_by("bo: hints/bo.toml: unknown file 'gone.txt'"));
  EXPECT_EQ(grades(), (Grades{{"ann", 100}, {"bo", 100}, {"cy", 100}}));
}

TEST_F(Holdups, TheRubricTheRosterOrTheDownloadHasChanged) {
  set_rubric(deadline);
  put("roster.csv", "id,handed in,Quiz\nann,2025-03-11 22:00,\n");
  put("in/ann.txt", shortest);
  grade("--roster roster.csv");
  EXPECT_EQ(grades(), (Grades{{"ann", 80}}));
  put("roster.csv", "id,handed in,Quiz\nann,2025-03-10 22:00,\n");
  run(held_by("roster.csv has changed"));
  EXPECT_EQ(grades(), (Grades{{"ann", 90}}));
  set_rubric(deadline, "extensions.ann = '3d'\n");
  run(held_by("r.toml has changed"));
  EXPECT_EQ(grades(), (Grades{{"ann", 100}}));
  put("in/ann.txt", roundabout);
  run(held_by("in has changed"));
  run(held_by("the work has changed, and its time has not"));
  EXPECT_EQ(grades(), (Grades{{"ann", 60}}));
  put("level.xsb", "########\n#@ $  .#\n########\n");
  run(held_by("level.xsb has changed"));
  EXPECT_EQ(grades(), (Grades{{"ann", 0}}));
}

TEST_F(Holdups, WhatCannotChangeAGradeIsNoChange) {
  put("roster.csv", "id,Quiz\nann,\nbo,\n");
  put("in/ann/run.txt", shortest);
  grade("--roster roster.csv");
  put("roster.csv", "id,Quiz\r\nbo,3\r\nann,5\r\n");
  put("in/ann/run.txt", shortest);
  put("in/.DS_Store", "?");
  EXPECT_EQ(grades(), (Grades{{"ann", 100}}));
  run("rm -r in r.toml");
  EXPECT_EQ(grades(), (Grades{{"ann", 100}}));
}

TEST_F(Holdups, AChangeIsSeenFromAnyFolderAndAfterAMoveOrAMerge) {
  put("in/ann.txt", shortest);
  run("tar cf in.tar in && playgrade grade r.toml in.tar -o part && playgrade merge part -o "
      "results");
  run("mkdir copy && cp -r r.toml level.xsb in.tar results copy");
  put("in/ann.txt", unsolved);
  run("tar cf copy/in.tar in");
  EXPECT_EQ(grades(), (Grades{{"ann", 100}}));
  const Outcome outcome = playgrade.shell("cd copy/results && playgrade export . --to csv");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("playgrade grade ../r.toml ../in.tar -o ."));
}

TEST_F(Holdups, GradingOneStudentDoesNotHideAnothersChange) {
  put("in/ann.txt", unsolved);
  put("in/bo.txt", unsolved);
  grade();
  put("in/ann.txt", shortest);
  grade("--only ANN");
  EXPECT_EQ(grades(), (Grades{{"ann", 100}, {"bo", 0}}));
  put("in/bo.txt", shortest);
  grade("--only ann");
  run(held_by("bo: it must be graded again"));
  put("in/bo.txt", roundabout);
  grade("--shard 1/2");
  run(held_by("bo: it must be graded again"));
  EXPECT_EQ(grades(), (Grades{{"ann", 100}, {"bo", 60}}));
}

TEST_F(Holdups, ARegradeRemembersItsRosterAndItsAttempt) {
  set_rubric(deadline);
  put("roster.csv", "id\nann\nbo\n");
  put("in/P_ann_attempt_2025-03-10-10-00-00_run.txt", roundabout);
  put("in/P_ann_attempt_2025-03-11-10-00-00_run.txt", shortest);
  grade("--roster roster.csv --attempt first");
  EXPECT_THAT(grade().out, HasSubstr("1 student handed in nothing"));
  EXPECT_EQ(grades(), (Grades{{"ann", 54}}));
  run("rm roster.csv");
  EXPECT_THAT(playgrade.shell("playgrade grade r.toml in").err,
              HasSubstr("roster.csv: the roster of the last grade is gone"));
  EXPECT_THAT(grade("--no-roster --attempt last").out, Not(HasSubstr("handed in nothing")));
  EXPECT_EQ(grades(), (Grades{{"ann", 80}}));
}

TEST_F(Holdups, WorkThatHasGoneIsNotTakenForMissing) {
  put("roster.csv", "id\nann\nbo\n");
  put("in/ann.txt", shortest);
  put("late/bo.txt", shortest);
  grade("--roster roster.csv");
  run("playgrade grade r.toml late && playgrade settle results missing");
  held_by("ann had work at an earlier grade");
  run("cp late/bo.txt in");
  grade();
  EXPECT_EQ(grades(), (Grades{{"ann", 100}, {"bo", 100}}));
}

TEST_F(Holdups, WhatIntakeDoubtsStopsTheExportAlsoThroughShards) {
  put("in/P_cy_attempt_2025-03-01-10-00-00_run.txt", shortest);
  put("in/P_cy_attempt_2025-03-01-10-05-00_notes.txt", unsolved);
  put("in/P_cy_attempt_2025-03-01-10-00-00_map.png", "picture");
  put("in/P_di_attempt_2025-03-01-10-00-00_run.txt", shortest);
  put("in/late_ed.txt", shortest);
  grade("--shard 1/2 -o one");
  grade("--shard 2/2 -o two");
  run("playgrade merge one two -o results");
  run(held_by("late_ed.txt"));
  run(held_by("the graded one lacks (1)\n    cy: "));
  grade();
  EXPECT_EQ(grades(), (Grades{{"cy", 0}, {"di", 100}}));
}

TEST_F(Holdups, ABareImageAmongSourcesAndAnImageThatStandsInForItsSource) {
  put("r.toml", "assignment = 'sokoban'\n[checks]\nboots.points = 9\nautolab.veto = true\n");
  run("mkdir -p in && cp " PLAYGRADE_BUILD_DIR "/firmware/sokoban.elf in/ann.elf");
  grade();
  EXPECT_EQ(grades(), (Grades{{"ann", 9}}));
  EXPECT_THAT(folder.read("results/report/index.html"), Not(HasSubstr("autolab: 1 review")));

  put("in/bo/platformio.ini", "[env:nano]\nplatform = gd32v\nboard = sipeed-longan-nano\n");
  put("in/bo/src/main.c", "this is no C\n");
  run("cp in/ann.elf in/bo/firmware.elf");
  grade();
  run("playgrade mark results bo autolab pass");
  run(held_by("ann: no source to check for autolab"));
  held_by("bo: the image may not be what the source builds");
  run("playgrade mark results bo builds fail");
  EXPECT_EQ(grades(), (Grades{{"ann", 9}, {"bo", 0}}));
}

TEST_F(Holdups, PointsThatRestOnATraceAreHeldAndShown) {
  put("r.toml", "assignment = 'wheel'\n[checks]\nstart-money.points = 10\n");
  put("in/ann/Game.csproj",
      "<Project><PropertyGroup><UseWPF>true</UseWPF></PropertyGroup></Project>");
  put("in/ann/Game.cs", "using System.Windows;\nclass Game : Window {}\n");
  put("asked", R"({"do":"start","protocol":1,"game":"wheel"}
{"do":"step","ticks":300}
)");
  run("playgrade serve wheel <asked | paste -d '\\n' - asked >in/ann/wheel-1.trace");
  EXPECT_THAT(grade().out, HasSubstr("  self-reported\n"));
  run("playgrade mark results ann builds pass");
  run(held_by("ann: checks passed on the student's own trace"));
  EXPECT_EQ(grades(), (Grades{{"ann", 10}}));
  EXPECT_THAT(folder.read("results/grades.csv"),
              AllOf(HasSubstr(",self_reported,builds:points"), HasSubstr(",pass,yes,0,")));
  EXPECT_THAT(folder.read("results/report/index.html"), HasSubstr(">self-reported<"));
}

TEST_F(Holdups, AGuessedColumnThatHasGradesIsNeverOverwritten) {
  put("in/1.txt", shortest);
  put("in/2.txt", roundabout);
  grade();
  const std::string head = "Student,ID,Puzzle quiz (8),Project 3 (9)\n";
  for (const char* rows : {"A,1,88,\nB,2,,\n", "A,1,B+,\nB,2,,\n", "A,1,88%,\nB,2,,\n",
                           "A,1,complete,\nB,2,,\n", "A,1,,\nB,2,,\nC,3,70,\n"}) {
    const Outcome outcome = fill("canvas", head + rows);
    EXPECT_EQ(outcome.status, 2) << rows;
    EXPECT_THAT(outcome.err, HasSubstr("'Puzzle quiz (8)' already has grades"));
  }
  EXPECT_EQ(fill("canvas", head + "A,1,88,3\nB,2,,\n", "--column 'project 3'").out,
            head + "A,1,88,100\nB,2,,60\n");
  EXPECT_EQ(fill("canvas", head + "A,1,100.00,\nB,2,,\n").out, head + "A,1,100,\nB,2,60,\n");
}

TEST_F(Holdups, ExtraCreditIsNotLeftOutUnasked) {
  set_rubric("tidy = { win = true, points = 5, extra_credit = true }\n");
  put("in/1.txt", shortest);
  grade();
  const std::string sheet = "Student,ID,Puzzle (8)\nA,1,";
  EXPECT_THAT(fill("canvas", sheet).err, HasSubstr("add --part total to count it"));
  EXPECT_EQ(fill("canvas", sheet, "--part total").out, sheet + "105");
  EXPECT_EQ(fill("canvas", sheet, "--part score").out, sheet + "100");
}

TEST_F(Holdups, ALargeClassPrintsASummaryWithEachCauseOnce) {
  set_rubric(deadline);
  std::string roster = "id\n";
  for (int n = 0; n < 120; ++n) {
    roster += fmt::format("s{}\n", n);
    if (n < 90) put(fmt::format("in/s{}.txt", n), n < 30 ? shortest : roundabout);
  }
  put("roster.csv", roster);
  const Outcome outcome = grade("--roster roster.csv --shard 1/1");
  EXPECT_LT(sim::split_lines(outcome.out + outcome.err).size(), 32) << outcome;
  EXPECT_THAT(outcome.out, AllOf(HasSubstr("60  fail     short  s30: Won, but"),
                                 HasSubstr("90 handed in, 30 missing. The median is 60 of 100."),
                                 HasSubstr("counts as on time (90)"),
                                 HasSubstr(": playgrade settle results no-time\n")));
  EXPECT_THAT(grade("--shard 1/1 --table").out, HasSubstr("\ns89 "));
  EXPECT_THAT(run("playgrade settle results").out, HasSubstr("\n    s89: "));
}

TEST_F(Holdups, SettleNamesBadUsageAndChangesNothing) {
  put("in/ann.txt", shortest);
  grade();
  const std::string before = folder.read("results/results.json");
  for (const auto& [words, cause] : {std::pair{"results no-tim", "did you mean no-time"},
                                     {"results changed", "it ends when you grade again"},
                                     {"results pending", "it ends when you review or mark"},
                                     {"results draft anne", "did you mean ann"},
                                     {"results draft --clear", "only the holdups of marks"},
                                     {"results stale-mark --undo", "by marking again"},
                                     {"results --undo", "need a cause"},
                                     {"nowhere", "holds no results"}}) {
    const Outcome outcome = playgrade.shell(std::string("playgrade settle ") + words);
    EXPECT_EQ(outcome.status, 2) << words;
    EXPECT_THAT(outcome.err, HasSubstr(cause));
  }
  EXPECT_EQ(folder.read("results/results.json"), before);
}

TEST_F(Holdups, TheManualExplainsEveryCause) {
  const std::string page = run("cat " PLAYGRADE_SOURCE_DIR "/docs/tas/holdups.md").out;
  for (const grading::CauseInfo& info : grading::all_causes) {
    EXPECT_THAT(page, HasSubstr(fmt::format("| `{}` |", cause_name(info.cause))));
  }
}

}  // namespace
}  // namespace cli
