// One marker at the real page. No test here uses the mouse, unless its name says so.
#include <csignal>

#include "cli/tests/desk/desk_fixture.hpp"

namespace cli {
namespace {

// A marker who was asked whether an image has comments would fail it, and make the grade 0.
TEST_F(Desk, AVetoThatIsWaivedIsNotPutToAMarker) {
  folder.write("r.toml",
               "assignment = 'sokoban'\n[checks]\nbuilds.points = 1\ncomments.veto = true\n");
  playgrade.shell("rm -r in/*; cp " PLAYGRADE_BUILD_DIR "/firmware/sokoban.elf in/ann.elf");
  grade();
  ASSERT_EQ(result("ann").find("comments")->verdict, grading::Verdict::review);
  const ServedDesk desk(playgrade);
  EXPECT_EQ(DeskPage(desk.address).title(), "End of review, 0 left");
}

TEST_F(Desk, AClassIsMarkedToTheEndByKeyboard) {
  grade();
  ServedDesk desk(playgrade, {"--by", "kim"});
  DeskPage page(desk.address);
  EXPECT_EQ(page.title(), "style: ann, 6 left");
  EXPECT_EQ(page.text(".rule p"), "The code is <tidy>.");
  page.press("p s");
  EXPECT_EQ(mark("ann", "style"), "pass by kim: ");
  // The letters of a note are no commands, even if they come before the page is ready for them.
  page.type("nSpaces, please\nf");
  page.type("g12,5\n");
  page.wait_until_idle();
  EXPECT_EQ(mark("cy", "style"), "fail by kim: Spaces, please");
  EXPECT_EQ(mark("ann", "report"), "12.5 by kim: ");
  page.press("g 2 1 Enter");
  EXPECT_EQ(page.text("dialog .trouble"), "Give from 0 to 20.");
  page.press("Escape x p");
  EXPECT_EQ(mark("cy", "report"), "pass by kim: ");
  EXPECT_EQ(page.title(), "End of review, 1 left");
  page.press("Enter");
  EXPECT_EQ(page.title(), "style: bo, 1 left");
  page.press("p w");
  page.wait_for("#sheet", "Every score is final");
  EXPECT_THAT(page.complaints, IsEmpty());
  for (const std::string& url : page.requests) {
    EXPECT_TRUE(url.starts_with(desk.address) || url.starts_with("data:")) << url;
  }

  page.press("Escape Escape Enter");
  EXPECT_EQ(desk.end(0), 0);
  EXPECT_THAT(folder.read("results/grades.csv"),
              AllOf(HasSubstr("ann,92.5,0,"), HasSubstr("bo,100,0,"), HasSubstr("cy,90,0,")));
}

TEST_F(Desk, AStockCommentTakesTwoKeysAndAnEditReachesAllWhoHaveIt) {
  grade();
  const ServedDesk desk(playgrade, {"--by", "kim"});
  DeskPage page(desk.address);
  page.type("mLong functions\t2\n");
  page.wait_for(".standing", "8 / 10");
  page.press("Enter 1 Enter");
  EXPECT_EQ(page.title(), "style: cy, 4 left");
  EXPECT_EQ(mark("bo", "style"), "8 by kim: Long functions");

  page.tab_to_and_press("Edit");
  EXPECT_THAT(page.text("dialog"), HasSubstr("2 students"));
  page.type("Very long functions\t3.5\n");
  page.wait_until_idle();
  EXPECT_EQ(mark("ann", "style"), "6.5 by kim: Very long functions");
  EXPECT_EQ(score("bo"), "76.5");
  page.press("u");
  EXPECT_EQ(score("bo"), "78");

  page.press("1 1");
  EXPECT_EQ(mark("cy", "style"), "none");
  page.press("f b 1 1");
  EXPECT_EQ(mark("cy", "style"), "0 by kim: ");
  page.press("1 g 5 Enter");
  EXPECT_EQ(mark("cy", "style"), "5 by kim: Long functions");
}

TEST_F(Desk, UndoPutsBackWhatStoodAndAHeldKeyDecidesOnce) {
  grade();
  playgrade({"mark", "results", "ann", "style", "4", "--by", "lee", "--note", "Hm"});
  const ServedDesk desk(playgrade, {"--by", "kim", "--all", "--check", "style"});
  DeskPage page(desk.address);
  page.hold_key("p");
  EXPECT_EQ(page.title(), "style: bo, 2 left");
  page.press("f b Delete");
  EXPECT_EQ(mark("bo", "style"), "none");
  page.press("u");
  EXPECT_EQ(mark("bo", "style"), "fail by kim: ");
  page.press("u u");
  EXPECT_EQ(mark("bo", "style"), "none");
  EXPECT_EQ(mark("ann", "style"), "4 by lee: Hm");
  EXPECT_EQ(page.title(), "style: ann, 2 left");
}

TEST_F(Desk, ALineTakesACommentAndTheTotalAnAdjustment) {
  folder.write("in/ann/src/solve.c", "int solve() {\r\n  goto end; // caf\xE9\r\n}\r\n");
  grade();
  const ServedDesk desk(playgrade, {"--by", "kim"});
  DeskPage page(desk.address);
  page.wait_for(".code", "return solve");
  EXPECT_THAT(page.text(".hljs-keyword"), HasSubstr("return"));
  page.type("/GOTO\n");
  page.wait_for(".line.cursor", "2  goto end; // caf");
  page.press("Escape");
  page.type(";Use a loop\na-1.5\tNo name on it\n");
  page.wait_for(".total", "68.5");
  EXPECT_EQ(page.text(".remark span"), "Use a loop");
  EXPECT_EQ(mark("ann", grading::line_item("src/solve.c", 2)), "pass by kim: Use a loop");
  EXPECT_EQ(mark("ann", "=total"), "-1.5 by kim: No name on it");
  page.press("u u");
  EXPECT_EQ(score("ann"), "70");
  EXPECT_THAT(result("ann").line_comments, IsEmpty());
}

TEST_F(Desk, GoesByStudentFindsOneAndLinksToEachItem) {
  folder.write("roster.csv", "id,name\nann,Ann Lee\nbo,Bo Müller\ncy,Cy Oh\n");
  grade("--roster roster.csv");
  const ServedDesk desk(playgrade, {"--student", "Cy Oh", "--reverse"});
  DeskPage page(desk.address);
  page.press("p");
  EXPECT_EQ(page.title(), "report: Cy Oh, 5 left");
  page.press("c");
  EXPECT_EQ(page.title(), "style: Bo Müller, 5 left");
  page.type("@lee\n");
  page.wait_for(".name", "Ann Lee");
  page.type("@muller\nj");
  page.wait_until_idle();
  page.visit(page.evaluate("location.href"));
  EXPECT_EQ(page.title(), "report: Bo Müller, 5 left");
  page.press("y y y");
  EXPECT_EQ(page.text(".students span"), "Cy Oh\nBo Müller");
}

TEST_F(Desk, HoldupsAreSettledForOneOrForAllWhoShareThem) {
  write_puzzle_rubric(folder,
                      "[late]\ndue = 2025-03-09T23:59:00\nzone = 'UTC'\neach_further_day = 10\n");
  folder.write("roster.csv", "id\nann\nbo\ncy\ndi\n");
  grade("--roster roster.csv");
  const ServedDesk desk(playgrade);
  DeskPage page(desk.address);
  EXPECT_EQ(page.text(".students span"), "ann\nbo\ncy");
  page.press("x p x f w");
  page.wait_for("#sheet", "no-time · 3 students");
  page.click(".case .quiet");
  page.wait_for("#sheet", "no-time · 2 students");
  page.tab_to_and_press("Accept all 2");
  page.wait_for("#sheet", "Every score is final");
  page.tab_to_and_press("Give 0");
  EXPECT_FALSE(is_absent(result("di")));

  folder.write("in/bo/run.txt", "r");
  page.visit(desk.address + "#holdups");
  page.wait_for("#sheet", "in has changed");
  page.tab_to_and_press("Grade again");
  page.wait_for("#sheet", "mark of pass on style was made before the work changed");
  page.tab_to_and_press("Drop");
  EXPECT_EQ(mark("bo", "style"), "none");
}

TEST_F(Desk, AClickOnPassEndsTheNoteAndStoresIt) {
  grade();
  const ServedDesk desk(playgrade, {"--by", "kim"});
  DeskPage page(desk.address);
  page.click(".note textarea");
  page.type("Neat");
  page.click(".decisions .pass");
  page.press("f");
  EXPECT_EQ(mark("ann", "style"), "pass by kim: Neat");
  EXPECT_EQ(mark("bo", "style"), "fail by kim: ");
}

TEST_F(Desk, NamesWhatIsWrongWithItsOptions) {
  EXPECT_THAT(playgrade({"review", "in"}).err, HasSubstr("in: holds no results"));
  grade();
  const ServedDesk desk(playgrade);
  const std::string port = desk.origin.substr(desk.origin.rfind(':') + 1);
  for (const auto& [option, cause] :
       {std::pair<std::string, std::string>("--check=styl", "did you mean style"),
        {"--student=zed", "zed"},
        {"--port=" + port, "cannot listen on port"}}) {
    const Outcome outcome = playgrade({"review", "results", option});
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr(cause));
  }
}

}  // namespace
}  // namespace cli
