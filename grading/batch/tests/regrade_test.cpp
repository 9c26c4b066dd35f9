// Regrades, marks and merges.
#include "grading/batch/merge.hpp"
#include "grading/batch/tests/fixture.hpp"

namespace grading {
namespace {

const Mark passed{.passes = true};
const Mark failed{.passes = false};

class Regrade : public Grading {
 protected:
  int scenarios_in_regrade() {
    toy::scenarios_run = 0;
    grade();
    return toy::scenarios_run;
  }

  void expect_same_as_fresh() {
    fs::remove_all(folder / "fresh");
    grade_class(rubric, {folder / "in", folder / "fresh"}, *this);
    EXPECT_EQ(files_in("out"), files_in("fresh"));
  }

  // "ann 7 9: why"
  std::vector<std::string> changes() const {
    std::vector<std::string> lines;
    lines.reserve(tally.changes.size());
    for (const auto& [id, before, after, why] : tally.changes) {
      lines.push_back(fmt::format("{} {} {}: {}", id, points_text(before.earned),
                                  points_text(after.earned), why));
    }
    return lines;
  }

  Gradebook book(const std::string& name = "out") { return Gradebook::open(folder / name); }

  std::string after_marking(const std::string& check, const Mark& mark) {
    book().set_mark("ann", check, mark);
    return summary(book().result("ann"));
  }

  void grade_shard(std::size_t number, std::size_t count) {
    const std::string output = folder / fmt::format("shard{}", number);
    grade_class(rubric, {.submissions = folder / "in", .output = output, .shard = {number, count}},
                *this);
  }

  Results merge(std::vector<std::string> names) {
    for (std::string& name : names) name = folder / name;
    return merge_results(names, folder / "out", *this);
  }
};

TEST_F(Regrade, RunsOnlyTheSubmissionThatChanged) {
  hand_in({"ann.elf", "bo.elf", "cy.elf"});
  EXPECT_EQ(scenarios_in_regrade(), 18);
  EXPECT_EQ(scenarios_in_regrade(), 0);
  EXPECT_EQ(tally.unchanged, 3);
  hand_in({"bo.elf"}, "win=fail");
  EXPECT_EQ(scenarios_in_regrade(), 6);
  EXPECT_THAT(changes(), ElementsAre("bo 7 3: the submission changed: win pass -> fail"));
  expect_same_as_fresh();
  grade();
  EXPECT_THAT(changes(), IsEmpty());
}

TEST_F(Regrade, NoticesHintsAndTheFilesThatTheyName) {
  hand_in({"ann.elf", "bo.elf"});
  grade();
  folder.write("out/hints/ann.toml", "way_in = 'way.txt'");
  folder.write("out/hints/way.txt", "tap boot");
  EXPECT_EQ(scenarios_in_regrade(), 6);
  EXPECT_EQ(scenarios_in_regrade(), 0);
  folder.write("out/hints/way.txt", "tap boot x2");
  EXPECT_EQ(scenarios_in_regrade(), 6);
}

TEST_F(Regrade, NoticesAnotherPlaygradeOrSetup) {
  hand_in({"ann.elf"});
  grade();
  Record record;
  book().for_each_record({"ann"}, [&](const Record& held, const Outline&) { record = held; });
  record.basis.playgrade = "an older one";
  book().store(record, outline_of(rubric), {});
  EXPECT_EQ(scenarios_in_regrade(), 6);
  rubric.setup_key = "another compiler";
  EXPECT_EQ(scenarios_in_regrade(), 6);
}

TEST_F(Regrade, PointsAndTolerancesRunNothing) {
  hand_in({"ann.elf"});
  hand_in({"bo.elf"}, "speed=slow");
  rubric = toy::rubric("speed.points = 5");
  grade();
  rubric = toy::rubric("speed.points = 6");
  EXPECT_EQ(scenarios_in_regrade(), 0);
  EXPECT_THAT(changes(), ElementsAre("ann 5 6: the rubric changed: speed 5 -> 6 points"));
  rubric = toy::rubric("speed = {points = 6, parameters.most_ms = 300}");
  EXPECT_EQ(scenarios_in_regrade(), 0);
  EXPECT_EQ(tally.rescored, 2);
  EXPECT_THAT(changes(), ElementsAre("bo 0 6: the rubric changed: speed fail -> pass"));
  expect_same_as_fresh();
}

TEST_F(Regrade, RunsOnlyTheChecksThatHaveNeverRun) {
  hand_in({"ann.elf"}, "speed=slow");
  const auto with_limit = [&](int ms) {
    rubric = toy::rubric(fmt::format("race.points = 1\nspeed.parameters.most_ms = {}", ms));
    const int scenarios = scenarios_in_regrade();
    return fmt::format("{}: {}", scenarios, summary(book().result("ann")));
  };
  EXPECT_EQ(with_limit(100), "2: pass fail skipped 0+0");
  EXPECT_EQ(with_limit(300), "1: pass pass pass 1+0");
  EXPECT_EQ(with_limit(100), "0: pass fail skipped 0+0");
  EXPECT_EQ(with_limit(300), "0: pass pass pass 1+0");
}

TEST_F(Regrade, TriesAnErrorAgainAndRestoresALostReplay) {
  hand_in({"ann.elf"}, "win=throw");
  grade();
  EXPECT_EQ(scenarios_in_regrade(), 1);
  fs::remove(folder / "out/replays/ann/boots.replay");
  EXPECT_EQ(scenarios_in_regrade(), 2);
  expect_same_as_fresh();
}

TEST_F(Regrade, DamagedEvidenceCostsOnlyAnotherRun) {
  hand_in({"ann.elf"});
  rubric = toy::rubric("speed.points = 5");
  grade();
  std::string evidence = book().evidence("ann");
  evidence.at(evidence.size() / 2) ^= 1;
  Record record;
  book().for_each_record({"ann"}, [&](const Record& held, const Outline&) { record = held; });
  book().store(record, outline_of(rubric), evidence);
  rubric = toy::rubric("speed = {points = 5, parameters.most_ms = 10}");
  EXPECT_EQ(scenarios_in_regrade(), 1);
  expect_same_as_fresh();
}

TEST_F(Regrade, AMarkSettlesWhatWasSkippedBehindIt) {
  hand_in({"ann.elf"}, "boots=unseen");
  EXPECT_EQ(summary(grade().submissions.at(0)), "pass review pass skipped skipped review 2+13");
  EXPECT_EQ(after_marking("boots", failed), "pass fail pass skipped skipped review 2+8");
  EXPECT_EQ(after_marking("boots", passed), "pass pass pass skipped skipped review 3+12");
  EXPECT_TRUE(book().result("ann").find("push")->is_not_run_yet());
  EXPECT_TRUE(book().result("ann").find("push")->message.starts_with("Not run yet"));
  EXPECT_EQ(scenarios_in_regrade(), 2);
  EXPECT_THAT(changes(),
              ElementsAre("ann 3 7: checks were run: push skipped -> pass, win skipped -> pass"));
  EXPECT_EQ(after_marking("move", failed), "pass pass fail skipped skipped review 1+8");
  EXPECT_EQ(after_marking("win", passed), "pass pass fail skipped pass review 5+8");
  book().clear_mark("ann", "move");
  EXPECT_EQ(summary(book().result("ann")), "pass pass pass pass pass review 7+8");
}

TEST_F(Regrade, AMarkSurvivesAndGoesStaleWithTheSubmission) {
  hand_in({"ann.elf", "bo.elf"});
  grade();
  book().set_mark("ann", "looks", {.points = 250, .note = "Plain'); --", .by = "kim"});
  const Mark made = book().result("ann").find("looks")->mark.value_or(Mark{});
  EXPECT_GT(made.at, 1'700'000'000);
  EXPECT_EQ(made, (Mark{true, 250, "Plain'); --", "kim", made.at}));
  EXPECT_EQ(grade({"ann"}).submissions.at(0).find("looks")->mark, made);

  fs::remove(folder / "in/ann.elf");
  grade();
  hand_in({"ann.elf"}, "again");
  const SubmissionResult result = grade().submissions.at(0);
  EXPECT_EQ(result.score.regular, (Total{950, 0, 1500}));
  EXPECT_TRUE(result.find("looks")->mark.value_or(Mark{}).stale);
  EXPECT_THAT(result.holdups(),
              ElementsAre("kim's mark of 2.5 on looks was made before the work changed"));
}

TEST_F(Regrade, MarkedPointsNeverExceedTheChecks) {
  hand_in({"ann.elf"});
  grade();
  EXPECT_THAT([&] { after_marking("looks", {.points = 801}); }, refused("from 0 to 8 points"));
  EXPECT_THAT([&] { after_marking("push", {.points = 0}); }, refused("no points of its own"));
  EXPECT_THAT([&] { after_marking("look", passed); }, refused("did you mean looks"));
  EXPECT_THAT([&] { book().set_mark("an", "looks", passed); }, refused("unknown student 'an'"));
  after_marking("looks", {.points = 600});
  rubric = toy::rubric("looks.points = 4");
  const SubmissionResult result = grade().submissions.at(0);
  EXPECT_EQ(result.score.regular, (Total{400, 0, 400}));
  EXPECT_TRUE(result.find("looks")->mark.value_or(Mark{}).stale);
}

TEST_F(Regrade, OnlyWhatCanChangeAScoreHoldsItUp) {
  rubric = toy::rubric("boots.points = 1\nlooks = {}\ntalk = {manual = 'Talk.', veto = true}");
  hand_in({"ann.elf", "twin.elf"});
  hand_in({"bo.elf"}, "builds=fail");
  hand_in({"cy.elf"}, "boots=unseen");
  grade();
  book().set_mark("twin", "talk", passed);
  const Results results = book().results();
  EXPECT_THAT(holdups_of(results),
              ElementsAre("ann: the veto talk is not decided",
                          "cy: 1 points are pending; the veto talk is not decided"));
  EXPECT_THAT(results.identical(), ElementsAre(ElementsAre("ann", "twin")));
  EXPECT_EQ(results.outline.find("talk")->rule, "Talk.");
  EXPECT_EQ(after_marking("talk", failed), "pass pass review fail 0+0");
}

TEST_F(Regrade, AFailOfAProgramThatDoesNotRepeatIsHeld) {
  SubmissionResult result{.checks = {{.id = "starts", .verdict = Verdict::pass},
                                     {.id = "win", .verdict = Verdict::fail, .replay = "win"}}};
  EXPECT_THAT(holdups_of_grounds(result), IsEmpty());
  result.checks[0].measured.set("repeats", false);
  EXPECT_THAT(holdups_of_grounds(result),
              ElementsAre(testing::Field(&Holdup::cause, Cause::unrepeatable)));
  result.checks[1].mark = failed;
  EXPECT_THAT(holdups_of_grounds(result), IsEmpty());
}

TEST_F(Regrade, AnExtensionLeavesNoStalePenalty) {
  const std::string policy = std::string(toy::every_check) +
                             "\n[late]\ndue = 2025-03-01\nzone = 'UTC'\neach_further_day = "
                             "10\nhanded_in.ann = 2025-03-03\n";
  hand_in({"ann.elf"});
  rubric = toy::rubric(policy);
  const SubmissionResult late = grade().submissions.at(0);
  EXPECT_EQ(late.score.regular, (Total{560, 640, 1500}));
  EXPECT_EQ(late.lateness.deducted, 140);
  rubric = toy::rubric(policy + "of = 'max_score'");
  EXPECT_EQ(grade().submissions.at(0).score.regular, (Total{400, 800, 1500}));
  rubric = toy::rubric(policy + "extensions.ann = '2d'");
  EXPECT_EQ(scenarios_in_regrade(), 0);
  EXPECT_THAT(changes(), ElementsAre("ann 4 7: the rubric changed: late penalty 20% -> 0%"));
  EXPECT_THAT(after_marking("late", {.points = 50'00}), testing::EndsWith(" 3.5+4"));
}

TEST_F(Regrade, MergedShardsEqualOneRun) {
  hand_in({"a.elf", "B.elf", "b.elf", "c.elf"});
  hand_in({"d.elf"}, "move=fail speed=slow");
  rubric = toy::rubric("win.points = 1\nspeed.points = 2");
  for (const int number : {1, 2, 3}) grade_shard(number, 3);
  EXPECT_EQ(count_graded, 5);
  EXPECT_THAT(
      holdups_of(merge({"shard1", "shard3"})),
      ElementsAre("a: it has not been graded", "d: it has not been graded",
                  "B: B and b would both give b a grade", "b: B and b would both give b a grade"));
  merge({"out", "shard2", "shard1"});
  expect_same_as_fresh();
  rubric = toy::rubric("win.points = 1\nspeed = {points = 2, parameters.most_ms = 300}");
  EXPECT_EQ(scenarios_in_regrade(), 0);
}

TEST_F(Regrade, AMergeKeepsHintsAndTheLatestMarks) {
  hand_in({"ann.elf", "bo.elf"});
  folder.write("shard1/hints/ann.toml", "n = 1");
  grade_shard(1, 1);
  fs::copy(folder / "shard1", folder / "copy", fs::copy_options::recursive);
  book("copy").set_mark("ann", "looks", failed);
  book("copy").set_mark("bo", "looks", failed);
  book("shard1").set_mark("ann", "looks", passed);
  const Results merged = merge({"shard1", "copy"});
  EXPECT_EQ(merged.find("ann")->find("looks")->verdict, Verdict::pass);
  EXPECT_THAT(merged.find("ann")->holdups(), ElementsAre(HasSubstr("did not know of it")));
  EXPECT_THAT(merged.find("bo")->holdups(), IsEmpty());
  EXPECT_EQ(merged.find("bo")->find("looks")->verdict, Verdict::fail);
  EXPECT_EQ(scenarios_in_regrade(), 0);
}

TEST_F(Regrade, AMergeOfFoldersThatDisagreeChangesNothing) {
  hand_in({"ann.elf"});
  grade_shard(1, 1);
  fs::rename(folder / "shard1", folder / "old");
  hand_in({"ann.elf"}, "again");
  grade_shard(1, 1);
  EXPECT_THAT([&] { merge({"old", "shard1"}); }, refused("graded different submissions"));
  rubric = toy::rubric("boots.points = 9");
  grade_shard(2, 2);
  EXPECT_THAT([&] { merge({"shard1", "shard2"}); }, refused("by another rubric"));
  EXPECT_THAT([&] { merge({"shard1", "in"}); }, refused("in: holds no results"));
  EXPECT_FALSE(folder.has("out"));
}

}  // namespace
}  // namespace grading
