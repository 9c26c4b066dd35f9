// Reusable comments, comments on lines, adjustments and the split between markers.
#include "grading/batch/merge.hpp"
#include "grading/batch/tests/fixture.hpp"
#include "grading/intake/causes.hpp"
#include "grading/reports/reports.hpp"

namespace grading {
namespace {

// Ann and Bo each have 7 points, and 8 more wait on `looks`.
class Comments : public Grading {
 protected:
  Comments() {
    hand_in({"ann.elf", "bo.elf"});
    grade();
  }

  Gradebook open(const std::string& name = "out") { return Gradebook::open(folder / name); }
  Total total(const std::string& id) { return open().result(id).score.regular; }

  Comment write(const std::string& text, Points points) {
    Comment comment{.check = "looks", .text = text, .points = points};
    comment.id = open().set_comment(comment);
    return comment;
  }

  void adjust(Points points) {
    open().set_mark("ann", std::string(adjustment_item), {.points = points, .by = "kim"});
  }

  void decide_all_three(const std::string& id) {
    open().set_marks(
        {{id, "looks", Mark{.passes = true, .comments = {write("Plain", -200)}}, "kim"},
         {id, std::string(adjustment_item), Mark{.points = -100}, "kim"},
         {id, line_item("src/a:b.c", 12), Mark{.note = "A leak"}, "kim"}});
  }
};

TEST_F(Comments, EditingOneChangesEveryoneWhoHasIt) {
  Comment plain = write("Plain", -200);
  const Comment slow = write("Slow", -150);
  open().set_mark("ann", "looks", {.passes = true, .note = "See me", .comments = {plain, slow}});
  open().set_mark("bo", "looks", {.points = 500, .comments = {plain}});
  EXPECT_EQ(total("ann").earned, 1150);
  EXPECT_EQ(total("bo").earned, 1000);

  plain = {plain.id, "looks", "Very plain", -600};
  open().set_comment(plain);
  EXPECT_EQ(total("ann").earned, 750);
  EXPECT_EQ(summary(open().result("bo")), "pass pass pass pass pass fail 7+0");
  EXPECT_EQ(mark_on(open().result("ann"), "looks").value_or(Mark{}).words(),
            "Very plain\nSlow\nSee me");

  open().remove_comment(plain.id);
  EXPECT_THAT(open().comments(), ElementsAre(slow));
  EXPECT_EQ(total("bo").earned, 1200);
  open().set_comment(plain);
  EXPECT_EQ(total("bo").earned, 700);
}

TEST_F(Comments, AMarkThatIsMadeAgainCountsThemOnce) {
  open().set_mark("ann", "looks", {.passes = true, .comments = {write("Plain", -200)}});
  open().set_mark("ann", "looks", mark_on(open().result("ann"), "looks").value_or(Mark{}));
  EXPECT_EQ(total("ann").earned, 1300);
}

TEST_F(Comments, WhatIsWrongIsRefusedWithAllThatCameWithIt) {
  EXPECT_THAT([&] { write("Awful", -801); }, refused("from -8 to 8 points"));
  EXPECT_THAT([&] { write(" ", 0); }, refused("needs some words"));
  EXPECT_THAT([&] { adjust(1501); }, refused("from -15 to 15 points"));
  const Mark with_comment{.passes = true, .comments = {write("Plain", -100)}};
  const std::vector<Marking> both{{"ann", "looks", with_comment}, {"bo", "win", with_comment}};
  EXPECT_THAT([&] { open().set_marks(both); }, refused("win has no such comment"));
  EXPECT_EQ(total("ann"), (Total{700, 800, 1500}));
}

TEST_F(Comments, AnAdjustmentKeepsTheScoreWithinItsRange) {
  adjust(-250);
  EXPECT_EQ(total("ann"), (Total{450, 800, 1500}));
  adjust(-900);
  EXPECT_EQ(total("ann"), (Total{0, 600, 1500}));
  open().set_mark("ann", "looks", {.points = 700});
  adjust(300);
  EXPECT_EQ(total("ann"), (Total{1500, 0, 1500}));
  EXPECT_EQ(open().result("ann").adjusted, 100);
  EXPECT_THAT(as_json(open().results()), HasSubstr("\"applied\": 1,"));
}

TEST_F(Comments, AllSurviveARegradeAndGoStaleWithTheWork) {
  decide_all_three("ann");
  EXPECT_THAT(grade({"ann"}).find("ann")->holdups(), IsEmpty());
  hand_in({"ann.elf"}, "again");
  EXPECT_THAT(
      grade().find("ann")->holdups(),
      ElementsAre("kim's mark of 6 on looks was made before the work changed",
                  "kim's adjustment of -1 was made before the work changed",
                  "kim's comment on line 12 of src/a:b.c was made before the work changed"));
  open().settle({Cause::stale_mark});
  const SubmissionResult result = open().result("ann");
  EXPECT_THAT(result.holdups(), IsEmpty());
  EXPECT_EQ(result.score.regular.earned, 1200);
  EXPECT_EQ(result.line_comments.at(0).mark.note, "A leak");
}

TEST_F(Comments, AllFollowATeamToItsOtherMember) {
  fs::remove(folder / "in/bo.elf");
  const Batch batch{.submissions = folder / "in",
                    .output = folder / "out",
                    .intake = {.roster = folder.write("roster.csv", "id,team\nann,red\ncy,red\n")}};
  const std::string before = grade_class(rubric, batch, *this).submissions.at(0).id;
  decide_all_three(before);
  open().share_out({{before, "kim"}});
  fs::rename(folder / "in/ann.elf", folder / "in/cy.elf");
  const SubmissionResult result = grade_class(rubric, batch, *this).submissions.at(0);
  EXPECT_NE(result.id, before);
  EXPECT_EQ(result.score.regular.earned, 1200);
  EXPECT_EQ(result.line_comments.size(), 1);
  EXPECT_EQ(open().shares()[result.id], "kim");
}

TEST_F(Comments, CopiesThatWereMarkedApartAreMerged) {
  Comment plain = write("Plain", -200);
  fs::copy(folder / "out", folder / "copy", fs::copy_options::recursive);
  open().set_mark("ann", "looks", {.passes = true, .comments = {plain}});
  open().set_mark("ann", line_item("a.c", 1), {.note = "Here"});
  plain.points = -300;
  open("copy").set_comment(plain);
  open("copy").set_mark("ann", line_item("a.c", 1), {.note = "There"});
  open("copy").set_mark("ann", std::string(adjustment_item), {.points = 50});
  open("copy").share_out({{"bo", "lee"}});
  const Results merged = merge_results({folder / "out", folder / "copy"}, folder / "both", *this);
  EXPECT_EQ(merged.find("ann")->score.regular.earned, 1250);
  EXPECT_EQ(merged.find("ann")->line_comments.at(0).mark.note, "There\nHere");
  EXPECT_EQ(open("both").shares(), (Shares{{"bo", "lee"}}));
}

TEST_F(Comments, ARevisionHoldsOnlyWhatChanged) {
  Comment plain = write("Plain", -200);
  std::int64_t seen = open().revision_since({}).number;
  const auto changed = [&] {
    const Revision revision = open().revision_since(seen);
    seen = revision.number;
    return ids_of(revision.changed);
  };
  EXPECT_THAT(changed(), IsEmpty());
  open().set_mark("bo", "looks", {.passes = true, .comments = {plain}});
  EXPECT_THAT(changed(), ElementsAre("bo"));
  plain.text = "Dull";
  open().set_comment(plain);
  EXPECT_THAT(changed(), ElementsAre("bo"));
  grade();
  EXPECT_THAT(changed(), ElementsAre("ann", "bo"));
}

}  // namespace
}  // namespace grading
