#include "hil/capture/sigrok_process.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <thread>

#include "hil/capture/capture.hpp"
#include "io/program.hpp"
#include "sim/core/one_line.hpp"
#include "sim/core/text.hpp"

namespace hil::capture {
namespace {

using namespace std::chrono_literals;
using io::checked;

constexpr int pipe_size = 1 << 20;
constexpr auto time_to_stop = 2s;

}  // namespace

SigrokProcess::SigrokProcess(const std::string& program, std::vector<std::string> arguments) {
  auto [its_input, input] = io::open_socket_pair(SOCK_STREAM);
  auto [output, its_output] = io::open_pipe();
  input_ = std::move(input);
  output_ = std::move(output);
  // The usual 64 KB is about a millisecond of samples. A refusal only leaves less slack.
  fcntl(output_.get(), F_SETPIPE_SZ, pipe_size);
  errors_ = io::Descriptor(checked(memfd_create("errors", MFD_CLOEXEC), "run sigrok-cli"));
  arguments.insert(arguments.begin(), program);
  try {
    // In a group of its own, Ctrl-C does not look like a failing analyser.
    pid_ = io::start_program({.words = std::move(arguments),
                              .streams = {its_input.get(), its_output.get(), errors_.get()},
                              .signal_if_orphaned = 0,
                              .has_own_session = true});
  } catch (const std::system_error& error) {
    throw CaptureError(fmt::format(
        "cannot run {}: {}; install the packages sigrok-cli and sigrok-firmware-fx2lafw",
        sim::printable(program), error.code().message()));
  }
}

std::optional<std::size_t> SigrokProcess::read(std::span<std::uint8_t> buffer,
                                               std::chrono::milliseconds patience) {
  pollfd wanted{.fd = output_.get(), .events = POLLIN};
  const auto ready = TEMP_FAILURE_RETRY(poll(&wanted, 1, static_cast<int>(patience.count())));
  if (checked(ready, "hear sigrok-cli") == 0) return std::nullopt;
  return checked(::read(output_.get(), buffer.data(), buffer.size()), "hear sigrok-cli");
}

bool SigrokProcess::stop() {
  if (pid_ == 0) return succeeded_;
  input_ = {};
  // It lets go of the analyser in good order only if its last samples are taken.
  const auto deadline = std::chrono::steady_clock::now() + time_to_stop;
  std::vector<char> discarded(pipe_size);
  fcntl(output_.get(), F_SETFL, O_NONBLOCK);
  int status = 0;
  while (waitpid(pid_, &status, WNOHANG) == 0) {
    if (std::chrono::steady_clock::now() > deadline) kill(-pid_, SIGKILL);
    if (::read(output_.get(), discarded.data(), discarded.size()) <= 0) {
      std::this_thread::sleep_for(1ms);
    }
  }
  pid_ = 0;
  succeeded_ = status == 0;
  return succeeded_;
}

std::string SigrokProcess::complaint() const {
  std::string text(400, '\0');
  text.resize(checked(pread(errors_.get(), text.data(), text.size(), 0), "hear sigrok-cli"));
  return sim::one_line(sim::split_lines(text), " ");
}

}  // namespace hil::capture
