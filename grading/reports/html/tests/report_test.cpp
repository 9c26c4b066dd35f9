#include "grading/reports/html/report.hpp"

#include <sys/stat.h>

#include <thread>

#include "grading/batch/tests/fixture.hpp"
#include "grading/intake/results_files.hpp"
#include "grading/reports/autograders.hpp"
#include "grading/reports/html/pictures.hpp"
#include "io/tests/decode_png.hpp"
#include "replays/replay_file.hpp"

namespace grading {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::EndsWith;
using testing::Key;

class HtmlReport : public Grading {
 protected:
  std::optional<std::string> write(const std::optional<std::string>& viewer = {}) {
    return write_html_report(folder / "out",
                             {.viewer = viewer, .warn = [&](auto text) { warn(text); }});
  }
  void grade_and_write() {
    grade();
    write();
  }
  Gradebook gradebook() const { return Gradebook::open(folder / "out"); }
  std::string class_page() const { return folder.read("out/report/index.html"); }
  std::string page(const std::string& name) const {
    return folder.read("out/report/students/" + name + "/index.html");
  }
  // A file that is written again is a new one.
  ino_t identity(const std::string& name) const {
    struct stat status {};
    EXPECT_EQ(stat((folder / ("out/report/" + name)).c_str(), &status), 0) << name;
    return status.st_ino;
  }
  std::string viewer_that(const std::string& script) const {
    std::string path = folder.write("viewer", "#!/bin/sh\n" + script);
    fs::permissions(path, fs::perms::owner_all);
    return path;
  }
};

TEST_F(HtmlReport, AStudentsPageHasEveryVerdictWithItsEvidence) {
  hand_in({"ann.elf"}, "move=fail");
  grade();
  gradebook().set_mark("ann", "looks", {.points = 250, .note = "Plain, but tidy.", .by = "kim"});
  gradebook().set_mark("ann", "late", {.points = 10'00, .by = "kim"});
  EXPECT_EQ(write(), folder / "out/report/index.html");
  for (const char* text :
       {"<b>3.15</b> <span class=\"dim\">/ 15", "check fail\" id=\"move\"", "It looks good.",
        "Seen.", "fails <b class=\"text\">true", "A note.", "Skipped because move failed.",
        "<b>2.5 points</b>", "Plain, but tidy.", "a penalty of 10%", "a deduction of 0.35 points",
        "href=\"move.replay\""}) {
    EXPECT_THAT(page("ann"), HasSubstr(text));
  }
  EXPECT_EQ(folder.read("out/report/students/ann/move.replay"),
            folder.read("out/replays/ann/move.replay"));
}

TEST_F(HtmlReport, GroupsSayWhatEachEarned) {
  rubric = toy::rubric(R"(boots = {}
    move = {}
    looks = {}
    [groups.basic]
    all = ["boots"]
    points = 60
    [groups.more]
    any = ["move", "looks"]
    needs = ["basic"]
    points = 40)");
  hand_in({"ann.elf"}, "move=fail");
  grade_and_write();
  EXPECT_THAT(page("ann"), AllOf(HasSubstr("<b>60</b> / 60"), HasSubstr("Any 1 of"),
                                 HasSubstr("<b>0</b> / 40<br><small>40 pending")));
}

TEST_F(HtmlReport, PointsOutsideTheGroupsAreAddedUpToo) {
  rubric = toy::rubric(R"(boots.points = 7
    move.points = 4
    [groups.basic]
    all = ["boots"]
    points = 60)");
  hand_in({"ann.elf"}, "move=fail");
  grade_and_write();
  EXPECT_THAT(page("ann"), AllOf(HasSubstr(">single checks</th>"), HasSubstr("<b>7</b> / 11"),
                                 HasSubstr("<b>60</b> / 60")));
}

TEST_F(HtmlReport, GroupsGoByTheirIdsUnlessTheyHoldAHiddenCheck) {
  rubric = toy::rubric(R"(boots.points = 1
    looks.points = 2
    move = { points = 4, hidden = true }
    [groups]
    part-2.sum = ["boots", "looks"]
    secret-inner.sum = ["move"]
    secret-outer.best = ["part-2", "secret-inner"])");
  hand_in({"ann.elf"});
  grade_and_write();
  EXPECT_THAT(page("ann"),
              AllOf(HasSubstr(">part-2</th>\n<td>The sum of"),
                    HasSubstr(">group.3</th>\n<td>The best 1 of"), HasSubstr(">part-2</span>"),
                    HasSubstr(">group.2</span>"), testing::Not(HasSubstr("secret"))));
}

TEST_F(HtmlReport, TheClassPageHasTheFiguresAndPointsOutCopies) {
  hand_in({"ann.elf", "bo.elf"});
  hand_in({"cy.elf"}, "boots=fail");
  grade();
  gradebook().set_mark("ann", "looks", {.passes = true});
  write();
  for (const char* text :
       {"<b>7 <small>/ 15</small></b>median", "<b>8.0 <small>/ 15</small></b>mean",
        "<b>2</b>not final", "looks: 2 review", "<bdi>cy</bdi></a>: 8 points are pending",
        "title=\"1 fail\"></span></div><b>67%</b>"}) {
    EXPECT_THAT(class_page(), HasSubstr(text));
  }
  EXPECT_THAT(class_page(),
              HasSubstr("title=\"6 to under 7.5\"><div class=\"slot\"><div class=\"column\" "
                        "style=\"height:100.0%"));
  EXPECT_THAT(
      class_page(),
      HasSubstr("identical 1</span> · <a href=\"students/ann/index.html\"><bdi>ann</bdi></a> · "
                "<a href=\"students/bo/index.html\"><bdi>bo</bdi></a></p>"));
}

TEST_F(HtmlReport, AStudentsFolderIsTheSameWhoeverElseIsInTheClass) {
  hand_in({"ann.elf"}, "win=fail");
  grade_and_write();
  const auto alone = files_in("out/report/students/ann");
  hand_in({"copier.elf"}, "win=fail");
  hand_in({"other.elf"});
  fs::remove_all(folder / "out");
  grade_and_write();
  EXPECT_EQ(files_in("out/report/students/ann"), alone);
  EXPECT_THAT(page("ann"), AllOf(Not(HasSubstr("../")), Not(HasSubstr(folder.path()))));
}

TEST_F(HtmlReport, AHiddenCheckShowsOnlyItsVerdict) {
  hand_in({"ann.elf"});
  grade_and_write();
  ASSERT_TRUE(folder.has("out/report/students/ann/win.replay"));
  for (RubricCheck& check : rubric.checks) check.hidden = true;
  rubric.fingerprint += " hidden";
  grade();
  gradebook().set_mark("ann", "looks", {.note = "A secret."});
  write();
  EXPECT_THAT(files_in("out/report/students/ann"), ElementsAre(Key("index.html")));
  EXPECT_THAT(page("ann"), HasSubstr("check pass\" id=\"hidden.1\""));
  for (const char* text : {"It looks good.", "Seen.", "A note.", "A secret.", "win.replay"}) {
    EXPECT_THAT(page("ann"), Not(HasSubstr(text)));
  }
}

TEST_F(HtmlReport, AHiddenChecksIdIsNotGivenAwayByAGroupAVetoOrASkip) {
  rubric = toy::rubric(R"(move = { veto = true }
    win = {}
    [groups.basic]
    all = ["move", "win"]
    points = 60)");
  for (RubricCheck& check : rubric.checks) check.hidden = check.check.id == "move";
  hand_in({"ann.elf"}, "move=fail");
  const Results results = grade();
  write();
  EXPECT_THAT(page("ann"), HasSubstr("Skipped because hidden.1 failed."));
  for (const std::string& feedback : {page("ann"), as_autolab(results)}) {
    EXPECT_THAT(feedback, Not(HasSubstr("move")));
  }
  EXPECT_THAT(class_page(), HasSubstr("index.html#hidden.1\" title=\"move: fail"));
}

TEST_F(HtmlReport, AStudentWhoHandedInNothingIsNotPending) {
  hand_in({"ann.elf"});
  Batch batch{folder / "in", folder / "out"};
  batch.intake.roster = folder.write("roster.csv", "id\nann\nbo\n");
  grade_class(rubric, batch, *this);
  gradebook().set_mark("ann", "looks", {.passes = true});
  write();
  EXPECT_THAT(class_page(), AllOf(HasSubstr("1 missing"), HasSubstr("Every score is final")));
}

TEST_F(HtmlReport, NamesAndNotesStayText) {
  hand_in({"<i a='\">{{score}}#%\xFF.elf", "Bo.elf", "bo.elf"});
  const std::string id = grade().submissions.front().id;
  gradebook().set_mark(id, "looks", {.note = "</div><i>\x1B[2J\xFE\nnext", .by = "<i>"});
  write();
  const auto files = files_in("out/report");
  for (const auto& [name, bytes] : files) {
    if (name.ends_with(".html")) {
      EXPECT_THAT(bytes, AllOf(Not(HasSubstr("<i>")), Not(HasSubstr("<i a")))) << name;
    }
  }
  EXPECT_THAT(class_page(), HasSubstr("&lt;i a=&apos;&quot;&gt;{{score}}#%"));
  EXPECT_THAT(page(file_name_of(id)), HasSubstr("&lt;/div&gt;&lt;i&gt;\\x1b[2J\\xfe\nnext"));
  EXPECT_THAT(files, Contains(Key("students/" + with_hash("Bo", "Bo") + "/index.html")));
  EXPECT_THAT(files, Contains(Key("students/" + with_hash("bo", "bo") + "/index.html")));
}

TEST_F(HtmlReport, OnlyWhatChangedIsWrittenAgain) {
  hand_in({"ann.elf", "bo.elf"});
  grade_and_write();
  const ino_t whole_class = identity("index.html");
  const ino_t bo = identity("students/bo/index.html");
  grade_and_write();
  EXPECT_EQ(identity("index.html"), whole_class);

  gradebook().set_mark("ann", "looks", {.note = "Too dark."});
  write();
  EXPECT_NE(identity("index.html"), whole_class);
  EXPECT_EQ(identity("students/bo/index.html"), bo);
  EXPECT_THAT(page("ann"), HasSubstr("Too dark."));

  const auto whole = files_in("out/report");
  fs::remove(folder / "out/report/students/bo/win.replay");
  write();
  EXPECT_EQ(files_in("out/report"), whole);
}

TEST_F(HtmlReport, RemovesWhoHasLeftButNoFileOfTheTAs) {
  hand_in({"ann.elf", "bo.elf", "cy.elf"});
  grade_and_write();
  folder.write("out/report/students/bo/feedback.txt", "mine");
  fs::remove(folder / "in/bo.elf");
  fs::remove(folder / "in/cy.elf");
  grade_and_write();
  EXPECT_THAT(files_in("out/report/students/bo"), ElementsAre(Key("feedback.txt")));
  EXPECT_FALSE(folder.has("out/report/students/cy"));

  folder.write("out/report/index.html", "mine");
  EXPECT_EQ(write(), std::nullopt);
  EXPECT_EQ(class_page(), "mine");
  EXPECT_THAT(warnings.back(), HasSubstr("report is not Playgrade's"));
}

TEST_F(HtmlReport, OneViewerIsAskedOnceForEachMomentAndForClipsOfWhatFailed) {
  hand_in({"ann.elf"}, "move=fail");
  hand_in({"bo.elf"});
  grade();
  write(viewer_that("cat >" + (folder / "asked")));
  const std::vector<replays::Shot> shots = replays::decode_shots(folder.read("asked"));
  std::vector<std::string> asked;
  asked.reserve(shots.size());
  for (const replays::Shot& shot : shots) {
    asked.push_back(fmt::format("{} {} {}", shot.replay, shot.tick.value_or(-1), shot.is_clip));
  }
  EXPECT_THAT(asked, AllOf(Contains(EndsWith("ann/move.replay 3 true")),
                           Contains(EndsWith("bo/boots.replay 3 false")),
                           Not(Contains(HasSubstr("bo/win.replay")))));
}

TEST_F(HtmlReport, AViewerThatFailsIsNamedAndTriedAgain) {
  hand_in({"ann.elf"});
  grade();
  write(viewer_that("exit 3"));
  EXPECT_THAT(warnings, Contains(HasSubstr("viewer failed")));
  EXPECT_THAT(page("ann"), HasSubstr("Seen."));
  write(viewer_that("cat >" + (folder / "asked")));
  EXPECT_TRUE(folder.has("asked"));
}

TEST_F(HtmlReport, WithNoViewerAReplaysOwnPictureOrTextServes) {
  const sim::GameInfo& game = sim::find_game("rpg");
  replays::Replay replay = replays::blank_replay(game, game.setup());
  replay.observations.append({.tick = 0, .text = "\x1B[31mhp 3\x1B[0m\r\n> "});
  const sim::Picture red{1, 1, {0xFF0000}};
  replay.observations.append({.tick = 5, .picture = std::make_shared<sim::Picture>(red)});
  const std::string path = folder.write("a.replay", replays::encode_replay(replay));
  EXPECT_EQ(html::recorded_at(path, 2).text, "hp 3\n> ");
  EXPECT_EQ(io::decode_png(html::recorded_at(path, 5).png).at(0, 0), 0xFF0000);
  EXPECT_EQ(html::recorded_at(folder.write("b.replay", "damaged"), 0).png, "");
}

TEST_F(HtmlReport, TwoWhoMarkAtOnceLeaveItWithBothMarks) {
  hand_in({"ann.elf", "bo.elf"});
  grade();
  const auto mark = [&](const std::string& student) {
    gradebook().set_mark(student, "looks", {.passes = true});
    write_html_report(folder / "out", {});
  };
  {
    const std::jthread other(mark, "ann");
    mark("bo");
  }
  EXPECT_THAT(class_page(), HasSubstr("Every score is final"));
}

}  // namespace
}  // namespace grading
