#include <gmock/gmock.h>

#include "cli/tests/playgrade.hpp"

namespace cli {
namespace {

using testing::HasSubstr;

struct Installed : testing::Test {
  void SetUp() override {
    const Outcome outcome =
        home.shell("cmake --install '" PLAYGRADE_BUILD_DIR "' --prefix \"$PWD/p\"");
    ASSERT_EQ(outcome.status, 0) << outcome;
  }

  std::string completed(const std::string& words) const {
    return home
        .shell("bash -c '. p/share/bash-completion/completions/playgrade; COMP_WORDS=(playgrade " +
               words +
               "); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _playgrade; echo ${COMPREPLY[*]}'")
        .out;
  }

  Playgrade home;
};

TEST_F(Installed, GradesAndDrawsFromWhereverItIs) {
  const Outcome outcome = home.shell(
      "mv p moved && moved/bin/playgrade init pairs kit && test -s kit/Playgrade.cs && "
      "echo 'wait 1s' | moved/bin/playgrade run nano - -o a.replay "
      "--firmware moved/share/playgrade/firmware/sokoban.bin && "
      "moved/bin/playgrade view a.replay --export a.png && test -s a.png && "
      "moved/bin/playgrade check sokoban moved/share/playgrade/firmware/sokoban.elf");
  EXPECT_EQ(outcome.status, 0) << outcome;
  EXPECT_THAT(outcome.out, HasSubstr("debounce"));
}

TEST_F(Installed, CompletesCommandsGamesAndOptions) {
  EXPECT_EQ(completed("gra"), "grade\n");
  EXPECT_EQ(completed("replay v"), "verify\n");
  EXPECT_EQ(completed("run n"), "nano\n");
  EXPECT_EQ(completed("grade s"), "sokoban\n");
  EXPECT_EQ(completed("grade n"), "\n");
  EXPECT_EQ(completed("grade sokoban s"), "\n");
  EXPECT_EQ(completed("export results --allow"), "--allow-pending\n");
}

TEST_F(Installed, EveryLinkInItsDocumentsLeadsToAFile) {
  const Outcome outcome = home.shell(R"sh(
    find p/share/doc -name '*.md' | while read -r page; do
      grep -oP ']\(\K[^)#: ]+(?=[)#])' "$page" | while read -r link; do
        test -e "${page%/*}/$link" && echo found || echo "$page has no $link"
      done
    done | sort -u)sh");
  EXPECT_EQ(outcome.out, "found\n");
}

TEST_F(Installed, HasAManPageWithSubcommandsAndOptions) {
  const std::string page = home.shell("cat p/share/man/man1/playgrade.1").out;
  EXPECT_THAT(page, HasSubstr("playgrade replay verify FILE..."));
  EXPECT_THAT(page, HasSubstr("\\-\\-allow\\-pending"));
}

TEST(SettingUp, SaysWhyADownloadFailed) {
  const Playgrade home;
  const Outcome outcome = home.shell(
      "mkdir bin && printf '#!/bin/sh\\necho No route to host; echo Please report this; exit 1' "
      ">bin/micromamba && chmod +x bin/micromamba && "
      "PATH=$PWD/bin:$PATH PLAYGRADE_TOOLS=tools playgrade setup unity");
  EXPECT_NE(outcome.status, 0);
  EXPECT_THAT(outcome.err, HasSubstr("No route to host"));
}

}  // namespace
}  // namespace cli
