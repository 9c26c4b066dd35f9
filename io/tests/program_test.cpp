#include "io/program.hpp"

#include <gmock/gmock.h>

#include "io/shell.hpp"
#include "io/tests/temporary_folder.hpp"

namespace io {
namespace {

using namespace std::chrono_literals;

TEST(Program, GivesItsStatusAndBothStreams) {
  const TemporaryFolder folder;
  folder.write("a", "out ");
  const Finished finished =
      run_program({"sh", "-c", "cat a -; echo $0 >&2; exit 3", "$HOME;*"}, folder.path());
  EXPECT_EQ(finished.status, 3);
  EXPECT_EQ(finished.output, "out $HOME;*\n");
  EXPECT_EQ(run_program({"sh", "-c", "kill -KILL $$"}).status, 128 + SIGKILL);
}

TEST(Program, OneThatNeverEndsIsKilled) {
  EXPECT_EQ(run_program({"sleep", "1000"}, "/", 10ms).status, std::nullopt);
}

TEST(Program, SaysWhyItCannotBeStarted) {
  const TemporaryFolder folder;
  const Finished missing = run_program({"no-such-program"});
  EXPECT_EQ(missing.status, status_if_not_started);
  EXPECT_EQ(missing.output, "cannot run no-such-program: No such file or directory");
  EXPECT_THAT(run_program({folder.write("a", "")}).output, testing::EndsWith("Permission denied"));
}

TEST(Program, IsNotLookedForInARelativeFolder) {
  const char* variable = std::getenv("PATH");
  const std::string before = variable ? variable : "";
  setenv("PATH", ":.:bin:/usr/bin:", 1);
  EXPECT_THAT(path_folders(), testing::ElementsAre("/usr/bin"));
  setenv("PATH", before.c_str(), 1);
}

TEST(Shell, AWordComesBackAsItWas) {
  for (const std::string word : {"", "a.txt", "it's", "a b\n$(c) `d` \\ \" * ~ # é"}) {
    EXPECT_EQ(run_program({"sh", "-c", "printf '<%s>' " + shell_word(word)}).output,
              '<' + word + '>');
  }
}

}  // namespace
}  // namespace io
