// Slips that other platforms forgive.

#include "grading/builds/tests/builds.hpp"

namespace grading::build_tests {
namespace {

TEST_F(Builds, AWordInAStringOrInALongerNameIsNotCode) {
  const Build made = build({{"main.cpp", R"(#include <cstdio>
      void mainMenu();
      void main() { char digits[9]; mainMenu(); std::puts(itoa(42, digits, 10)); })"},
                            {"menu.cpp", R"(#include <cstdio>
      void mainMenu() { std::puts("This int main() uses itoa"); })"}});
  EXPECT_EQ(output_of(made), "This int main() uses itoa\n42\n");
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

TEST_F(Builds, AddsAnIncludeThatOnlyAnotherPlatformWouldRead) {
  for (const std::string condition : {"#ifdef _WIN32", "#ifndef __linux__"}) {
    const Build made =
        build({{"main.cpp",
                condition + "\n#include <climits>\n#endif\nint main() { return INT_MAX < 0; }"}});
    EXPECT_EQ(made.result, built) << made.message;
  }
}

TEST_F(Builds, TriesAnotherStandard) {
  const Build made = build({{"main.cpp",
                             "#include <cstddef>\nusing namespace std;\n"
                             "typedef char byte;\nint main() { byte zero = 0; return zero; }"}});
  EXPECT_EQ(made.result, built);
  EXPECT_THAT(made.rescues, ElementsAre("It was compiled as C++14."));
}

TEST_F(Builds, ReadsUtf16) {
  std::string wide = "\xFF\xFE";
  for (const char letter : hello) wide += {letter, '\0'};
  EXPECT_EQ(output_of(build({{"main.c", wide}})), "hello\n");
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

TEST_F(Builds, WhatCsCompilersLongOnlyWarnedOfStillBuilds) {
  EXPECT_EQ(output_of(build({{"main.c",
                              "int show(char *a) { puts(a); return; }\n"
                              "main() { long a = \"Hi\"; int *b = a; show(b); }"}})),
            "Hi\n");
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

TEST_F(Builds, ARescueFollowsNoLinkThatTheBuildLeft) {
  const std::string outside = write("outside", {{"main.cpp", "untouched"}});
  settings_.command = "g++ src/main.cpp || { rm -r src; ln -s " + outside + " src; false; }";
  EXPECT_EQ(build({{"src/main.cpp", "int main() { return INT_MAX < 0; }"}, {"a.txt", ""}}).result,
            built);
  EXPECT_EQ(fs::file_size(outside + "/main.cpp"), 9);
}

}  // namespace
}  // namespace grading::build_tests
