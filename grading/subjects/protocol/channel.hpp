#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

namespace grading::protocol {

// Thrown where a program stops being of use.
struct Fault {
  // The sandbox's name for how it ended, or one of those below.
  std::string name;
  std::string detail;  // A sentence.
};

constexpr std::string_view exit_fault = "exited";        // It ended by itself, with no error.
constexpr std::string_view flood_fault = "flood";        // It says too much.
constexpr std::string_view protocol_fault = "protocol";  // A message is malformed.
constexpr std::string_view unrepeatable_fault = "unrepeatable";

// The stdin and stdout of a running program, which ends with this.
class Channel {
 public:
  virtual ~Channel() = default;

  // Both throw Fault.
  virtual void send(std::string_view line) = 0;
  virtual std::string receive() = 0;
};

// Starts the program afresh.
using Launcher = std::function<std::unique_ptr<Channel>()>;

}  // namespace grading::protocol
