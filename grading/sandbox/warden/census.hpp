#pragma once

#include <sys/types.h>

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "grading/sandbox/orders.hpp"

namespace grading::warden {

// What the calling process's descendants are using, read from /proc.
class Census {
 public:
  struct Usage {
    std::int64_t threads = 0;
    std::int64_t cpu_ms = 0;                  // Without the children that the caller has reaped.
    std::int64_t resident_bytes = 0;          // Counts a shared page for each process that has it.
    std::int64_t largest_resident_bytes = 0;  // Of one process.
  };

  // Finds the descendants anew; the other members speak of these.
  Usage take();
  const std::vector<pid_t>& members() const { return members_; }

  // Slower than resident_bytes, and counts each page once.
  std::int64_t memory_bytes() const;
  // In files that are open but have no name, which a walk through the folders misses.
  std::int64_t unnamed_file_bytes() const;
  // busy, asleep or reading_input, where the input is the caller's own. It needs no `take`.
  Report::Kind activity();

 private:
  bool is_descendant(pid_t process);

  std::map<pid_t, bool> known_;
  std::vector<pid_t> members_;
  std::vector<std::string> lately_busy_;  // Threads, by their folders in /proc; the latest last.
};

// How many threads the caller's uid has on the whole machine.
std::int64_t threads_of_user();

// What the files under `folder` take, but for the paths in `skipped`. It stops counting past
// `most`.
std::int64_t folder_bytes(const std::string& folder, const std::vector<std::string>& skipped,
                          std::int64_t most);

// The number after `label` in a file of /proc; 0 if there is none.
std::int64_t number_in(const std::string& path, const std::string& label);

}  // namespace grading::warden
