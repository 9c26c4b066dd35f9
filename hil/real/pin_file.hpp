// How a rig is wired. docs/tas/rig.md describes the file.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "hil/capture/capture.hpp"
#include "hil/core/rig.hpp"

namespace hil {

// A line's number on its GPIO chip, which on a Pi is the BCM number.
using Offset = unsigned;

enum class FlashTool { openocd, dfu_util, stm32flash };
constexpr std::array<std::string_view, 3> flash_tool_names{"openocd", "dfu-util", "stm32flash"};

struct PinFile {
  struct Jtag {
    Offset tck = 0, tms = 0, tdi = 0, tdo = 0;
  };
  struct Flash {
    FlashTool tool = FlashTool::openocd;
    std::string program;
    std::vector<std::string> options;  // Put before Playgrade's own.
    std::optional<Jtag> jtag;
  };
  struct Capture {
    capture::AnalyserOptions analyser;
    capture::Hertz spi_clock = capture::usual_spi_clock;
  };

  std::string name;
  std::string chip;  // Its label.
  std::string carrier = "2023-v0";
  std::string serial;
  int baud = 115200;
  Time late_limit = milliseconds(2);
  std::array<std::optional<Offset>, button_pins.size()> buttons;
  Offset reset = 0;
  std::optional<Offset> dc;
  std::optional<Offset> boot0;
  Offset highest_offset = 0;
  Flash flash;
  std::optional<Capture> capture;
};

// Both throw InputError with the file, the line and the cause.
PinFile parse_pin_file(std::string_view bytes, const std::string& name);
// A file, or the name of a ready one.
PinFile load_pin_file(const std::string& name);

std::vector<std::string_view> ready_pin_files();

}  // namespace hil
