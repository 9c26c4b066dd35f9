#include <fmt/core.h>
#include <gmock/gmock.h>

#include <chrono>
#include <cmath>
#include <csignal>
#include <nlohmann/json.hpp>

#include "cli/tests/playgrade.hpp"
#include "io/charset.hpp"
#include "replays/replay_file.hpp"
#include "sim/core/rng.hpp"

namespace cli {
namespace {

using nlohmann::json;
using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;

constexpr std::string_view lms_rubric = R"(assignment = "puzzle"
game = "sokoban"
level = "../levels.xsb"
[checks]
solved = { win = true, points = 79.5 }
short = { within_moves = 2, points = 20.5 }
)";
constexpr std::string_view best = "RR\r\n";    // 100
constexpr std::string_view longer = "duRR\n";  // 79.5
constexpr std::string_view canvas_head =
    "Student,ID,SIS Login ID,Section,Quiz (7),Puzzle (8),Current Score\n"
    ",,,,,Manual Posting,\n"
    "    Points Possible,,,,5.00,100.00,(read only)\n";

class Lms : public testing::Test {
 protected:
  Lms() {
    folder.write("course/goals.toml", lms_rubric);
    folder.write("levels.xsb", "######\n#@$ .#\n#    #\n######\n");
  }

  // Packs the files, and grades that download.
  Outcome grade(const std::map<std::string, std::string_view>& files,
                const std::string& more = "") {
    for (const auto& [name, bytes] : files) folder.write("in/" + name, bytes);
    Outcome outcome = playgrade.shell(
        "tar cf download.tar -C in . && playgrade grade course/goals.toml download.tar " + more);
    EXPECT_EQ(outcome.status, 0) << outcome;
    return outcome;
  }

  Outcome fill(const std::string& lms, std::string_view sheet, const std::string& more = "") {
    folder.write("sheet.csv", sheet);
    return playgrade.shell(
        fmt::format("playgrade export results --to {} --template sheet.csv {}", lms, more));
  }

  static void expect_refusal(const Outcome& outcome, const std::string& cause) {
    EXPECT_EQ(outcome.status, 2) << outcome;
    EXPECT_EQ(outcome.out, "");
    EXPECT_THAT(outcome.err, HasSubstr(cause));
  }

  Playgrade playgrade;
  const io::TemporaryFolder& folder = playgrade.folder;
};

TEST_F(Lms, CanvassSheetKeepsEveryByteButTheGrades) {
  grade({{"a_1_91_r.txt", best},
         {"b_2_92_r.txt", longer},
         {"c_3_93_r.txt", best},
         {"e_5_95_r.txt", best}});
  const auto sheet = [](const char* first, const char* second) {
    return fmt::format(
        "{}\"=A, \"\"x\"\"\",1,007, s ,4.50,{},\r\n\"B\nB\",2,b,s,,\"{}\",\n\n"
        "C,3,c,s,,EX,\nD,4,d,s,,12,",
        canvas_head, first, second);
  };
  const Outcome outcome = fill("canvas", sheet("", "3"), "--column puzzle");
  EXPECT_EQ(outcome.out, sheet("100", "79.5"));
  for (const char* warning : {"5: has no row", "3: excused", "4: no submission",
                              "2: had another grade", "2 filled in, under Puzzle (8)"}) {
    EXPECT_THAT(outcome.err, HasSubstr(warning));
  }
  EXPECT_EQ(fill("canvas", sheet("", ""), "--column puzzle -o sheet.csv").status, 2);
  EXPECT_EQ(fill("canvas", sheet("", ""), "--column puzzle -o upload.csv").status, 0);
  EXPECT_EQ(folder.read("upload.csv"), sheet("100", "79.5"));
}

TEST_F(Lms, ASheetAsASpreadsheetSavesItGetsTheSameGrades) {
  grade({{"a_1_91_r.txt", longer}});
  const std::vector<std::array<std::string, 3>> sheets{
      {"\uFEFFStudent,ID,Puzzle (8)\r\n学生,1,{}\r\n", "79.5", "UTF-8"},
      {"\uFEFFStudent\tID\tPuzzle (8)\r\n学生\t1\t{}\r\n", "79.5", "UTF-16LE"},
      {"Student,ID,Puzzle (8)\r\n学生,1,{}\r\n", "79.5", "GBK"},
      {"STUDENT;id;PUZZLE (8)\nPoints Possible;;100,00\nMüller, A;1;{}\n", "79,5", "CP1252"},
      {"Grades,,\n,,\nStudent,ID,Puzzle (8)\n\nA,1,{}", "79.5", "UTF-8"},
      {"Student,ID,Section,Puzzle (8)\nA,1{}\n", ",,79.5", "UTF-8"}};
  for (const auto& [text, grade, charset] : sheets) {
    const auto with = [&, &text = text, &charset = charset](const std::string& cell) {
      return io::converted(fmt::format(fmt::runtime(text), cell), "UTF-8", charset).value_or("");
    };
    EXPECT_EQ(fill("canvas", with("")).out, with(grade));
  }
}

TEST_F(Lms, WhereAGradeBelongsIsNeverGuessed) {
  grade({{"a_1_91_r.txt", longer}});
  const std::string labs = "Student,ID,Lab 1 (7),Lab 10 (8)\nPoints Possible,,10,100\nA,1,";
  expect_refusal(fill("canvas", labs + ","), "choose with --column from: Lab 1 (7); Lab 10 (8)");
  expect_refusal(fill("canvas", labs + ",", "--column 'lab 1'"),
                 "out of 10, and the rubric out of 100");
  EXPECT_EQ(fill("canvas", labs + ",", "--column 'lab 1' --scale fit").out, labs + "7.95,");
  EXPECT_EQ(fill("canvas", labs + ",", "--column '(7)' --scale none").out, labs + "79.5,");
  expect_refusal(fill("canvas", "Student,ID,Puzzle\nA,1,\n"), "one like 'Title (123)'");
  expect_refusal(fill("canvas", "Student,ID,SIS User ID,Puzzle (8)\nA,2,1,\n"),
                 "no row has the id");
  expect_refusal(fill("moodle", "Identifier,Grade\nParticipant 1,\n"), "came from canvas");
  expect_refusal(playgrade({"export", "results", "--to", "canvas"}), "needs --template");
  expect_refusal(playgrade({"export", "nowhere", "--to", "csv"}), "nowhere");
}

TEST_F(Lms, BlackboardsSheetStaysUtf16) {
  grade({{"Lab_s_1_attempt_2025-03-09-01-30-00_r.txt", best},
         {"Lab_s_1_attempt_2025-03-09-01-30-00.txt", "Name: A (s_1)"},
         {"Lab_s_1_attempt_2025-03-10-01-30-00_r.txt", longer}});
  for (const char* username : {"Username", "Gebruikersnaam"}) {
    const auto sheet = [&](const char* grade) {
      const std::string text = fmt::format(
          "\uFEFF\"Last Name\"\t\"First Name\"\t\"{}\"\t\"Total [Total Pts: up to 100 Score] |1\"\t"
          "\"Lab [Total Pts: 100 Score] |22\"\r\n\"学\"\t\"生\"\t\"s_1\"\t\"\"\t\"{}\"\r\n",
          username, grade);
      return io::converted(text, "UTF-8", "UTF-16LE").value_or("");
    };
    EXPECT_EQ(fill("blackboard", sheet("Needs Grading")).out, sheet("79.5"));
  }
}

TEST_F(Lms, MoodlesWorksheetIsFilledInAnyLanguage) {
  grade({{"A_11_assignsubmission_file/r.txt", longer}});
  const auto english = [](const char* grade) {
    return fmt::format(
        "Identifier,\"Full name\",Status,Grade,\"Maximum Grade\",\"Last modified (grade)\"\n"
        "\"Participant 11\",A,Submitted,{},100.00,-\n\"Participant 1\",B,No,,100.00,-\n",
        grade);
  };
  EXPECT_EQ(fill("moodle", english("")).out, english("79.5"));
  const auto german = [](const char* grade) {
    return fmt::format(
        "ID,Name,Status,Bewertung,Bestwertung,Änderbar,Geändert\n"
        "Teilnehmer/in11,A,Abgegeben,{},\"100,00\",Ja,-\n",
        grade);
  };
  EXPECT_EQ(fill("moodle", german("")).out, german("\"79,5\""));
}

TEST_F(Lms, ATeamsGradeGoesToItsMembersAndNotToTheParticipantOfItsNumber) {
  grade({{"Team 1_5_assignsubmission_file/r.txt", best},
         {"Team 3_8_assignsubmission_file/r.txt", best}});
  const auto sheet = [](const char* grade) {
    return fmt::format(
        "Identifier,Status,Group,Grade,Maximum Grade\nParticipant 5,,Team 2,,100\n"
        "Participant 6,,Team 1,{0},100\nParticipant 7,,Team 1,{0},100\n"
        "Participant 8,,Team 2,,100\n",
        grade);
  };
  EXPECT_EQ(fill("moodle", sheet("")).out, sheet("100"));
}

TEST_F(Lms, ARefusedArchiveHoldsUpTheExportAndAMissingStudentGetsNoZero) {
  const auto sheet = [](const char* first, const char* second) {
    return fmt::format("{}A,1,a,s,,{},\nB,2,b,s,,{},\nC,3,c,s,,,\n", canvas_head, first, second);
  };
  folder.write("roster.csv", sheet("", ""));
  const Outcome graded =
      grade({{"a_1_91_r.txt", best}, {"b_2_92_r.zip", "PK\3\4"}}, "--roster roster.csv --json");
  const json refused = json::parse(graded.out)["submissions"][1];
  EXPECT_EQ(refused["pending"], 100);
  EXPECT_EQ(refused["checks"][0]["message"], "Not unpacked: r.zip is cut short.");
  EXPECT_THAT(graded.err, HasSubstr("1 student handed in nothing, and will get no grade: 3"));

  expect_refusal(fill("canvas", sheet("", "")), "2: 100 points are pending");
  expect_refusal(playgrade({"export", "results", "--to", "csv"}), "1 grade is not final");
  EXPECT_EQ(fill("canvas", sheet("", ""), "--allow-pending").out, sheet("100", "0"));

  std::filesystem::remove(folder / "in/b_2_92_r.zip");
  grade({{"b_2_93_r.txt", longer}}, "--roster roster.csv");
  EXPECT_EQ(fill("canvas", sheet("", "")).out, sheet("100", "79.5"));
}

TEST_F(Lms, ARostersNamesAndGroupsAreInTheTableAndTheFiles) {
  folder.write("roster.csv", "id,name,team\n1,=1+1,\n2,B,Red\n3,C,Red\n4,D,\n");
  const Outcome graded =
      grade({{"a_1_91_r.txt", longer}, {"b_2_92_r.txt", best}}, "--roster roster.csv");
  EXPECT_THAT(graded.out, testing::AllOf(HasSubstr("\n1 (=1+1)\n"), HasSubstr("  missing\n")));
  EXPECT_THAT(folder.read("results/grades.csv"),
              testing::AllOf(HasSubstr("id,name,members,score,"), HasSubstr("\n1,'=1+1,,79.5,"),
                             HasSubstr("\n2,Red,2 3,100,")));
  const json students = json::parse(folder.read("results/results.json"))["submissions"];
  EXPECT_EQ(students[1]["members"][1], json({{"id", "3"}, {"name", "C"}}));
  EXPECT_EQ(students[2]["name"], "D");
  EXPECT_EQ(students[2]["missing"], true);
}

TEST_F(Lms, ResultsDoNotDependOnWhereTheDownloadOrTheResultsLie) {
  grade({{"a_1_91_r.txt", best}, {"b_2_92_r.txt", "?"}, {"b_2_93_notes.txt", "!"}});
  ASSERT_EQ(playgrade.shell("playgrade grade course/goals.toml in -o else/where").status, 0);
  EXPECT_EQ(folder.read("results/results.json"), folder.read("else/where/results.json"));
  EXPECT_THAT(folder.read("results/results.json"), Not(HasSubstr("unpacked")));
}

// Through the unpacking and the report as well, which the gradebook's own tests leave out.
TEST_F(Lms, FiftyKillsOfTheWholeCommandLoseNothing) {
  folder.write("r.txt", longer);
  playgrade.shell("mkdir in && tar czf in/a_1_91_r.tgz r.txt");
  const auto start = std::chrono::steady_clock::now();
  grade({{"b_2_92_r.txt", best}, {"c_3_93_r.zip", "PK\3\4"}, {"d_4_94_r.txt", best}}, "-o calm");
  std::chrono::duration<double> whole_run = std::chrono::steady_clock::now() - start;
  const std::string command = "playgrade grade course/goals.toml download.tar";
  sim::Rng rng(9);
  for (int kills = 0; kills < 50;) {
    int status = 0;
    for (int tries = 0; tries < 5 && (tries == 0 || status != 0); ++tries) {
      // Most of a run goes on the pictures, so early moments are made likelier.
      const double share = std::pow((1 + rng.below(1000)) / 1000.0, 2);
      status = playgrade
                   .shell(fmt::format("timeout --foreground --preserve-status -s KILL {:.4f} {}",
                                      0.001 + share * whole_run.count(), command))
                   .status;
      ASSERT_THAT(status, testing::AnyOf(0, 128 + SIGKILL));
      kills += status == 0 ? 0 : 1;
      if (status == 0 && tries == 0) whole_run *= 0.8;
    }
    const Outcome resumed = playgrade.shell(
        command + " >&2 && diff -r -x '*.db*' -x .records calm results && rm -r results");
    ASSERT_EQ(resumed.status, 0) << resumed;
  }
}

TEST_F(Lms, NamesStayTextInEveryExport) {
  grade({{"=cmd|<&\">\x1B[2J.txt", best}});
  const auto exported = [&](const char* format) {
    return playgrade({"export", "results", "--to", format}).out;
  };
  EXPECT_THAT(exported("csv"), HasSubstr("\n\"'=cmd|<&\"\">\\x1b[2J\","));
  EXPECT_EQ(json::parse(exported("json"))["submissions"][0]["id"], "=cmd|<&\">\x1B[2J");
  EXPECT_THAT(exported("junit"), HasSubstr("name=\"=cmd|&lt;&amp;&quot;>\\x1b[2J\""));
}

TEST_F(Lms, AnAutogradersResultsSayWhatIsPendingAndCannotBeForged) {
  folder.write("a.zip", "");
  const json results =
      json::parse(playgrade({"check", "course/goals.toml", "a.zip", "--format", "gradescope"}).out);
  EXPECT_THAT(results["output"].get<std::string>(), HasSubstr("100 points are pending"));
  EXPECT_FALSE(results["tests"][0].contains("status") || results["tests"][0].contains("score"));

  folder.write("in/a\n{\"scores\": {\"Playgrade\": 100}}\n\xFF.txt", "word: \xFF");
  const std::string text =
      playgrade({"check", "course/goals.toml", "in", "--format", "autolab"}).out;
  EXPECT_THAT(text, EndsWith("\n{\"scores\": {\"Playgrade\": 0}}\n"));
  EXPECT_THAT(text, Not(HasSubstr("\n{\"scores\": {\"Playgrade\": 100}}")));
}

TEST_F(Lms, TheGradescopeBundleRunsFromThatServicesFolders) {
  folder.write("autograder/submission/my run.txt", longer);
  const Outcome outcome = playgrade.shell(R"(set -e
playgrade init course/goals.toml bundle --for gradescope
rm -r course levels.xsb
cd autograder
unzip -q ../bundle/autograder.zip -d source
source/setup.sh
cp source/run_autograder .
env -i PATH=/usr/bin:/bin ./run_autograder)");
  ASSERT_EQ(outcome.status, 0) << outcome;
  const json results = json::parse(folder.read("autograder/results/results.json"));
  EXPECT_EQ(results["score"], 79.5);
  EXPECT_EQ(results["tests"][1]["status"], "passed");
  EXPECT_EQ(results["tests"][2]["status"], "failed");
  EXPECT_EQ(results["tests"][2]["max_score"], 20.5);

  // A fault of the machine's is no score at all.
  EXPECT_NE(
      playgrade.shell("cd autograder; rm -r source/playgrade/rubric; ./run_autograder").status, 0);
  EXPECT_FALSE(folder.has("autograder/results/results.json"));
}

TEST_F(Lms, ABundleThatFailsSaysWhyInItsLog) {
  folder.write("autograder/submission/run.replay", replays::wrap("", replays::format_version + 1));
  const Outcome outcome = playgrade.shell(R"(set -e
playgrade init course/goals.toml bundle --for gradescope
cd autograder
unzip -q ../bundle/autograder.zip -d source
source/run_autograder)");
  EXPECT_EQ(outcome.status, 3);
  EXPECT_THAT(outcome.err, HasSubstr("builds: Playgrade could not run this check: "));
  EXPECT_THAT(outcome.err, HasSubstr("newer"));
  EXPECT_THAT(outcome.err, HasSubstr("there is no score"));
}

TEST_F(Lms, GradescopesSetupInstallsWhatTheRubricNeeds) {
  folder.write("course/goals.toml",
               std::string(lms_rubric) + "[late]\ndue = '2025-03-09'\nzone = 'Asia/Shanghai'");
  folder.write("bin/apt-get", "#!/bin/sh\necho \"$@\"");
  const auto installed = [&](const std::string& name) {
    return playgrade
        .shell(fmt::format(R"(set -e; rm -rf bundle; chmod +x bin/apt-get
playgrade init {} bundle --for gradescope >/dev/null
unzip -p bundle/autograder.zip setup.sh | PATH=$PWD/bin /bin/sh)",
                           name))
        .out;
  };
  EXPECT_THAT(installed("course/goals.toml"), EndsWith("recommends tzdata\n"));
  EXPECT_THAT(installed("pairs"), HasSubstr(" mono-mcs "));
  EXPECT_THAT(installed("sokoban"), HasSubstr(" picolibc-riscv64-unknown-elf"));
}

TEST_F(Lms, TheAutolabBundleRunsFromThatServicesFolder) {
  folder.write("run.txt", longer);
  const Outcome outcome = playgrade.shell(R"(set -e
playgrade init course/goals.toml job --for autolab >/dev/null
tar czf 'job/-$(hand in).tgz' run.txt
rm -r course levels.xsb
cd job
mv autograde-Makefile Makefile
env -i PATH=/usr/bin:/bin make 2>&1)");
  EXPECT_EQ(outcome.status, 0) << outcome;
  EXPECT_THAT(outcome.out, EndsWith("Score: 79.5 of 100.\n{\"scores\": {\"Playgrade\": 79.5}}\n"));
}

}  // namespace
}  // namespace cli
