#include "io/program.hpp"

#include <fcntl.h>
#include <gmock/gmock.h>

#include <filesystem>
#include <thread>

#include "io/descriptor.hpp"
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

TEST(Program, InheritsOnlyItsStreams) {
  const Descriptor open_across_exec(fcntl(STDERR_FILENO, F_DUPFD, 50));
  const std::string path = "/proc/self/fd/" + std::to_string(open_across_exec.get());
  EXPECT_EQ(run_program({"test", "-e", "/proc/self/fd/2"}).status, 0);
  EXPECT_EQ(run_program({"test", "-e", path}).status, 1);
}

TEST(Program, OneThatWasJustWrittenStartsWhileOtherThreadsStartTheirs) {
  const TemporaryFolder folder;
  const auto copy_and_run = [&](const std::string& name) {
    for (int i = 0; i < 100; ++i) {
      std::filesystem::remove(folder / name);
      std::filesystem::copy_file("/bin/true", folder / name);
      ASSERT_EQ(run_program({folder / name}).output, "");
    }
  };
  std::vector<std::jthread> threads;
  for (const char* name : {"a", "b", "c", "d"}) threads.emplace_back(copy_and_run, name);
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
