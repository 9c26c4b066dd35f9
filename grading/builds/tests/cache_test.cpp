// What is built only once, and what is built again.

#include <future>

#include "grading/builds/kept_objects.hpp"
#include "grading/builds/tests/builds.hpp"

namespace grading::build_tests {
namespace {

// Each file prints the year in which it was compiled, which the build is told.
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
}  // namespace grading::build_tests
