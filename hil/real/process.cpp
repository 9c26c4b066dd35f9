#include "hil/real/process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include <array>
#include <csignal>
#include <cstdlib>
#include <filesystem>

#include "io/descriptor.hpp"

namespace hil {
namespace {

namespace fs = std::filesystem;
using std::chrono::steady_clock;

constexpr std::size_t kept_output = 64 << 10;

bool can_run(const fs::path& path) {
  std::error_code unreadable;
  return fs::is_regular_file(path, unreadable) && access(path.c_str(), X_OK) == 0;
}

[[noreturn]] void become(char* const* words, const char* folder, int output) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  const int nothing = open("/dev/null", O_RDONLY);
  if (chdir(folder) == 0 && dup2(nothing, STDIN_FILENO) >= 0 && dup2(output, STDOUT_FILENO) >= 0 &&
      dup2(output, STDERR_FILENO) >= 0) {
    execv(words[0], words);
  }
  _exit(127);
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

std::optional<std::string> find_program(const std::string& name) {
  if (name.find('/') != std::string::npos)
    return can_run(name) ? std::optional(fs::absolute(name).string()) : std::nullopt;
  const char* variable = std::getenv("PATH");
  for (std::string_view rest = variable ? variable : "/usr/bin:/bin"; !rest.empty();) {
    const std::string_view folder = rest.substr(0, rest.find(':'));
    rest.remove_prefix(std::min(rest.size(), folder.size() + 1));
    if (const fs::path path = fs::path(folder) / name; can_run(path)) return fs::absolute(path);
  }
  return std::nullopt;
}

Finished run_program(const std::vector<std::string>& words, const std::string& folder,
                     std::chrono::milliseconds time_limit) {
  std::vector<char*> arguments;
  arguments.reserve(words.size() + 1);
  for (const std::string& word : words) arguments.push_back(const_cast<char*>(word.c_str()));
  arguments.push_back(nullptr);

  auto [from_child, to_parent] = io::open_pipe();
  const pid_t child = io::checked(fork(), "start " + words[0]);
  if (child == 0) become(arguments.data(), folder.c_str(), to_parent.get());
  to_parent = {};
  Finished finished;
  const bool in_time =
      read_to_end(from_child.get(), finished.output, steady_clock::now() + time_limit);
  if (!in_time) kill(child, SIGKILL);
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
  if (in_time) finished.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  return finished;
}

}  // namespace hil
