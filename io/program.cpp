#include "io/program.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include <array>
#include <cstdlib>
#include <filesystem>
#include <mutex>
#include <sstream>

#include "io/descriptor.hpp"

namespace io {
namespace {

namespace fs = std::filesystem;
using std::chrono::steady_clock;

constexpr std::size_t kept_output = 64 << 10;

bool can_run(const fs::path& path) {
  std::error_code unreadable;
  return fs::is_regular_file(path, unreadable) && access(path.c_str(), X_OK) == 0;
}

std::vector<char*> pointers_to(const std::vector<std::string>& words) {
  std::vector<char*> pointers(words.size() + 1);
  std::ranges::transform(words, pointers.begin(),
                         [](const std::string& word) { return const_cast<char*>(word.c_str()); });
  return pointers;
}

// All that the child needs is made beforehand, as it may not allocate.
struct Child {
  const Launch& launch;
  std::string path;
  std::vector<char*> arguments;
  std::vector<int> descriptors;  // The streams, and last the pipe that a failure's errno goes to.
};

void reset_signals(bool even_if_ignored) {
  for (int number = 1; number < NSIG; ++number) {
    const bool was_ignored = std::signal(number, SIG_DFL) == SIG_IGN;
    if (was_ignored && !even_if_ignored && number != SIGPIPE) std::signal(number, SIG_IGN);
  }
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
}

[[noreturn]] void become(Child& child) {
  const Launch& launch = child.launch;
  reset_signals(launch.has_own_session);
  prctl(PR_SET_PDEATHSIG, launch.signal_if_orphaned);
  if (launch.has_own_session) setsid();
  // All are copied first, as one may have the number that another is to get.
  const int count = static_cast<int>(child.descriptors.size());
  const int nothing = open("/dev/null", O_RDWR);
  for (int& from : child.descriptors) from = fcntl(from < 0 ? nothing : from, F_DUPFD, count);
  for (int number = 0; number < count; ++number) dup2(child.descriptors[number], number);
  fcntl(count - 1, F_SETFD, FD_CLOEXEC);
  closefrom(count);
  if (chdir(launch.folder.c_str()) == 0) {
    execve(child.path.c_str(), child.arguments.data(),
           launch.has_environment ? environ : &child.arguments.back());
  }
  std::ignore = write(count - 1, &errno, sizeof errno);
  _exit(status_if_not_started);
}

// A fork would copy the page tables of a whole batch's evidence, and posix_spawn cannot set a
// signal for an orphan. No handler may run while the child shares our memory.
pid_t start(Child& child) {
  sigset_t all;
  sigset_t before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  const pid_t started = vfork();    // NOLINT(clang-analyzer-security.insecureAPI.vfork)
  if (started == 0) become(child);  // NOLINT(clang-analyzer-unix.Vfork)
  pthread_sigmask(SIG_SETMASK, &before, nullptr);
  return started;
}

// False if the time ran out first.
bool read_to_end(int pipe, std::string& output, steady_clock::time_point deadline) {
  for (;;) {
    const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - steady_clock::now());
    pollfd waiting{pipe, POLLIN, 0};
    if (left.count() <= 0) return false;
    if (poll(&waiting, 1, static_cast<int>(left.count())) <= 0) continue;
    std::array<char, 4096> bytes;
    const ssize_t count = read(pipe, bytes.data(), bytes.size());
    if (count <= 0) return true;
    output.append(bytes.data(), count);
    if (output.size() > 2 * kept_output) output.erase(0, kept_output);
  }
}

}  // namespace

std::vector<std::string> path_folders() {
  const char* variable = std::getenv("PATH");
  std::istringstream list(variable ? variable : "/usr/bin:/bin");
  std::vector<std::string> folders;
  for (std::string folder; std::getline(list, folder, ':');) {
    if (folder.starts_with('/')) folders.push_back(folder);
  }
  return folders;
}

std::optional<std::string> find_program(const std::string& name,
                                        const std::vector<std::string>& folders) {
  if (name.find('/') != std::string::npos)
    return can_run(name) ? std::optional(fs::absolute(name).string()) : std::nullopt;
  for (const std::string& folder : folders) {
    if (fs::path path = fs::path(folder) / name; can_run(path)) return path;
  }
  return std::nullopt;
}

pid_t start_program(const Launch& launch) {
  const std::string& name = launch.words.at(0);
  const std::string path = name.find('/') == std::string::npos ? find_program(name).value_or("")
                                                               : fs::absolute(name).string();
  // A new child holds all our open files for a moment, and Linux will not run a file that anyone
  // has open for writing. With one start at a time, no earlier child still holds this program's
  // file.
  static std::mutex one_at_a_time;
  const std::lock_guard lock(one_at_a_time);
  // A successful exec closes this pipe, and a failed one writes its errno there.
  auto [from_child, to_parent] = open_pipe();
  Child prepared{launch, path, pointers_to(launch.words), launch.streams};
  prepared.descriptors.push_back(to_parent.get());
  const pid_t child = checked(start(prepared), "run " + name);
  to_parent = {};
  int error = 0;
  if (TEMP_FAILURE_RETRY(read(from_child.get(), &error, sizeof error)) <= 0) return child;
  wait_for_program(child);
  throw std::system_error(error, std::generic_category(), "cannot run " + name);
}

int wait_for_program(pid_t program) {
  int status = 0;
  if (TEMP_FAILURE_RETRY(waitpid(program, &status, 0)) < 0) return status_if_not_started;
  return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

void become_program(const std::vector<std::string>& words) {
  execv(words.at(0).c_str(), pointers_to(words).data());
}

Finished run_program(const std::vector<std::string>& words, const std::string& folder,
                     std::chrono::milliseconds time_limit) {
  auto [from_child, to_parent] = open_pipe();
  pid_t child = 0;
  try {
    child = start_program({words, folder, {-1, to_parent.get(), to_parent.get()}});
  } catch (const std::system_error& error) {
    return {status_if_not_started, error.what()};
  }
  to_parent = {};
  Finished finished;
  const bool in_time =
      read_to_end(from_child.get(), finished.output, steady_clock::now() + time_limit);
  if (!in_time) kill(child, SIGKILL);
  const int status = wait_for_program(child);
  if (in_time) finished.status = status;
  return finished;
}

}  // namespace io
