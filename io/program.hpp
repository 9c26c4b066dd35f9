#pragma once

#include <sys/types.h>

#include <chrono>
#include <csignal>
#include <optional>
#include <string>
#include <vector>

// Starts programs that Playgrade trusts, with no shell. A student's is started by the
// sandbox's warden, which is one of them.
namespace io {

// Those on PATH, less any relative one, which could be a student's folder.
std::vector<std::string> path_folders();

// A program's full path. A name with no slash is looked for in `folders`.
std::optional<std::string> find_program(const std::string& name,
                                        const std::vector<std::string>& folders = path_folders());

struct Launch {
  std::vector<std::string> words;  // The program, as for find_program, and then its arguments.
  std::string folder = ".";
  // Its input, output and errors, and any more from 3 on. It inherits no other. -1 is /dev/null.
  std::vector<int> streams{-1, -1, -1};
  int signal_if_orphaned = SIGKILL;  // Sent when the thread that started it ends; 0 for none.
  bool has_own_session = false;      // So that Ctrl-C does not reach it. It ignores no signal.
  bool has_environment = true;
};

// Throws std::system_error if it cannot be started.
pid_t start_program(const Launch& launch);

// Gives its exit status, or 128 + N after signal N.
int wait_for_program(pid_t program);

// Turns this process into the program, which is given by its path. Returns only if it cannot.
void become_program(const std::vector<std::string>& words);

constexpr int status_if_not_started = 127;  // As in a shell.

struct Finished {
  std::optional<int> status;  // Nothing if it ran out of time.
  std::string output;         // The end of its output and errors, or why it was not started.
};

Finished run_program(const std::vector<std::string>& words, const std::string& folder = ".",
                     std::chrono::milliseconds time_limit = std::chrono::hours(24));

}  // namespace io
