#include <fmt/core.h>
#include <gmock/gmock.h>

#include "grading/assignments/assignments.hpp"
#include "grading/batch/grader.hpp"
#include "grading/builds/tests/needs_unity.hpp"
#include "grading/builds/tests/needs_wpf.hpp"
#include "grading/checks/tests/harness/harness.hpp"
#include "grading/own/declared.hpp"
#include "grading/rubric/first_draft.hpp"
#include "io/files.hpp"
#include "io/tests/temporary_folder.hpp"
#include "sim/core/error.hpp"

namespace grading {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

constexpr std::string_view adder = R"(#include <stdio.h>
#include <stdlib.h>
int main(void) {
  int total = 0, number;
  printf("Secret %d\n", rand());
  while (printf("Total: %d\n", total), scanf("%d", &number) == 1 && number != 0) {
    if (number == 13) abort();
    total += number;
  }
  puts("Bye");
})";

class OwnChecks : public testing::Test {
 protected:
  Rubric rubric(const std::string& checks) const {
    return load_rubric(folder.write("rubric.toml", heading + "\n[checks]\n" + checks));
  }

  // As "fail: MESSAGE", for each script in turn.
  std::vector<std::string> scripted(const std::vector<std::string>& scripts) {
    std::string checks;
    for (std::size_t at = 0; at < scripts.size(); ++at) {
      const std::string id = 'c' + std::to_string(at);
      folder.write(id, scripts[at]);
      checks += fmt::format("{0}.script = '{0}'\n", id);
    }
    return verdicts(checks);
  }

  // As "fail: MESSAGE", for each body of a Python function in turn. The first body is on line 3.
  std::vector<std::string> in_python(const std::vector<std::string>& bodies) {
    std::string text = "from playgrade import *\n";
    std::string checks;
    for (std::size_t at = 0; at < bodies.size(); ++at) {
      const std::string id = 'c' + std::to_string(at);
      text += fmt::format("def {}(game):\n  {}\n", id, bodies[at]);
      checks += fmt::format("{0}.python = 'checks.py:{0}'\n", id);
    }
    folder.write("checks.py", text);
    return verdicts(checks);
  }

  std::vector<std::string> verdicts(const std::string& checks) {
    result =
        grade_submission(rubric(checks), submission_at(work), {},
                         [](std::string_view id, std::string_view) { return std::string(id); });
    std::vector<std::string> said;
    for (const CheckResult& check : result.checks) {
      if (check.id.starts_with('c')) {
        said.push_back(std::string(to_text(check.verdict)) + ": " + check.message);
      }
    }
    return said;
  }

  const io::TemporaryFolder folder;
  std::string heading = "assignment = 'adder'\nruns_on = 'console'";
  std::string work = folder.write("ann/adder.c", adder);
  SubmissionResult result;
};

TEST_F(OwnChecks, WhatIsWrongFailsAndWhatIsNotFoundIsReview) {
  EXPECT_THAT(
      scripted({("enter 4\nenter 5\nexpect number Total == 9\nexpect reply lacks \"Total: 4\"\n"
                 "expect text contains \"Total: 4\"\nenter 0\nexpect ended == true"),
                "enter 4\nexpect number \"Total\" == 5", "expect number \"Sum\" == 0",
                "await text contains Bye within 1s", "enter 13\nexpect text contains Total",
                "enter 777\nexpect reply contains 777\nenter -777\nexpect reply lacks 777"}),
      testing::ElementsAre(StartsWith("pass"),
                           R"(fail: Line 2: expected number "Total" == 5, but it is 4.)",
                           AllOf(StartsWith("review"), HasSubstr(R"(no number follows "Sum")")),
                           AllOf(StartsWith("fail"), HasSubstr("Total: 0")),
                           AllOf(StartsWith("fail"), HasSubstr("aborted")), StartsWith("pass")));
}

TEST_F(OwnChecks, AConsoleGameThatPollsItsKeysRunsByTheClock) {
  work = folder.write("bob/main.c", R"(#include <conio.h>
      #include <time.h>
      #include <windows.h>
      int main(void) {
        int x = 5, y = 0;
        Sleep(9000), puts("Name?"), scanf("%*s");
        for (; y < 20; ++y, time(0), Sleep(200)) {
          const int key = kbhit() ? getch() : 0;
          x += (key == 'd') - (key == 224 && getch() == 75);
          system("cls"), printf("Row %d\n%*s\33[31m@@\33[0m \33[44m \33[0m\n", y, x, "");
        }
        puts("Game Over");
      })");
  EXPECT_THAT(
      scripted({"enter Bob\nwait 1s\nexpect number Row == 5\nexpect count \"@\" == 2",
                "enter Bob\ntap d\nawait red moved right\ntap left\nawait blue moved left",
                "enter Bob\nexpect red still for 1s\nawait text contains Game Over within 3.1s",
                "enter Bob\ntap d x9\nexpect number Row == 2",
                "enter Bob\ntap a\nawait red moved within 1s"}),
      testing::ElementsAre(StartsWith("pass"), StartsWith("pass"), StartsWith("pass"),
                           StartsWith("pass"), StartsWith("fail")));
  EXPECT_THAT(
      in_python({("game.enter('Bob'); game.tap('d', 3); first = game.fork('wait 1s'); "
                  "other = game.fork('tap left\\nwait 1s'); "
                  "assert [run.one('red').x for run in (first, other, game)] == [8, 7, 6]")}),
      testing::ElementsAre(StartsWith("pass")));
}

TEST_F(OwnChecks, AGameInCursesIsLinkedAndRead) {
  work = folder.write("bob/main.c", R"(#include <ncurses.h>
      int main(void) {
        initscr(), cbreak(), noecho(), keypad(stdscr, TRUE), timeout(200);
        for (int x = 9, y = 2;; ++y) {
          erase(), box(stdscr, 0, 0), mvprintw(1, 1, "Row %d", y), mvprintw(y, x, "@@@@@@@@@@");
          x -= getch() == KEY_LEFT;
        }
      })");
  EXPECT_THAT(in_python({("game.wait(1100); game.tap('left'); it = game.find('\"@\"'); "
                          "expect_equal((len(it), it[0].x, it[0].y, game.number('Row')), "
                          "(10, 8, 8, 8), game.text)")}),
              testing::ElementsAre(StartsWith("pass")));
}

TEST_F(OwnChecks, APythonChecksOwnBugIsAnErrorWithItsLine) {
  EXPECT_THAT(
      in_python({"game.number('Total') / 0", "game.tap('lft')", "expect(game.shows, 'Always.')",
                 "exit(0)", "game.find('reed')", "game.wait(10**8)", "yield"}),
      testing::ElementsAre(
          AllOf(StartsWith("error"), HasSubstr("checks.py:3: ZeroDivisionError")),
          AllOf(StartsWith("error"), HasSubstr("checks.py:5: "), HasSubstr("unknown key 'lft'")),
          StartsWith("error"), StartsWith("error"), AllOf(StartsWith("error"), HasSubstr("red")),
          AllOf(StartsWith("error"), HasSubstr("hours")), StartsWith("error")));
}

TEST_F(OwnChecks, APythonCheckHasForksSeedsAndAReplay) {
  EXPECT_THAT(
      in_python({("other = game.fork('enter 3'); game.enter(5); "
                  "assert (other.number('Total'), game.numbers[-1]) == (3, 5)"),
                 "assert game.text == game.fresh().text; game.enter(2); print('A note')",
                 "game.enter(2); expect_equal(game.number('Total'), 3, 'the total')",
                 "game.number('Sum')", "game.fork().enter(13)", "require(game.ended, 'It runs')"}),
      testing::ElementsAre(StartsWith("pass"), StartsWith("pass"),
                           "fail: Expected the total to be 3, but it is 2.", StartsWith("review"),
                           AllOf(StartsWith("fail"), HasSubstr("aborted")),
                           StartsWith("review: It runs.")));
  EXPECT_THAT(result.find("c1")->notes, testing::ElementsAre("A note"));
  EXPECT_TRUE(result.find("c2")->replay);
  EXPECT_GT(result.find("c2")->tick, 0);
}

TEST_F(OwnChecks, AMessageThatQuotesSeveralRowsIsOneLine) {
  EXPECT_THAT(in_python({"fail('It says: Misses: 6\\n\\n  Letter: ')"}),
              testing::ElementsAre("fail: It says: Misses: 6 / Letter:"));
}

TEST_F(OwnChecks, ARouteGoesRoundWhatIsNotFree) {
  EXPECT_THAT(
      in_python({("a, b = Cell(0, 0), Cell(2, 0); below = [Cell(n, 1) for n in range(3)]; "
                  "assert route(a, b, below) == ['down', 'right', 'right', 'up']; "
                  "assert route(a, b, below[:2]) is None and route(a, a, []) == []; "
                  "assert a.after('up', turned('up', -1)) == (-1, -1) and b.way_to(a) == 'left'")}),
      testing::ElementsAre(StartsWith("pass")));
}

TEST_F(OwnChecks, WhatQtPaintsIntoAPictureOfItsOwnIsSeenPieceByPiece) {
  heading = "assignment = 'boards'\nruns_on = 'qt'";
  work = folder / "boards";
  folder.write("boards/boards.pro", "QT += widgets\nSOURCES += main.cpp\n");
  folder.write("boards/main.cpp", R"(#include <QApplication>
      #include <QLabel>
      #include <QPainter>
      struct Boards : QWidget {
        QLabel label{this};
        QImage kept{200, 200, QImage::Format_RGB32}, dotted = kept;
        int x = 0;
        Boards() { resize(800, 600), label.resize(400, 400), dotted.fill(0), startTimer(100); }
        void timerEvent(QTimerEvent*) override {
          QPixmap fresh(200, 200);
          fresh.fill(Qt::black);
          QPainter one(&fresh), two, three(&dotted);
          one.fillRect(x += 10, 20, 10, 10, Qt::yellow);
          label.setPixmap(QPixmap(fresh).scaled(400, 400));
          two.begin(&kept), two.fillRect(kept.rect(), Qt::black), two.setBrush(Qt::green);
          two.drawEllipse(x, 50, 10, 10), two.drawText(5, 20, QString("Step %1").arg(x / 10));
          three.fillRect(0, 0, 10, 10, Qt::red), three.end(), dotted.setPixel(5, 5, 0xFFFF00);
        }
        void paintEvent(QPaintEvent*) override {
          QPainter painter(this);
          painter.drawImage(400, 0, kept), painter.drawImage(600, 0, dotted);
          QImage small(100, 60, QImage::Format_RGB32), tiny(20, 20, small.format());
          QImage ruled(200, 200, small.format());
          small.fill(0), tiny.fill(0), ruled.fill(Qt::gray);
          QPainter one(&small);
          one.setBrush(Qt::cyan), one.drawEllipse(10, 10, 8, 8), one.end();
          painter.drawPixmap(0, 400, QPixmap::fromImage(small.scaled(300, 180)));
          tiny.setPixel(4, 2, 0xFF0000FF), tiny.setPixel(5, 2, 0xFF0000FF);
          painter.drawImage(QRect(400, 400, 200, 200), tiny);
          for (int at = 0; at < 200 * 200; ++at) {
            const int x = at % 200, y = at / 200;
            if (x % 10 && y % 10) ruled.setPixel(x, y, x / 10 == 2 && y / 10 == 1 ? 0xFF00FF : 0);
          }
          painter.drawImage(600, 400, ruled);
        }
      };
      int main(int count, char** words) {
        QApplication application(count, words);
        Boards boards;
        return boards.show(), application.exec();
      })");
  EXPECT_THAT(
      in_python({("game.wait(350); x = 10 * game.number('Step'); "
                  "expect_equal(game.one('yellow')[1:5], (2 * x, 40, 20, 20), 'the square'); "
                  "expect_equal(game.one('green')[1:5], (400 + x, 50, 10, 10), 'the disc')"),
                 "game.wait(2500); assert not game.find('yellow') and not game.find('green')",
                 "game.wait(350); assert not game.find('red') and game.one('picture').x == 600"}),
      testing::Each(StartsWith("pass")));
  EXPECT_THAT(
      in_python({"expect_equal(game.one('cyan')[1:5], (30, 430, 24, 24), 'the enlarged disc')",
                 ("expect_equal([it[1:5] for it in game.find('blue')], "
                  "[(440, 420, 10, 10), (450, 420, 10, 10)], 'the cells of a pixel each')"),
                 "expect_equal(game.one('purple')[1:5], (621, 411, 9, 9), 'the ruled cell')"}),
      testing::Each(StartsWith("pass")));
}

TEST_F(OwnChecks, QtsMenusTitlesLabelsAndKeysAreAsAPersonHasThem) {
  heading = "assignment = 'widgets'\nruns_on = 'qt'";
  work = folder / "widgets";
  folder.write("widgets/widgets.pro", "QT += widgets\nSOURCES += main.cpp\n");
  folder.write("widgets/main.cpp", R"(#include <QApplication>
      #include <QKeyEvent>
      #include <QLabel>
      #include <QMainWindow>
      #include <QMenuBar>
      #include <QPainter>
      #include <QPainterPath>
      struct Window : QMainWindow {
        QLabel cell{" ", this}, words{"<b>Ready</b>&nbsp;&amp; set", this};
        Window() {
          resize(400, 400), setWindowTitle("Lab 3, lives: 5"), words.move(0, 50);
          cell.move(0, 100), cell.setStyleSheet("background: green");
          menuBar()->addMenu("&Game")->addAction("&Start", [this] {
            cell.setStyleSheet("background: yellow"), setWindowTitle("Game Over");
            words.setStyleSheet("color: red"), startTimer(300);
          });
        }
        void timerEvent(QTimerEvent*) override { cell.move(0, cell.y() + 10); }
        void keyPressEvent(QKeyEvent* key) override {
          if (key->isAutoRepeat()) setWindowTitle(windowTitle() + " +" + key->text());
        }
        void paintEvent(QPaintEvent*) override {
          QPainterPath body;
          for (int x : {20, 40, 60}) body.addRect(x, 300, 20, 20);
          QPainter(this).fillPath(body, Qt::blue);
        }
      };
      int main(int count, char** words) {
        QApplication application(count, words);
        Window window;
        return window.show(), application.exec();
      })");
  const std::string start = "click \"Game\"\nclick \"Start\"\n";
  EXPECT_THAT(
      scripted(
          {"expect text contains \"Ready & set\"", "expect count blue == 3",
           start + "await yellow moved down",
           "press b\nwait 100ms\nhold a 1s\nexpect text contains \"+a\"\nexpect text lacks \"+b\"",
           "expect number \"lives\" == 5\nexpect text lacks \"Lab 3\"",
           start + "expect text contains \"Game Over\"",
           "expect count green == 1\n" + start + "expect count yellow == 1",
           "expect count red text == 0\n" + start + "expect count red text == 1"}),
      testing::Each(StartsWith("pass")));
}

TEST_F(OwnChecks, TheStudentsProgramCannotReadAPythonCheck) {
  work = folder.write("bob/main.c",
                      "#include <stdio.h>\nint main(void) { puts(fopen(\"" + folder / "checks.py" +
                          "\", \"r\") || fopen(\"checks.py\", \"r\") ? \"Open\" : \"Shut\"); }");
  EXPECT_THAT(in_python({"assert game.shows('Shut')"}), testing::ElementsAre(StartsWith("pass")));
}

TEST_F(OwnChecks, ADocstringIsTheRuleAndAnEditToAHelperRunsTheCheckAgain) {
  folder.write("checks.py", "import helper\ndef a(game):\n  '''It adds\n  up.'''\n");
  folder.write("helper.py", "one = 1");
  const Rubric before = rubric("a.python = 'checks.py:a'");
  EXPECT_EQ(before.checks.back().check.rule, "It adds up.");
  folder.write("helper.py", "one = 2");
  EXPECT_NE(rubric("a.python = 'checks.py:a'").checks.back().scenario_key,
            before.checks.back().scenario_key);
}

TEST_F(OwnChecks, AWrongRubricIsRefusedBeforeAnythingIsGraded) {
  const auto refuses = [&](const std::string& checks, const std::string& why) {
    EXPECT_THAT([&] { rubric(checks); }, testing::ThrowsMessage<sim::InputError>(HasSubstr(why)));
  };
  folder.write("checks.py", "def adds(game): pass");
  folder.write("broken.py", "\ndef adds(game:");
  folder.write("a.txt", "\nexpect reed moved");
  refuses("a.python = 'checks.py:add'", "did you mean adds?");
  refuses("a.python = 'checks.py'", "a file and a function");
  refuses("a.python = 'broken.py:adds'", "broken.py:2: ");
  refuses("a.script = 'a.txt'", "a.txt:2: unknown word 'reed'");
  folder.write("a.txt", "expect ended == yes");
  refuses("a.script = 'a.txt'", "a.txt:1: ended is true or false");
  refuses("builds = {}\n[samples]\na = { path = 'ann', fails = ['b'] }", "unknown check 'b'");
  heading = "assignment = 'adder'\nruns_on = 'consol'";
  refuses("builds = {}", "did you mean console?");
  heading = "assignment = 'sokoben'";
  refuses("builds = {}", "did you mean sokoban?");
}

TEST_F(OwnChecks, AProgramOfAnotherKindIsLeftToAPerson) {
  heading = "assignment = 'adder'\nruns_on = 'qt'";
  EXPECT_THAT(scripted({"expect text contains Total"}),
              testing::ElementsAre(AllOf(StartsWith("review"), HasSubstr("runs on qt"))));
}

TEST_F(OwnChecks, EveryHostHasAFirstDraftThatReads) {
  for (const std::string_view host : host_names()) {
    for (const auto& [name, text] : draft_of_new_assignment("a \"HOST\" game", host)) {
      folder.write(name, text);
    }
    const Rubric draft = load_rubric(folder / "rubric.toml");
    EXPECT_EQ(draft.assignment, "a \"HOST\" game");
    EXPECT_EQ(draft.host, host);
  }
}

TEST_F(OwnChecks, ABuiltInDraftListsEveryParameter) {
  for (const Assignment* assignment : all_assignments()) {
    const std::string text = draft_of(*assignment).front().text;
    EXPECT_EQ(parse_rubric(text, "rubric.toml", all_assignments()).checks.size(),
              load_rubric(assignment->name).checks.size());
    for (const Check& check : assignment->checks) {
      for (const sim::SettingSpec& spec : check.parameters) {
        EXPECT_FALSE(spec.meaning.empty()) << spec.name;
        EXPECT_THAT(text, AllOf(HasSubstr("#   " + std::string(spec.name) + " = "),
                                HasSubstr(std::string(spec.meaning))));
      }
    }
  }
}

TEST_F(OwnChecks, InSokobanTheySeeThePiecesOnAnyCarrierBoard) {
  heading = "assignment = 'sokoban'";
  work = PLAYGRADE_BUILD_DIR "/firmware/sokoban-2024.elf";
  EXPECT_THAT(scripted({"await text contains Press BOOT\nexpect count player == 0",
                        "begin\ntap left\nexpect player moved left\nexpect box still",
                        "begin\nexpect count box == 9"}),
              testing::ElementsAre(StartsWith("pass"), StartsWith("pass"), StartsWith("fail")));
}

TEST_F(OwnChecks, AWheelTakesFurtherColoursAndAnotherReadme) {
  heading = "assignment = 'wheel'";
  work = PLAYGRADE_SOURCE_DIR "/grading/assignments/wheel/example";
  const auto verdict = [&](const std::string& id, const std::string& keys) {
    verdicts(id + '.' + keys);
    return to_text(result.find(id)->verdict);
  };
  EXPECT_EQ(verdict("payouts", "parameters.gold = 250"), "pass");
  EXPECT_EQ(verdict("payouts", "parameters.gold = 300"), "fail");
  EXPECT_EQ(verdict("payouts", "parameters.pink = 300"), "review");
  EXPECT_EQ(verdict("readme", "file = 'README.md'"), "fail");
  EXPECT_EQ(verdict("readme", "file = ['README.md', '*.DOC']"), "pass");
}

TEST_F(OwnChecks, AUnityGameIsClickedByLabelAndItsBodiesAreFollowed) {
  NEEDS_UNITY();
  heading = "assignment = 'collector'\nruns_on = 'unity'";
  work = PLAYGRADE_SOURCE_DIR "/grading/assignments/geometry/tests/unity_game";
  const std::string in_play =
      "expect count button \"Part 1\" == 1\nexpect text contains \"Part 1\"\nclick \"Part "
      "1\"\nwait 1s\nhold up 500ms\n";
  EXPECT_THAT(scripted({in_play + "expect body \"Player\" moved up\nexpect largest body still",
                        in_play + "expect body \"Player\" moved down",
                        in_play + "expect body \"Dragon\" moved"}),
              testing::ElementsAre(StartsWith("pass"), StartsWith("fail"), StartsWith("review")));
}

TEST_F(OwnChecks, InABuiltInWindowAButtonIsFoundByWhatItIsFor) {
  NEEDS_WPF();
  heading = "assignment = 'wheel'";
  work = folder / "wheel";
  std::filesystem::copy(PLAYGRADE_SOURCE_DIR "/grading/assignments/wheel/tests/wpf_game", work);
  std::string window = io::read_file(work + "/MainWindow.xaml", 1 << 20);
  const std::string_view label = R"(Content="Stop")";
  folder.write("wheel/MainWindow.xaml",
               window.replace(window.find(label), label.size(), R"(Content="Halt")"));
  EXPECT_THAT(in_python({R"(expect_equal(game.one('button "stop"').text, "Halt", "its label"))"}),
              testing::ElementsAre(StartsWith("pass")));
}

TEST_F(OwnChecks, AWpfWindowIsTypedIntoAndClickedByLabel) {
  NEEDS_WPF();
  heading = "assignment = 'greeter'\nruns_on = 'wpf'";
  work = folder / "greeter";
  folder.write("greeter/Greeter.csproj", R"(<Project Sdk="Microsoft.NET.Sdk"><PropertyGroup>
      <OutputType>WinExe</OutputType><TargetFramework>net8.0-windows</TargetFramework>
      <UseWPF>true</UseWPF></PropertyGroup></Project>)");
  folder.write("greeter/Main.cs", R"(using System.Windows; using System.Windows.Controls;
      class Greeter { [System.STAThread] static void Main() {
        var name = new TextBox(); var said = new TextBlock();
        var greet = new Button { Content = "Greet" };
        greet.Click += (_, _) => { said.Text = "Hello, " + name.Text; MessageBox.Show("Done"); };
        var all = new StackPanel { Children = { name, greet, said } };
        new Application().Run(new Window { Content = all, Width = 900, Height = 700 }); } })");
  EXPECT_THAT(
      in_python({"assert game.one('button').text == game.text == 'Greet', game.find(); "
                 "game.click(game.one('input')); game.type('Ann 2'); game.click('Greet'); "
                 "game.click('OK'); assert 'Hello, Ann 2' in game.text, game.text",
                 "game.click('Greet'); game.click('Greet')"}),
      testing::ElementsAre(StartsWith("pass"), AllOf(StartsWith("review"), HasSubstr("dialog"))));
}

}  // namespace
}  // namespace grading
