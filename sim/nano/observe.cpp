// The board's state, in words.
#include <fmt/core.h>

#include <array>

#include "sim/core/encoding.hpp"
#include "sim/nano/board.hpp"

namespace sim::nano {
namespace {

std::string place(const Image& image, Word pc) {
  const std::string_view function = image.function_at(pc);
  return fmt::format("pc {:#010x}{}{}", pc, function.empty() ? "" : " in ", function);
}

std::string sentence(const Image& image, const Note& note) {
  if (note.empty()) return {};
  const std::string value = fmt::format("{:#010x}", note.value);
  return fmt::format(fmt::runtime(note.wording), fmt::arg("value", value),
                     fmt::arg("number", note.value), fmt::arg("name", note.name)) +
         " at " + place(image, note.pc);
}

// Why nothing has reached the LCD.
std::string_view silence(const Bus& bus) {
  const Gpio& port = bus.gpio(port_a);
  if ((port.outputs() & lcd_spi_pins) != lcd_spi_pins) {
    if (!bus.rcu().runs(spi0_gate)) return "SPI clock off";
    if (!bus.lcd_spi().enabled()) return "SPI disabled";
    if ((port.alternates() & lcd_spi_pins) != lcd_spi_pins) return "SPI pins not set up";
  }
  return (bus.gpio(port_b).driven_high() & lcd_deselect_pin) != 0 ? "not selected" : "asleep";
}

std::string_view screen(const Bus& bus) {
  const Lcd& lcd = bus.lcd();
  if (lcd.in_reset()) return "held in reset";
  if (!lcd.has_had_command()) return silence(bus);
  if (!lcd.awake()) return "asleep";
  if (!lcd.display_on()) return "display off";
  return lcd.flat() ? "one flat colour" : "on";
}

std::string_view led(const Bus& bus) {
  constexpr std::array<std::string_view, 8> colours{"off",  "red",     "green", "yellow",
                                                    "blue", "magenta", "cyan",  "white"};
  const auto lit = [&bus](Port port, Word pin) { return (bus.gpio(port).driven_low() & pin) != 0; };
  return colours[(lit(port_c, red_led_pin) ? 1 : 0) + (lit(port_a, green_led_pin) ? 2 : 0) +
                 (lit(port_a, blue_led_pin) ? 4 : 0)];
}

}  // namespace

void Board::observe(Observation& observation) const {
  const Image& image = program_->image;
  const Bus& bus = machine_.bus;
  Fields& fields = observation.fields;
  fields.set("fault", std::string(machine_.fault.name));
  fields.set("fault_detail", sentence(image, machine_.fault.detail));
  fields.set("unemulated", sentence(image, bus.unemulated));
  const bool has_both = !bus.warning.empty() && !bus.spi_warning.empty();
  fields.set("warning", sentence(image, bus.warning) + (has_both ? "; " : "") +
                            sentence(image, bus.spi_warning));
  fields.set("screen", std::string(screen(bus)));
  fields.set("location", place(image, machine_.pc));
  fields.set("pixels_written", bus.lcd().pixels_written());
  fields.set("pixels_changed", bus.lcd().pixels_changed());
  fields.set("pixels_covered", bus.lcd().pixels_covered());
  fields.set("stack_bytes", std::int64_t{machine_.stack.deepest()});
  fields.set("led", std::string(led(bus)));
  fields.set("instructions", machine_.elapsed.instructions);
  observation.picture = bus.lcd().picture();
  observation.text = as_utf8(bus.printed());
}

}  // namespace sim::nano
