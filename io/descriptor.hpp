#pragma once

#include <fcntl.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <memory>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>

// All inline, so that the warden can use it and link nothing.
namespace io {

// Gives a system call's result, or throws std::system_error if that is negative.
template <class Result>
Result checked(Result result, const std::string& action) {
  if (result < 0) throw std::system_error(errno, std::generic_category(), "cannot " + action);
  return result;
}

// Owns a file descriptor, or none.
class Descriptor {
 public:
  Descriptor() = default;
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor() {
    if (number_ >= 0) close(number_);
  }

  int get() const { return number_; }
  explicit operator bool() const { return number_ >= 0; }

 private:
  int number_ = -1;
};

// The end to read, then the end to write. Both close on exec, as do those of a socket pair.
inline std::array<Descriptor, 2> open_pipe() {
  std::array<int, 2> ends{};
  checked(pipe2(ends.data(), O_CLOEXEC), "make a pipe");
  return {Descriptor(ends[0]), Descriptor(ends[1])};
}

inline std::array<Descriptor, 2> open_socket_pair(int type) {
  std::array<int, 2> ends{};
  checked(socketpair(AF_UNIX, type | SOCK_CLOEXEC, 0, ends.data()), "make a socket");
  return {Descriptor(ends[0]), Descriptor(ends[1])};
}

inline void write_all(const Descriptor& file, std::string_view bytes, const std::string& action) {
  while (!bytes.empty()) {
    bytes.remove_prefix(checked(write(file.get(), bytes.data(), bytes.size()), action));
  }
}

// Empty if it cannot be read. It never waits, even for a pipe.
inline std::string file_start(const std::string& path, std::size_t most_bytes) {
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  // Left unfilled, as the limit may be far more than the file holds.
  const auto start = std::make_unique_for_overwrite<char[]>(most_bytes);
  return std::string(start.get(), std::max<ssize_t>(read(file.get(), start.get(), most_bytes), 0));
}

}  // namespace io
