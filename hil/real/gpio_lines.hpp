#pragma once

#include <optional>

#include "hil/real/flashers.hpp"
#include "hil/real/gpio.hpp"
#include "hil/real/pin_file.hpp"

namespace hil {

// The chip with the first of these labels that any chip has. Throws RigError.
gpio::Chip find_chip(const std::vector<std::string>& labels);

// A pin file's lines. Holding them is what keeps a second job off the rig, and the kernel lets go
// of them however the job ends. All are made inactive at the start, at the end, and on any signal
// that ends the program, since a Pi keeps an output's level after its holder has gone.
class GpioLines final : public Lines, public BootLines {
 public:
  GpioLines(const PinFile& file, gpio::Chip chip);
  ~GpioLines() override;

  void press(PinSet pins) override;
  void hold_reset(bool held) override;
  void watch_dc(bool watched) override;
  Edges read_edges() override;

  void set_boot0(bool high) override;
  std::unique_ptr<JtagLines> take_jtag(const PinFile::Jtag& offsets) override;

  void release_all() noexcept;

 private:
  class HeldJtag;
  using Held = std::unique_ptr<gpio::Line>;

  Held request(Offset offset, gpio::Line::Mode mode, std::string_view purpose) const;
  void set(gpio::Line& line, bool active) const;

  gpio::Chip chip_;
  std::optional<Offset> dc_offset_;
  std::array<Held, button_pins.size()> buttons_;
  Held reset_;
  Held boot0_;
  Held dc_;
  PinSet pressed_ = 0;
};

}  // namespace hil
