#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

namespace sim {

// Something that a person supplied is wrong. The message is one line that names the cause. Any
// other exception is Playgrade's or the machine's fault.
class InputError : public std::runtime_error {
 public:
  explicit InputError(const std::string& message) : std::runtime_error(message) {}

  // "FILE:LINE: message"
  InputError(std::string_view file, int line, std::string_view message)
      : std::runtime_error(std::string(file) + ":" + std::to_string(line) + ": " +
                           std::string(message)) {}
};

// Gives what `work` gives. Its InputError, which names no file, gets this one's name unless that is
// empty.
template <class Work>
auto naming_file(const std::string& file, Work work) {
  try {
    return work();
  } catch (const InputError& error) {
    if (file.empty()) throw;
    throw InputError(file + ": " + error.what());
  }
}

}  // namespace sim
