#include "grading/sandbox/warden/modes.hpp"

#include <fcntl.h>
#include <linux/seccomp.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>

#include <algorithm>
#include <array>
#include <climits>
#include <cstring>

namespace grading::warden {
namespace {

using io::Descriptor;

// One byte, with room for one descriptor beside it.
struct Parcel {
  char byte = 0;
  iovec data{&byte, 1};
  alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(int))> room{};
  msghdr message{
      .msg_iov = &data, .msg_iovlen = 1, .msg_control = room.data(), .msg_controllen = room.size()};
};

// As the warden can name it.
std::string path_in(const std::string& process, int from, std::uint64_t address) {
  const Descriptor memory(open((process + "mem").c_str(), O_RDONLY | O_CLOEXEC));
  std::array<char, PATH_MAX> text{};
  if (pread(memory.get(), text.data(), text.size() - 1, address) <= 0) return {};
  std::string path = text.data();
  constexpr std::string_view itself = "/proc/self/";
  if (path.starts_with(itself)) return path.replace(0, itself.size(), process);
  if (path.starts_with('/')) return path;
  return process + (from == AT_FDCWD ? "cwd" : "fd/" + std::to_string(from)) + '/' + path;
}

// Gives 0 or an errno. The file is opened first, so that it cannot be swapped after the test.
int change_mode(const std::string& path, mode_t mode, const std::vector<std::string>& writable) {
  const Descriptor file(open(path.c_str(), O_PATH | O_CLOEXEC));
  if (!file) return errno;
  const std::string opened = "/proc/self/fd/" + std::to_string(file.get());
  std::array<char, PATH_MAX> name{};
  if (readlink(opened.c_str(), name.data(), name.size() - 1) < 0) return errno;
  const std::string place = std::string(name.data()) + '/';
  const auto holds_it = [&](const std::string& folder) { return place.starts_with(folder + '/'); };
  if (std::ranges::none_of(writable, holds_it)) return EPERM;
  return chmod(opened.c_str(), mode & ACCESSPERMS) == 0 ? 0 : errno;
}

int make_call(const seccomp_notif& call, const std::vector<std::string>& writable) {
  const std::string process = "/proc/" + std::to_string(call.pid) + '/';
  const auto* arguments = call.data.args;
  const int descriptor = static_cast<int>(arguments[0]);
  switch (call.data.nr) {
#ifdef SYS_chmod
    case SYS_chmod:
      return change_mode(path_in(process, AT_FDCWD, arguments[0]), arguments[1], writable);
#endif
    case SYS_fchmod:
      return change_mode(process + "fd/" + std::to_string(descriptor), arguments[1], writable);
    case SYS_fchmodat:
      return change_mode(path_in(process, descriptor, arguments[1]), arguments[2], writable);
    default:
      return ENOSYS;
  }
}

}  // namespace

void send_listener(int socket, int listener) {
  Parcel parcel;
  cmsghdr* header = CMSG_FIRSTHDR(&parcel.message);
  header->cmsg_len = CMSG_LEN(sizeof listener);
  header->cmsg_level = SOL_SOCKET;
  header->cmsg_type = SCM_RIGHTS;
  std::memcpy(CMSG_DATA(header), &listener, sizeof listener);
  io::checked(sendmsg(socket, &parcel.message, 0), "reach the warden");
}

Descriptor receive_listener(int socket) {
  Parcel parcel;
  const cmsghdr* header =
      recvmsg(socket, &parcel.message, 0) > 0 ? CMSG_FIRSTHDR(&parcel.message) : nullptr;
  int listener = -1;
  if (header) std::memcpy(&listener, CMSG_DATA(header), sizeof listener);
  return Descriptor(listener);
}

void answer_chmod(int listener, const std::vector<std::string>& writable) {
  seccomp_notif call{};
  if (ioctl(listener, SECCOMP_IOCTL_NOTIF_RECV, &call) != 0) return;
  seccomp_notif_resp answer{.id = call.id, .error = -make_call(call, writable)};
  ioctl(listener, SECCOMP_IOCTL_NOTIF_SEND, &answer);
}

}  // namespace grading::warden
