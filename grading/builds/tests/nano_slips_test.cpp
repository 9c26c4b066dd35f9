// Nothing that fails only through our compiler, C library or copy of the vendor's is a `fail`.

#include "grading/builds/tests/nano_projects.hpp"

namespace grading {
namespace {

using enum Build::Result;
using testing::Contains;
using testing::HasSubstr;

TEST_F(NanoProjects, GetWhatNewlibGives) {
  EXPECT_EQ(printed(build(R"(#include <stdio.h>
#include <errno.h>
#include <reent.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
int getchar(void) { return 0; }
int main(void) {
  char* text = malloc(40);
  time_t start = 86400;
  ushort day = gmtime(&start)->tm_mday + strlen(asctime(gmtime(&start)));
  strtol("99999999999", 0, 10);
  siprintf(text, "%d,%d,%d", errno == ERANGE, day, time(0) < 0);
  iprintf("%s ", strtok(text, ","));
  printf("%s ", strtok(0, ","));
  __asm__ volatile("li tp, 1");
  printf("%d", rand());
})")),
            "1 27 1481765933");
  const std::string floats = usual_ini + "build_flags = -Wl,-u,_printf_float";
  EXPECT_EQ(printed(build(printing(R"("%.1f", 1.5)"), {{"platformio.ini", floats}})), "1.5");
}

TEST_F(NanoProjects, MayBeInCpp) {
  EXPECT_EQ(printed(build_files({{"platformio.ini", usual_ini}, {"src/main.cpp", R"(
#include <cstdio>
#include "gd32vf103.h"
struct Shape { virtual int sides() = 0; virtual ~Shape() {} };
struct Box : Shape { int sides() override { return crystal_hz ? 4 : 0; } };
Shape* box = new Box;
int main() { bool yes = true; std::printf("%d", box->sides() * yes); delete box; })"}})),
            "4");
}

TEST_F(NanoProjects, KeepTheHabitsOfOlderCompilers) {
  const FirmwareSearch search =
      build(printing(R"("%d", step())",
                     "#include \"game.h\"\nint (*volatile call)() = one;"
                     "\nstatic step() { return call() + score; }"),
            {{"include/game.h", "int score;\ninline int one(void) { return 1; }\n"},
             {"src/game.c", "#include \"game.h\"\nvoid set(void) { score = 2; }"},
             {"src/core.S", "read: csrr a0, msubm\n csrr a0, mbadaddr\n ret\n"},
             {"platformio.ini", usual_ini + "build_flags = -Wl,-u,call"}});
  EXPECT_EQ(printed(search), "1");
  EXPECT_THAT(search.outcome.rescues, Contains(HasSubstr("-fcommon")));
}

TEST_F(NanoProjects, MaySpellTheirFilesAsWindowsDoes) {
  EXPECT_EQ(printed(build_files(
                {{"PlatformIO.ini", usual_ini},
                 {"Include/lcd/Lcd.h", "#define WIDTH 160\n"},
                 {"Src/size.s", "#include \"LCD\\lcd.h\"\n.globl size\nsize: li a0, WIDTH\n ret\n"},
                 {"Src/main.c", printing(R"("%d", size() + strlen("a") + WIDTH)",
                                         "#include <LCD/lcd.h>\n#include \"GD32VF103.h\"\n"
                                         "#include <String.h>")}})),
            "321");
}

TEST_F(NanoProjects, MayBeWrittenForACopyOfTheLibraryWithAnotherBool) {
  const std::string chip = "#include \"gd32vf103.h\"\n";
  const std::vector<std::string> programs{
      printing(R"("%d", (bool)true)", "#include <stdbool.h>\n" + chip),
      printing(R"("%d", (bool)true)", chip),
      printing(R"("%d", (bool)TRUE)", chip),
      printing(R"("%d", (bool)TRUE)", "#define TRUE 1\n#define FALSE 0\n" + chip),
      printing(R"("%d", (bool)true)", chip + "typedef enum { false, true } bool;"),
      printing(R"("%d", (bool)TRUE)", chip + "typedef enum { FALSE, TRUE } bool;"),
      printing(R"("%d", (bool)1)", "typedef char bool;\n" + chip),
  };
  for (const std::string& program : programs) EXPECT_EQ(printed(build(program)), "1") << program;
  settings_.sdk = copy_of_library("newer");
  folder_.write("newer/chip/gd32vf103.h",
                "#pragma once\n#include <stdbool.h>\n#include <stdint.h>\n"
                "#include \"gd32vf103_libopt.h\"\n");
  for (const std::string& program : programs) EXPECT_EQ(printed(build(program)), "1") << program;
}

TEST_F(NanoProjects, BuildWhatTheVendorsCompilerOnlyWarnsOf) {
  const Build outcome =
      build(
          "int wait(int *a) { return; }\nmain() { char a; wait(&a); wait(1); later(); }\n"
          "int later() { return 0; }")
          .outcome;
  EXPECT_EQ(outcome.result, built) << outcome.message;
}

TEST_F(NanoProjects, FailForTheStudentsOwnErrors) {
  const std::string chip = "#include \"gd32vf103.h\"\n";
  const std::vector<std::pair<std::string, std::string>> cases{
      {"int main(void) { return lives; }", "src/main.c:1:25: error: 'lives' undeclared"},
      {chip + "int main(void) { int a = 1 usart_start(); }", "expected"},
      {"void draw_box(void);\nint main(void) { draw_box(); }", "undefined reference to `draw_box'"},
      {"int main(void) { draw_level(); }", "undefined reference to `draw_level'"},
      {"int start(void) { return 0; }", "undefined reference to `main'"},
      {"void f(int a) {}\nint main(void) { f(); }", "too few arguments"},
      {"volatile char map[50000];\nint main(void) { return map[1]; }",
       "too large for the chip's RAM"},
  };
  for (const auto& [code, message] : cases) {
    const Build outcome = build(code).outcome;
    EXPECT_EQ(outcome.result, failed) << outcome.message;
    EXPECT_THAT(outcome.message, HasSubstr(message));
  }
  EXPECT_EQ(build("int main(void) {}", {{"src/a.S", "addd a0, a0, a0\n"}}).outcome.result, failed);
  EXPECT_EQ(build("int a = 1; int main(void) {}", {{"src/a.c", "int a = 2;"}}).outcome.result,
            failed);
}

TEST_F(NanoProjects, AreForReviewWhereOurToolsMayBeTheCause) {
  const std::string chip = "#include \"gd32vf103.h\"\n";
  const std::string calls_unknown = "int main(void) { return made_by_script; }";
  const std::vector<std::pair<std::string, ProjectFiles>> cases{
      {chip + "int main(void) { usart_newer_call(); }", {}},
      {chip + "int main(void) { usart_start(9600); }", {}},
      {"#include <stdio.h>\nint main(void) { return stdout->_flags; }", {}},
      {"#include <stdio.h>\nint main(void) { return !_impure_ptr; }", {}},
      {"#include \"lcd/lcd.h\"\nint main(void) {}", {}},
      {"const char art[132000] = {1};\nint main(int n) { return art[n]; }", {}},
      {"", {{"src/game.cpp", "#include <vector>\n"}}},
      {"", {{"src/game.cpp", "int main() { try { throw 1; } catch (int) {} }"}}},
      {"int main(void) {}", {{"platformio.ini", usual_ini + "build_flags = -mvendors-own"}}},
      {calls_unknown, {{"platformio.ini", usual_ini + "extra_scripts = pre:make.py"}}},
      {calls_unknown, {{"platformio.ini", usual_ini + "build_flags = !python flags.py"}}},
      {calls_unknown, {{"platformio.ini", usual_ini + "lib_deps = someone/Screen @ ^1.0"}}},
      {calls_unknown, {{"platformio.ini", "[env:a]\nplatform = gd32v\nframework = arduino\n"}}},
  };
  for (const auto& [code, files] : cases) {
    const Build outcome = build(code, files).outcome;
    EXPECT_THAT(outcome.result, testing::AnyOf(unsupported, undecided)) << outcome.message;
  }
}

}  // namespace
}  // namespace grading
