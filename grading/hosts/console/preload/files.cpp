// Reports the files that the program opens, and keeps a journal from which its changes are undone.

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>
#include <cstdarg>
#include <cstdio>
#include <cstring>
#include <initializer_list>

#include "grading/hosts/console/preload/preload.hpp"

namespace preloaded {
namespace {

constexpr int journal = 201;

// It follows the file's old contents in the journal, which is read backwards.
struct JournalEntry {
  char path[512];
  off_t size;  // Negative if there was no such file.
};

int open_unseen(const char* path, int flags, mode_t mode = 0644) {
  return static_cast<int>(syscall(SYS_openat, AT_FDCWD, path, flags, mode));
}

bool is_programs_own(const char* path) {
  if (!path) return false;
  for (const char* folder : {"/dev/", "/etc/", "/lib", "/opt/", "/proc/", "/sys/", "/usr/"}) {
    if (std::strncmp(path, folder, std::strlen(folder)) == 0) return false;
  }
  return takes_orders();
}

void remember(const char* path) {
  if (!is_programs_own(path)) return;
  JournalEntry entry{.size = -1};
  char folder[256] = "";
  if (path[0] != '/' && !getcwd(folder, sizeof folder)) return;
  std::snprintf(entry.path, sizeof entry.path, "%s/%.250s", folder, path);
  struct stat file {};
  const bool exists = stat(path, &file) == 0;
  if (exists && !S_ISREG(file.st_mode)) return;
  lseek(journal, 0, SEEK_END);
  if (exists) {
    const int old = open_unseen(path, O_RDONLY);
    entry.size = sendfile(journal, old, nullptr, file.st_size);
    close(old);
    if (entry.size < 0) return;
  }
  syscall(SYS_write, journal, &entry, sizeof entry);
}

// A path as Windows has it, such as saves\ann.txt, if that folder is there.
class Respelt {
 public:
  explicit Respelt(const char* path) : path_(path) {
    if (!path || !std::strchr(path, '\\') || std::strlen(path) >= sizeof text_) return;
    std::snprintf(text_, sizeof text_, "%s", path);
    while (char* slash = std::strchr(text_, '\\')) *slash = '/';
    char* last = std::strrchr(text_, '/');
    *last = 0;
    if (access(text_, F_OK) == 0) path_ = text_;
    *last = '/';
  }

  operator const char*() const { return path_; }

 private:
  const char* path_;
  char text_[256];
};

// An empty folder for saves is lost by Git and by many archives.
void make_folder_for(const char* path) {
  const char* slash = path && path[0] != '/' && takes_orders() ? std::strrchr(path, '/') : nullptr;
  char folder[256];
  if (!slash || slash - path >= static_cast<long>(sizeof folder)) return;
  std::snprintf(folder, slash - path + 1, "%s", path);
  if (access(folder, F_OK) != 0) mkdir(folder, 0755);
}

template <class Open>
auto opening(const char* path, bool writes, bool reads_too, Open open) {
  if (writes) {
    make_folder_for(path);
    remember(path);
  }
  const auto result = open();
  const int error = errno;
  bool has_opened = false;
  if constexpr (requires { result->_flags; }) {
    has_opened = result != nullptr;
  } else {
    has_opened = result >= 0;
  }
  if (is_programs_own(path)) {
    if (reads_too) report(has_opened ? Report::read : Report::missed, path);
    if (writes && has_opened) report(Report::wrote, path);
  }
  errno = error;
  return result;
}

int open_with(const char* given, int flags, va_list rest) {
  const Respelt path(given);
  const mode_t mode = (flags & (O_CREAT | O_TMPFILE)) != 0 ? va_arg(rest, mode_t) : 0;
  return opening(path, (flags & O_ACCMODE) != O_RDONLY, (flags & O_ACCMODE) != O_WRONLY,
                 [&] { return open_unseen(path, flags, mode); });
}

}  // namespace

void open_journal() {
  const int made = memfd_create("journal", 0);
  dup2(made, journal);
  close(made);
}

FileState::FileState() {
  for (int descriptor = 3; descriptor < most_descriptors; ++descriptor)
    places_[descriptor] = lseek(descriptor, 0, SEEK_CUR);
  journal_size_ = lseek(journal, 0, SEEK_END);
}

void FileState::restore() const {
  for (off_t end = lseek(journal, 0, SEEK_END); end > journal_size_;) {
    JournalEntry entry{};
    end -= sizeof entry;
    if (pread(journal, &entry, sizeof entry, end) != sizeof entry) break;
    if (entry.size < 0) {
      if (unlinkat(AT_FDCWD, entry.path, 0) != 0) unlinkat(AT_FDCWD, entry.path, AT_REMOVEDIR);
      continue;
    }
    off_t from = end -= entry.size;
    const int file = open_unseen(entry.path, O_WRONLY | O_CREAT | O_TRUNC);
    sendfile(file, journal, &from, entry.size);
    close(file);
  }
  syscall(SYS_ftruncate, journal, journal_size_);
  for (int descriptor = 3; descriptor < most_descriptors; ++descriptor) {
    if (places_[descriptor] < 0) continue;
    lseek(descriptor, places_[descriptor], SEEK_SET);
    // What a child has added to a file that was already open is in no journal.
    if ((fcntl(descriptor, F_GETFL) & O_ACCMODE) == O_WRONLY)
      syscall(SYS_ftruncate, descriptor, places_[descriptor]);
  }
}

}  // namespace preloaded

using namespace preloaded;

#pragma GCC visibility push(default)
extern "C" {

FILE* fopen(const char* given, const char* mode) {
  const Respelt path(given);
  const bool does_both = std::strchr(mode, '+') != nullptr;
  return opening(path, mode[0] != 'r' || does_both, mode[0] == 'r' || (does_both && mode[0] == 'a'),
                 [&] { return HIDDEN(FILE * (const char*, const char*), "fopen")(path, mode); });
}

FILE* fopen64(const char* path, const char* mode) {
  return fopen(path, mode);
}

int open(const char* path, int flags, ...) {
  va_list rest;
  va_start(rest, flags);
  const int descriptor = open_with(path, flags, rest);
  va_end(rest);
  return descriptor;
}

[[gnu::alias("open")]] int open64(const char* path, int flags, ...);

int creat(const char* path, mode_t mode) {
  return open(path, O_WRONLY | O_CREAT | O_TRUNC, mode);
}

int mkdir(const char* path, mode_t mode) noexcept {
  remember(path);
  return mkdirat(AT_FDCWD, path, mode);
}

int unlink(const char* path) noexcept {
  remember(path);
  return unlinkat(AT_FDCWD, path, 0);
}

int remove(const char* path) noexcept {
  remember(path);
  return HIDDEN(int(const char*), "remove")(path);
}

int rename(const char* from, const char* to) noexcept {
  remember(from);
  return opening(to, true, false, [&] { return renameat(AT_FDCWD, from, AT_FDCWD, to); });
}
}
#pragma GCC visibility pop
