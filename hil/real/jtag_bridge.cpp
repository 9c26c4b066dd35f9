#include "hil/real/jtag_bridge.hpp"

#include <fmt/core.h>
#include <sys/un.h>

namespace hil {
namespace {

// A request is one letter. Those for the adapter's lamp and for the end need nothing done.
std::string answer_requests(std::string_view requests, JtagLines& lines) {
  std::string answers;
  for (const char request : requests) {
    if (request >= '0' && request <= '7') {
      const int bits = request - '0';
      lines.drive((bits & 4) != 0, (bits & 2) != 0, (bits & 1) != 0);
    } else if (request >= 'r' && request <= 'u') {
      lines.hold_reset(((request - 'r') & 1) != 0);
    } else if (request == 'R') {
      answers += lines.read_tdo() ? '1' : '0';
    }
  }
  return answers;
}

void serve_openocd(const io::Descriptor& client, JtagLines& lines) {
  std::array<char, 4096> requests{};
  for (;;) {
    const ssize_t count = read(client.get(), requests.data(), requests.size());
    if (count < 0 && errno == EINTR) continue;
    if (count <= 0) return;
    const std::string answers =
        answer_requests({requests.data(), static_cast<std::size_t>(count)}, lines);
    if (!answers.empty()) send(client.get(), answers.data(), answers.size(), MSG_NOSIGNAL);
  }
}

}  // namespace

JtagBridge::JtagBridge(JtagLines& lines, const std::string& folder)
    : listener_(io::checked(socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0), "make a socket")) {
  // The folder's own path may be too long for a socket's address.
  const io::Descriptor place(
      io::checked(open(folder.c_str(), O_PATH | O_CLOEXEC), "open " + folder));
  sockaddr_un address{.sun_family = AF_UNIX};
  fmt::format_to(address.sun_path, "/proc/self/fd/{}/{}", place.get(), socket_name);
  io::checked(bind(listener_.get(), reinterpret_cast<sockaddr*>(&address), sizeof address),
              "make a socket in " + folder);
  io::checked(listen(listener_.get(), 1), "listen for OpenOCD");
  server_ = std::thread([this, &lines] {
    try {
      const io::Descriptor client(accept4(listener_.get(), nullptr, nullptr, SOCK_CLOEXEC));
      if (client) serve_openocd(client, lines);
    } catch (...) {
      failure_ = std::current_exception();
    }
  });
}

void JtagBridge::finish() {
  stop();
  if (failure_) std::rethrow_exception(failure_);
}

void JtagBridge::stop() {
  shutdown(listener_.get(), SHUT_RDWR);  // Ends the wait for an OpenOCD that never came.
  if (server_.joinable()) server_.join();
}

}  // namespace hil
