// Flashing through OpenOCD, dfu-util or stm32flash.
#pragma once

#include "hil/real/jtag_bridge.hpp"
#include "hil/real/pin_file.hpp"

namespace hil {

// The lines that decide how the board starts.
class BootLines {
 public:
  virtual ~BootLines() = default;

  virtual void hold_reset(bool held) = 0;
  virtual void set_boot0(bool high) = 0;
  // They are held for as long as what it gives lasts.
  virtual std::unique_ptr<JtagLines> take_jtag(const PinFile::Jtag& offsets) = 0;
};

struct ReadyFlasher {
  std::shared_ptr<Flasher> flasher;
  std::string description;  // Its path and version.
};

// Throws RigError if the program is missing or too old.
ReadyFlasher make_flasher(const PinFile& file, std::shared_ptr<BootLines> lines,
                          std::shared_ptr<Clock> clock);

}  // namespace hil
