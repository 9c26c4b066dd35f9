#include <arpa/inet.h>
#include <fcntl.h>
#include <gtest/gtest.h>
#include <poll.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/wait.h>

#include <csignal>
#include <filesystem>
#include <fstream>
#include <thread>

#include "grading/sandbox/process.hpp"
#include "grading/sandbox/scratch.hpp"
#include "grading/sandbox/tiers.hpp"

namespace grading {

void PrintTo(Tier tier, std::ostream* out) {
  *out << to_text(tier);
}

namespace {

namespace fs = std::filesystem;
using io::Descriptor;
using Words = std::vector<std::string>;

constexpr uid_t nobody = 65534;

// An ordinary user may not be able to reach the build folder, and is then given a copy.
std::string misbehaver() {
  const char* copy = std::getenv("MISBEHAVER");
  return copy ? copy : PLAYGRADE_BUILD_DIR "/grading/sandbox/sandbox_misbehaver";
}

std::string contents(const fs::path& path) {
  std::ifstream file(path);
  return {std::istreambuf_iterator<char>(file), {}};
}

class Sandbox : public testing::TestWithParam<Tier> {
 protected:
  void SetUp() override {
    if (!tier_obstacle(GetParam()).empty()) GTEST_SKIP() << tier_obstacle(GetParam());
    fs::copy_file(misbehaver(), programs_.path() + "/misbehaver");
  }

  Job job(Words words) const {
    words.insert(words.begin(), programs_.path() + "/misbehaver");
    return {.command = std::move(words),
            .read_only = {programs_.path()},
            .limits = {.cpu_ms = 3000,
                       .idle_ms = 2000,
                       .memory_bytes = 48 << 20,
                       .processes = 12,
                       .disk_bytes = 2 << 20,
                       .output_bytes = 1 << 20},
            .tier = GetParam()};
  }

  Job shell(const std::string& script) const {
    Job made = job({});
    made.command = {"sh", "-c", script};
    return made;
  }

  static std::string outcome(const Job& job) { return run_sandboxed(job).ending.name(); }
  std::string outcome(Words words) const { return outcome(job(std::move(words))); }

  bool gets_through(Words words) const {
    const Ending ending = run_sandboxed(job(std::move(words))).ending;
    EXPECT_EQ(ending.name(), "exited");
    EXPECT_LE(ending.code, 1);
    return ending.code == 0;
  }

  static bool is_haunted(const Scratch& folder) {
    const Descriptor lock(io::checked(open((folder.path() + "/lock").c_str(), O_RDONLY), "open"));
    return flock(lock.get(), LOCK_EX | LOCK_NB) != 0;
  }

  Scratch programs_;
};

TEST_P(Sandbox, TellsACrashFromAnExitStatus) {
  const Ending exited = run_sandboxed(job({"exit", "139"})).ending;
  EXPECT_EQ(exited.description, "exited with status 139");
  const Ending crashed = run_sandboxed(job({"crash", std::to_string(SIGSEGV)})).ending;
  EXPECT_EQ(crashed.description, "crashed with a segmentation fault");
  EXPECT_EQ(outcome({"crash", std::to_string(SIGKILL)}), "crashed");
}

TEST_P(Sandbox, NamesALoopAndASleepApart) {
  for (const auto& [deed, name] : {std::pair{"loop", "cpu-limit"},
                                   {"loop-in-children", "cpu-limit"},
                                   {"block", "idle"},
                                   {"doze", "idle"}}) {
    Job hasty = job({deed, "3"});
    hasty.limits.cpu_ms = hasty.limits.idle_ms = 200;
    EXPECT_EQ(outcome(hasty), name) << deed;
  }
}

TEST_P(Sandbox, DoesNotTakeAStarvedProgramForAnIdleOne) {
  cpu_set_t all;
  sched_getaffinity(0, sizeof all, &all);
  cpu_set_t one{};
  CPU_SET(sched_getcpu(), &one);
  sched_setaffinity(0, sizeof one, &one);
  std::vector<std::jthread> rivals(3);
  for (std::jthread& rival : rivals) {
    rival = std::jthread([](const std::stop_token& token) {
      while (!token.stop_requested()) {
      }
    });
  }
  Job worker = job({"loop", "0.15"});
  worker.limits.cpu_ms = 300;
  worker.limits.idle_ms = 60;
  EXPECT_TRUE(run_sandboxed(worker).ending.succeeded());
  sched_setaffinity(0, sizeof all, &all);
}

TEST_P(Sandbox, StopsAFloodOnEitherStream) {
  const Completed output = run_sandboxed(job({"flood", "1"}));
  EXPECT_EQ(output.ending.description, "printed more than 1 MiB");
  EXPECT_EQ(output.output.size(), 1 << 20);
  const Completed errors = run_sandboxed(job({"flood", "2"}));
  EXPECT_EQ(errors.ending.name(), "output-limit");
  EXPECT_EQ(errors.errors.size(), 64 << 10);
}

TEST_P(Sandbox, LimitsMemory) {
  for (const char* deed : {"eat", "eat-shared", "eat-in-children"}) {
    EXPECT_EQ(outcome(Words{deed}), "memory-limit") << deed;
  }
}

TEST_P(Sandbox, GivesPlaygradesForksRoomOfTheirOwnAndNoProcessMore) {
  const auto with_forks = [&](const char* deed) {
    Job forking = job({deed});
    forking.limits.forks = 8;
    forking.limits.idle_ms = 300;
    return outcome(forking);
  };
  EXPECT_EQ(with_forks("eat-in-children"), "idle");
  EXPECT_EQ(with_forks("eat"), "memory-limit");
}

TEST_P(Sandbox, LimitsProcessesAndThreads) {
  EXPECT_EQ(outcome(Words{"breed"}), "process-limit");
  EXPECT_EQ(outcome(Words{"threads"}), "process-limit");
}

TEST_P(Sandbox, LimitsDiskWhereverFilesHide) {
  for (const Words& deed :
       std::vector<Words>{{"fill"}, {"litter", "here"}, {"litter", "tmp"}, {"fill-unnamed"}}) {
    EXPECT_EQ(outcome(deed), "disk-limit") << deed.back();
  }
}

TEST_P(Sandbox, RemovesAFolderTooDeepToName) {
  std::string path;
  {
    const Scratch folder;
    Job digger = job({"dig"});
    digger.folder = path = folder.path();
    EXPECT_EQ(outcome(digger), "disk-limit");
  }
  EXPECT_FALSE(fs::exists(fs::path(path).parent_path()));
}

TEST_P(Sandbox, LeavesNothingRunning) {
  const Scratch folder;
  Job ghost = job({"haunt", "exit"});
  ghost.folder = folder.path();
  EXPECT_TRUE(run_sandboxed(ghost).ending.succeeded());
  EXPECT_FALSE(is_haunted(folder));
  ghost.command.back() = "stay";
  {
    Process process(ghost);
    EXPECT_EQ(process.read_line(), "haunting");
    EXPECT_TRUE(is_haunted(folder));
  }
  EXPECT_FALSE(is_haunted(folder));
}

TEST_P(Sandbox, EndsTheProgramWhenPlaygradeIsKilled) {
  const Scratch folder;
  const Scratch temporary;
  Job ghost = job({"haunt", "stay"});
  ghost.folder = folder.path();
  const pid_t playgrade = fork();
  if (playgrade == 0) {
    setenv("TMPDIR", temporary.path().c_str(), 1);
    Process process(ghost);
    process.read_line();
    raise(SIGKILL);
  }
  waitpid(playgrade, nullptr, 0);
  for (int tries = 0; tries < 6000 && is_haunted(folder); ++tries) poll(nullptr, 0, 10);
  EXPECT_FALSE(is_haunted(folder));
}

TEST_P(Sandbox, TalksLineByLine) {
  Process process(shell("while read -r line; do printf '%s\\r\\n' \"$line\"; done; printf end"));
  process.write("one\n\xFF\n\n");
  EXPECT_EQ(process.read_line(), "one");
  EXPECT_EQ(process.read_line(), "\xFF");
  EXPECT_EQ(process.read_line(), "");
  process.close_input();
  EXPECT_EQ(process.read_line(), "end");
  EXPECT_EQ(process.read_line(), std::nullopt);
  process.write("too late\n");
  EXPECT_TRUE(process.stop().succeeded());
}

TEST_P(Sandbox, PassesMoreThanAPipeHoldsBothWays) {
  const std::string input(900'000, 'x');
  EXPECT_TRUE(run_sandboxed(shell("cat"), input).output == input);
}

TEST_P(Sandbox, DoesNotChargeAProgramForOurOwnPauses) {
  Job echo = shell("cat");
  echo.limits.idle_ms = 60;
  Process process(echo);
  poll(nullptr, 0, 200);
  process.write("late\n");
  EXPECT_EQ(process.read_line(), "late");
  EXPECT_EQ(process.read_line(), std::nullopt);
  EXPECT_EQ(process.stop().name(), "idle");
}

TEST_P(Sandbox, AddsUpShortSleepsOverAProgramsLife) {
  Job sleeper = job({"nap"});
  sleeper.limits.idle_ms = 40;
  Process process(sleeper);
  int answers = 0;
  for (process.write("\n"); answers < 2000 && process.read_line(); process.write("\n")) ++answers;
  EXPECT_EQ(process.stop().name(), "idle");
  EXPECT_GT(answers, 5);
}

TEST_P(Sandbox, KnowsWhenAProgramWaitsForInput) {
  for (const auto& [terminal, call] : {std::pair{false, "read"}, {true, "read"}, {true, "poll"}}) {
    Job talker = job({"converse", call});
    talker.terminal = terminal;
    Process process(talker);
    const std::string prompt = terminal ? "tty> " : "pipe> ";
    EXPECT_EQ(process.read_until_waiting(), prompt);
    for (const std::string word : {"a", "b"}) {
      process.write(word + '\n');
      EXPECT_EQ(process.read_until_waiting(), "got " + word + (terminal ? "\r\n" : "\n") += prompt);
    }
    process.close_input();
    EXPECT_EQ(process.read_to_end(), "");
    EXPECT_TRUE(process.stop().succeeded());
  }
}

TEST_P(Sandbox, GivesOnlyTheJobsEnvironmentAndStreams) {
  setenv("PLAYGRADE_TEST_SECRET", "secret", 1);
  Job printer = shell("echo \"$GIVEN $TZ $PLAYGRADE_TEST_SECRET\" >/dev/stdout; id -u >&2");
  printer.environment = {"GIVEN=yes", "TZ=Mars"};
  const Completed completed = run_sandboxed(printer);
  EXPECT_EQ(completed.output, "yes Mars \n");
  EXPECT_GT(std::stoi(completed.errors), 0);
  const Descriptor open_here(fcntl(STDERR_FILENO, F_DUPFD, 20));
  for (const int number : {3, 4, open_here.get()}) {
    EXPECT_FALSE(gets_through({"descriptor", std::to_string(number)})) << number;
  }
}

TEST_P(Sandbox, StartsEachRunInAFreshCopy) {
  const Scratch original;
  fs::create_directory(original.path() + "/game");
  std::ofstream(original.path() + "/game/save") << "old\n";
  std::ofstream(original.path() + "/game/large") << std::string(3 << 20, 'x');
  Job saver = shell("echo new >>save; cat save; wc -c <large; echo \"$PWD/save\" >&2");
  saver.copy_of = original.path();
  saver.directory = "game";
  for (int run = 0; run < 2; ++run) {
    const Completed completed = run_sandboxed(saver);
    EXPECT_EQ(completed.output, "old\nnew\n3145728\n");
    EXPECT_EQ(completed.errors, "game/save\n");
    EXPECT_TRUE(completed.ending.succeeded());
  }
}

TEST_P(Sandbox, ThrowsWhereTheFaultIsOurs) {
  Job absent = job({});
  absent.command = {"no-such-program"};
  EXPECT_THROW(run_sandboxed(absent), std::runtime_error);
  absent = job({"exit", "0"});
  absent.read_only.push_back(programs_.path() + "/no-such-folder");
  EXPECT_THROW(run_sandboxed(absent), std::runtime_error);
}

// The last tier makes none of these promises.
class Walls : public Sandbox {};

TEST_P(Walls, HideANeighboursFiles) {
  const Scratch neighbour;
  const std::string file = neighbour.path() + "/answers";
  std::ofstream(file) << "mine";
  chmod(neighbour.path().c_str(), 0777);
  chmod(file.c_str(), 0666);
  for (const char* deed : {"read", "write", "remove", "chmod"}) {
    EXPECT_FALSE(gets_through({deed, file})) << deed;
  }
  EXPECT_FALSE(gets_through({"read", neighbour.path()}));
  EXPECT_FALSE(gets_through({"write", neighbour.path() + "/new"}));
  EXPECT_FALSE(gets_through({"read", "/proc/" + std::to_string(getpid()) + "/root" + file}));
  EXPECT_EQ(contents(file), "mine");
  EXPECT_EQ(fs::status(file).permissions(), fs::perms(0666));
  EXPECT_TRUE(gets_through({"write", "own"}));
  EXPECT_TRUE(gets_through({"chmod", "."}));
}

TEST_P(Walls, ShowAPathOnlyForReading) {
  const std::string file = programs_.path() + "/shown";
  std::ofstream(file) << "mine";
  chmod(file.c_str(), 0666);
  EXPECT_TRUE(gets_through({"read", file}));
  for (const char* deed : {"write", "remove", "chmod"}) {
    EXPECT_FALSE(gets_through({deed, file})) << deed;
  }
}

TEST_P(Walls, KeepOutTheNetworkAndOtherProcesses) {
  const Descriptor listener(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
  sockaddr_in address{AF_INET, 0, {htonl(INADDR_LOOPBACK)}};
  socklen_t size = sizeof address;
  ASSERT_EQ(bind(listener.get(), reinterpret_cast<sockaddr*>(&address), size), 0);
  ASSERT_EQ(listen(listener.get(), 1), 0);
  getsockname(listener.get(), reinterpret_cast<sockaddr*>(&address), &size);
  EXPECT_FALSE(gets_through({"port", std::to_string(ntohs(address.sin_port))}));
  pollfd caller{listener.get(), POLLIN};
  EXPECT_EQ(poll(&caller, 1, 0), 0);
  EXPECT_FALSE(gets_through({"signal", std::to_string(getpid())}));
}

INSTANTIATE_TEST_SUITE_P(In, Sandbox,
                         testing::Values(Tier::bubblewrap, Tier::landlock, Tier::limits),
                         testing::PrintToStringParamName());
INSTANTIATE_TEST_SUITE_P(In, Walls, testing::Values(Tier::bubblewrap, Tier::landlock),
                         testing::PrintToStringParamName());

// Root and an ordinary user get different sandboxes, so root runs all of the above again as one.
TEST(OrdinaryUser, GetsTheSameOutcomes) {
  if (geteuid() != 0) GTEST_SKIP() << "the other tests ran as one";
  const Scratch copies;
  const std::string tests = copies.path() + "/tests";
  fs::copy_file("/proc/self/exe", tests);
  fs::copy_file(misbehaver(), copies.path() + "/misbehaver");
  const std::string user = std::to_string(nobody);
  const std::string command = "cd / && MISBEHAVER=" + copies.path() +
                              "/misbehaver setpriv --reuid " + user + " --regid " + user +
                              " --clear-groups " + tests + " --gtest_brief=1 --gtest_filter='In/*'";
  EXPECT_EQ(std::system(command.c_str()), 0);
}

TEST(Tiers, FallToLimitsOnlyWhenAsked) {
  setenv("PLAYGRADE_SANDBOX", "limits", 1);
  EXPECT_EQ(sandbox_tier(), Tier::limits);
  setenv("PLAYGRADE_SANDBOX", "none", 1);
  EXPECT_THROW(sandbox_tier(), std::runtime_error);
  unsetenv("PLAYGRADE_SANDBOX");
  EXPECT_NE(sandbox_tier(), Tier::limits);
}

TEST(CopyFolder, FollowsNoLinkOutOfTheFolder) {
  const Scratch outside;
  const Scratch from;
  const Scratch to;
  std::ofstream(outside.path() + "/secret") << "secret";
  std::ofstream(from.path() + "/own") << "own";
  fs::create_symlink("own", from.path() + "/inner");
  fs::create_symlink(outside.path() + "/secret", from.path() + "/file");
  fs::create_symlink(outside.path(), from.path() + "/folder");
  mkfifo((from.path() + "/pipe").c_str(), 0600);
  copy_folder(from.path(), to.path());
  EXPECT_EQ(contents(to.path() + "/inner"), "own");
  EXPECT_EQ(std::distance(fs::directory_iterator(to.path()), {}), 2);
}

}  // namespace
}  // namespace grading
