// Gives what the wires carried to the emulator's own LCD, and looks at it every millisecond.
#include <algorithm>
#include <initializer_list>

#include "hil/capture/capture.hpp"
#include "hil/capture/spi_decoder.hpp"
#include "sim/core/error.hpp"
#include "sim/nano/devices/lcd.hpp"

namespace hil::capture {
namespace {

using sim::nano::Lcd;

Lcd running_lcd() {
  Lcd lcd;
  const auto send = [&lcd](Lcd::Command command, std::initializer_list<int> parameters = {}) {
    lcd.set_pins(true, false, false);
    lcd.receive(command);
    lcd.set_pins(true, true, false);
    for (const int parameter : parameters) lcd.receive(parameter);
  };
  send(Lcd::sleep_out);
  send(Lcd::inversion_on);        // As this glass needs.
  send(Lcd::set_format, {0x05});  // 16-bit colour.
  send(Lcd::set_access, {0xA8});  // Landscape.
  send(Lcd::set_columns, {0, 1, 0, Lcd::width});
  send(Lcd::set_rows, {0, 26, 0, 25 + Lcd::height});
  send(Lcd::turn_on);
  lcd.refresh();
  return lcd;
}

}  // namespace

struct Decoder::State {
  explicit State(const DecoderOptions& options)
      : rate(options.rate),
        spi(options.rate),
        lcd(options.already_running ? running_lcd() : Lcd()),
        shown{.picture = lcd.picture()},
        may_lack_window(options.already_running) {}

  void take(Signal signal) {
    lcd.set_pins(true, signal.kind == Signal::data, signal.kind == Signal::reset_begins);
    if (signal.kind == Signal::reset_begins) may_lack_window = false;
    if (signal.kind == Signal::command && may_lack_window && !knows_window(signal.byte)) return;
    if (signal.kind == Signal::command || signal.kind == Signal::data) lcd.receive(signal.byte);
  }

  // The window of the first pixels may have been set before the capture began, so they are left
  // out. If later ones have none either, the firmware keeps to one window: the whole panel.
  bool knows_window(std::uint8_t command) {
    had_columns = had_columns || command == Lcd::set_columns;
    had_rows = had_rows || command == Lcd::set_rows;
    if (command != Lcd::write_memory) return true;
    may_lack_window = false;
    return had_columns && had_rows;
  }

  void end_millisecond(std::vector<Frame>& frames) {
    ++milliseconds;
    lcd.refresh();
    if (lcd.picture() == shown.picture && lcd.pixels_written() == shown.pixels_written) return;
    shown = {std::chrono::milliseconds(milliseconds), lcd.picture(), lcd.pixels_written(),
             lcd.pixels_changed()};
    frames.push_back(shown);
  }

  Hertz rate;
  SpiDecoder spi;
  std::vector<Signal> signals;
  Lcd lcd;
  Frame shown;
  std::int64_t milliseconds = 0;
  bool may_lack_window;
  bool had_columns = false;
  bool had_rows = false;
};

Decoder::Decoder(const DecoderOptions& options) : state_(std::make_unique<State>(options)) {
  if (options.spi_clock <= 0) throw sim::InputError("the SPI clock must be above 0 Hz");
  require_rate(options.rate, options.spi_clock);
}

Decoder::~Decoder() = default;

std::vector<Frame> Decoder::feed(Samples samples) {
  State& state = *state_;
  std::vector<Frame> frames;
  while (!samples.empty()) {
    const std::int64_t due =
        (state.milliseconds + 1) * state.rate / 1000 - state.spi.samples_seen();
    const std::int64_t count = std::min<std::int64_t>(due, std::ssize(samples));
    state.signals.clear();
    state.spi.feed(samples.first(count), state.signals);
    for (const Signal signal : state.signals) state.take(signal);
    if (count == due) state.end_millisecond(frames);
    samples = samples.subspan(count);
  }
  return frames;
}

std::vector<Frame> Decoder::finish() {
  state_->spi.finish();
  std::vector<Frame> frames;
  if (state_->spi.samples_seen() > state_->milliseconds * state_->rate / 1000) {
    state_->end_millisecond(frames);
  }
  return frames;
}

std::chrono::nanoseconds Decoder::elapsed() const {
  const std::int64_t samples = state_->spi.samples_seen();
  const Hertz rate = state_->rate;
  return std::chrono::seconds(samples / rate) +
         std::chrono::nanoseconds(samples % rate * 1'000'000'000 / rate);
}

}  // namespace hil::capture
