#pragma once

#include <sys/types.h>

#include <chrono>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>
#include "io/descriptor.hpp"

namespace hil::capture {

// A running sigrok-cli. Destroying it ends the program.
class SigrokProcess {
 public:
  // Throws CaptureError if the program cannot be started.
  SigrokProcess(const std::string& program, std::vector<std::string> arguments);
  SigrokProcess(const SigrokProcess&) = delete;
  SigrokProcess& operator=(const SigrokProcess&) = delete;
  ~SigrokProcess() { stop(); }

  // How much of its output was read: 0 at the end, and nothing if none came in time.
  std::optional<std::size_t> read(std::span<std::uint8_t> buffer,
                                  std::chrono::milliseconds patience);
  // Whether it ended with success.
  bool stop();
  // What it has said on standard error, on one line.
  std::string complaint() const;

 private:
  pid_t pid_ = 0;
  bool succeeded_ = false;
  // A continuous capture ends when its input can be read: at once for /dev/null, never for a closed
  // pipe, and for a socket when this end closes, even by a crash.
  io::Descriptor input_;
  io::Descriptor output_;
  io::Descriptor errors_;
};

}  // namespace hil::capture
