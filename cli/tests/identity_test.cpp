// Who gets which grade: ids, names and teams.
#include <fmt/core.h>

#include "cli/tests/term.hpp"

namespace cli {
namespace {

using testing::HasSubstr;

using Identity = Term;

constexpr std::string_view worksheet_head =
    "Identifier,Full name,Status,Group,Grade,Maximum grade,Last modified (submission)\n";

TEST_F(Identity, SectionsDoNotShareAGrade) {
  std::string roster = "id,group\n";
  for (int n = 0; n < 6; ++n) roster += fmt::format("s{},Lab {}\n", n, n % 2);
  put("roster.csv", roster);
  put("in/s0.txt", shortest);
  put("in/s1.txt", roundabout);
  grade("--roster roster.csv");
  held_by("s0: this grade would go to all of 'Lab 0': s0, s2, s4");
  EXPECT_EQ(fill("canvas", "Student,ID,P (1)\nA,s0,\nB,s1,\nC,s2,\n", "--allow-pending").out,
            "Student,ID,P (1)\nA,s0,100\nB,s1,60\nC,s2,\n");
  grade("--groups sections");
  grade();
  EXPECT_EQ(grades(), (Grades{{"s0", 100}, {"s1", 60}}));
}

TEST_F(Identity, TwoColumnsOfIdsThatMeanDifferentStudentsAreRefused) {
  put("in/1.txt", shortest);
  put("in/2.txt", roundabout);
  put("roster.csv", "id,student number,name\n1,2,Ann\n2,1,Bo\n");
  const Outcome outcome = playgrade.shell("playgrade grade r.toml in --roster roster.csv");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("the column 'id' and another in 'student number'"));
  put("roster.csv", "id,student number,name\n1,1,Ann\n2,2,Bo\n");
  grade("--roster roster.csv");
  EXPECT_EQ(grades(), (Grades{{"1", 100}, {"2", 60}}));
}

TEST_F(Identity, AFileInPlaceOfAnEarlierOneIsHeldOnlyIfItIsNoRun) {
  put("in/Lab_ann_attempt_2025-03-01-10-00-00_run.txt", roundabout);
  put("in/Lab_ann_attempt_2025-03-02-10-00-00_better.txt", shortest);
  grade();
  EXPECT_EQ(grades(), (Grades{{"ann", 100}}));
  put("in/Lab_bo_attempt_2025-03-01-10-00-00_run.txt", shortest);
  put("in/Lab_bo_attempt_2025-03-02-10-00-00_partner.txt", "I worked with Ann\n");
  grade();
  held_by("attempt 2 has something else in place of run.txt");
  grade("--attempt bo=1");
  EXPECT_EQ(grades(), (Grades{{"ann", 100}, {"bo", 100}}));
}

TEST_F(Identity, GroupsShareAGradeOnceTheTaSaysThatTheyAreTeams) {
  put("roster.csv", "id,group\nann,Red\nbo,Red\n");
  put("in/ann.txt", shortest);
  grade("--roster roster.csv");
  run(held_by("taken for teams"));
  EXPECT_EQ(grades(), (Grades{{"ann", 100}, {"bo", 100}}));
  run("rm -r results");
  grade("--roster roster.csv --groups teams");
  EXPECT_EQ(grades(), (Grades{{"ann", 100}, {"bo", 100}}));
  put("in/bo.txt", roundabout);
  grade();
  run(held_by("'Red' has several submissions"));
  EXPECT_EQ(grades(), (Grades{{"ann", 100}, {"bo", 60}}));
}

TEST_F(Identity, MarksAndHintsFollowATeamWhenThePartnerUploads) {
  put("teams.csv", "name,canvas_user_id,group_name\nAnn,101,Team A\nBo,102,Team A\nCy,103,B\n");
  put("in/teama_101_9001_run.txt", shortest);
  put("in/teama_101_9002_try.txt", unsolved);
  put("in/b_103_9003_run.txt", roundabout);
  put("results/hints/101.toml", "file = 'run.txt'");
  grade("--roster teams.csv");
  run("playgrade mark results bo late 50%");
  run("cd in && mv teama_101_9001_run.txt teama_102_9004_run.txt && "
      "mv teama_101_9002_try.txt teama_102_9005_try.txt");
  grade();
  EXPECT_EQ(grades(), (Grades{{"101", 50}, {"102", 50}, {"103", 60}}));
  run("playgrade mark results 'team a' late pass");
  EXPECT_EQ(grades().at("101"), 100);
}

TEST_F(Identity, MarksFollowAChangeOfCaseAndOfAccents) {
  put("in/E\u0301mile.txt", roundabout);
  grade();
  run("playgrade mark results \u00C9MILE short 20 && mv in/*.txt in/\u00E9mile.txt");
  grade();
  EXPECT_EQ(grades(), (Grades{{"\u00E9mile", 80}}));
}

TEST_F(Identity, ExtensionsHintsAndMarksMatchAsTheRosterDoes) {
  set_rubric(deadline,
             "[late.extensions]\nAnn = '3d'\n7 = '3d'\n'Cy Wu' = '3d'\n'di@u.edu' = '3d'");
  put("roster.csv",
      "id,name,email,handed in\nAnn,,,2025-03-11 22:00\n7,,,2025-03-11 22:00\n"
      "8,\"Wu, Cy\",,2025-03-11 22:00\n9,Di,di@u.edu,2025-03-11 22:00\n");
  for (const char* name : {"ann", "007", "cy wu", "9/a"})
    put(fmt::format("in/{}.txt", name), shortest);
  put("in/9/b.txt", roundabout);
  put("results/hints/DI.toml", "file = 'b.txt'");
  grade("--roster roster.csv");
  run("playgrade mark results 8 SHORT 30");
  EXPECT_EQ(grades(), (Grades{{"ann", 100}, {"007", 100}, {"8", 90}, {"9", 60}}));
}

TEST_F(Identity, ANameThatTwoStudentsHaveMarksNeither) {
  put("roster.csv", "id,name\n1,Li Wei\n2,Li Wei\n");
  put("in/1.txt", shortest);
  put("in/2.txt", shortest);
  grade("--roster roster.csv");
  const Outcome outcome = playgrade({"mark", "results", "li wei", "short", "fail"});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("could be 1 (Li Wei) or 2 (Li Wei)"));
}

TEST_F(Identity, TwoSubmissionsOfOneStudentAreHeld) {
  put("in/Ann.txt", shortest);
  put("in/ann.txt", roundabout);
  grade();
  run(held_by("Ann and ann would both give ann a grade"));
  run("playgrade mark results ann short 10");
  EXPECT_EQ(grades(), (Grades{{"Ann", 100}, {"ann", 70}}));
}

TEST_F(Identity, AMisspeltIdIsNotLost) {
  const std::string sheet = "Student,ID,P (1)\nA,ann,\nB,bo,\n";
  put("in/anm.txt", shortest);
  put("in/bo.txt", shortest);
  grade();
  EXPECT_THAT(fill("canvas", sheet).err, HasSubstr("has no row for anm"));
  grade("--roster template.csv");
  run(held_by("'anm' is not on the roster"));
  EXPECT_EQ(fill("canvas", sheet).out, "Student,ID,P (1)\nA,ann,\nB,bo,100\n");
}

TEST_F(Identity, RowsOfTheRosterThatCannotBeUsedAreHeld) {
  put("roster.csv", "id,name,team\nann,Ann,Red\n,Bo,Red\ncy,Cy,Red\ncy,Cy,Blue\nann,Ann,Red\n");
  put("in/ann.txt", shortest);
  grade("--roster roster.csv");
  held_by("could not be used (2)\n    'Bo' has no id\n    'cy' has two rows that differ");
}

TEST_F(Identity, TeamsWhoseNamesDifferInPunctuationAreDifferent) {
  const auto sheet = [](const char* first, const char* third) {
    return fmt::format(
        "{}Participant 21,A,Submitted,Team 1-12,{},100.00,-\n"
        "Participant 5,B,No submission,Team 11-2,,100.00,-\n"
        "Participant 23,C,Submitted,R&D_2,{},100.00,-\n",
        worksheet_head, first, third);
  };
  put("in/Team 1-12_5_assignsubmission_file/run.txt", shortest);
  put("in/RD 2_7_assignsubmission_file/run.txt", roundabout);
  put("sheet.csv", sheet("", ""));
  for (const char* roster : {"", "--roster sheet.csv"}) {
    grade(roster);
    EXPECT_EQ(fill("moodle", sheet("", "")).out, sheet("100", "60")) << roster;
  }
}

TEST_F(Identity, ATeamThatTheRosterLacksIsNotTheParticipantOfItsNumber) {
  put("sheet.csv", std::string(worksheet_head) +
                       "Participant 5,Ann,Submitted,Red,,100.00,-\n"
                       "Participant 6,Bo,No submission,Green,,100.00,-\n");
  put("in/Red_1_assignsubmission_file/run.txt", shortest);
  put("in/Blue_6_assignsubmission_file/run.txt", roundabout);
  grade("--roster sheet.csv");
  held_by("6: 'Blue' is not on the roster");
  EXPECT_THAT(playgrade({"mark", "results", "6", "late", "5%"}).err,
              HasSubstr("could be 6 (Blue)"));
}

TEST_F(Identity, MoodlesTeamsAreFoundUnderAnyHeading) {
  const auto sheet = [](const char* first, const char* second) {
    return fmt::format(
        "Tunniste,Nimi,Tila,Ryhmä,Arvosana,Maksimi,Muutettava\nOsallistuja "
        "11,A,Ok,G1,{0},100,Kyllä\n"
        "Osallistuja 12,B,Ok,G1,{0},100,Kyllä\nOsallistuja 13,C,Ok,G2,{1},100,Kyllä\n",
        first, second);
  };
  put("in/G1_13_assignsubmission_file/run.txt", shortest);
  put("in/G2_11_assignsubmission_file/run.txt", roundabout);
  put("sheet.csv", sheet("", ""));
  grade("--roster sheet.csv");
  EXPECT_THAT(folder.read("results/grades.csv"),
              testing::AllOf(HasSubstr("13,G1,11 12,100,"), HasSubstr("11,G2,13,60,")));
}

TEST_F(Identity, PartnersAreNotMissingBecauseTheRosterLacksTheTeams) {
  put("roster.csv", "Student,ID\n\"Lee, Ann\",101\n\"Wu, Bo\",102\n");
  put("in/team1_101_9001_run.txt", shortest);
  grade("--roster roster.csv");
  held_by("does not say who is in them");
  run("mv in/team1_101_9001_run.txt in/leeann_101_9001_run.txt");
  grade();
  EXPECT_EQ(grades(), (Grades{{"101", 100}}));
}

TEST_F(Identity, ABlackboardGroupsGradeIsNotDropped) {
  put("in/P_Reds_attempt_2025-03-01-10-00-00_run.txt", shortest);
  put("in/P_cy_attempt_2025-03-01-10-00-00_run.txt", roundabout);
  grade();
  const Outcome outcome = fill("blackboard", "Username,P [Total Pts: 100 Score] |22\nann,\ncy,\n");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("has no row for Reds"));
}

TEST_F(Identity, MoodlesGermanHundredIsNoHundredThousand) {
  put("in/A_11_assignsubmission_file/run.txt", roundabout);
  grade();
  const std::string head = "ID,Name,Status,Bewertung,Bestwertung,Änderbar\nTeilnehmer/in11,A,Ja,";
  EXPECT_EQ(fill("moodle", head + ",\"100,000\",Ja\n").out, head + "60,\"100,000\",Ja\n");
}

TEST_F(Identity, CanvassTestStudentIsNobodyAndItsNamesMayBeApart) {
  put("roster.csv",
      "LastName,FirstName,ID,Section,P (1)\nPoints Possible,,,,100\nLee,Ann,101,A,\n"
      "Student,Test,199,A,\n");
  put("in/leeann_101_9001_run.txt", shortest);
  put("in/studenttest_199_9002_run.txt", unsolved);
  grade("--roster roster.csv");
  run("playgrade mark results 'Ann Lee' short 30");
  EXPECT_EQ(grades(), (Grades{{"101", 90}}));
}

TEST_F(Identity, GitHubClassroomsClonesAreItsStudentsAndTeams) {
  put("roster.csv",
      "identifier,github_username,github_id,name,group_name\n21,lee-ann,1,Ann,\n22,Ann,2,Bo,\n"
      "23,cy,3,Cy,The Reds\n24,di,4,Di,The Reds\n25,ed,5,Ed,\n");
  put("in/lab-1-lee-ann/run.txt", shortest);
  put("in/lab-1-Ann/run.txt", roundabout);
  put("in/lab-1-the-reds/run.txt", unsolved);
  grade("--roster roster.csv");
  run("playgrade mark results lee-ann short 30");
  EXPECT_EQ(grades(), (Grades{{"21", 90}, {"22", 60}, {"23", 0}, {"24", 0}}));
}

}  // namespace
}  // namespace cli
