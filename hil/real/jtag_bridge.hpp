// Lets OpenOCD work the rig's JTAG lines through its adapter remote_bitbang. Its own adapter for
// GPIO needs libgpiod 1.6, and so is missing from Debian 13's OpenOCD.
#pragma once

#include <exception>
#include <string>
#include <thread>

#include "io/descriptor.hpp"

namespace hil {

// These throw RigError.
class JtagLines {
 public:
  virtual ~JtagLines() = default;

  // TCK changes last, so that the others are steady at its edge.
  virtual void drive(bool tck, bool tms, bool tdi) = 0;
  virtual bool read_tdo() = 0;
  virtual void hold_reset(bool held) = 0;
};

// Serves one OpenOCD on a Unix socket, from a thread of its own.
class JtagBridge {
 public:
  static constexpr const char* socket_name = "jtag.socket";

  JtagBridge(JtagLines& lines, const std::string& folder);
  ~JtagBridge() { stop(); }

  // For when OpenOCD has ended. Throws whatever went wrong with the lines.
  void finish();

 private:
  void stop();

  io::Descriptor listener_;
  std::exception_ptr failure_;
  std::thread server_;
};

}  // namespace hil
