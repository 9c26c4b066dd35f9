#include "io/files.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <charconv>
#include <csignal>
#include <filesystem>
#include <system_error>

#include "io/descriptor.hpp"
#include "sim/core/error.hpp"

namespace io {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view temporary_prefix = ".playgrade-";

[[noreturn]] void fail(std::string_view path, std::string_view action, int error) {
  const std::string message = fmt::format("{}: cannot {}: {}", path.empty() ? "''" : path, action,
                                          std::generic_category().message(error));
  for (const int machines_fault : {ENOSPC, EDQUOT, EFBIG, EIO, ENOMEM, EMFILE, ENFILE}) {
    if (error == machines_fault) throw std::runtime_error(message);
  }
  throw sim::InputError(message);
}

[[noreturn]] void refuse_size(std::string_view name, std::size_t most_bytes) {
  const std::string limit = most_bytes % (1 << 20) == 0 ? fmt::format("{} MiB", most_bytes >> 20)
                                                        : fmt::format("{} bytes", most_bytes);
  throw sim::InputError(fmt::format("{}: too large; the limit is {}", name, limit));
}

std::string read_all(int descriptor, std::string_view name, std::size_t most_bytes) {
  std::string bytes;
  struct stat status {};
  if (fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode)) {
    if (static_cast<std::uint64_t>(status.st_size) > most_bytes) refuse_size(name, most_bytes);
    bytes.reserve(status.st_size);
  }
  std::array<char, 1 << 16> buffer;
  while (const ssize_t count = read(descriptor, buffer.data(), buffer.size())) {
    if (count < 0 && errno != EINTR) fail(name, "read", errno);
    if (count > 0) bytes.append(buffer.data(), count);
    if (bytes.size() > most_bytes) refuse_size(name, most_bytes);
  }
  return bytes;
}

void write_or_fail(const Descriptor& file, std::string_view name, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = write(file.get(), bytes.data(), bytes.size());
    if (count < 0 && errno != EINTR) fail(name, "write", errno);
    if (count > 0) bytes.remove_prefix(count);
  }
}

// Renaming over a link would replace the link and leave its file stale.
fs::path behind_links(const std::string& path) {
  fs::path target = path;
  std::error_code not_a_link;
  for (int links = 0; links < 40; ++links) {
    const fs::path next = fs::read_symlink(target, not_a_link);
    if (not_a_link) return target;
    target = target.parent_path() / next;
  }
  fail(path, "write", ELOOP);
}

// Opens a file of a name that no other thread or process has.
int create_temporary(const fs::path& folder, fs::path& name) {
  static std::atomic<unsigned> serial;
  for (;;) {
    name = folder / fmt::format("{}{}-{}.tmp", temporary_prefix, getpid(), serial++);
    const int number = open(name.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (number >= 0 || errno != EEXIST) return number;
  }
}

void replace_file(const std::string& path, const std::function<void(const Append&)>& make,
                  const struct stat* old) {
  const fs::path target = behind_links(path);
  const fs::path folder = target.has_parent_path() ? target.parent_path() : ".";
  fs::path temporary;
  const Descriptor file(create_temporary(folder, temporary));
  if (!file) fail(path, "write", errno);
  try {
    if (old) fchmod(file.get(), old->st_mode & 0777);
    make([&](std::string_view bytes) { write_or_fail(file, path, bytes); });
    if (fsync(file.get()) != 0 || rename(temporary.c_str(), target.c_str()) != 0) {
      fail(path, "write", errno);
    }
  } catch (...) {
    unlink(temporary.c_str());
    throw;
  }
  // Some file systems cannot sync a folder, and the file is in place either way.
  const Descriptor entry(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  if (entry) fsync(entry.get());
}

}  // namespace

std::string read_file(const std::string& path, std::size_t most_bytes) {
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file) fail(path, "read", errno);
  return read_all(file.get(), path, most_bytes);
}

std::string read_standard_input(std::size_t most_bytes) {
  return read_all(STDIN_FILENO, "<stdin>", most_bytes);
}

void write_file_atomically(const std::string& path, std::string_view bytes) {
  write_file_in_parts(path, [&](const Append& append) { append(bytes); });
}

void write_file_in_parts(const std::string& path, const std::function<void(const Append&)>& make) {
  struct stat old {};
  const bool exists = stat(path.c_str(), &old) == 0;
  if (!exists || S_ISREG(old.st_mode)) return replace_file(path, make, exists ? &old : nullptr);

  // A device or a pipe, such as /dev/null, must be written to and never replaced.
  const Descriptor file(open(path.c_str(), O_WRONLY | O_CLOEXEC));
  if (!file) fail(path, "write", errno);
  make([&](std::string_view bytes) { write_or_fail(file, path, bytes); });
}

void remove_abandoned_files(const std::string& folder) {
  std::error_code ignored;
  for (const fs::path& file : fs::directory_iterator(folder, ignored)) {
    const std::string name = file.filename().string();
    if (!name.starts_with(temporary_prefix) || !name.ends_with(".tmp")) continue;
    pid_t writer = 0;
    std::from_chars(name.data() + temporary_prefix.size(), name.data() + name.size(), writer);
    if (writer > 0 && kill(writer, 0) != 0 && errno == ESRCH) fs::remove(file, ignored);
  }
}

bool file_exists(const std::string& path) {
  return access(path.c_str(), F_OK) == 0 || errno != ENOENT;
}

bool is_same_file(const std::string& left, const std::string& right) {
  std::error_code missing;
  return fs::is_regular_file(left, missing) && fs::equivalent(left, right, missing);
}

}  // namespace io
