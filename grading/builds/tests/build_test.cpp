#include "grading/builds/build.hpp"

#include <gmock/gmock.h>

#include <filesystem>
#include <fstream>
#include <future>
#include <map>

#include "grading/builds/kept_objects.hpp"
#include "grading/builds/toolchains.hpp"
#include "grading/builds/tools_folder.hpp"
#include "grading/intake/fingerprint.hpp"
#include "grading/sandbox/process.hpp"

namespace grading {
namespace {

namespace fs = std::filesystem;
using enum Build::Result;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using Files = std::map<std::string, std::string>;

const std::string hello = "#include <stdio.h>\nint main() { puts(\"hello\"); }\n";
const std::string hello_csharp =
    "class Game { static void Main() { System.Console.WriteLine(\"hello\"); } }\n";

class Builds : public testing::Test {
 protected:
  Builds() {
    setenv("PLAYGRADE_CACHE", (scratch_.path() + "/cache").c_str(), 1);
    // So that a .NET SDK or a PlatformIO of the developer's own changes nothing.
    setenv("PATH", "/usr/bin:/bin", 1);
    setenv("PLATFORMIO_CORE_DIR", (scratch_.path() + "/pio").c_str(), 1);
    unsetenv("DOTNET_ROOT");
    setenv("PLAYGRADE_TOOLS", (scratch_.path() + "/tools").c_str(), 1);
  }
  ~Builds() override { setenv("PLAYGRADE_TOOLS", tools_.c_str(), 1); }

  std::string write(const std::string& name, const Files& files) const {
    const fs::path folder = fs::path(scratch_.path()) / name;
    for (const auto& [file, text] : files) {
      fs::create_directories((folder / file).parent_path());
      std::ofstream(folder / file) << text;
    }
    return folder;
  }

  Build build(const Files& files) {
    const Submission submission{"ann", {write("student-" + std::to_string(++count_), files)}};
    const std::string before = fingerprint_of(submission);
    Build made = build_submission(submission, settings_, target_);
    EXPECT_EQ(fingerprint_of(submission), before);
    return made;
  }

  static std::string output_of(const Build& build, std::string_view input = {}) {
    return build.result == built ? run_sandboxed(build.job, input).output : build.message;
  }

  static bool lacks(builds::Tool tool) { return find_toolchain(tool).program.empty(); }

  std::string tools_ = builds::tools_folder();
  Scratch scratch_;
  BuildSettings settings_;
  BuildTarget target_;
  int count_ = 0;
};

TEST_F(Builds, AWordInAStringOrInALongerNameIsNotCode) {
  const Build made = build({{"main.cpp", R"(#include <cstdio>
      void mainMenu();
      void main() { char digits[9]; mainMenu(); std::puts(itoa(42, digits, 10)); })"},
                            {"menu.cpp", R"(#include <cstdio>
      void mainMenu() { std::puts("This int main() uses itoa"); })"}});
  EXPECT_EQ(output_of(made), "This int main() uses itoa\n42\n");
}

// Each file prints the year in which it was compiled, which the build is told.
TEST_F(Builds, RootsToolsAreWhereTheSandboxsUserCanReachThem) {
  const auto folder_with_home = [](const char* home) {
    unsetenv("PLAYGRADE_TOOLS");
    unsetenv("XDG_DATA_HOME");
    setenv("HOME", home, 1);
    std::cerr << builds::tools_folder();
    std::_Exit(0);
  };
  const testing::ExitedWithCode ends(0);
  EXPECT_EXIT(folder_with_home("/root"), ends, "^/var/lib/playgrade/tools$");
  EXPECT_EXIT(folder_with_home("/home/ann"), ends, "^/home/ann/.local/share/playgrade/tools$");
}

TEST_F(Builds, ASecondCheckCompilesOnlyWhatHasChanged) {
  const auto after_editing = [&](const Files& files, int year) {
    const std::int64_t seconds = (year - 1970) * std::int64_t{366} * 24 * 3600;
    settings_.environment = {"SOURCE_DATE_EPOCH=" + std::to_string(seconds)};
    return output_of(build_submission({"ann", {write("work", files)}}, settings_, target_));
  };
  const std::string main_file =
      "#include <stdio.h>\n#include \"hero.h\"\n"
      "int main() { printf(\"%s %s\", __DATE__ + 7, hero()); }\n";
  const std::string hero_header = "const char* hero(void);\n";
  const std::string hero_file =
      "#include \"hero.h\"\nconst char* hero(void) { return __DATE__ + 7; }\n";
  builds::keep_objects(true);
  EXPECT_EQ(
      after_editing({{"main.c", main_file}, {"hero.h", hero_header}, {"hero.c", hero_file}}, 2001),
      "2001 2001");
  EXPECT_EQ(after_editing({{"main.c", "int lives;\n" + main_file}}, 2002), "2002 2001");
  EXPECT_THAT(after_editing({{"main.c", main_file + "slip"}}, 2003), HasSubstr("main.c:4"));
  EXPECT_EQ(after_editing({{"main.c", "int coins;\n" + main_file}}, 2004), "2004 2001");
  EXPECT_EQ(after_editing({{"hero.h", hero_header + "extern int mana;\n"}}, 2005), "2005 2005");
  EXPECT_EQ(after_editing({{"main.c", main_file}}, 2006), "2006 2005");
  builds::keep_objects(false);
  EXPECT_EQ(after_editing({}, 2006), "2006 2006");
}

TEST_F(Builds, LooseSourcesWithAwkwardNames) {
  const Build made = build({{"my game/main.cpp",
                             "#include \"part.cpp\"\nextern \"C\" void greet();\n"
                             "int main() { greet(); return part(); }"},
                            {"my game/part.cpp", "int part() { return 0; }"},
                            {"my game/-it's $(c).c",
                             "#include <stdio.h>\nvoid greet() { int new = 1; "
                             "printf(\"%d\", new); }"},
                            {"my game/tests/check.cpp", "int main() { broken }"},
                            {"__MACOSX/._main.cpp", "junk"}});
  EXPECT_EQ(output_of(made), "1");
  EXPECT_EQ(made.system, "sources");
  EXPECT_THAT(made.rescues, IsEmpty());
}

TEST_F(Builds, ALoneFile) {
  const std::string file = write("class", {{"ann.c", hello}}) + "/ann.c";
  EXPECT_EQ(output_of(build_submission({"ann", {file}}, {})), "hello\n");
}

TEST_F(Builds, CMakeAskingForANewerVersionWithAStaleCache) {
  const Build made = build({{"CMakeLists.txt",
                             "cmake_minimum_required(VERSION 99.1)\nproject(g C)\n"
                             "add_executable(game Main.c)\n"},
                            {"main.c", hello},
                            {"CMakeCache.txt", "CMAKE_HOME_DIRECTORY:INTERNAL=C:/game"}});
  EXPECT_EQ(output_of(made), "hello\n");
  EXPECT_EQ(made.system, "CMake");
  EXPECT_THAT(made.rescues, ElementsAre(HasSubstr("Main.c was respelt main.c"),
                                        HasSubstr("minimum version of CMake")));
}

TEST_F(Builds, MakeIgnoresAStaleProgram) {
  std::ifstream stale("/bin/false");
  const Build made = build({{"Makefile",
                             "game: main.c\r\n\tclang -Wall -Werror -fsanitize=address "
                             "main.c -o game\r\n"},
                            {"main.c", "static int unused;\n" + hello},
                            {"game", {std::istreambuf_iterator<char>(stale), {}}}});
  EXPECT_EQ(output_of(made), "hello\n");
  EXPECT_EQ(made.system, "Make");
  EXPECT_THAT(made.rescues, ElementsAre(HasSubstr("line ends"), HasSubstr("Warnings")));
}

TEST_F(Builds, KeepsFoldersThatHoldNothingToBuild) {
  settings_ = {.command = "cp src/level obj/",
               .run = "cd obj && cp level ../saves/ && cat ../saves/level"};
  EXPECT_EQ(output_of(build(
                {{"wrap/src/level", "one"}, {"wrap/obj/old.o", ""}, {"wrap/saves/.gitkeep", ""}})),
            "one");
}

TEST_F(Builds, AMakefileForAnotherMachineGivesWayToTheSources) {
  const Build made = build({{"Makefile", "all:\n\tC:/mingw/gcc.exe main.c\n"}, {"main.c", hello}});
  EXPECT_EQ(output_of(made), "hello\n");
  EXPECT_THAT(made.rescues, ElementsAre(HasSubstr("as Make failed")));
}

TEST_F(Builds, QmakeIsRunAgain) {
  if (lacks(builds::Tool::qt5)) GTEST_SKIP() << "Qt 5 is not installed";
  const Build made = build(
      {{"game.pro", "QT = core\nSOURCES = main.cpp\nRESOURCES = art.qrc\nCONFIG += lrelease\n"},
       {"Makefile", "# Generated by qmake\nall:\n\t/cygdrive/c/qmake.exe\n"},
       {"art.qrc", "<RCC><qresource><file>Word.TXT</file><file>zh.qm</file></qresource></RCC>"},
       {"word.txt", "hello"},
       {"main.cpp",
        "#include <QFile>\nint main() { QFile file(\":/Word.TXT\"); "
        "file.open(QFile::ReadOnly); puts(file.readAll()); }"}});
  EXPECT_EQ(output_of(made), "hello\n");
  EXPECT_EQ(made.system, "qmake");
}

TEST_F(Builds, ResourcesGoPastTheCompilerWhereRccCanDoThat) {
  if (lacks(builds::Tool::qt5)) GTEST_SKIP() << "Qt 5 is not installed";
  const auto output_with = [&](const std::string& line) {
    Files files{{"game.pro", "QT = core\nSOURCES = main.cpp\nRESOURCES = art.qrc\n" + line},
                {"art.qrc", "<RCC><qresource><file>word.txt</file></qresource></RCC>"},
                {"word.txt", "hello, world"},
                {"tiny.txt", "1"},
                {"main.cpp",
                 "#include <QFile>\nint main() { QFile file(\":/word.txt\"); "
                 "file.open(QFile::ReadOnly); puts(file.readAll()); }"}};
    if (line.ends_with("empty.qrc")) files["empty.qrc"] = "<RCC/>";
    return output_of(build(files));
  };
  for (const char* line :
       {"QMAKE_POST_LINK = grep -q QRC_DATA .qt5/qrc_art.tmp.o", "RESOURCES += empty.qrc",
        "RESOURCES += tiny.txt", "RESOURCES += art.qrc ./art.qrc", "QMAKE_CXXFLAGS += -flto"}) {
    EXPECT_EQ(output_with(line), "hello, world\n") << line;
  }
}

TEST_F(Builds, AQrcThatNamesAbsentFilesIsSaidTo) {
  if (lacks(builds::Tool::qt5)) GTEST_SKIP() << "Qt 5 is not installed";
  Files files{{"game.pro", "QT = core\nSOURCES = main.cpp\nRESOURCES = art.qrc\n"},
              {"art.qrc", "<RCC><qresource><file>hero.png</file></qresource></RCC>"},
              {"unlisted.cpp", "not C++"},
              {"main.cpp", hello}};
  EXPECT_EQ(output_of(build(files)), "hello\n");
  files["main.cpp"] += "const char* picture = \":/hero.png\";\n";
  const Build made = build(files);
  EXPECT_EQ(made.result, Build::Result::undecided);
  EXPECT_THAT(made.message, HasSubstr("art.qrc names 1 file that was not handed in"));
}

TEST_F(Builds, AQtGameIsOptimisedButForAFileWithAMissingReturn) {
  const std::string tell =
      "#include <cstdio>\n#ifndef __OPTIMIZE__\n#define __OPTIMIZE__ 0\n#endif\n";
  const Build made = build(
      {{"Makefile", "CXXFLAGS = -DQT_WIDGETS_LIB\ngame: main.o slip.o\n\tg++ -o game $^\n"},
       {"main.cpp", tell + "int slip(); int main() { printf(\"%d\", __OPTIMIZE__); slip(); }"},
       {"slip.cpp", tell + "int slip() { printf(\"%d\", __OPTIMIZE__); }"}});
  EXPECT_EQ(output_of(made), "10");
}

TEST_F(Builds, RescuesWhatWindowsForgives) {
  const Build made = build(
      {{"src/main.cpp",
        "\xEF\xBB\xBF#include \"Lib\\Dice.H\"\r\n#include <Windows.h>\r\n#include <conio.h>\r\n"
        "void main() { Sleep(1); printf(\"%c%d\", _getch(), Dice().most()); }\r\n"},
       {"include/lib/dice.h", "struct Dice { int Dice::most() { return INT_MAX % 10; } };\n"}});
  EXPECT_EQ(output_of(made, "x"), "x7");
  for (const char* part : {"respelt lib/dice.h", "./include/", "Windows.h", "conio.h", "<climits>",
                           "int main()", "-fpermissive"}) {
    EXPECT_THAT(made.rescues, Contains(HasSubstr(part)));
  }
}

TEST_F(Builds, StandsInForWin32sFilesAndConsole) {
  const std::string code = R"(#include <windows.h>
      #include <conio.h>
      #include <direct.h>
      int main() {
        char text[8] = "";
        DWORD count = 0;
        WIN32_FIND_DATAA found;
        CONSOLE_SCREEN_BUFFER_INFO screen;
        HANDLE file;
        GetConsoleScreenBufferInfo(GetStdHandle(STD_OUTPUT_HANDLE), &screen);
        SetConsoleTitle(TEXT("Duel"));
        _mkdir("saves");
        file = CreateFileA("saves\\ann.sav", GENERIC_WRITE, 0, NULL, CREATE_ALWAYS, 0, NULL);
        WriteFile(file, "level 2", 7, &count, NULL);
        CloseHandle(file);
        FindClose(FindFirstFileA("saves\\*.sav", &found));
        file = CreateFileA("saves\\ann.sav", GENERIC_READ, 0, NULL, OPEN_EXISTING, 0, NULL);
        ReadFile(file, text, GetFileSize(file, NULL), &count, NULL);
        file = CreateFileA("absent", GENERIC_READ, 0, NULL, OPEN_EXISTING, 0, NULL);
        printf("%s: %s %d %d", found.cFileName, text, file == INVALID_HANDLE_VALUE, _getch());
        printf(" %c", _getch());
      })";
  for (const char* file : {"main.c", "main.cpp"})
    EXPECT_EQ(output_of(build({{file, code}}), "\033[A"), "ann.sav: level 2 1 224 H") << file;
}

TEST_F(Builds, TakesTheProgramOfAMakefileThatAlsoRunsIt) {
  const std::string endless =
      "#include <stdio.h>\nint main() { while (getchar() != 'q') puts(\"again\"); }";
  const Build made = build(
      {{"Makefile", "all:\n\tcc main.c -o game\n\t./game\n\trm game\n"}, {"main.c", endless}});
  EXPECT_EQ(made.system, "Make");
  EXPECT_EQ(output_of(made, "xq"), "again\n");
  EXPECT_THAT(made.rescues, ElementsAre(HasSubstr("also runs the program")));
  // A question that comes before the program is made gets the end of input.
  EXPECT_EQ(
      build({{"Makefile", "all:\n\t-read name\n\tcc main.c -o game\n"}, {"main.c", hello}}).system,
      "Make");
}

TEST_F(Builds, TriesAnotherStandard) {
  const Build made = build({{"main.cpp",
                             "#include <cstddef>\nusing namespace std;\n"
                             "typedef char byte;\nint main() { byte zero = 0; return zero; }"}});
  EXPECT_EQ(made.result, built);
  EXPECT_THAT(made.rescues, ElementsAre("It was compiled as C++14."));
}

TEST_F(Builds, APythonScript) {
  if (lacks(builds::Tool::python)) GTEST_SKIP() << "Python is not installed";
  EXPECT_EQ(output_of(build({{"main.py", "import word"}, {"word.py", "print('hi')"}})), "hi\n");
  EXPECT_EQ(build({{"game.py", "def"}}).result, failed);
}

TEST_F(Builds, ReadsUtf16) {
  std::string wide = "\xFF\xFE";
  for (const char letter : hello) wide += {letter, '\0'};
  EXPECT_EQ(output_of(build({{"main.c", wide}})), "hello\n");
}

TEST_F(Builds, QuotesTheStudentsErrorAtItsOwnLineAfterARescue) {
  const Build made = build({{"src/main.cpp", "int main() {\n  time(0);\n  return lives;\n}\n"}});
  EXPECT_EQ(made.result, failed);
  EXPECT_EQ(made.message,
            "It does not compile. The first errors: src/main.cpp:3:10: error: 'lives' "
            "was not declared in this scope");
  const Finding finding = builds_check().judge(build_evidence(made), {});
  EXPECT_EQ(finding.outcome, Finding::Outcome::fail);
  EXPECT_THAT(finding.notes, ElementsAre(HasSubstr("<ctime>")));
}

TEST_F(Builds, FailsWhatIsTheStudentsFault) {
  EXPECT_EQ(build({{"main.c", "void gone(); int main() { gone(); }"}}).message,
            "It does not compile. The first errors: undefined reference to `gone'");
  EXPECT_EQ(build({{"main.c", "#include \"gone.h\"\n"}}).result, failed);
  EXPECT_EQ(build({{"report.pdf", "%PDF"}}).result, failed);
}

TEST_F(Builds, NeverFailsWhatNeedsAnotherPlatform) {
  const std::vector<std::pair<std::string, Files>> cases{
      {"Win32", {{"main.c", "#include <windows.h>\nint main() { HDC canvas; }"}}},
      {"Win32", {{"main.cpp", "int main() { char a[2]; gets_s(a); }"}}},
      {"the library with odd/lib.h", {{"main.c", "#include <odd/lib.h>\n"}}},
      {"WPF",
       {{"Main.xaml", "<Window/>"}, {"Main.xaml.cs", "using System.Windows;"}, {"a.trace", ""}}},
      {"Windows Forms", {{"Program.cs", "using System.Windows.Forms;\n" + hello_csharp}}},
      {"Unity", {{"Assets/Player.cs", "using UnityEngine;\nclass Player : MonoBehaviour {}"}}}};
  for (const auto& [needs, files] : cases) {
    const Build made = build(files);
    EXPECT_EQ(made.needs, needs) << made.message;
    EXPECT_EQ(builds_check().judge(build_evidence(made), {}).outcome, Finding::Outcome::review);
  }
}

TEST_F(Builds, StandsInForTheCommonCallsOfOtherCLibraries) {
  const std::string code = R"(#include <stdio.h>
      int main() {
        char name[8], text[24], digits[8];
        int age = 0;
        scanf_s("%s %d", name, 8, &age);
        strlcpy(text, name, 3);
        strcat_s(text, 24, itoa(-age, digits, 10));
        printf_s("%s %d %d", text, isnumber('7') != 0, (int)arc4random_uniform(1));
      })";
  for (const char* file : {"main.c", "main.cpp"}) {
    const Build made = build({{file, code}});
    EXPECT_EQ(output_of(made, "Anna 21"), "An-21 1 0") << file;
    EXPECT_THAT(made.rescues, Contains(HasSubstr("the place of isnumber")));
  }
  EXPECT_EQ(
      output_of(build({{"main.cpp", R"(int main() { char a[4]; strcpy_s(a, "ab"); puts(a); })"}})),
      "ab\n");
}

TEST_F(Builds, SuppliesWhatOtherPlatformsIncludeAndLinkUnasked) {
  EXPECT_EQ(
      build({{"main.cpp", "#include <cstdio>\nstd::deque<int> a;\nint main() { usleep(1); }"}})
          .result,
      built);
  EXPECT_EQ(build({{"Makefile", "game: main.c\n\tcc main.c -o game\n"},
                   {"main.c", "#include <math.h>\nint main(int n) { return sqrt(n) < 0; }"}})
                .result,
            built);
}

TEST_F(Builds, AnyOtherNameOfAnotherPlatformGoesToAPerson) {
  const std::vector<Files> cases{
      {{"main.c", "int main() { return digittoint('a'); }"}},
      {{"main.cpp", "int main() { return _getch(); }"}},
      {{"main.cpp", "int main() { return GetAsyncKeyState(VK_UP); }"}},
      {{"main.cpp", "int main() { getbsize(0, 0); }"}},
      {{"main.cpp", "#include <cmath>\nint main() { return std::cbrtf(8) + std::powf(1, 2); }"}},
      {{"main.cpp",
        "#ifdef _WIN32\n#include <windows.h>\n#endif\nint main() { ShowWindow(0, 0); }"}},
      {{"main.cpp", "int main() { char a[4]; itoa(1, a); }"}},
      {{"main.c", "#include <arpa/inet.h>\nint main() { return inet_net_pton(0, 0, 0, 0); }"}},
      {{"main.cpp", "#include <time.h>\nint main() { return clock() / CLK_TCK; }"}},
      {{"main.c", "#include <signal.h>\nint main() { return SIGINFO; }"}},
      {{"main.cpp", "#include <stdexcept>\nint main() { throw std::exception(\"x\"); }"}},
      {{"main.cpp", "#include <sys/stat.h>\nint main() { mkdir(\"save\"); }"}},
      {{"main.cpp", "#include <ios>\nint main() { return std::ios::_Nocreate; }"}},
      {{"main.c", "#include <sys/stat.h>\nint main() { struct stat s; s.st_mtimespec; }"}},
      {{"main.cpp", "#include \"stdafx.h\"\nint main() {}"}},
      {{"main.c", "#include \"mach/mach_time.h\"\nint main() {}"}}};
  for (const Files& files : cases) {
    const Build made = build(files);
    EXPECT_EQ(made.result, unsupported) << made.message;
  }
}

TEST_F(Builds, AHeaderThatLostItsFolderIsNoFailure) {
  const Build made =
      build({{"main.cpp", "#include \"include/hero.h\"\nint main() {}"}, {"hero.h", ""}});
  EXPECT_EQ(made.result, built) << made.message;
  const Build unclear =
      build({{"main.cpp", "#include \"../include/hero.h\"\nint main() {}"}, {"hero.h", ""}});
  EXPECT_EQ(unclear.result, undecided) << unclear.message;
}

TEST_F(Builds, ATypoFailsEvenWhereItLooksLikeALibrarysName) {
  const std::vector<Files> cases{
      {{"main.cpp", "int getscore() { return 0; }\nint main() { return getscor(); }"}},
      {{"main.c", "int getscore() { return 0; }\nint main() { return getscor(); }"}},
      {{"main.cpp", "#include <cstring>\nint main() { return strlne(\"\"); }"}},
      {{"main.c", "#include <stdio.h>\nint main() { pritnf(\"a\"); }"}},
      {{"main.cpp", "int main() { int _health = 0; return _helth; }"}},
      {{"main.cpp", "#define MOST_LIVES 3\nint main() { return MOST_LIFES; }"}},
      {{"main.c", "struct hero { int lives; } ann;\nint main() { return ann.coins; }"}},
      {{"main.cpp", "int main() { never_written(); }"}},
      {{"main.cpp", "struct Hero { virtual void act(); };\nint main() { Hero().act(); }"}},
      {{"main.cpp", "int main() {\n  isnumber('1');\n  return lives;\n}"}}};
  for (const Files& files : cases) {
    const Build made = build(files);
    EXPECT_EQ(made.result, failed) << made.message;
  }
}

TEST_F(Builds, AnErrorInAHeaderThatWasNotHandedInFailsOnlyIfTheStudentsLineLedThere) {
  EXPECT_EQ(build({{"main.cpp", "int y1, index;\n#include <math.h>\nint main() {}"}}).result,
            undecided);
  EXPECT_EQ(build({{"main.cpp", "#include <cstring>\nint index;\nint main() {}"}}).result,
            undecided);
  target_.supplied = {
      {"kit.h", "#define TWICE(x) (2 * x.size)\n#ifdef OLD\nint int;\n#endif\n", "kit.h"}};
  const Build in_kit = build({{"main.c", "#define OLD\n#include \"kit.h\"\nint main() {}"}});
  EXPECT_EQ(in_kit.result, undecided);
  EXPECT_THAT(in_kit.message,
              HasSubstr("not handed in, so a person must try it. The first errors: kit.h:3:"));
  EXPECT_EQ(build({{"main.c", "#include \"kit.h\"\nint main(int n) { return TWICE(n); }"}}).result,
            failed);
  EXPECT_EQ(
      build({{"main.cpp",
              "#include <algorithm>\nstruct A {} a[2];\nint main() { std::sort(a, a + 2); }"}})
          .result,
      failed);
}

TEST_F(Builds, AFirmwaresMissingHeaderMayBeTheStarters) {
  target_.product = BuildTarget::Product::firmware;
  settings_.command = "gcc -c main.c";
  EXPECT_EQ(build({{"main.c", "#include \"lcd/lcd.h\"\n"}}).needs,
            "lcd/lcd.h, which may be in the course's starter");
}

TEST_F(Builds, AMissingToolchainIsOurError) {
  EXPECT_THROW(build_evidence(build({{"main.c", "#include <SFML/Absent.hpp>\n"}})),
               std::runtime_error);
  settings_.command = "absent-compiler main.c";
  const Build made = build({{"main.c", hello}});
  EXPECT_EQ(made.result, missing_toolchain);
  EXPECT_THAT(made.message, HasSubstr("absent-compiler: not found"));
}

TEST_F(Builds, AsksWhichOfSeveralPrograms) {
  const Files two{{"one/Makefile", "game: main.c\n\tcc main.c -o game\n"},
                  {"one/main.c", hello},
                  {"two/Makefile", "all:\n"}};
  EXPECT_EQ(build(two).result, undecided);
  EXPECT_EQ(build({{"a.c", hello}, {"b.c", hello}}).result, undecided);
  settings_.folder = "one/";
  EXPECT_EQ(output_of(build(two)), "hello\n");
}

TEST_F(Builds, ASwapByTupleSwaps) {
  const Build made = build({{"Game.cs", R"(
      class G {
        static int f = 1, g = 2;
        static void Main() {
          int i = 0, j = 1;
          var cards = new[] { 3, 4 };
          string first = "a", second = "b";
          (cards[i], cards[j]) = (cards[j], cards[i]);
          (f, g) =  // A comment.
              (g, f + g);
          (first, second) = (second, null);
          System.Console.WriteLine("" + cards[0] + cards[1] + f + g + first + second);
        }
      })"}});
  EXPECT_EQ(output_of(made), "4323b\n");
}

TEST_F(Builds, CSharpWithMono) {
  if (lacks(builds::Tool::mono) || !lacks(builds::Tool::dotnet)) GTEST_SKIP() << "needs Mono alone";
  target_.supplied = {
      {"Kit.cs", "class Kit { public static string Word = \"hello\"; }", "Kit.Word"}};
  const Build made =
      build({{"Game.csproj", "<Project Sdk=\"Microsoft.NET.Sdk\"><ImplicitUsings>enable"},
             {"Window.cs", "using System.Windows;\nclass Main : Window {}"},
             {"Game.cs",
              "namespace A;\nclass G { static void Main() { Console.WriteLine(Kit.Word); } }"
              "// For Playgrade."}});
  EXPECT_EQ(output_of(made), "hello\n");
  EXPECT_THAT(made.rescues, Contains(HasSubstr("need WPF were left out")));
  const Build wrong = build({{"Game.cs", "class G {\n static void Main() { lives = 1; } }"}});
  EXPECT_EQ(wrong.result, failed);
  EXPECT_THAT(wrong.message, HasSubstr("Game.cs(2,23): error CS0103"));
  for (const char* modern : {"record Card(int Face);\n", "class C { C other = new(); }\n"}) {
    EXPECT_EQ(build({{"Game.cs", modern + hello_csharp}}).needs, "a newer compiler") << modern;
  }
}

TEST_F(Builds, ACSharpLibraryThatIsNotHereMattersOnlyIfItIsUsed) {
  if (lacks(builds::Tool::mono)) GTEST_SKIP() << "needs Mono";
  const std::string usings =
      "using System.Absent;\r\nusing System.Text.IO.Too;\r\nusing System.IO;\r\nclass A { Stream "
      "kept; }\r\n";
  const Build made = build({{"Game.cs", usings + hello_csharp}});
  EXPECT_EQ(output_of(made), "hello\n");
  EXPECT_THAT(made.rescues, Contains(HasSubstr("`using System.Absent` was left out")));
  EXPECT_EQ(build({{"Game.cs", "using System.Absent;\nclass A : Shape {}\n" + hello_csharp}}).needs,
            "the library System.Absent");
}

TEST_F(Builds, CSharpHasSystemNumerics) {
  if (lacks(builds::Tool::mono)) GTEST_SKIP() << "needs Mono";
  EXPECT_EQ(output_of(build({{"Game.cs",
                              "using System.Numerics;\nclass G { static void Main() { "
                              "System.Console.WriteLine(new Vector2(3, 4).Length()); } }"}})),
            "5\n");
}

TEST_F(Builds, WpfIsNotBlamedForWhatMonoLacks) {
  if (lacks(builds::Tool::mono) || !lacks(builds::Tool::dotnet)) GTEST_SKIP() << "needs Mono alone";
  const auto needs = [&](const std::string& code) {
    return build({{"Window.cs", "using System.Windows;\nnamespace Own.Views { class Board {} }"},
                  {"Game.cs", code + hello_csharp + "// For Playgrade."}})
        .needs;
  };
  EXPECT_EQ(needs("class A { System.Absent.Shape shape; }\n"), "the library System.Absent");
  EXPECT_EQ(needs("record Card(int Face);\n"), "a newer compiler");
  EXPECT_EQ(needs("class A { System.Windows.Point at; }\n"), "WPF");
  EXPECT_EQ(needs("namespace Own { class A { Own.Views.Board board; } }\n"), "WPF");
}

TEST_F(Builds, AKitThatIsCalledFromTheWindowGetsAdvice) {
  EXPECT_THAT(
      build({{"Logic.cs", "using UnityEngine;\nclass A { void B() { Kit.Serve(); } }"}}).message,
      HasSubstr("Logic.cs calls Kit.Serve, but"));
}

TEST_F(Builds, WpfThatIsNotSetUpIsAnErrorThatNamesTheCommand) {
  const Build made = build({{"Main.xaml", "<Window/>"}, {"Main.xaml.cs", "using System.Windows;"}});
  EXPECT_EQ(made.result, missing_toolchain);
  EXPECT_THAT(made.message, HasSubstr("`playgrade setup wpf`"));
}

TEST_F(Builds, TheRubricsCommandSeesItsPathsAndLimits) {
  const std::string sdk = write("sdk", {{"word", "hello"}});
  settings_ = {.command = "cp \"$SDK/word\" made", .run = "cat made"};
  settings_.environment = {"SDK=" + sdk};
  EXPECT_EQ(build({{"notes.txt", ""}}).result, failed);
  settings_.read_only = {sdk};
  EXPECT_EQ(output_of(build({{"notes.txt", ""}})), "hello");
  write("sdk", {{"word", "changed"}});
  EXPECT_EQ(output_of(build({{"notes.txt", ""}})), "changed");
  settings_.command = "sleep 60";
  settings_.build_limits.idle_ms = 100;
  EXPECT_EQ(build({{"notes.txt", ""}}).message, "The build slept or stayed blocked for too long.");
}

TEST_F(Builds, ARescueFollowsNoLinkThatTheBuildLeft) {
  const std::string outside = write("outside", {{"main.cpp", "untouched"}});
  settings_.command = "g++ src/main.cpp || { rm -r src; ln -s " + outside + " src; false; }";
  EXPECT_EQ(build({{"src/main.cpp", "int main() { return INT_MAX < 0; }"}, {"a.txt", ""}}).result,
            built);
  EXPECT_EQ(fs::file_size(outside + "/main.cpp"), 9);
}

TEST_F(Builds, TheSameContentIsBuiltOnceEvenInParallel) {
  settings_ = {.command = "head -c 16 /dev/urandom >token", .run = "cat token"};
  const auto token = [&](const std::string& name, const std::string& text) {
    return output_of(build_submission({name, {write(name, {{"a.txt", text}})}}, settings_));
  };
  auto ann = std::async(std::launch::async, token, "ann", "same");
  const std::string first = token("bo", "same");
  EXPECT_EQ(first.size(), 16);
  EXPECT_EQ(ann.get(), first);
  for (const fs::path& entry : fs::directory_iterator(scratch_.path() + "/cache")) {
    std::ofstream(entry / "files/token") << "damaged";
  }
  const std::string second = token("cy", "same");
  EXPECT_EQ(second.size(), 16);
  EXPECT_NE(second, first);
  EXPECT_NE(token("di", "other"), second);
  setenv("PLAYGRADE_CACHE", (scratch_.path() + "/di/a.txt/cache").c_str(), 1);
  EXPECT_EQ(token("ed", "same").size(), 16);
}

}  // namespace
}  // namespace grading
