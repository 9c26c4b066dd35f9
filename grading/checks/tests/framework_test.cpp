#include <gmock/gmock.h>

#include <cmath>

#include "grading/assignments/assignments.hpp"
#include "grading/assignments/pairs/assignment.hpp"
#include "grading/batch/grader.hpp"
#include "grading/checks/chance.hpp"
#include "grading/checks/tests/harness/harness.hpp"
#include "grading/checks/wording.hpp"
#include "grading/reports/autograders.hpp"
#include "io/tests/temporary_folder.hpp"
#include "sim/core/error.hpp"

namespace grading {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;
using testing::ThrowsMessage;

std::string said(const SubmissionResult& result, std::string_view id) {
  const CheckResult& check = *result.find(id);
  return std::string(to_text(check.verdict)) + ": " + check.message;
}

TEST(Chance, OnlyWhatIsRarerThanTheStatedRateIsTooRare) {
  EXPECT_EQ(trials_needed(0.5), 15);  // 2^-14 is 1 in 16,384.
  for (const double chance : {0.01, 0.2, 0.5, 0.9}) {
    for (const int tests : {1, 4}) {
      EXPECT_TRUE(too_rare(0, trials_needed(chance, tests), chance, tests));
      EXPECT_FALSE(too_rare(0, trials_needed(chance, tests) - 1, chance, tests));
    }
  }
  // A fair coin gives 30 heads or fewer in 100 once in 25,477 times, and 31 once in 10,920.
  EXPECT_TRUE(too_rare(30, 100, 0.5));
  EXPECT_FALSE(too_rare(31, 100, 0.5));
  EXPECT_FALSE(too_rare(49'900, 100'000, 0.5));
}

TEST(HandIn, CodeIsSearchedWithoutItsCommentsItsTextOrTheKit) {
  const io::TemporaryFolder folder;
  folder.write("ann/A.CS",
               "// public int quota;\r\nvar a = \"public int quota;\\\"\"; var b = '\"';\r\n"
               "/* public int quota; */ public\r\n int quota = 1'0;");
  folder.write("ann/Playgrade.cs", "public int quota;");
  const HandIn hand_in = read_hand_in(submission_at(folder / "ann"));
  const std::vector<Match> matches = hand_in.uses({"public int quota"});
  ASSERT_EQ(matches.size(), 1);
  EXPECT_EQ(matches[0].place(), "ann/A.CS:3");
  EXPECT_EQ(matches[0].rest, " = 1'0;");
}

class WindowsOnly : public testing::Test {
 protected:
  WindowsOnly() {
    folder.write("ann/Form1.cs", "using System.Windows.Forms;\nclass Form1 : Form {}\n");
    folder.write("ann/README.DOC", "Design");
  }
  SubmissionResult grade() const { return grade_folder(pairs::definition(), folder / "ann"); }

  io::TemporaryFolder folder;
};

TEST_F(WindowsOnly, GetsAChecklistAndItsHandInChecks) {
  const SubmissionResult result = grade();
  EXPECT_THAT(said(result, "builds"), StartsWith("review"));
  for (const Rule& rule : pairs::definition().rules) {
    if (!rule.scenario) continue;
    EXPECT_EQ(said(result, rule.check.id),
              "review: The program needs Windows Forms, so it was not run. Check by hand: " +
                  with_parameters(rule.check.rule, sim::Settings(rule.check.parameters)));
  }
  EXPECT_THAT(said(result, "readme"), StartsWith("pass"));
  EXPECT_EQ(said(result, "project"), "fail: No file is named *.csproj.");
}

TEST_F(WindowsOnly, AFileMayBeInsideAnArchiveThatWasNotOpened) {
  folder.write("ann/project.rar", "?");
  EXPECT_THAT(said(grade(), "project"), AllOf(StartsWith("review"), HasSubstr("project.rar")));
}

TEST_F(WindowsOnly, ABrokenTraceIsNamedAndFailsNothing) {
  folder.write("ann/pairs-1.trace", "{\"playgrade\":1}\nnonsense\n");
  const SubmissionResult result = grade();
  EXPECT_THAT(said(result, "starts"), StartsWith("review"));
  EXPECT_THAT(result.find("starts")->notes, testing::ElementsAre(HasSubstr("pairs-1.trace:2: ")));
}

class OwnScripts : public testing::Test {
 protected:
  Rubric rubric(const std::string& checks) const {
    return load_rubric(folder.write("rubric.toml", "assignment = 'pairs'\n[checks]\n" + checks));
  }

  io::TemporaryFolder folder;
};

TEST_F(OwnScripts, AreJudgedOnTheStudentsOwnLayout) {
  // In the reference game these are the first card and Restart. The student's lie elsewhere.
  const std::string script = "click 150 140\nexpect moves == 1\nclick 700 40\n";
  folder.write("checks/holds.txt", script + "expect moves == 0\n");
  folder.write("checks/fails.txt", "expect matched == 0\n" + script + "expect moves == 1\n");
  folder.write("checks/lacks.txt", "expect matched == 0\n");
  folder.write("checks/staged.txt", "set rows 2\nexpect moves == 0\n");
  folder.write("ann/Game.cs", R"(
      class Game : Playgrade.IGame {
        int moves;
        public void Step(Playgrade.TickInput input) {}
        public void Observe(Playgrade.Observation seen) {
          seen.Set("moves", moves).Add(1, "card", 400, 400, 9, 9).OnClick(() => moves++);
          seen.Button("help", () => moves = 7);
          seen.Button("restart", () => moves = 0);
        }
        static void Main() { Playgrade.Kit.Serve(() => new Game(), reusable: true); }
      })");
  const Rubric own = rubric(R"(
      holds = { script = "checks/holds.txt", points = 1 }
      fails = { script = "checks/fails.txt", points = 2, hidden = true }
      lacks = { script = "checks/lacks.txt", rule = "Nothing is matched at first." }
      staged = { script = "checks/staged.txt" }
      withheld = { script = "checks/withheld.txt", points = 4, hidden = true })");
  const SubmissionResult result =
      grade_submission(own, submission_at(folder / "ann"), {},
                       [](std::string_view check, std::string_view) { return std::string(check); });
  EXPECT_THAT(said(result, "holds"), StartsWith("pass"));
  EXPECT_EQ(said(result, "fails"), "fail: Line 5: expected moves == 1, but it is 0.");
  EXPECT_EQ(result.find("fails")->tick, 20);
  EXPECT_THAT(said(result, "lacks"), AllOf(StartsWith("review"), HasSubstr("Nothing is matched")));
  EXPECT_THAT(said(result, "staged"), StartsWith("review: This needs a staged rows"));
  EXPECT_THAT(said(result, "withheld"), StartsWith("review: This check is hidden"));
  EXPECT_EQ(result.score.regular, (Total{100, 400, 700}));
  EXPECT_TRUE(outline_of(own).find("fails")->hidden);
  EXPECT_FALSE(outline_of(own).find("holds")->hidden);
  const Results results{"pairs", {result}, outline_of(own)};
  EXPECT_THAT(as_autolab(results), testing::Not(HasSubstr("Line 5")));
  EXPECT_THAT(as_gradescope(results),
              testing::ContainsRegex(R"(Line 5[^}]*"visibility": "hidden")"));
}

TEST_F(OwnScripts, AnEditToOneRunsThatOneAgain) {
  folder.write("a.txt", "expect moves == 0");
  const Rubric before = rubric("a = { script = 'a.txt' }");
  folder.write("a.txt", "expect moves == 1");
  const Rubric after = rubric("a = { script = 'a.txt' }");
  EXPECT_NE(before.fingerprint, after.fingerprint);
  EXPECT_NE(before.checks.back().scenario_key, after.checks.back().scenario_key);
  EXPECT_EQ(before.setup_key, after.setup_key);
}

TEST_F(OwnScripts, AWrongOneStopsTheRubric) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"wait 1s", "has no expect line"},
      {"expect movs == 1", "a.txt:1: unknown field"},
      {"wait 601s\nexpect moves == 0", "10 minutes"},
      {"set rows 3\nexpect moves == 0", "cannot be paired"}};
  const auto read = [&] { rubric("a = { script = 'a.txt' }"); };
  EXPECT_THAT(read, ThrowsMessage<sim::InputError>(HasSubstr("rubric.toml:3: ")));
  for (const auto& [script, why] : cases) {
    folder.write("a.txt", script);
    EXPECT_THAT(read, ThrowsMessage<sim::InputError>(HasSubstr(why)));
  }
}

}  // namespace
}  // namespace grading
