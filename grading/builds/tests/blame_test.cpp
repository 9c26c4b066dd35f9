// Whose fault it is when a build fails.

#include "grading/builds/tests/builds.hpp"

namespace grading::build_tests {
namespace {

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

TEST_F(Builds, AnyOtherNameOfAnotherPlatformGoesToAPerson) {
  const std::vector<Files> cases {
    {{"main.c", "int main() { return digittoint('a'); }"}},
        {{"main.cpp", "int main() { return _getch(); }"}},
        {{"main.cpp", "int main() { return GetAsyncKeyState(VK_UP); }"}},
        {{"main.cpp", "int main() { getbsize(0, 0); }"}},
#if __GNUC__ < 14  // That has std::powf.
        {{"main.cpp", "#include <cmath>\nint main() { return std::cbrtf(8) + std::powf(1, 2); }"}},
#endif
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
        {{"main.cpp", "#include \"stdafx.h\"\nint main() {}"}}, {
      { "main.c", "#include \"mach/mach_time.h\"\nint main() {}" }
    }
  };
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

}  // namespace
}  // namespace grading::build_tests
