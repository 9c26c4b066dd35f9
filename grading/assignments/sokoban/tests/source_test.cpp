#include <gmock/gmock.h>

#include <filesystem>

#include "grading/assignments/sokoban/tests/graded.hpp"
#include "grading/sandbox/scratch.hpp"
#include "io/files.hpp"
#include "io/tests/temporary_folder.hpp"

namespace grading::sokoban {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

// What PlatformIO does to its home and to a project, with the compiler's part made plain.
constexpr std::string_view mock_platformio = R"(#!/bin/sh
touch "$PLATFORMIO_CORE_DIR/packages.lock" || exit
touch "$PLATFORMIO_CORE_DIR/platforms/gd32v/written" 2>/dev/null
riscv64-unknown-elf-gcc -fsyntax-only src/*.c || exit
mkdir -p .pio/build/nano
cp "$PLATFORMIO_CORE_DIR/platforms/gd32v/image" .pio/build/nano/firmware.elf
)";

class SokobanSources : public testing::Test {
 protected:
  SokobanSources() {
    setenv("PLAYGRADE_CACHE", (folder_ / "cache").c_str(), 1);
    setenv("PLATFORMIO_CORE_DIR", (tools_.path() + "/pio").c_str(), 1);
    unsetenv("PLAYGRADE_GD32V_SDK");
    setenv("PATH", "/usr/bin:/bin", 1);
  }

  static std::string reference_image() {
    return io::read_file(PLAYGRADE_BUILD_DIR "/firmware/sokoban.elf", 1 << 22);
  }

  void install_platformio() const {
    const std::filesystem::path home = tools_.path() + "/pio";
    for (const auto& [name, text] : {std::pair{"penv/bin/pio", std::string(mock_platformio)},
                                     {"platforms/gd32v/image", reference_image()}}) {
      create_directories((home / name).parent_path());
      io::write_file_atomically(home / name, text);
      permissions(home / name, std::filesystem::perms(0755));
    }
  }

  void write_project(const std::string& code) const {
    folder_.write("ann/platformio.ini",
                  "[env:nano]\nplatform = gd32v\nframework = gd32vf103-sdk\n");
    folder_.write("ann/src/main.c", code);
  }

  void ship_image() const { folder_.write("ann/.pio/build/nano/firmware.elf", reference_image()); }

  Graded graded(const std::string& parameters = "") const {
    return grade(rubric_of("builds.veto = true\nautolab.veto = true\nboots.points = 1\n"
                           "comments = {veto = true, parameters = {" +
                           parameters + "}}"),
                 submission_at(folder_ / "ann"));
  }

  Grounds grounds_of_builds() const {
    const Rubric rubric = rubric_of("builds.veto = true");
    const Evidence evidence = rubric.examine(submission_at(folder_ / "ann"), {})->gather("builds");
    return rubric.checks.at(0).check.judge(evidence, {}).grounds;
  }

  io::TemporaryFolder folder_;
  Scratch tools_;
};

TEST_F(SokobanSources, OurOwnFirmwareGradesFromItsSource) {
  const Graded own = grade(load_rubric("sokoban"), submission_at(PLAYGRADE_SOURCE_DIR "/firmware"));
  EXPECT_THAT(own["builds"].message, HasSubstr("It builds with CMake."));
  EXPECT_EQ(own["comments"].verdict, Verdict::pass);
  EXPECT_EQ(own.result.score.regular.earned, 100'00);
  EXPECT_THAT(own.result.vetoes(Standing::pending), ElementsAre("autolab"));
}

TEST_F(SokobanSources, ABareImageHasNoVetoPending) {
  ship_image();
  const Graded bare = graded();
  EXPECT_EQ(bare["builds"].verdict, Verdict::pass);
  EXPECT_EQ(bare["comments"].verdict, Verdict::review);
  EXPECT_THAT(bare.result.vetoes(Standing::pending), IsEmpty());
}

TEST_F(SokobanSources, WithoutPlatformioAShippedImageStandsIn) {
  write_project("int main(void) { return 0; }  // Done.\n");
  EXPECT_EQ(graded()["builds"].verdict, Verdict::error);
  ship_image();
  const Graded shipped = graded();
  EXPECT_EQ(shipped["boots"].verdict, Verdict::pass);
  EXPECT_THAT(shipped["builds"].notes, ElementsAre(HasSubstr("may be stale")));
  EXPECT_EQ(grounds_of_builds(), Grounds::shipped_image);
  install_platformio();
  EXPECT_EQ(grounds_of_builds(), Grounds::own_work);
}

TEST_F(SokobanSources, WithPlatformioTheSourcesDecide) {
  install_platformio();
  write_project("int main(void) { return 0; }  // Done.\n");
  const Graded good = graded();
  EXPECT_THAT(good["builds"].message, HasSubstr("It builds with PlatformIO."));
  EXPECT_EQ(good.result.score.regular.earned, 1'00);
  EXPECT_FALSE(std::filesystem::exists(tools_.path() + "/pio/platforms/gd32v/written"));
  write_project("int main(void) { return lives; }\n");
  ship_image();
  const Graded bad = graded();
  EXPECT_THAT(bad["builds"].message, HasSubstr("src/main.c:1:25: error: 'lives' undeclared"));
  EXPECT_THAT(bad.result.vetoes(Standing::failed), ElementsAre("builds"));
}

TEST_F(SokobanSources, FewCommentsFailOnlyByTheRubricsOwnNumber) {
  ship_image();
  write_project("int main(void) { return 0; }\n");
  const Graded built_in = grade(load_rubric("sokoban"), submission_at(folder_ / "ann"));
  EXPECT_EQ(built_in["comments"].verdict, Verdict::review);
  EXPECT_EQ(built_in.result.score.regular.earned, 100'00);
  EXPECT_THAT(built_in.result.vetoes(Standing::pending), ElementsAre("comments", "autolab"));
  EXPECT_EQ(graded("min_percent = 5")["comments"].verdict, Verdict::fail);
  EXPECT_EQ(graded("min_percent = 0")["comments"].verdict, Verdict::pass);
}

TEST_F(SokobanSources, CommentsAreCountedOnTheStudentsOwnLines) {
  ship_image();
  write_project(
      "/* One,\r\n * two. */\r\nchar* url = \"http://a\";\r\n//////\r\n"
      "int art[] = {\r\n  0x1F, 0x2E,\r\n  3, 4,\r\n};\r\n\r\nint a;  // \xD7\xF3\r\n");
  folder_.write("ann/src/step.S", "#include \"a.h\"\nstep:\n  ret  # Back.\n");
  for (const std::string given : {"src/fatfs/ff.c", "src/lcd/lcd.c", "include/gd32vf103_libopt.h",
                                  "src/systick.c", "tools/convert.c"}) {
    folder_.write("ann/" + given, "// Not theirs.\n");
  }
  const Graded enough = graded("min_percent = 50");
  EXPECT_EQ(enough["comments"].measured.number("lines"), 8);
  EXPECT_EQ(enough["comments"].measured.number("commented_lines"), 4);
  EXPECT_EQ(enough["comments"].verdict, Verdict::pass);
  const Graded too_few = graded("min_percent = 51");
  EXPECT_THAT(too_few.result.vetoes(Standing::failed), ElementsAre("comments"));
  EXPECT_EQ(too_few.result.score.regular.earned, 0);
}

}  // namespace
}  // namespace grading::sokoban
