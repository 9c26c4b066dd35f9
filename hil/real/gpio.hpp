// All that the rig asks of libgpiod, whichever version it is built with.
#pragma once

#include <memory>
#include <string>

#include "hil/core/rig.hpp"

namespace hil::gpio {

// These throw std::system_error.

std::string library_version();

struct Chip {
  std::string path;
  std::string label;
  unsigned lines = 0;
};

Chip read_chip(const std::string& path);

// The name under which a line is held.
std::string holder_of(const std::string& chip_path, unsigned offset);

// One line, held until it is destroyed. An output starts inactive.
class Line {
 public:
  enum class Mode {
    active_high,
    open_drain,  // Low while it is active, and otherwise left to the board's pull-up.
    input,
    edges,
  };

  Line(const std::string& chip_path, unsigned offset, Mode mode, const std::string& holder);
  Line(const Line&) = delete;
  Line& operator=(const Line&) = delete;
  ~Line();

  // Safe in a signal handler. False, with errno, if it failed.
  bool set(bool active) noexcept;
  bool is_high();
  // Never waits. The times are CLOCK_MONOTONIC's.
  Edges read_edges();

 private:
  struct Request;
  std::unique_ptr<Request> request_;
};

}  // namespace hil::gpio
