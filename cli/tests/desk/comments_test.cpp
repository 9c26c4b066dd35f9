// Comments and notes at the real page. `style` is worth 10.
#include "cli/tests/desk/desk_fixture.hpp"

namespace cli {
namespace {

// Keys 1, 2 and 3 give them.
void write_comments(const io::TemporaryFolder& folder, const std::string& check) {
  auto gradebook = grading::Gradebook::open(folder / "results");
  gradebook.set_comment({.check = check, .text = "Neat", .points = 400});
  gradebook.set_comment({.check = check, .text = "Long", .points = -200});
  gradebook.set_comment({.check = check, .text = "Seen"});
}

TEST_F(Desk, PointsFollowFromTheCommentsInAnyOrder) {
  grade();
  write_comments(folder, "style");
  const ServedDesk desk(playgrade, {"--by", "kim"});
  DeskPage page(desk.address);
  EXPECT_THAT(page.text(".counting"), HasSubstr("from 10, or from 0 if"));
  for (const auto& [keys, total] : {std::pair("1 3", "74"),
                                    {"3 1", "74"},
                                    {"1 2", "72"},
                                    {"2 1", "72"},
                                    {"1 2 1", "78"},
                                    {"3", "80"}}) {
    page.press(std::string("Delete ") + keys);
    EXPECT_EQ(score("ann"), total) << keys;
  }

  page.press("3 1 Enter g 5 Enter b 1");
  EXPECT_THAT(page.text(".counting"), HasSubstr("from 5,"));
  page.tab_to_and_press("Edit");
  page.type("Neat\t3\n");
  page.wait_until_idle();
  EXPECT_EQ(mark("ann", "style"), "7 by kim: Neat");
  EXPECT_EQ(mark("bo", "style"), "2 by kim: Neat");

  auto gradebook = grading::Gradebook::open(folder / "results");
  gradebook.remove_comment(gradebook.comments().at(0).id);
  EXPECT_EQ(mark("ann", "style"), "none");
  EXPECT_EQ(mark("bo", "style"), "5 by kim: ");
}

TEST_F(Desk, TheLastCommentTakesNoNoteAndNoChosenMarkWithIt) {
  grade();
  write_comments(folder, "style");
  const ServedDesk desk(playgrade, {"--by", "kim"});
  DeskPage page(desk.address);
  page.press("n A Enter f b 1 1");
  EXPECT_EQ(mark("ann", "style"), "0 by kim: A");
  page.press("g 1 0 Enter b 2 2");
  EXPECT_EQ(mark("ann", "style"), "10 by kim: A");
  page.press("j 2 n B Enter 2");
  EXPECT_EQ(mark("bo", "style"), "none");
  EXPECT_EQ(result("bo").find("style")->left_note, "B");
  page.press("f u p 2 n C Enter");
  EXPECT_EQ(mark("bo", "style"), "pass by kim: B");

  auto gradebook = grading::Gradebook::open(folder / "results");
  gradebook.remove_comment(gradebook.comments().at(1).id);
  EXPECT_EQ(mark("cy", "style"), "none");
  page.visit(desk.address);
  page.press("x f");
  EXPECT_EQ(mark("cy", "style"), "fail by kim: C");
}

TEST_F(Desk, CommentsCountFromPlaygradesVerdictAndLeaveItAsItWas) {
  grade();
  const std::string check = "solved";
  write_comments(folder, check);
  const ServedDesk desk(playgrade, {"--by", "kim", "--all", "--check", check});
  DeskPage page(desk.address);
  page.press("1");
  EXPECT_EQ(score("ann"), "70");
  page.press("1");
  EXPECT_EQ(mark("ann", check), "none");
  page.press("2 n A Enter 2");
  EXPECT_EQ(score("ann"), "70");
  EXPECT_THAT(mark("ann", check), testing::EndsWith("kim: A"));
}

TEST_F(Desk, AnothersEditOfACommentIsNeverReplacedUnseen) {
  grade();
  write_comments(folder, "style");
  auto gradebook = grading::Gradebook::open(folder / "results");
  grading::Comment theirs = gradebook.comments().at(0);
  const ServedDesk desk(playgrade, {"--by", "kim"});
  DeskPage page(desk.address);
  page.tab_to_and_press("Edit");
  theirs.points = 100;
  gradebook.set_comment(theirs, "lee");
  page.type("Tidy\n");
  page.wait_for("dialog .trouble", "has just changed this comment");
  EXPECT_EQ(gradebook.comments().at(0), theirs);
  page.press("Enter");
  EXPECT_EQ(gradebook.comments().at(0).text, "Tidy");
  page.press("u");
  EXPECT_EQ(gradebook.comments().at(0), theirs);

  page.tab_to_and_press("Edit");
  page.type("Clean\n");
  page.wait_until_idle();
  gradebook.set_comment(theirs, "lee");
  page.press("u");
  EXPECT_THAT(page.text("#toast"), HasSubstr("Not undone"));
}

TEST_F(Desk, ADialogClosesWhenALinkLeadsToAnotherStudent) {
  grade();
  const ServedDesk desk(playgrade);
  DeskPage page(desk.address);
  page.press("g");
  page.evaluate("location.hash = '#check=style&student=bo'");
  page.wait_for(".name", "bo");
  EXPECT_EQ(page.text("dialog"), "");
  page.press("7 Enter");
  EXPECT_EQ(mark("ann", "style"), "none");
  EXPECT_EQ(mark("bo", "style"), "none");
}

TEST_F(Desk, ATypedNoteStaysWithItsItemUntilItIsStored) {
  grade();
  const ServedDesk desk(playgrade, {"--by", "kim"});
  DeskPage page(desk.address);
  page.press("n A Enter j n B Escape k Escape");
  EXPECT_THAT(page.text("dialog"), HasSubstr("not stored yet: style of ann; style of bo."));
  page.press("Escape x p");
  EXPECT_EQ(mark("ann", "style"), "pass by kim: A");
  EXPECT_EQ(mark("bo", "style"), "pass by kim: B");
  EXPECT_EQ(mark("cy", "style"), "pass by kim: ");
  page.press("f b n C Escape j Escape");
  EXPECT_EQ(mark("ann", "report"), "fail by kim: C");
  EXPECT_THAT(page.text("dialog"), Not(HasSubstr("not stored")));
}

TEST_F(Desk, ANoteInDisguiseKeepsItsNamesThroughUndoAndEdits) {
  grade();
  const ServedDesk desk(playgrade, {"--by", "kim", "--anonymous", "--student", "ann"});
  DeskPage page(desk.address);
  page.type("nWell done Ann\ng4\n");
  page.wait_until_idle();
  page.press("b Delete");
  EXPECT_EQ(mark("ann", "style"), "none");
  page.press("u");
  EXPECT_EQ(page.evaluate("document.querySelector('.note textarea').value"), "Well done ▒▒▒");
  EXPECT_EQ(mark("ann", "style"), "4 by kim: Well done Ann");
  page.press("n");
  page.type(", and ANN\n");
  page.wait_until_idle();
  EXPECT_EQ(mark("ann", "style"), "4 by kim: Well done Ann, and ANN");
  page.press("u");
  EXPECT_EQ(mark("ann", "style"), "4 by kim: Well done Ann");
}

TEST_F(Desk, HoldupsNameTheOneStudentWhomARowDecides) {
  grade();
  const ServedDesk desk(playgrade);
  DeskPage page(desk.address);
  page.press("p p w");
  page.wait_for("#sheet", "Decide all 3");
  EXPECT_EQ(page.text(".case .link"), "report\n3 students\nstyle\ncy");
}

}  // namespace
}  // namespace cli
