#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "grading/subjects/reading.hpp"

namespace grading::protocol {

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
