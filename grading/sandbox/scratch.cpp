#include "grading/sandbox/scratch.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <cstdlib>
#include <ctime>
#include <filesystem>
#include <mutex>
#include <vector>

namespace grading {
namespace {

namespace fs = std::filesystem;
using io::Descriptor;

constexpr std::string_view prefix = "playgrade-scratch-";
// A younger folder may be one that its maker has yet to lock.
constexpr std::time_t youngest_abandoned_seconds = 60;
// Without this limit, a thousand links to one large file would fill the disk.
constexpr std::uintmax_t most_linked_bytes = std::uintmax_t{64} << 20;
constexpr int deepest_removal = 16;

std::vector<fs::path> entries_of(const fs::path& folder) {
  std::vector<fs::path> paths;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), last; entry != last; entry.increment(error)) {
    paths.push_back(entry->path());
  }
  return paths;
}

// What lies too deep for a path to name is moved up into `top`, for another pass. Gives whether
// anything was removed or moved.
bool empty_folder(const fs::path& folder, const fs::path& top, int depth) {
  bool progress = false;
  for (const fs::path& path : entries_of(folder)) {
    struct stat status {};
    if (lstat(path.c_str(), &status) == 0 && S_ISDIR(status.st_mode)) {
      chmod(path.c_str(), S_IRWXU);
      if (depth == deepest_removal) {
        const fs::path higher = top / ("deep-" + std::to_string(status.st_ino));
        progress |= rename(path.c_str(), higher.c_str()) == 0;
        continue;
      }
      progress |= empty_folder(path, top, depth + 1);
    }
    progress |= remove(path.c_str()) == 0;
  }
  return progress;
}

void copy_contents(const fs::path& from, const fs::path& to, const std::string& inside,
                   std::uintmax_t& linked_bytes) {
  using fs::perms;
  constexpr perms readable = perms::owner_write | perms(0444);
  constexpr perms runnable = readable | perms(0111);
  fs::create_directory(to);
  fs::permissions(to, runnable);
  for (const fs::path& path : entries_of(from)) {
    const fs::path copy = to / path.filename();
    std::error_code broken;
    if (fs::is_directory(fs::symlink_status(path))) {
      copy_contents(path, copy, inside, linked_bytes);
    } else if (fs::is_regular_file(path, broken) && access(path.c_str(), R_OK) == 0 &&
               fs::canonical(path).string().starts_with(inside)) {
      if (fs::is_symlink(path) && (linked_bytes += fs::file_size(path)) > most_linked_bytes)
        continue;
      fs::copy_file(path, copy, fs::copy_options::overwrite_existing);
      const bool runs = (fs::status(path).permissions() & perms::owner_exec) != perms::none;
      fs::permissions(copy, runs ? runnable : readable);
    }
  }
}

}  // namespace

Scratch::Scratch() {
  const fs::path parent = fs::canonical(fs::temp_directory_path());
  static std::once_flag swept;
  std::call_once(swept, remove_stale_folders, parent, prefix, youngest_abandoned_seconds);
  root_ = (parent / prefix).string() + "XXXXXX";
  io::checked(mkdtemp(root_.data()) ? 0 : -1, "make a folder in " + parent.string());
  lock_ = lock_folder(root_, LOCK_EX | LOCK_NB);
  // The sandbox's own users must get through, but only to a folder whose name they are told.
  path_ = root_ + "/XXXXXX";
  io::checked(mkdtemp(path_.data()) ? 0 : -1, "make a folder in " + parent.string());
  if (geteuid() == 0) {
    chmod(root_.c_str(), 0711);
    chmod(path_.c_str(), 0755);
  }
}

Scratch::~Scratch() {
  remove_folder(root_);
}

Descriptor lock_folder(const std::string& path, int how) {
  Descriptor folder(open(path.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC));
  struct stat status {};
  // It may have been removed while we waited.
  const bool held =
      flock(folder.get(), how) == 0 && fstat(folder.get(), &status) == 0 && status.st_nlink > 0;
  return held ? std::move(folder) : Descriptor();
}

void remove_stale_folders(const std::string& parent, std::string_view start, std::time_t seconds) {
  for (const fs::path& path : entries_of(parent)) {
    struct stat status {};
    if (!path.filename().string().starts_with(start) || lstat(path.c_str(), &status) != 0 ||
        status.st_uid != geteuid() || std::time(nullptr) - status.st_mtime < seconds) {
      continue;
    }
    if (const Descriptor lock = lock_folder(path, LOCK_EX | LOCK_NB)) remove_folder(path);
  }
}

void copy_folder(const std::string& from, const std::string& to) {
  std::uintmax_t linked_bytes = 0;
  copy_contents(from, to, fs::canonical(from).string() + '/', linked_bytes);
}

void remove_folder(const std::string& path) {
  std::error_code missing;
  if (fs::is_directory(fs::symlink_status(path, missing))) {
    chmod(path.c_str(), S_IRWXU);
    while (empty_folder(path, path, 0)) {
    }
  }
  fs::remove(path, missing);
}

}  // namespace grading
