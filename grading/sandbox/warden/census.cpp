#include "grading/sandbox/warden/census.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/sysmacros.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <optional>
#include <set>

#include "io/descriptor.hpp"

namespace grading::warden {
namespace {

// An empty file costs an inode, so it must not be free.
constexpr std::int64_t least_file_bytes = 4096;
constexpr std::size_t most_lately_busy = 4;

std::vector<std::string> names_in(const std::string& folder) {
  std::vector<std::string> names;
  DIR* entries = opendir(folder.c_str());
  if (!entries) return names;
  while (const dirent* entry = readdir(entries)) {
    const std::string name = entry->d_name;
    if (name != "." && name != "..") names.push_back(name);
  }
  closedir(entries);
  return names;
}

std::string read_start(const std::string& path) {
  return io::file_start(path, 8192);
}

std::int64_t number_after(const std::string& text, const std::string& label) {
  const std::size_t at = text.find(label);
  return at == std::string::npos ? 0 : std::atoll(&text[at + label.size()]);
}

std::vector<pid_t> processes() {
  std::vector<pid_t> all;
  for (const std::string& name : names_in("/proc")) {
    if (const pid_t process = std::atoi(name.c_str())) all.push_back(process);
  }
  return all;
}

std::string folder_of(pid_t process) {
  return "/proc/" + std::to_string(process);
}

template <std::size_t count>
std::array<std::uint64_t, count> numbers_in(const char* text) {
  std::array<std::uint64_t, count> numbers{};
  for (std::uint64_t& number : numbers) number = std::strtoull(text, const_cast<char**>(&text), 0);
  return numbers;
}

struct Status {
  char state = 0;
  pid_t parent = 0;
  std::int64_t clock_ticks = 0;
  std::int64_t threads = 0;
  std::int64_t resident_pages = 0;
};

std::optional<Status> status_of(const std::string& folder) {
  const std::string text = read_start(folder + "/stat");
  const std::size_t name_end = text.rfind(')');
  if (name_end == std::string::npos || name_end + 4 > text.size()) return std::nullopt;
  const auto numbers = numbers_in<21>(&text[name_end + 3]);
  // As proc(5) numbers them.
  const auto field = [&](int number) { return static_cast<std::int64_t>(numbers[number - 4]); };
  return Status{text[name_end + 2], static_cast<pid_t>(field(4)),
                field(14) + field(15) + field(16) + field(17), field(20), field(24)};
}

// R also stands for waiting for a core, and D for the disk.
bool is_at_work(const std::optional<Status>& status) {
  return status && (status->state == 'R' || status->state == 'D');
}

bool is_our_input(const std::string& thread, std::uint64_t descriptor) {
  struct stat theirs {};
  struct stat ours {};
  if (stat((thread + "/fd/" + std::to_string(descriptor)).c_str(), &theirs) != 0) return false;
  const bool is_dev_tty = S_ISCHR(theirs.st_mode) && theirs.st_rdev == makedev(5, 0);
  return is_dev_tty || (fstat(STDIN_FILENO, &ours) == 0 && ours.st_dev == theirs.st_dev &&
                        ours.st_ino == theirs.st_ino);
}

template <class Value>
Value peek(const std::string& thread, std::uint64_t address) {
  const io::Descriptor memory(open((thread + "/mem").c_str(), O_RDONLY | O_CLOEXEC));
  Value value{};
  return pread(memory.get(), &value, sizeof value, address) == sizeof value ? value : Value{};
}

bool polls_input(const std::string& thread, std::uint64_t list, std::uint64_t count) {
  for (std::uint64_t index = 0; index < std::min<std::uint64_t>(count, 16); ++index) {
    const auto entry = peek<pollfd>(thread, list + index * sizeof(pollfd));
    if ((entry.events & POLLIN) != 0 && is_our_input(thread, entry.fd)) return true;
  }
  return false;
}

// A wait that has a time-out is a sleep: the program will go on without any input.
bool is_reading_input(const std::string& thread) {
  const std::string text = read_start(thread + "/syscall");
  if (text.find(' ') == std::string::npos) return false;
  const auto [call, first, second, third, fourth, fifth] = numbers_in<6>(text.c_str());
  switch (call) {
    case SYS_read:
    case SYS_readv:
      return is_our_input(thread, first);
#ifdef SYS_poll
    case SYS_poll:
      return static_cast<int>(third) < 0 && polls_input(thread, first, second);
#endif
    case SYS_ppoll:
      return third == 0 && polls_input(thread, first, second);
    case SYS_pselect6:
      return fifth == 0 && (peek<unsigned char>(thread, second) & 1) != 0 &&
             is_our_input(thread, STDIN_FILENO);
    default:
      return false;
  }
}

}  // namespace

std::int64_t number_in(const std::string& path, const std::string& label) {
  return number_after(read_start(path), label);
}

// The warden adopts orphans, so a process stays a descendant, or a stranger, for all its life.
bool Census::is_descendant(pid_t process) {
  if (const auto found = known_.find(process); found != known_.end()) return found->second;
  const auto status = status_of(folder_of(process));
  if (!status) return false;
  const bool descends =
      status->parent == getpid() || (status->parent != 0 && is_descendant(status->parent));
  if (descends || status->parent == 0 || known_.contains(status->parent)) {
    known_[process] = descends;
  }
  return descends;
}

Census::Usage Census::take() {
  std::vector<pid_t> all = processes();
  std::ranges::sort(all);
  std::erase_if(known_,
                [&](const auto& old) { return !std::ranges::binary_search(all, old.first); });
  members_.clear();
  Usage usage;
  for (const pid_t process : all) {
    const auto status = is_descendant(process) ? status_of(folder_of(process)) : std::nullopt;
    if (!status) continue;
    members_.push_back(process);
    usage.threads += std::max<std::int64_t>(status->threads, 1);
    usage.cpu_ms += status->clock_ticks * 1000 / sysconf(_SC_CLK_TCK);
    const std::int64_t resident = status->resident_pages * sysconf(_SC_PAGESIZE);
    usage.resident_bytes += resident;
    usage.largest_resident_bytes = std::max(usage.largest_resident_bytes, resident);
  }
  return usage;
}

std::int64_t Census::memory_bytes() const {
  std::int64_t kibibytes = 0;
  for (const pid_t process : members_) {
    const std::string folder = folder_of(process);
    const std::int64_t share = number_in(folder + "/smaps_rollup", "\nPss:");
    kibibytes += share > 0 ? share : number_in(folder + "/status", "\nVmRSS:");
  }
  return kibibytes * 1024;
}

std::int64_t Census::unnamed_file_bytes() const {
  std::set<std::pair<dev_t, ino_t>> seen;
  std::int64_t bytes = 0;
  for (const pid_t process : members_) {
    const std::string folder = folder_of(process) + "/fd/";
    for (const std::string& name : names_in(folder)) {
      struct stat file {};
      if (stat((folder + name).c_str(), &file) == 0 && S_ISREG(file.st_mode) &&
          file.st_nlink == 0 && seen.emplace(file.st_dev, file.st_ino).second) {
        bytes += file.st_blocks * 512;
      }
    }
  }
  return bytes;
}

Report::Kind Census::activity() {
  // Of the hundreds of threads that Wine may have, the same few do the work.
  const auto works = [](const std::string& thread) { return is_at_work(status_of(thread)); };
  if (std::any_of(lately_busy_.rbegin(), lately_busy_.rend(), works)) return Report::Kind::busy;
  take();
  // A stranger may be given the number of a process that has ended.
  std::erase_if(lately_busy_, [&](const std::string& thread) {
    return std::ranges::none_of(
        members_, [&](pid_t process) { return thread.starts_with(folder_of(process) + '/'); });
  });
  Report::Kind activity = members_.empty() ? Report::Kind::busy : Report::Kind::asleep;
  for (const pid_t process : members_) {
    const std::string folder = folder_of(process) + "/task/";
    std::vector<std::string> threads = names_in(folder);
    // The newest thread is the likeliest to be at work.
    std::ranges::reverse(threads);
    for (const std::string& name : threads) {
      const auto status = status_of(folder + name);
      if (!status) return Report::Kind::busy;
      if (is_at_work(status)) {
        std::erase(lately_busy_, folder + name);
        if (lately_busy_.size() == most_lately_busy) lately_busy_.erase(lately_busy_.begin());
        lately_busy_.push_back(folder + name);
        return Report::Kind::busy;
      }
      if (is_reading_input(folder + name)) activity = Report::Kind::reading_input;
    }
  }
  return activity;
}

std::int64_t threads_of_user() {
  std::int64_t threads = 0;
  for (const pid_t process : processes()) {
    const std::string status = read_start(folder_of(process) + "/status");
    if (number_after(status, "\nUid:") == getuid()) threads += number_after(status, "\nThreads:");
  }
  return threads;
}

std::int64_t folder_bytes(const std::string& folder, const std::vector<std::string>& skipped,
                          std::int64_t most) {
  // Nothing may hide in a folder that cannot be listed.
  if (faccessat(AT_FDCWD, folder.c_str(), R_OK | X_OK, AT_EACCESS) != 0) {
    fchmodat(AT_FDCWD, folder.c_str(), S_IRWXU, AT_SYMLINK_NOFOLLOW);
  }
  std::int64_t bytes = 0;
  for (const std::string& name : names_in(folder)) {
    const std::string path = (folder + '/').append(name);
    if (std::ranges::find(skipped, path) != skipped.end()) continue;
    struct stat file {};
    if (lstat(path.c_str(), &file) != 0) {
      if (errno == ENAMETOOLONG) return most + 1;  // Nothing may hide too deep to be measured.
      continue;
    }
    bytes += std::max<std::int64_t>(file.st_size, least_file_bytes);
    if (S_ISDIR(file.st_mode) && bytes <= most) bytes += folder_bytes(path, skipped, most - bytes);
    if (bytes > most) break;
  }
  return bytes;
}

}  // namespace grading::warden
