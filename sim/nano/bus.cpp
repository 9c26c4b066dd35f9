// Loads and stores that reach a device.
#include "sim/nano/bus.hpp"

#include <algorithm>

namespace sim::nano {
namespace {

constexpr std::size_t printed_limit = 2048;
constexpr Word reset_register = 0x08;
constexpr Word reset_key_register = 0x0C;
constexpr Word reset_key = 0x4B5A6978;

Word word_offset(const Block& block, Word address) {
  return (address - block.base) & ~Word{3};
}

Word part_of(Word word, Word address, Word size) {
  return word >> address % 4 * 8 & size_mask(size);
}

// Of the flash controller, only the setting of wait states is emulated.
bool is_stray(const Block& block, Word offset) {
  return block.device <= Device::unemulated ||
         (block.device == Device::flash_control && offset != 0);
}

}  // namespace

// The time and the buttons are what a game polls, so they do not wait for the general case.
Word Bus::read_polled_device(const Access& access) {
  if (access.size != 4) return read_any_device(access);
  if (const Word offset = access.address - system_timer_base; offset < SystemTimer::time_end) {
    if (offset == 0) clock_read_at_ = access.now;
    return chip_.system_timer.read(offset, access.now);
  }
  const Block& block = block_at(access.address);
  if (block.device != Device::gpio) return read_any_device(access);
  advance_stream(access.now);
  return read_gpio(block, access.address - block.base);
}

inline Word Bus::read_gpio(const Block& block, Word offset) const {
  if (offset != Gpio::input_register) return gpio_[block.index].read(offset);
  return chip_.rcu.runs(block.gate) ? pin_levels(Port{block.index}) : 0;
}

[[gnu::noinline]] Word Bus::read_any_device(const Access& access) {
  const Block& block = block_at(access.address);
  const Word offset = word_offset(block, access.address);
  if (is_stray(block, offset)) note_stray(block, access, false);
  catch_up(block, access.now);
  const Word word = block.device == Device::spi ? read_spi(spi_[block.index], offset)
                                                : register_value(block, offset, access.now);
  if (block.device == Device::system_timer && offset == 0) {
    clock_read_at_ = access.now;
  } else if (block.device == Device::adc && chip_.adc.changed_by_reading(offset)) {
    if (chip_.adc.interrupt()) ask_for_attention();
    chip_.adc.after_read(offset);
  }
  return part_of(word, access.address, access.size);
}

[[gnu::flatten]] void Bus::write_device(const Access& access, Word value) {
  constexpr const Block& port = block_at(port_b_base);
  constexpr const Block& spi = block_at(spi0_base);
  const Word offset = access.address - port.base;
  if (access.size == 4 && offset < port.size && chip_.rcu.runs(port.gate)) {
    advance_stream(access.now);
    write_gpio(port_b, offset, value, access);
  } else if (access.size == 4 && access.address == spi.base + Spi::data_register &&
             chip_.rcu.runs(spi.gate)) {
    advance_stream(access.now);
    write_spi(spi, Spi::data_register, value, access);
  } else {
    write_any_device(access, value);
  }
}

[[gnu::noinline]] void Bus::write_any_device(const Access& access, Word value) {
  const Block& block = block_at(access.address);
  const Word offset = word_offset(block, access.address);
  if (is_stray(block, offset)) return note_stray(block, access, true);
  if (!chip_.rcu.runs(block.gate)) return;
  catch_up(block, access.now);
  if (block.device == Device::eclic) {
    for (Word index = 0; index < access.size; ++index) {
      chip_.eclic.write_byte(access.address - block.base + index, bits(value, 8 * index, 8));
    }
  } else if (access.size < 4) {
    const Word shift = access.address % 4 * 8;
    const Word mask = size_mask(access.size) << shift;
    value = (register_value(block, offset, access.now) & ~mask) | (value << shift & mask);
  }
  if (block.device == Device::gpio) return write_gpio(Port{block.index}, offset, value, access);
  if (block.device == Device::spi) return write_spi(block, offset, value, access);
  ++changes_;
  const bool adc_was_asking = chip_.adc.interrupt();
  write_register(block, offset, value, access);
  if (block.device == Device::adc && chip_.adc.interrupt() == adc_was_asking) return;
  // An edge must not be missed where a line falls and rises again before the next advance().
  chip_.eclic.set_lines(interrupt_lines(access.now));
  ask_for_attention();
}

void Bus::catch_up(const Block& block, Cycle now) {
  if (block.device == Device::system_timer) return;
  advance_stream(now);
  if (block.device == Device::timer) chip_.timers[block.index].advance(now);
  if (block.device == Device::spi) {
    while (now >= spi_[1].frame_end()) spi_[1].finish_frame();
  }
}

Word Bus::register_value(const Block& block, Word offset, Cycle now) const {
  switch (block.device) {
    case Device::gpio:
      return read_gpio(block, offset);
    case Device::spi:
      return spi_[block.index].read(offset);
    case Device::system_timer:
      return chip_.system_timer.read(offset, now);
    case Device::rcu:
      return chip_.rcu.read(offset);
    case Device::eclic:
      return chip_.eclic.read(offset);
    case Device::dma:
      return chip_.dma.read(offset);
    case Device::adc:
      return chip_.adc.read(offset, adc_channels());
    case Device::usart:
      return chip_.usart.read(offset, now);
    case Device::timer:
      return chip_.timers[block.index].read(offset);
    case Device::exti:
      return chip_.exti.read(offset);
    case Device::afio:
      return chip_.afio.read(offset);
    case Device::flash_control:
      return offset == 0 ? chip_.flash_wait_states : 0;
    case Device::signature:
      return offset == 0 ? ram_size / 1024 << 16 | flash_size / 1024 : 0;
    default:
      return 0;
  }
}

void Bus::write_register(const Block& block, Word offset, Word value, const Access& access) {
  switch (block.device) {
    case Device::system_timer:
      return chip_.system_timer.write(offset, value, access.now);
    case Device::rcu:
      return write_rcu(offset, value, access.now);
    case Device::dma:
      chip_.dma.write(offset, value);
      return start_dma(access);
    case Device::adc:
      chip_.adc.write(offset, value, adc_channels());
      return check_mode(block, chip_.adc.in_unemulated_mode(), access.pc);
    case Device::usart: {
      const int divider = chip_.rcu.divider(block.gate.bus);
      if (const auto sent = chip_.usart.write(offset, value, access.now, divider)) print(*sent);
      return check_mode(block, chip_.usart.in_unemulated_mode(), access.pc);
    }
    case Device::timer: {
      // Timers run at twice the speed of a bus that is divided.
      Timer& timer = chip_.timers[block.index];
      timer.write(offset, value, std::max(1, chip_.rcu.divider(block.gate.bus) / 2));
      return check_mode(block, timer.in_unemulated_mode(), access.pc);
    }
    case Device::exti:
      update_exti();
      chip_.exti.write(offset, value);
      return check_mode(block, chip_.exti.in_unemulated_mode(), access.pc);
    case Device::afio:
      chip_.afio.write(offset, value);
      update_exti();
      return check_mode(block, chip_.afio.in_unemulated_mode(), access.pc);
    case Device::flash_control:
      chip_.flash_wait_states = value;
      return;
    case Device::debug:
      if (offset == reset_key_register) chip_.reset_unlocked = value == reset_key;
      if (offset == reset_register && (value & 1) != 0)
        chip_.reset_requested = chip_.reset_unlocked;
      return;
    default:
      return;
  }
}

void Bus::write_gpio(Port port, Word offset, Word value, const Access& access) {
  Gpio& gpio = gpio_[port];
  if (!gpio.changed_by(offset, value)) return;
  ++changes_;
  const Word was_low = gpio.driven_low();
  gpio.write(offset, value);
  if (port == port_b) update_lcd_pins();
  if (port == port_a && (was_low & gpio.driven_high() & lcd_clock_pin) != 0) {
    lcd_.receive_bit((gpio.driven_high() & lcd_data_in_pin) != 0);
    sender_pc_ = access.pc;
    note_lcd_trouble(sender_pc_);
  }
  if (chip_.exti.watches_pins()) update_exti();
}

void Bus::write_spi(const Block& block, Word offset, Word value, const Access& access) {
  ++changes_;
  Spi& spi = spi_[block.index];
  spi.write(offset, value, access.now, chip_.rcu.divider(block.gate.bus));
  if (block.index == 0) sender_pc_ = access.pc;
  if (offset == Spi::data_register && !spi.uses_dma() && !spi.has_interrupts()) return;
  check_mode(block, spi.in_unemulated_mode(), access.pc);
  feed_lcd(access.now);
  ask_for_attention();
}

void Bus::write_rcu(Word offset, Word value, Cycle now) {
  chip_.rcu.write(offset, value);
  for (const Block& block : blocks) {
    if (!chip_.rcu.holds_in_reset(block.gate)) continue;
    if (block.device == Device::gpio) gpio_[block.index] = {};
    if (block.device == Device::spi) spi_[block.index] = {};
    if (block.device == Device::timer) chip_.timers[block.index] = {};
    if (block.device == Device::adc) chip_.adc = {};
    if (block.device == Device::usart) chip_.usart = {};
    if (block.device == Device::afio) chip_.afio = {};
  }
  update_lcd_pins();
  feed_lcd(now);
}

void Bus::note_stray(const Block& block, const Access& access, bool writing) {
  if (block.device != Device::nothing) {
    unemulated.keep_first({"{name}", access.pc, 0, block.name});
  } else if (writing) {
    warning.keep_first({"wrote to {value}, which is not RAM,", access.pc, access.address});
  } else {
    warning.keep_first({"read from {value}, where there is no memory,", access.pc, access.address});
  }
}

void Bus::check_mode(const Block& block, bool is_unemulated, Word pc) {
  if (is_unemulated) unemulated.keep_first({"a mode of {name}", pc, 0, block.name});
}

void Bus::print(char character) {
  if (printed_.size() == 2 * printed_limit) printed_.erase(0, printed_limit);
  printed_ += character;
  ++printed_count_;
}

std::string_view Bus::printed() const {
  return std::string_view(printed_).substr(printed_.size() -
                                           std::min(printed_.size(), printed_limit));
}

std::optional<SteadyValue> Bus::steady_value(Word address, Word size, Cycle now) const {
  const Block& block = block_at(address);
  const Word offset = word_offset(block, address);
  if (is_stray(block, offset)) {
    if ((block.device == Device::nothing ? warning : unemulated).empty()) return std::nullopt;
    return SteadyValue{};
  }
  SteadyValue steady{part_of(register_value(block, offset, now), address, size)};
  if (block.device == Device::spi) {
    const Spi& spi = spi_[block.index];
    if (spi.changed_by_reading(offset)) return std::nullopt;
    if (block.index != 0 || !streaming() || !spi.saturated()) steady.until = spi.frame_end();
  } else if (block.device == Device::timer) {
    Timer timer = chip_.timers[block.index];
    timer.advance(now);
    steady = {part_of(timer.read(offset), address, size), timer.next_change(offset)};
  } else if (block.device == Device::dma) {
    if (offset != Dma::flags_register && streaming()) steady.until = spi_[0].frame_end();
  } else if (block.device == Device::usart) {
    steady.until = chip_.usart.next_change(now);
  } else if (block.device == Device::system_timer) {
    if (offset < SystemTimer::time_end) return std::nullopt;
  } else if (block.device == Device::adc && chip_.adc.changed_by_reading(offset)) {
    return std::nullopt;
  }
  return steady;
}

std::optional<ClockView> Bus::clock_at(Word address, Word size) const {
  const Block& block = block_at(address);
  const Word offset = address - block.base;
  if (block.device != Device::system_timer || size != 4 || offset >= SystemTimer::time_end) {
    return std::nullopt;
  }
  return chip_.system_timer.clock(offset != 0);
}

bool Bus::ignores_write(Word address, Word size, Word value) const {
  const Block& block = block_at(address);
  const Word offset = word_offset(block, address);
  if (is_stray(block, offset)) {
    return !(block.device == Device::nothing ? warning : unemulated).empty();
  }
  if (!chip_.rcu.runs(block.gate)) return true;
  return block.device == Device::gpio && size == 4 && !gpio_[block.index].changed_by(offset, value);
}

void Bus::hash(Hasher& hasher) const {
  hasher.add(std::string_view(reinterpret_cast<const char*>(ram_.data()), ram_.size()));
  hasher.add(chip_.rcu, chip_.system_timer, chip_.eclic, chip_.dma, chip_.adc, chip_.usart,
             chip_.exti, chip_.afio, chip_.flash_wait_states, chip_.reset_unlocked,
             chip_.reset_requested, lcd_, printed(), sender_pc_, warning, unemulated);
  hasher.add_each(chip_.timers);
  hasher.add_each(gpio_);
  hasher.add_each(spi_);
  hasher.add_each(pressed_);
}

}  // namespace sim::nano
