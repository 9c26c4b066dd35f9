// Marks in from a sheet, and feedback out to each student.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include "cli/tests/browser.hpp"
#include "cli/tests/playgrade.hpp"
#include "grading/gradebook/gradebook.hpp"
#include "grading/gradebook/marks.hpp"
#include "sim/core/text.hpp"

namespace cli {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class MarkedClass : public testing::Test {
 protected:
  MarkedClass() {
    folder.write("level.xsb", "#######\n#@ $ .#\n#     #\n#######\n");
    folder.write("r.toml", R"(assignment = 'puzzle'
      game = 'sokoban'
      level = 'level.xsb'
      [checks]
      style = { manual = 'It is tidy.', points = 10 }
      short = { within_moves = 3, points = 70 }
      secret-one = { within_moves = 4, points = 20, hidden = true })");
  }

  // The first is the best run, and the others are too long.
  void grade(const std::vector<std::string>& files, const std::string& more = "") {
    for (const std::string& file : files)
      folder.write("in/" + file, file == files[0] ? "rRR" : "rduRR");
    ASSERT_EQ(playgrade.shell("playgrade grade r.toml in " + more).status, 0);
  }

  Outcome mark_from(std::string_view sheet) {
    folder.write("marks.csv", sheet);
    return playgrade({"mark", "results", "--from", "marks.csv", "--by", "kim"});
  }

  // The names in the zip, which is unpacked into pages/.
  std::string export_pages(const std::string& more = "--allow-pending") {
    exported = playgrade.shell(
        "playgrade export results --to feedback -o pages.zip " + more +
        " && export LC_ALL=C.UTF-8 && unzip -qo pages.zip -d pages && unzip -Z1 pages.zip");
    return exported.out;
  }

  Playgrade playgrade;
  const io::TemporaryFolder& folder = playgrade.folder;
  Outcome exported;
};

TEST_F(MarkedClass, ASheetIsReadAsPeopleSaveItAndItsMarksReachTheTable) {
  grade({"ann.txt", "bo.txt"});
  for (const char* sheet :
       {"id,check,mark,note\nann,style,7.5,\"Neat, and clear\"\nbo,style,fail,=Messy\n",
        "\uFEFFPeer grades\r\n\r\nNote;Check;Student ID;Points\r\nNeat, and clear;Style; ANN "
        ";7,50\r\n"
        ";;;\r\n=Messy;style;bo;FAIL",
        "id\tcheck\tmark\tnote\nann\tstyle\t7.5/10\tNeat, and clear\nid\tcheck\tmark\tnote\n"
        "bo\tstyle\t0\t=Messy\nann\tstyle\t7.4999999999999991\t\n"}) {
    playgrade.shell(
        "playgrade mark results ann style clear; playgrade mark results bo style clear");
    const Outcome outcome = mark_from(sheet);
    EXPECT_EQ(outcome.out, "2 marks for 2 submissions\n") << outcome;
    EXPECT_THAT(outcome.err, testing::ContainsRegex("ann: [0-9]+ -> [0-9]+\\.5"));
    EXPECT_THAT(outcome.err, testing::Not(HasSubstr("bo: ")));
    EXPECT_EQ(folder.read("results/grades.csv"),
              "id,score,pending,max_score,pending_vetoes,builds,style,short,secret-one,"
              "builds:points,builds:note,style:points,style:note,short:points,short:note,"
              "secret-one:points,secret-one:note\n"
              "ann,97.5,0,100,,pass,pass,pass,pass,0,,7.5,\"Neat, and clear\",70,,20,\n"
              "bo,0,0,100,,pass,fail,fail,fail,0,,0,'=Messy,0,,0,\n");
  }
}

TEST_F(MarkedClass, ASheetWithBadLinesNamesEachAndMarksNobody) {
  grade({"ann.txt", "bo.txt"});
  const std::string before =
      playgrade({"export", "results", "--to", "json", "--allow-pending"}).out;
  const std::vector<std::pair<std::string_view, std::string_view>> lines{
      {"anne,style,5,", "did you mean ann"},     {"bo,stile,5,", "did you mean style"},
      {"bo,style,11,", "from 0 to 10 points"},   {"bo,style,-1,", "is not a mark"},
      {"bo,style,,Good", "there is no mark"},    {",style,5,", "there is no id"},
      {"bo,style,7,5", "could be the mark 7.5"}, {"bo,style,7,Good, but slow", "put quotes around"},
      {"bo,style,7.333,", "round it"},           {"bo,style,4/5,", "is not out of 10"},
      {"bo,late,10,", "a penalty such as 10%"},  {"ann,style,6,", "but 5 on line 2"}};
  std::string sheet = "id,check,mark,note\nann,style,5,\n";
  for (const auto& [line, cause] : lines) sheet += std::string(line) + '\n';
  const Outcome outcome = mark_from(sheet);
  EXPECT_EQ(outcome.status, 2);
  const std::vector<std::string_view> said = sim::split_lines(outcome.err);
  ASSERT_EQ(said.size(), lines.size() + 1) << outcome;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    EXPECT_THAT(std::string(said[i]),
                AllOf(HasSubstr(fmt::format("marks.csv:{}: ", i + 3)), HasSubstr(lines[i].second)));
  }
  EXPECT_EQ(playgrade({"export", "results", "--to", "json", "--allow-pending"}).out, before);
  EXPECT_THAT(mark_from("id,check,note\nann,style,\n").err, HasSubstr("no column is headed mark"));
  EXPECT_THAT(playgrade({"mark", "results", "ann"}).err, HasSubstr("or else --from FILE"));
}

TEST_F(MarkedClass, APageIsHeldUpLikeAGradeAndShowsOnlyWhatItsStudentMaySee) {
  grade({"annabel.txt", "bo.txt"});
  export_pages("");
  EXPECT_EQ(exported.status, 2);
  EXPECT_FALSE(io::file_exists(folder / "pages.zip"));

  mark_from("id,check,mark,note\nannabel,style,9,Splendid\nbo,secret-one,5,Four moves\n");
  grading::Gradebook gradebook = grading::Gradebook::open(folder / "results");
  grading::Comment comment{.check = "style", .text = "Long <b>lines", .points = -200};
  comment.id = gradebook.set_comment(comment);
  gradebook.set_marks({{"bo", "style", grading::Mark{.passes = true, .comments = {comment}}},
                       {"bo", "=total", grading::Mark{.points = -150, .note = "No report"}},
                       {"bo", grading::line_item("bo.txt", 1), grading::Mark{.note = "A detour"}}});
  ASSERT_EQ(export_pages(""), "annabel.html\nbo.html\n") << exported;
  EXPECT_THAT(
      folder.read("pages/bo.html"),
      AllOf(HasSubstr("-2</span> Long &lt;b&gt;lines"), HasSubstr("<b>-1.5</b>"),
            HasSubstr("No report"), HasSubstr("<pre>rduRR</pre>"), HasSubstr("A detour"),
            HasSubstr("hidden.1"), Not(HasSubstr("secret-one")), Not(HasSubstr("Four moves")),
            Not(HasSubstr("annabel")), Not(HasSubstr("Splendid"))));
  EXPECT_THAT(playgrade({"export", "results", "--to", "csv"}).out, HasSubstr(",-1.5,No report\n"));
}

TEST_F(MarkedClass, InChromiumAReplayPlaysByKeyboardWithNothingBesideItsPage) {
  folder.write("bo.txt", "mark </script><img src=none>\nmoves rduRR\n");
  EXPECT_THAT(playgrade({"check", "r.toml", "bo.txt"}).err,
              HasSubstr("the page to open is results/feedback.html"));
  const std::string page = folder.write("alone/page.html", folder.read("results/feedback.html"));
  Browser browser;
  browser.open("file://" + page);
  EXPECT_EQ(browser.evaluate("String(document.querySelectorAll('figure.film').length)"), "2");
  EXPECT_EQ(browser.evaluate(R"((async () => {
    const until = async test => {
      while (!test()) await new Promise(done => setTimeout(done, 10));
    };
    document.querySelector('#short figure').scrollIntoView();
    await until(() => document.querySelector('#short .pg-player'));
    const player = document.querySelector('#short .pg-player');
    const press = key => player.dispatchEvent(new KeyboardEvent('keydown', {key}));
    const tick = () => Number(player.querySelector('[role=slider]').ariaValueNow);
    const picture = () => player.querySelector('canvas').toDataURL();
    const blank = player.querySelector('canvas').cloneNode().toDataURL();
    press('End');
    const end = tick();
    await until(() => picture() !== blank);
    press('Home');
    const seen = [tick()];
    press('ArrowRight');
    seen.push(tick() > 0 && tick() < end);
    press('+');
    press(' ');
    await until(() => tick() === end);
    press('v');
    seen.push(player.querySelector('.pg-caption').textContent);
    return [...seen, ...[...player.querySelectorAll('.pg-names div')].map(n => n.textContent)].join();
  })())"),
            "0,true,key right,markers,right,up,down");
  EXPECT_THAT(browser.complaints, testing::IsEmpty());
  std::erase_if(browser.requests, [](const std::string& url) { return url.starts_with("data:"); });
  EXPECT_THAT(browser.requests, testing::ElementsAre("file://" + page));
}

TEST_F(MarkedClass, ANoteIsNotTakenForTheHeadingsOfASheet) {
  grade({"ann.txt"});
  const Outcome outcome =
      mark_from("id;check;mark;note\nann;style;7;Read, check, test, fix, rest\n");
  EXPECT_EQ(outcome.out, "1 mark for 1 submission\n") << outcome;
}

TEST_F(MarkedClass, SimilarGivesNoAllClearToAClassWithNoSource) {
  grade({"ann.txt", "bo.txt"});
  EXPECT_THAT(playgrade({"similar", "results"}).out, testing::StartsWith("Nothing was compared"));
}

TEST_F(MarkedClass, SimilarRanksACopyFirstAndChangesNoResultOrPage) {
  for (const auto& [student, duel] :
       {std::pair{"ann", "original"}, {"bo", "independent"}, {"cy", "reworked"}}) {
    folder.write(fmt::format("in/{}/duel.cpp", student),
                 io::read_file(fmt::format("{}/grading/similar/tests/duels/{}.txt",
                                           PLAYGRADE_SOURCE_DIR, duel),
                               1 << 16));
  }
  grade({"di.txt"});
  const auto state = [&] {
    return playgrade
        .shell(
            "playgrade export results --to json --allow-pending; cat "
            "results/report/students/*/index.html")
        .out;
  };
  const std::string before = state();
  const Outcome outcome = playgrade({"similar", "results"});
  EXPECT_THAT(outcome.out, testing::ContainsRegex("in b\n +[0-9]+% +ann +cy +duel.cpp:[0-9]+-"))
      << outcome;
  EXPECT_THAT(outcome.err, HasSubstr("di: no source code"));
  EXPECT_THAT(playgrade({"similar", "results", "--json"}).out,
              testing::ContainsRegex(R"(^\[\s*\{\s*"a": "ann",\s*"b": "cy",\s*"percent": [0-9])"));
  EXPECT_THAT(playgrade({"similar", "results", "--starter", "in/ann"}).out, Not(HasSubstr("ann")));
  EXPECT_EQ(state(), before);
  playgrade.shell("rm -r in");
  EXPECT_THAT(playgrade({"similar", "results"}).err, HasSubstr("no longer there"));
}

// Canvas reads the first two numbers between underscores as the user and one of their uploads.
TEST_F(MarkedClass, ForCanvasEachPageHasItsStudentsAndTheirUploadsNumbers) {
  folder.write("roster.csv",
               "Student,ID,team\nAnn,4101,team_1\nCy,4103,team_1\nBo 2,4102,\nDi,4104,\n");
  grade({"team_1_4101_90001_run.txt", "bo_LATE_4102_90002_7_run.txt"}, "--roster roster.csv");
  EXPECT_EQ(export_pages(),
            "for-Ann_4101_90001_feedback.html\nteam/Cy-4103.html\n"
            "for-Bo 2_4102_90002_feedback.html\n");
  playgrade.shell("rm -r in");
  EXPECT_THAT(export_pages(), testing::StartsWith("by-hand/Ann-4101.html\n"));
  EXPECT_THAT(exported.err, HasSubstr("send the page in by-hand/ yourself"));
}

// Moodle reads what follows the first underscore as a participant, never as a group.
TEST_F(MarkedClass, ForMoodleEachMemberHasAPageAndAGroupsNumberIsNeverUsed) {
  grade({"Team A_7_assignsubmission_file/r.txt", "Zoë Ng_9_assignsubmission_file/r.txt"});
  EXPECT_EQ(export_pages(), "");
  EXPECT_THAT(exported.err, HasSubstr("first grade with --roster"));
  folder.write(
      "sheet.csv",
      "Identifier,Full name,Group,Grade,Maximum Grade\nParticipant 5,Ann_L,Team A,,100\n"
      "Participant 6,Bo,Team A,,100\nParticipant 7,Cy,,,100\nParticipant 9,Zoë Ng,,,100\n");
  // Where students hand in as groups, a folder that is named for none is in doubt too.
  grade({}, "--roster sheet.csv");
  EXPECT_EQ(
      export_pages(),
      "Ann-L_5_assignsubmission_file_feedback.html\nBo_6_assignsubmission_file_feedback.html\n"
      "by-hand/Zoë Ng-9.html\n");
}

TEST_F(MarkedClass, MoodlesCommentsKeepAPersonsWordsAndReplaceAnEarlierExports) {
  grade({"Ann_5_assignsubmission_file/r.txt", "Bo_6_assignsubmission_file/r.txt"});
  mark_from(
      "id,check,mark,note\n5,style,8,\"<i>Très \"\"bien\"\",\nmerci\"\n6,style,pass,\n"
      "6,short,60,\n6,secret-one,5,Four moves\n");
  const auto filled = [&](const std::string& sheet) {
    folder.write("sheet.csv", sheet);
    return playgrade({"export", "results", "--to", "moodle", "--template", "sheet.csv"}).out;
  };
  for (const std::string head :
       {"Identifier,Grade,Maximum Grade,Last modified (grade),Feedback comments\n",
        "ID,Bewertung,Bestwertung,Zuletzt geändert (Bewertung),Feedback als Kommentar\n"}) {
    const std::string once = filled(head + "Participant 5,,100,-,\nParticipant 6,,100,-,See me\n");
    EXPECT_EQ(once, head +
                        "Participant 5,98,100,-,\"Graded with Playgrade: 98/100<br>style: 8/10. "
                        "&#60;i>Très \"\"bien\"\",<br>merci\"\n"
                        "Participant 6,75,100,-,See me<br>Graded with Playgrade: 75/100<br>short: "
                        "60/70.<br>hidden.1: 5/20.\n");
    EXPECT_EQ(filled(once), once);
  }
  EXPECT_THAT(
      filled("Identifier,Grade,Maximum Grade,Last modified (grade)\nParticipant 5,,100,-\n"),
      testing::EndsWith("Participant 5,98,100,-\n"));
}

}  // namespace
}  // namespace cli
