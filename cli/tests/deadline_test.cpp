// What stops an export where times, extensions and deadlines are in doubt.
#include <fmt/core.h>

#include "cli/tests/term.hpp"

namespace cli {
namespace {

using testing::HasSubstr;

using Deadline = Term;

TEST_F(Deadline, APenaltyIsOlderThanTheExtension) {
  set_rubric(deadline, "handed_in.ann = '2025-03-11 22:00'\n");
  put("in/ann.txt", shortest);
  grade();
  run("playgrade mark results ann late 5%");
  set_rubric(deadline, "handed_in.ann = '2025-03-11 22:00'\nextensions.ann = '3d'\n");
  grade();
  run(held_by("on late was made before the time or the deadline changed") + " --clear");
  EXPECT_EQ(grades(), (Grades{{"ann", 100}}));
}

TEST_F(Deadline, AStudentsPageHasEveryTimeInTheCoursesZoneAndAnyExtension) {
  set_rubric("[late]\ndue = '2025-03-09 23:59'\nzone = 'Asia/Tokyo'\neach_further_day = 10\n",
             "handed_in = { ann = '2025-03-11 22:00', bo = '2025-03-11 22:00' }\n"
             "extensions.ann = '3d'\n");
  put("in/ann.txt", shortest);
  put("in/bo.txt", shortest);
  grade();
  run("playgrade mark results bo short 30");
  run("playgrade mark results bo late 5%");
  const std::string ann = folder.read("results/report/students/ann/index.html");
  const std::string bo = folder.read("results/report/students/bo/index.html");
  EXPECT_THAT(ann, HasSubstr("deadline extended to 2025-03-12 23:59:59 JST"));
  EXPECT_THAT(bo, HasSubstr("handed in 2025-03-11 22:00:00 JST"));
  EXPECT_THAT(bo, HasSubstr("JST, in place of Playgrade"));
  EXPECT_THAT(bo, testing::Not(testing::AnyOf(HasSubstr("UTC"), HasSubstr("extended"))));
}

TEST_F(Deadline, TheRosterKnowsOfWorkThatTheDownloadLacks) {
  put("roster.csv", "id,handed in\nann,2025-03-01 10:00\nbo,2025-03-02 10:00\n");
  put("in/ann.txt", shortest);
  grade("--roster roster.csv");
  run("playgrade settle results missing");
  run(held_by("bo has a time of handing in"));
  const std::string head = "Username,Lab [Total Pts: 100 Score] |22\n";
  EXPECT_THAT(fill("blackboard", head + "ann,\nbo,Needs Grading\n").err,
              HasSubstr("'bo' has work that is not in the download"));
  EXPECT_EQ(fill("blackboard", head + "ann,\nbo,70\n", "--column lab").out,
            head + "ann,100\nbo,70\n");
}

TEST_F(Deadline, AFreshWorksheetKnowsOfLaterWorkAnExtensionOrADraft) {
  const auto worksheet = [](const char* status, const char* time) {
    return fmt::format(
        "Identifier,Full name,Status,Grade,Maximum grade,Last modified (submission)\nParticipant "
        "1,A,\"{}\",,100,{}\n",
        status, time);
  };
  set_rubric(deadline);
  put("in/A_1_assignsubmission_file/run.txt", shortest);
  put("sheet.csv", worksheet("Submitted for grading", "2025-03-11 22:00"));
  grade("--roster sheet.csv");
  for (const auto& [sheet, news] :
       {std::pair{worksheet("Submitted for grading", "2025-03-12 09:00"), "work that came after"},
        {worksheet("Draft (not submitted)", "2025-03-11 22:00"), "only a draft"},
        {worksheet(
             "Submitted for grading - Extension granted until: Friday, 14 March 2025, 11:59 PM",
             "2025-03-11 22:00"),
         "an extension"}}) {
    EXPECT_THAT(fill("moodle", sheet).err,
                HasSubstr(std::string("template.csv:2: '1' has ") + news));
  }
  grade("--roster template.csv");
  EXPECT_THAT(run("playgrade export results --to moodle --template template.csv").out,
              HasSubstr(",100,100,"));
}

TEST_F(Deadline, AnOldTimeIsNotGivenToNewWork) {
  set_rubric(deadline, "handed_in.ann = '2025-03-09 23:00'\n");
  put("in/P_ann_attempt_2025-03-10-01-00-00_run.txt", roundabout);
  grade();
  EXPECT_EQ(grades(), (Grades{{"ann", 60}}));
  put("in/P_ann_attempt_2025-03-14-10-00-00_run.txt", shortest);
  grade();
  held_by("ann: the work has changed, and its time has not");
  set_rubric(deadline);
  grade();
  EXPECT_EQ(grades(), (Grades{{"ann", 50}}));
}

TEST_F(Deadline, ATeamHasItsUploadersTimeAndCanvassFlagIsNotOverruledUnasked) {
  set_rubric(deadline);
  put("roster.csv",
      "id,team,handed in\n1,Red,2025-03-09 10:00\n2,Red,2025-03-13 10:00\n3,,2025-03-08 10:00\n");
  put("in/red_LATE_2_9001_run.txt", shortest);
  put("in/cy_LATE_3_9002_run.txt", shortest);
  grade("--roster roster.csv");
  run(held_by("graded work (1)\n    3: Canvas flags it as late"));
  EXPECT_EQ(grades(), (Grades{{"1", 60}, {"2", 60}, {"3", 100}}));
}

TEST_F(Deadline, UnderADeadlineEveryoneNeedsATime) {
  set_rubric(deadline);
  put("roster.csv", "id,handed in\nann,soon\nbo,\ncy,\ndi,\ned,\n");
  for (const char* id : {"ann", "bo", "cy"}) put(fmt::format("in/{}.txt", id), shortest);
  put("in/di.txt", unsolved);
  grade("--roster roster.csv");
  const std::string command = held_by("counts as on time (3)\n    ann: 'soon'");
  run("playgrade mark results bo late 10%");
  run(command + " ann");
  held_by("counts as on time (1)\n    cy: ");
  run(command);
  EXPECT_EQ(grades(), (Grades{{"ann", 100}, {"bo", 90}, {"cy", 100}, {"di", 0}}));
  put("in/cy.txt", roundabout);
  grade();
  held_by("counts as on time (1)\n    cy: ");
  set_rubric();
  grade();
  run("playgrade settle results stale-mark");
  EXPECT_EQ(grades().at("cy"), 60);
}

TEST_F(Deadline, CanvasVouchesForTimesOnlyIfItHasADeadline) {
  set_rubric(deadline);
  put("in/ann_101_9001_run.txt", shortest);
  grade();
  held_by("Canvas gives no time, and flags nobody as late");
  put("in/bo_LATE_102_9002_run.txt", shortest);
  grade();
  run("playgrade mark results 102 late 10%");
  EXPECT_EQ(grades(), (Grades{{"101", 100}, {"102", 90}}));
}

TEST_F(Deadline, MoodlesWorksheetGivesExtensionsDraftsAndItsOwnDeadline) {
  set_rubric(deadline);
  const auto put_worksheet = [&](const char* due) {
    put("sheet.csv",
        fmt::format(
            "Identifier,Full name,Status,Grade,Maximum grade,Due date,Last modified (submission)\n"
            "Participant 1,A,\"Submitted for grading - Extension granted until: Friday, 14 March "
            "2025, "
            "11:59 PM\",,100,{0},\"Tuesday, 11 March 2025, 10:00 PM\"\n"
            "Participant 2,B,Submitted for grading,,100,{0},\"Tuesday, 11 March 2025, 22:00\"\n"
            "Participant 3,C,Draft (not submitted),,100,{0},\"Sunday, 9 March 2025, 22:00\"\n",
            due));
  };
  for (const char* name : {"A_1", "B_2", "C_3"}) {
    put(fmt::format("in/{}_assignsubmission_file/run.txt", name), shortest);
  }
  put_worksheet("2025-03-09 23:59");
  grade("--roster sheet.csv");
  run(held_by("only a draft (1)\n    3: "));
  EXPECT_EQ(grades(), (Grades{{"1", 100}, {"2", 80}, {"3", 100}}));
  put_worksheet("2025-03-10 23:59");
  grade();
  run(held_by("the roster has 2025-03-10 23:59:59 UTC"));
  EXPECT_EQ(grades(), (Grades{{"1", 100}, {"2", 90}, {"3", 100}}));
}

TEST_F(Deadline, AnExtensionFitsNobodyOrAPolicyHasNoDate) {
  put("roster.csv", "id,name,handed in\n1,Ann Lee,2025-03-10 12:00\n2,Ann Lee,2025-03-10 12:00\n");
  put("in/1.txt", shortest);
  put("in/2.txt", shortest);
  set_rubric(deadline, "extensions = { 'ann lee' = '1d', bo = '1d' }\n");
  grade("--roster roster.csv");
  held_by("'bo' in [late.extensions] is nobody in the class");
  run(held_by("'ann lee' in [late.extensions] could be 1 (Ann Lee) or 2 (Ann Lee)"));
  EXPECT_EQ(grades(), (Grades{{"1", 90}, {"2", 90}}));
  set_rubric("[late]\neach_further_day = 10\n");
  grade();
  run(held_by("no due date"));
  EXPECT_EQ(grades(), (Grades{{"1", 100}, {"2", 100}}));
}

}  // namespace
}  // namespace cli
