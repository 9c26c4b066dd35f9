// What passes between the devices: pins, interrupt lines, and the stream from DMA to the LCD.
#include <algorithm>

#include "sim/nano/bus.hpp"

namespace sim::nano {
namespace {

constexpr Word software_interrupt = 3;
constexpr Word system_timer_interrupt = 7;
constexpr Word first_exti_interrupt = 25;
constexpr Word first_dma_interrupt = 30;
constexpr Word adc_interrupt = 37;
constexpr Word exti_5_to_9_interrupt = 42;
constexpr Word first_spi_interrupt = 54;
constexpr Word usart_interrupt = 56;
constexpr Word exti_10_to_15_interrupt = 59;
constexpr std::array<Word, 7> timer_interrupts{44, 47, 48, 49, 69, 73, 74};

constexpr Word longest_stream_burst = 1024;

bool sends_to_spi0(const DmaChannel& channel) {
  return channel.reads_memory() && channel.peripheral(0).address == spi0_base + Spi::data_register;
}

}  // namespace

void Bus::catch_up(Cycle now) {
  advance_stream(now);
  while (now >= spi_[1].frame_end()) spi_[1].finish_frame();
  for (Timer& timer : chip_.timers) timer.advance(now);
}

void Bus::advance(Cycle now) {
  catch_up(now);
  Cycle next = chip_.system_timer.next_interrupt(now);
  for (const Timer& timer : chip_.timers) next = std::min(next, timer.next_interrupt());
  for (const Spi& spi : spi_) {
    if (spi.has_interrupts()) next = std::min(next, spi.frame_end());
  }
  if (chip_.usart.has_interrupts()) next = std::min(next, chip_.usart.next_change(now));
  if (streaming()) {
    const Cycle frames = chip_.dma.channels[lcd_channel].until_flag() - 1;
    next = std::min(next, spi_[0].frame_end() + frames * spi_[0].frame_cycles());
  }
  next_event_ = next;
  chip_.eclic.set_lines(interrupt_lines(now));
}

Eclic::Sources Bus::interrupt_lines(Cycle now) const {
  Eclic::Sources lines;
  const auto raise_if = [&lines](bool asking, Word id) {
    if (asking) lines[id] = true;
  };
  raise_if(chip_.system_timer.software_interrupt(), software_interrupt);
  raise_if(chip_.system_timer.interrupt(now), system_timer_interrupt);
  raise_if(chip_.adc.interrupt(), adc_interrupt);
  raise_if(chip_.usart.interrupt(now), usart_interrupt);
  for (Word index = 0; index < spi_.size(); ++index) {
    raise_if(spi_[index].interrupt(), first_spi_interrupt + index);
  }
  for (Word index = 0; index < chip_.dma.channels.size(); ++index) {
    raise_if(chip_.dma.channels[index].interrupt(), first_dma_interrupt + index);
  }
  for (Word index = 0; index < chip_.timers.size(); ++index) {
    raise_if(chip_.timers[index].interrupt(), timer_interrupts[index]);
  }
  const Word pins = chip_.exti.interrupts();
  lines |= Eclic::Sources(bits(pins, 0, 5)) << first_exti_interrupt;
  raise_if(bits(pins, 5, 5) != 0, exti_5_to_9_interrupt);
  raise_if(bits(pins, 10, 6) != 0, exti_10_to_15_interrupt);
  return lines;
}

void Bus::press(const Pins& pins, Cycle now) {
  if (pins != Pins{}) lcd_.uncover();
  pressed_ = pins;
  update_exti();
  advance(now);
  ask_for_attention();
}

void Bus::reset(Cycle now) {
  chip_ = {.rcu = Rcu(true), .system_timer = SystemTimer(now)};
  gpio_ = {};
  spi_ = {};
  update_lcd_pins();
  ask_for_attention();
}

Word Bus::pin_levels(Port port) const {
  Word high = pressed_[port];
  if (port == port_a && spi_[0].enabled() && spi_[0].clock_idles_high()) {
    high |= gpio_[port].alternates() & lcd_clock_pin;
  }
  return gpio_[port].levels(high, pulled_down_pins[port]);
}

// Channels 0 to 7 are port A's first pins, and 8 and 9 are port B's.
Word Bus::adc_channels() const {
  const auto high = [this](Port port) { return pressed_[port] | pin_levels(port); };
  return bits(high(port_a), 0, 8) | bits(high(port_b), 0, 2) << 8;
}

void Bus::update_exti() {
  Word levels = 0;
  for (unsigned line = 0; line < 16; ++line) {
    const Word port = chip_.afio.port_of_line(line);
    if (port < port_count) levels |= pin_levels(Port{port}) & bit(line);
  }
  const Word before = chip_.exti.interrupts();
  chip_.exti.set_levels(levels);
  if (chip_.exti.interrupts() != before) ask_for_attention();
}

bool Bus::feeds_lcd() const {
  const DmaChannel& channel = chip_.dma.channels[lcd_channel];
  return spi_[0].uses_dma() && channel.active() && sends_to_spi0(channel) &&
         chip_.rcu.runs(dma_gate);
}

bool Bus::streams_from(Word word_address) const {
  if (!streaming()) return false;
  const DmaChannel& channel = chip_.dma.channels[lcd_channel];
  return word_address + 3 >= channel.memory(0).address &&
         word_address <= channel.memory(channel.total() - 1).address;
}

void Bus::start_dma(const Access& access) {
  for (Word index = 0; index < chip_.dma.channels.size(); ++index) {
    DmaChannel& channel = chip_.dma.channels[index];
    while (channel.active() && channel.copies_memory()) {
      DmaChannel::Place from = channel.peripheral(channel.done());
      DmaChannel::Place to = channel.memory(channel.done());
      if (channel.reads_memory()) std::swap(from, to);
      if (!in_ram(to.address) || !(in_ram(from.address) || in_flash(from.address))) break;
      write_ram(to.address, to.size, read_for_dma(from));
      channel.count_transfers(1);
    }
    const bool to_lcd = index == lcd_channel && sends_to_spi0(channel);
    if (channel.active() && (channel.copies_memory() || !to_lcd)) {
      unemulated.keep_first(
          {"DMA with the device at {value}", access.pc, channel.peripheral(0).address});
    }
  }
  sender_pc_ = access.pc;
  feed_lcd(access.now);
}

Word Bus::read_for_dma(DmaChannel::Place place) {
  if (in_ram(place.address)) return read_ram(place.address, place.size);
  if (in_flash(place.address)) return read_flash(place.address, place.size);
  warning.keep_first(
      {"had DMA read {value}, where there is no memory,", sender_pc_, place.address});
  return 0;
}

void Bus::feed_lcd(Cycle now) {
  DmaChannel& channel = chip_.dma.channels[lcd_channel];
  while (spi_[0].wants_dma() && feeds_lcd()) {
    const Word value = read_for_dma(channel.memory(channel.done()));
    spi_[0].fill_buffer(value & size_mask(channel.peripheral(0).size));
    spi_[0].start_if_idle(now);
    channel.count_transfers(1);
  }
}

void Bus::finish_lcd_frames(Cycle now) {
  Spi& spi = spi_[0];
  while (now >= spi.frame_end()) {
    const Cycle end = spi.frame_end();
    if (!spi.uses_dma() || !stream_burst(now)) send_to_lcd(spi.finish_frame());
    note_forbidden_spi();
    note_lcd_trouble(sender_pc_);
    if (spi.uses_dma()) feed_lcd(end);
  }
}

// Sends many frames as finish_lcd_frames would, but asks what it can only once.
bool Bus::stream_burst(Cycle now) {
  Spi& spi = spi_[0];
  DmaChannel& channel = chip_.dma.channels[lcd_channel];
  if (!feeds_lcd() || spi.wants_dma() || !spi.enabled()) return false;
  const Cycle due = (now - spi.frame_end()) / spi.frame_cycles() + 1;
  const auto count =
      static_cast<Word>(std::min<Cycle>({due, channel.until_flag(), longest_stream_burst}));
  const DmaChannel::Place first = channel.memory(channel.done());
  const Word stride = channel.memory(channel.done() + 1).address - first.address;
  const Word last = first.address + (count - 1) * stride;
  const bool from_ram = in_ram(first.address) && in_ram(last);
  if (!from_ram && !(in_flash(first.address) && in_flash(last))) return false;
  const Word mask = size_mask(channel.peripheral(0).size);
  const auto value = [=, this](Word index) {
    const Word address = first.address + index * stride;
    return mask & (from_ram ? read_ram(address, first.size) : read_flash(address, first.size));
  };
  constexpr Word held = 2;  // In the shift register and the buffer.
  if (count > 4 * held && lcd_is_wired() && spi.streams_words() && lcd_.takes_pairs()) {
    // Pixels go straight from memory. The first and last pass through SPI0, to leave it as it
    // would be.
    std::array<std::uint16_t, longest_stream_burst> pixels;
    for (Word index = 0; index < held; ++index) {
      pixels[index] = static_cast<std::uint16_t>(spi.finish_frame().data);
      spi.fill_buffer(value(index));
    }
    const Word direct = count - held;
    if (from_ram && stride == 2 && first.size == 2 && mask >= 0xFFFF) {
      std::memcpy(&pixels[held], &ram_[first.address - ram_base], std::size_t{2} * direct);
    } else {
      for (Word index = 0; index < direct; ++index)
        pixels[held + index] = static_cast<std::uint16_t>(value(index));
    }
    lcd_.receive_pixels(std::span(pixels).first(count));
    spi.pass_frames(direct - held);
    for (Word index = direct; index < count; ++index) {
      spi.finish_frame();
      spi.fill_buffer(value(index));
    }
  } else {
    for (Word index = 0; index < count; ++index) {
      send_to_lcd(spi.finish_frame());
      spi.fill_buffer(value(index));
    }
  }
  channel.count_transfers(count);
  return true;
}

inline void Bus::send_to_lcd(Spi::Frame frame) {
  if (!lcd_is_wired()) return;
  if (frame.wide) return lcd_.receive_pair(frame.data);
  lcd_.receive(frame.data);
}

inline void Bus::note_forbidden_spi() {
  if (lcd_allows_spi()) return;
  if (!lcd_is_wired() || (gpio_[port_b].driven_high() & lcd_deselect_pin) != 0) return;
  if (has_wrong_spi_edge()) {
    spi_warning.keep_first(
        {"sent to the LCD in SPI mode {number}, where its datasheet allows 0 and 3,", sender_pc_,
         spi_[0].mode()});
  } else {
    spi_warning.keep_first({"sent to the LCD at {number} kHz, where its datasheet allows 15 MHz,",
                            sender_pc_,
                            static_cast<Word>(chip_.rcu.cycles_per_ms() / lcd_bit_cycles())});
  }
}

}  // namespace sim::nano
