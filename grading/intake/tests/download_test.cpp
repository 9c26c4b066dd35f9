#include "grading/intake/tests/class_fixture.hpp"
#include "io/charset.hpp"

namespace grading {
namespace {

using Downloads = TakingIn;

TEST_F(Downloads, Canvas) {
  download({{"studenta_101_9001_lab_1.zip", packed({{"p/x.c", "a"}})},
            {"student_b_LATE_102_9002_x.c", "b"},
            {"student_b_LATE_102_9003_x.c", "b2"},
            {"studentc_103_text.html", "<p>"},
            {"LATE_anon_qZ3k8_9004_x.c", "d"},
            {"notes.txt", ""}});
  EXPECT_THAT(ids(), ElementsAre("101", "102", "103", "anon_qZ3k8"));
  EXPECT_THAT(files("101"), ElementsAre("101/p/x.c=a"));
  EXPECT_THAT(files("102"), ElementsAre("102/2-x.c=b2", "102/x.c=b"));
  EXPECT_EQ(of("101").origin, (Origin{.name = "studenta", .lms = "canvas"}));
  EXPECT_EQ(of("102").origin, (Origin{.name = "student_b", .lms = "canvas", .flagged_late = true}));
  EXPECT_TRUE(of("anon_qZ3k8").origin.flagged_late);
  EXPECT_THAT(of("103").refusal, HasSubstr("No file was handed in"));
  EXPECT_THAT(all_holdups(),
              ElementsAre(holds(Cause::unclaimed_file, "notes.txt belongs to nobody"),
                          holds(Cause::duplicate_file, "named x.c")));
}

TEST_F(Downloads, Blackboard) {
  const std::string first = "Lab_1_s_a_attempt_2025-03-09-01-30-00";
  const std::string second = "Lab_1_s_a_attempt_2025-03-10-09-00-00";
  const std::vector<Packed> entries{
      {first + ".txt", "Name: Student A (s_a)\r\n"},
      {first + "_my_run.txt", "old"},
      {second + ".txt", "\uFEFF姓名：Student A (s_a)\n"},
      {second + "_my_run.txt", "new"},
      {"Lab_1_s_a_attempt_2025-03-11-09-00-00.txt", "Name: Student A (s_a)\nComments: sorry"},
      {"Lab_1_s_b_attempt_2025-03-09-01-30-59_run.txt", "b"},
      {"Lab_1_s_c_poging_2025-03-09-01-30-00.txt", "Naam: Student C (s_c)"}};
  download(entries);
  EXPECT_THAT(ids(), ElementsAre("s_a", "s_b", "s_c"));
  EXPECT_THAT(files("s_a"), ElementsAre("my_run.txt=new"));
  EXPECT_EQ(of("s_a").origin, (Origin{.name = "Student A",
                                      .lms = "blackboard",
                                      .attempt = 2,
                                      .attempts = 2,
                                      .handed_in = HandInTime{1741597200, false}}));
  EXPECT_EQ(of("s_b").origin.handed_in, (HandInTime{1741483859, false}));
  EXPECT_THAT(of("s_c").refusal, HasSubstr("No file"));
  EXPECT_THAT(all_holdups(), ElementsAre(holds(Cause::later_attempt, "2025-03-11-09-00-00.txt")));
  take("download.zip", {.attempt = 1});
  EXPECT_THAT(all_holdups(), IsEmpty());
  EXPECT_THAT(files("s_a"), ElementsAre("my_run.txt=old"));
  EXPECT_EQ(of("s_a").origin.handed_in, (HandInTime{1741483800, false}));
}

TEST_F(Downloads, Moodle) {
  download({{"Student A_11_assignsubmission_file/p/x.c", "a"},
            {"Student A_11_assignsubmission_onlinetext/onlinetext.html", ""},
            {"學生乙_12_assignsubmission_file_/lab.zip", packed({{"x.c", "b"}})},
            {"Student C_13_assignsubmission_file_my_run.txt", "c"},
            {"Default group_assignsubmission_file/run.txt", "d"}});
  EXPECT_THAT(ids(), ElementsAre("11", "12", "13", "Default group"));
  EXPECT_THAT(files("11"), ElementsAre("11/p/x.c=a"));
  EXPECT_THAT(files("12"), ElementsAre("12/lab.zip/x.c=b"));
  EXPECT_THAT(files("13"), ElementsAre("my_run.txt=c"));
  EXPECT_EQ(of("12").origin.name, "學生乙");
  EXPECT_THAT(all_holdups(), IsEmpty());
}

TEST_F(Downloads, Gradescope) {
  download({{"assignment_7_export/submission_1/x.c", "a"},
            {"assignment_7_export/submission_2/x.c", "b"},
            {"assignment_7_export/submission_3/x.c", "c"},
            {"assignment_7_export/submission_metadata.yml", R"(---
submission_1:
  :submitters:
  - :name: Student B
    :sid: '02'
  - :name: Student A
    :sid: '01'
  :created_at: &1 2025-03-09 01:00:00.250000000 -08:00
  :history:
  - :submitters:
    - :sid: '99'
    :created_at: 2025-03-01 01:00:00.000000000 Z
submission_2:
  :submitters:
  - :name: Student C
    :sid:
    :email: c@example.edu
  :created_at: *1
)"}});
  EXPECT_THAT(ids(), ElementsAre("01", "c@example.edu"));
  EXPECT_EQ(of("01").origin, (Origin{.name = "Student B, Student A",
                                     .lms = "gradescope",
                                     .members = {{"02", "Student B"}, {"01", "Student A"}},
                                     .attempt = 2,
                                     .attempts = 2,
                                     .handed_in = HandInTime{1741510800, true}}));
  EXPECT_EQ(of("c@example.edu").origin.handed_in, of("01").origin.handed_in);
  EXPECT_THAT(all_holdups(), ElementsAre(holds(Cause::unclaimed_file, "submission_3")));
  take("download.zip", {.attempt = 1});
  EXPECT_THAT(of("01").holdups, ElementsAre(holds(Cause::other_attempt, "attempt 2 was graded")));
  EXPECT_THAT(of("c@example.edu").holdups, IsEmpty());
}

TEST_F(Downloads, Autolab) {
  download({{"s_a@example.edu_9_handin.txt", "old"},
            {"s_a@example.edu_10_handin.txt", "new"},
            {"3_b@example.edu_my_run.txt", "b"}});
  EXPECT_THAT(ids(), ElementsAre("b@example.edu", "s_a@example.edu"));
  EXPECT_THAT(files("s_a@example.edu"), ElementsAre("handin.txt=new"));
  EXPECT_THAT(files("b@example.edu"), ElementsAre("my_run.txt=b"));
}

TEST_F(Downloads, AreKnownUnzippedTooButNumberedNamesAreNotMistakenForOne) {
  folder.write("canvas/submissions/studenta_101_9001_x.c", "a");
  take("canvas");
  EXPECT_THAT(ids(), ElementsAre("101"));
  folder.write("in/lab_2025_1_a.txt", "");
  folder.write("in/lab_2025_1_b.txt", "");
  take("in");
  EXPECT_THAT(ids(), ElementsAre("lab_2025_1_a", "lab_2025_1_b"));
  take("canvas/submissions", {.lms = "plain"});
  EXPECT_THAT(ids(), ElementsAre("studenta_101_9001_x"));
  EXPECT_THAT(error_of("in", {.lms = "moodle"}), HasSubstr("nothing in it is named as moodle"));
  download({{"class/a.txt", "a"}, {"class/b/x.c", "b"}, {"__MACOSX/class/._a.txt", ""}});
  EXPECT_THAT(ids(), ElementsAre("a", "b"));
}

TEST_F(Downloads, ABadEntryCostsOnlyItsOwnerButACutDownloadStopsEverything) {
  download({{"A_1_assignsubmission_file/x.c", "a"},
            {"B_2_assignsubmission_file/../A_1_assignsubmission_file/x.c", "b"},
            {"C_3_assignsubmission_file/l", "../../x", symbolic_link},
            {"D_4_assignsubmission_file/l", "../A_1_assignsubmission_file/x.c", symbolic_link},
            {"D_4_assignsubmission_file/" + std::string(300, 'n') + ".c", "d"},
            {"../x", ""}});
  for (int run = 0; run < 2; ++run, take("download.zip")) {
    EXPECT_THAT(files("1"), ElementsAre("x.c=a"));
    EXPECT_THAT(of("2").refusal, HasSubstr("climbs out"));
    EXPECT_THAT(of("3").holdups, ElementsAre(holds(Cause::file_left_out, "l is a link")));
    EXPECT_THAT(files("4"), ElementsAre(testing::EndsWith(".c=d")));
    EXPECT_THAT(intake.holdups, ElementsAre(holds(Cause::unclaimed_file, "with '../x'")));
  }
  folder.write("cut.zip", folder.read("download.zip").substr(0, 400));
  EXPECT_EQ(error_of("cut.zip"), folder / "cut.zip: is cut short");
}

class Rosters : public TakingIn {
 protected:
  IntakeOptions roster(const std::string& bytes) {
    return {.roster = folder.write("roster.csv", bytes)};
  }

  void hand_in(const std::vector<std::string>& names) {
    for (const std::string& name : names) folder.write("in/" + name + ".txt", "");
  }
};

TEST_F(Rosters, AsSpreadsheetsSaveThemGiveTheSameResult) {
  hand_in({"s1", "007", "s9"});
  const std::string csv = "ID,Name\ns1,\"学生, 一\"\n007,学生七\ns3,学生三\n";
  const std::string titled =
      "Course ID,12\n\n,,\nNo.\t学号\t姓名\r1\t s1 \t学生, "
      "一\r\t\t\r2\t'007\t学生七\r3\ts3\t学生三\r";
  for (const std::string& bytes : std::vector<std::string>{
           csv, "\uFEFF" + csv, io::converted("\uFEFF" + csv, "UTF-8", "UTF-16LE").value_or(""),
           io::converted(csv, "UTF-8", "UTF-16BE").value_or(""),
           io::converted(csv, "UTF-8", "GBK").value_or(""),
           "sep=;\r\nname;STUDENT_ID\r\n学生, 一;S1\r\n学生七;7\r\n学生三;s3", titled}) {
    take("in", roster(bytes));
    ASSERT_THAT(ids(), ElementsAre("007", "s1", "s3", "s9")) << bytes;
    EXPECT_EQ(of("s1").origin, Origin{.name = "学生, 一"});
    EXPECT_EQ(of("s3").origin, (Origin{.name = "学生三", .missing = true}));
    EXPECT_EQ(of("s3").refusal, "Nothing was handed in.");
    EXPECT_THAT(of("s9").holdups, ElementsAre(holds(Cause::not_on_roster)));
  }
}

TEST_F(Rosters, ThatCannotBeUsedSayWhy) {
  hand_in({"s1"});
  EXPECT_THAT(error_of("in", roster("who\ns1\n")), HasSubstr("no column of ids"));
  EXPECT_THAT(error_of("in", roster("id\nx\n")),
              HasSubstr("the id of any submission, such as 's1'"));
  EXPECT_THAT(error_of("in", roster("id,name\r\ns1,a\r\ns2,\"b\r\ns3,\"c\"\r\n")),
              HasSubstr("roster.csv:3: a quoted cell is not closed"));
  EXPECT_THAT(error_of("in", roster(packed({{"xl/workbook.xml"}}))),
              HasSubstr("save the sheet as CSV"));
}

TEST_F(Rosters, CanBeCanvassOwnGradebook) {
  download(
      {{"a_101_9001_x.c", ""}},
      roster("Student,ID,SIS Login ID,Section\n    Points Possible,,,\n\"A, Student\",101,a,1\n"
             "\"B, Student\",102,b,1\n\"Student, Test\",999,,1\n"));
  EXPECT_THAT(ids(), ElementsAre("101", "102"));
  EXPECT_EQ(of("101").origin.name, "A, Student");
}

TEST_F(Rosters, PutAFamilyNameWhereItsScriptDoes) {
  hand_in({"s1", "s2"});
  take("in", roster("Last Name,First Name,Username\n学,生一,s1\nÉtudiant,Deux,s2\n"));
  EXPECT_EQ(of("s1").origin.name, "学生一");
  EXPECT_EQ(of("s2").origin.name, "Deux Étudiant");
}

TEST_F(Rosters, GiveTheTimeOfHandingInWhereTheDownloadHasNone) {
  constexpr std::int64_t noon = 1'741'435'200;  // Of 8 March 2025.
  const auto time_of = [&](const std::string& cell) {
    download({{"A_5_assignsubmission_file/x.c", ""}},
             roster("Identifier,Last modified (submission)\nParticipant 5,\"" + cell + "\"\n"));
    return of("5").origin.handed_in;
  };
  EXPECT_EQ(time_of("Saturday, 8 March 2025, 12:00 PM"), (HandInTime{noon, false}));
  EXPECT_EQ(time_of("Saturday, 8 March 2025, 12:01 AM"), (HandInTime{noon - 43'140, false}));
  EXPECT_EQ(time_of("Saturday, March 8, 2025, 1:00 PM"), (HandInTime{noon + 3600, false}));
  EXPECT_EQ(time_of("2025-03-08 12:00"), (HandInTime{noon, false}));
  EXPECT_EQ(time_of("2025/3/8 12:00"), (HandInTime{noon, false}));
  EXPECT_EQ(time_of("2025-03-08 12:00:59"), (HandInTime{noon + 59, false}));
  EXPECT_EQ(time_of("2025-03-08T13:00:07.999+01:00"), (HandInTime{noon + 7, true}));
  for (const char* exact : {"2025-03-08 20:00:00 +0800", "2025-03-08T17:30:00+05:30",
                            "2025-03-08 17:30:00 +0530", "2025-03-08 12:00:00 UTC",
                            "2025-03-08 04:00-8", "2025-03-08 08:30 -3:30", "2025-03-08T12:00Z"}) {
    EXPECT_EQ(time_of(exact), (HandInTime{noon, true})) << exact;
  }
  for (const char* doubtful :
       {"03/08/2025 12:00", "2025-03-08 12:00 CST", "25-03-08 12:00",
        "2025-03-08 12:00:", "2025-03-08 12:00:60", "2025-03-08 12::00", "2025-03-08 12:00-",
        "2025-03-08 12:00-x +01:00", "2025-03-08 12:00 +053"}) {
    EXPECT_EQ(time_of(doubtful), std::nullopt) << doubtful;
    EXPECT_THAT(of("5").holdups, ElementsAre(holds(Cause::no_time, doubtful)));
  }
}

TEST_F(Rosters, ShareAGroupsSubmissionButNotASections) {
  hand_in({"s1", "Team 2"});
  const IntakeOptions groups =
      roster("id,group\ns1,Team 1\ns2,Team 1\ns3,Team 2\ns4,Team 2\ns5,\n");
  take("in", groups);
  EXPECT_THAT(ids(), ElementsAre("Team 2", "s1", "s5"));
  EXPECT_THAT(of("s1").origin.members, ElementsAre(Member{"s1"}, Member{"s2"}));
  EXPECT_THAT(of("Team 2").origin.members, ElementsAre(Member{"s3"}, Member{"s4"}));

  hand_in({"s2", "s3"});
  take("in", roster("id,group\ns1,Mon\ns2,Mon\ns3,Tue\ns4,Tue\n"));
  EXPECT_TRUE(of("s4").origin.missing);
}

TEST_F(Rosters, KeepMoodlesGroupsApartFromParticipantsOfTheSameNumber) {
  download({{"Team 1_5_assignsubmission_file/x.c", ""}},
           roster("Identifier,Full name,Group\nParticipant 5,A,Team 2\nParticipant 6,B,Team 1\n"));
  EXPECT_THAT(of("5").origin.members, ElementsAre(Member{"6", "B"}));
  EXPECT_THAT(of("5~").origin.members, ElementsAre(Member{"5", "A"}));
  EXPECT_TRUE(of("5~").origin.missing);
}

}  // namespace
}  // namespace grading
