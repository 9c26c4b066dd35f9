#include <nlohmann/json.hpp>

#include "grading/batch/tests/fixture.hpp"
#include "grading/reports/autograders.hpp"
#include "grading/reports/html/report.hpp"

// What a student is told, on their page and by an autograder.
namespace grading {
namespace {

using nlohmann::json;
using testing::AllOf;
using testing::ContainsRegex;
using testing::EndsWith;
using testing::Not;

class Feedback : public Grading {
 protected:
  // Without the style sheet.
  std::string page_of_ann() {
    write_html_report(folder / "out", {.warn = [&](auto text) { warn(text); }});
    const std::string page = folder.read("out/report/students/ann/index.html");
    return page.substr(page.find("<body"));
  }

  Results graded_as(const std::string& behaviour) {
    hand_in({"ann.elf"}, behaviour);
    return grade();
  }
};

TEST_F(Feedback, NothingThatAStudentSeesDependsOnAHiddenVerdict) {
  rubric = toy::rubric(R"(boots.points = 1
    move = { points = 2, hidden = true, veto = true }
    win.points = 4)");
  const auto shown_by_gradescope = [](const Results& results) {
    const json all = json::parse(as_gradescope(results));
    json shown{all["output"]};
    for (const json& test : all["tests"]) {
      if (test["visibility"] == "visible") shown.push_back(test);
    }
    return shown;
  };
  const auto above_the_score = [](const Results& results) {
    const std::string text = as_autolab(results);
    return text.substr(0, text.rfind("{\"scores\""));
  };
  const Results passed = graded_as("");
  EXPECT_EQ(json::parse(as_gradescope(passed))["score"], 7);
  EXPECT_THAT(as_autolab(passed), EndsWith("{\"scores\": {\"Playgrade\": 7}}\n"));
  EXPECT_THAT(shown_by_gradescope(passed).dump(), AllOf(HasSubstr("boots"), Not(HasSubstr("7"))));
  for (const char* behaviour : {"move=fail", "move=unseen"}) {
    const Results other = graded_as(behaviour);
    EXPECT_EQ(shown_by_gradescope(other), shown_by_gradescope(passed));
    EXPECT_EQ(above_the_score(other), above_the_score(passed));
  }
}

TEST_F(Feedback, AutolabIsGivenTheCauseOfAnErrorAndNoScore) {
  EXPECT_THAT(as_autolab(graded_as("move=throw")),
              AllOf(HasSubstr("broke"), Not(HasSubstr("scores"))));
}

TEST_F(Feedback, AFinalPageListsNothingAsWaiting) {
  const auto waits = ContainsRegex("[Ww]aiting|pending|decide|not final|\\?");
  rubric = toy::rubric("boots.points = 1\nlooks = {}\nwin = {}");
  graded_as("move=unseen");
  EXPECT_THAT(page_of_ann(), AllOf(Not(waits), HasSubstr("not counted</span><h3>looks")));

  rubric = toy::rubric(R"(boots.veto = true
    move.veto = true
    looks = {}
    [groups]
    style = { all = ["looks"], points = 5 })");
  graded_as("boots=fail move=unseen");
  EXPECT_THAT(page_of_ann(), AllOf(Not(waits), HasSubstr("a veto failed: boots")));

  graded_as("");
  EXPECT_THAT(page_of_ann(), HasSubstr("Waiting for a decision"));
  Gradebook::open(folder / "out").set_mark("ann", "looks", {.passes = true});
  EXPECT_THAT(page_of_ann(), Not(waits));
}

TEST_F(Feedback, APageSaysWhenPointsRestOnATrace) {
  graded_as("");
  EXPECT_THAT(page_of_ann(), Not(HasSubstr("self-reported")));
  // The toy assignment measures whatever it is given as a hint.
  folder.write("out/hints/ann.toml", "self_reported = true");
  grade();
  EXPECT_THAT(page_of_ann(), HasSubstr("rest on a trace"));
}

}  // namespace
}  // namespace grading
