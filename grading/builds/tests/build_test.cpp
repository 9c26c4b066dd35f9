// How the way to build a submission is found and followed.

#include "grading/builds/tests/builds.hpp"

namespace grading::build_tests {
namespace {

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

TEST_F(Builds, APythonScript) {
  if (lacks(builds::Tool::python)) GTEST_SKIP() << "Python is not installed";
  EXPECT_EQ(output_of(build({{"main.py", "import word"}, {"word.py", "print('hi')"}})), "hi\n");
  EXPECT_EQ(build({{"game.py", "def"}}).result, failed);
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

}  // namespace
}  // namespace grading::build_tests
