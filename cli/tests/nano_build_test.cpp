#include <gmock/gmock.h>

#include "cli/tests/playgrade.hpp"

namespace cli {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

class NanoSources : public testing::Test {
 protected:
  NanoSources() {
    playgrade.folder.write("ann/platformio.ini",
                           "[env:nano]\nplatform = gd32v\nframework = gd32vf103-sdk\n");
    playgrade.folder.write("ann/src/main.c", "#include <gd32vf103.h>\nint main(void) {}\n");
    playgrade.folder.write(
        "course/r.toml",
        "assignment = 'sokoban'\n[checks]\nbuilds.points = 7\n[build]\nsdk = '../library'\n");
  }

  Outcome run(const std::string& script) {
    return playgrade.shell(
        "export PLATFORMIO_CORE_DIR=none PLAYGRADE_GD32V_SDK= PLAYGRADE_CACHE=$PWD/cache\n"
        "cp -r '" PLAYGRADE_SOURCE_DIR "/grading/builds/tests/small_library' library\n" +
        script);
  }

  Playgrade playgrade;
};

TEST_F(NanoSources, AreBuiltWithTheLibraryThatTheRubricNames) {
  EXPECT_THAT(run("playgrade check course/r.toml ann").out, ContainsRegex("pass +builds"));
  const Outcome mistyped = run("rm -r library; playgrade check course/r.toml ann");
  EXPECT_EQ(mistyped.status, 2);
  EXPECT_THAT(mistyped.err, HasSubstr("../library"));
}

TEST_F(NanoSources, AreBuiltByABundleAwayFromTheLibrary) {
  const Outcome outcome = run(R"(set -e
playgrade init course/r.toml bundle --for gradescope >/dev/null
rm -r library course
unzip -q bundle/autograder.zip -d source
mv ann submission
cp source/run_autograder .
sh run_autograder
cat results/results.json)");
  EXPECT_THAT(outcome.out, ContainsRegex("\"score\": ?7")) << outcome;
  EXPECT_THAT(outcome.err, Not(HasSubstr("cannot build sources")));
  EXPECT_THAT(run("playgrade init sokoban bare --for autolab").err,
              HasSubstr("cannot build sources"));
}

TEST_F(NanoSources, HaveTheirLibraryFoundByDoctor) {
  EXPECT_THAT(run("PLAYGRADE_GD32V_SDK=library playgrade doctor").out,
              ContainsRegex("GD32VF103 library +found +/.*/library"));
}

TEST_F(NanoSources, AMisalignedAccessIsForReviewWhereAnotherCrashFails) {
  const std::string check =
      "playgrade check sokoban '" PLAYGRADE_BUILD_DIR "/sim/nano/tests/programs/";
  EXPECT_THAT(run(check + "misaligned.elf'").out,
              ContainsRegex("review +boots +The firmware crashed: read from the misaligned"));
  EXPECT_THAT(run(check + "illegal.elf'").out, ContainsRegex("fail +boots"));
}

}  // namespace
}  // namespace cli
