#include <gmock/gmock.h>

#include "cli/tests/playgrade.hpp"

namespace cli {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;

TEST(Doctor, NamesTheTierInUseAndWhatToInstall) {
  const Outcome outcome = Playgrade().shell(
      "export PLAYGRADE_SANDBOX=limits PLATFORMIO_CORE_DIR=none PLAYGRADE_GD32V_SDK=\n"
      "PATH=/usr/bin:/bin '" PLAYGRADE_BUILD_DIR "/bin/playgrade' doctor");
  EXPECT_EQ(outcome.status, 0) << outcome;
  EXPECT_THAT(outcome.out, ContainsRegex("limits +in use"));
  EXPECT_THAT(outcome.out, ContainsRegex("GCC +works +g\\+\\+"));
  EXPECT_THAT(outcome.out, ContainsRegex("PlatformIO +missing +for other frameworks"));
  EXPECT_THAT(outcome.out, ContainsRegex("picolibc +works"));
  EXPECT_THAT(outcome.out, ContainsRegex("GD32VF103 library +missing .* PLAYGRADE_GD32V_SDK"));
}

TEST(Doctor, FailsWhereNoSandboxCanBeHad) {
  const Outcome outcome = Playgrade().shell("export TMPDIR=$PWD/absent\nplaygrade doctor --json");
  EXPECT_EQ(outcome.status, 3);
  EXPECT_THAT(outcome.out, ContainsRegex("\"sandbox\": ?null"));
  EXPECT_THAT(outcome.err, HasSubstr("no sandbox works here"));
}

}  // namespace
}  // namespace cli
