#include "cli/tests/desk/desk_fixture.hpp"

namespace cli {
namespace {

TEST_F(Desk, TheBrowserIsStartedWithoutTheSecretInItsCommandLine) {
  grade();
  folder.write("browser", R"script(#!/bin/sh
echo "$@" >words
stat -c %a "$(dirname "$1")" >mode
cp "$1" page
kill $PPID
)script");
  const Outcome outcome =
      playgrade.shell("chmod +x browser && BROWSER=$PWD/browser playgrade review results");
  ASSERT_EQ(outcome.status, 0) << outcome;
  const std::string address = outcome.out.substr(0, outcome.out.find('\n'));
  ASSERT_THAT(address, testing::StartsWith("http://127.0.0.1:"));
  EXPECT_THAT(folder.read("words"), Not(HasSubstr("127.0.0.1")));
  EXPECT_EQ(folder.read("mode"), "700\n");
  EXPECT_THAT(folder.read("page"), HasSubstr("content=\"0;url=" + address + '"'));
}

TEST_F(Desk, AStudentOpensAtTheCheckThatWasAskedFor) {
  grade();
  const ServedDesk desk(playgrade, {"--student", "bo", "--check", "report"});
  EXPECT_THAT(DeskPage(desk.address).title(), testing::StartsWith("report: bo,"));
}

}  // namespace
}  // namespace cli
