#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace grading {

// How a program is kept in, strongest first. docs/reference/sandbox.md says what each tier stops.
enum class Tier { bubblewrap, landlock, limits };

// Each is for a program and all that it starts, together. None is on the clock on the wall, so a
// busy machine changes no outcome.
struct Limits {
  std::int64_t cpu_ms = 20'000;
  // Asleep or blocked while Playgrade waits for it, since its last input; twelve times this in
  // its whole life. Waiting for a core or for the disk does not count.
  std::int64_t idle_ms = 5'000;
  std::int64_t memory_bytes = std::int64_t{512} << 20;
  std::int64_t processes = 64;                        // Threads count too.
  std::int64_t disk_bytes = std::int64_t{64} << 20;   // On top of what its folder starts with.
  std::int64_t output_bytes = std::int64_t{8} << 20;  // Both streams, since its last input.
  // Sleeping copies that Playgrade itself makes of the program. Each has room of its own beside
  // `processes` and `memory_bytes`, and no one process may use more than the latter.
  std::int64_t forks = 0;
};

// An untrusted command, and all that it may touch besides the system's programs and libraries.
struct Job {
  // The first word is a path from `directory`, an absolute path, or a name to look for in PATH.
  std::vector<std::string> command;

  // The one folder that it can write to, which must be a Scratch's path or lie inside one. If
  // empty, it gets a fresh folder that goes when it does. It may see the folder at another path.
  std::string folder;
  std::string copy_of;    // If not empty, a folder whose contents are copied into its own first.
  std::string directory;  // Where it starts, from its folder.

  std::vector<std::string> read_only;    // Absolute paths, which it sees at those same paths.
  std::vector<std::string> environment;  // NAME=VALUE. It inherits nothing.
  Limits limits;

  // All three streams are one pseudo-terminal of 80x24, which does not echo.
  bool terminal = false;
  std::optional<Tier> tier;  // By default, sandbox_tier().
};

// How a program ended. All of these are its own doing: a fault of Playgrade's or the machine's is
// an exception.
struct Ending {
  enum class Kind {
    exited,   // With the status `code`.
    crashed,  // On the signal `code`.
    cpu_time,
    idle,
    memory,
    processes,
    disk,
    output,
    stopped,  // Playgrade had no more use for it.
  };

  Kind kind = Kind::stopped;
  int code = 0;
  // To follow "The program ": "crashed with a segmentation fault". The same on every run.
  std::string description;

  bool succeeded() const { return kind == Kind::exited && code == 0; }
  // exited, crashed, cpu-limit, idle, memory-limit, process-limit, disk-limit, output-limit,
  // stopped
  std::string name() const;
};

}  // namespace grading
