// All that the core can address, and the wires between the devices.
#pragma once

#include <array>
#include <bit>
#include <cstring>
#include <optional>
#include <string>

#include "sim/nano/blocks.hpp"
#include "sim/nano/carrier.hpp"
#include "sim/nano/devices/adc.hpp"
#include "sim/nano/devices/dma.hpp"
#include "sim/nano/devices/eclic.hpp"
#include "sim/nano/devices/exti.hpp"
#include "sim/nano/devices/gpio.hpp"
#include "sim/nano/devices/lcd.hpp"
#include "sim/nano/devices/spi.hpp"
#include "sim/nano/devices/system_timer.hpp"
#include "sim/nano/devices/timer.hpp"
#include "sim/nano/devices/usart.hpp"
#include "sim/nano/note.hpp"

namespace sim::nano {

static_assert(std::endian::native == std::endian::little, "memory is kept in the guest's order");

using Flash = std::array<std::uint8_t, flash_size>;

// One aligned load or store.
struct Access {
  Word address = 0;
  Word size = 4;
  Cycle now = 0;
  Word pc = 0;
};

// What a load gives without changing anything, before `until` and before Bus::next_event().
struct SteadyValue {
  Word value = 0;
  Cycle until = never;
};

// Devices catch up with the time only when they are touched, or at next_event().
class Bus {
 public:
  // The flash must outlive this and its copies.
  explicit Bus(const Flash& flash) : flash_(&flash) {}

  // These four are for addresses that in_ram or in_flash has accepted.
  Word read_ram(Word address, Word size) const { return bytes_at(&ram_[address - ram_base], size); }
  Word read_flash(Word address, Word size) const {
    return bytes_at(&(*flash_)[address % flash_size], size);
  }
  void write_ram(Word address, Word size, Word value) {
    std::uint8_t* bytes = &ram_[address - ram_base];
    // With its size fixed, each of these is a single store.
    if (size == 1) std::memcpy(bytes, &value, 1);
    if (size == 2) std::memcpy(bytes, &value, 2);
    if (size == 4) std::memcpy(bytes, &value, 4);
  }
  // As `count` writes that are `stride` apart.
  void fill_ram(Word address, Word size, Word stride, Word count, Word value) {
    if (stride == 1) {
      std::memset(&ram_[address - ram_base], static_cast<std::uint8_t>(value), count);
    } else {
      for (Word index = 0; index < count; ++index) write_ram(address + index * stride, size, value);
    }
  }

  Word read(const Access& access) {
    if (in_ram(access.address)) return read_ram(access.address, access.size);
    return in_flash(access.address) ? read_flash(access.address, access.size) : read_device(access);
  }
  void write(const Access& access, Word value) {
    if (!in_ram(access.address)) return write_device(access, value);
    write_ram(access.address, access.size, value);
  }
  // Drawing is most of what programs do, so its few registers are looked for first.
  Word read_device(const Access& access) {
    const Word offset = access.address - spi0_base;
    if (access.size != 4 || offset > Spi::data_register) return read_polled_device(access);
    advance_stream(access.now);
    return read_spi(spi_[0], offset);
  }
  void write_device(const Access& access, Word value);

  // The bus asks to be given advance() by then, because an interrupt or a reset may be due.
  Cycle next_event() const { return next_event_; }
  void ask_for_attention() { next_event_ = 0; }
  void advance(Cycle now);
  // Only brings the devices up to date.
  void catch_up(Cycle now);

  // DMA reads memory as the program changes it, so while this holds the stream must be kept up.
  bool streaming() const { return spi_[0].busy() && feeds_lcd(); }
  void advance_stream(Cycle now) {
    if (now >= spi_[0].frame_end()) finish_lcd_frames(now);
  }

  // For reasoning about a loop without running it.
  std::optional<SteadyValue> steady_value(Word address, Word size, Cycle now) const;
  std::optional<ClockView> clock_at(Word address, Word size) const;
  bool ignores_write(Word address, Word size, Word value) const;
  bool streams_from(Word word_address) const;
  // Counts the writes to devices that did something.
  std::int64_t changes() const { return changes_; }
  Cycle clock_read_at() const { return clock_read_at_; }

  // For sending to the LCD without running the driver. The first gives the cycles that a byte would
  // take, or 0 unless the link is idle and its use can disturb nothing else.
  Cycle idle_link_speed() const {
    constexpr Gate port_gate = block_at(port_b_base).gate;
    const bool ready = spi_[0].at_rest() && spi_[0].sends_polled_bytes() && lcd_.between_bytes() &&
                       chip_.rcu.runs(spi0_gate) && chip_.rcu.runs(port_gate) &&
                       !chip_.exti.watches_pins() && lcd_is_wired() &&
                       (!spi_warning.empty() || lcd_allows_spi());
    return ready ? spi_[0].frame_cycles_at(chip_.rcu.divider(spi0_gate.bus)) : 0;
  }
  void drive_link_pins(Word change) {
    gpio_[port_b].write(Gpio::set_register, change);
    update_lcd_pins();
  }
  void send_at_once(Word byte, Word pc) {
    lcd_.receive(byte & 0xFF);
    note_lcd_trouble(pc);
  }
  // See Lcd::receive_whole.
  bool send_whole(Word bytes, Word count, Word pc) {
    if (!lcd_.receive_whole(bytes, count)) return false;
    note_lcd_trouble(pc);
    return true;
  }
  void finish_sending(Word last_byte, Word pc, Cycle frame_cycles) {
    ++changes_;
    sender_pc_ = pc;
    spi_[0].note_byte_passed(last_byte, frame_cycles);
  }

  void press(const Pins& pins, Cycle now);
  bool reset_requested() const { return chip_.reset_requested; }
  void reset(Cycle now);

  const Rcu& rcu() const { return chip_.rcu; }
  const SystemTimer& system_timer() const { return chip_.system_timer; }
  const Eclic& eclic() const { return chip_.eclic; }
  void claim_interrupt(Word id) { chip_.eclic.claim(id); }
  const Gpio& gpio(Port port) const { return gpio_[port]; }
  const Spi& lcd_spi() const { return spi_[0]; }
  const Lcd& lcd() const { return lcd_; }
  void refresh_picture() { lcd_.refresh(); }
  std::string_view printed() const;
  std::int64_t printed_count() const { return printed_count_; }

  void hash(Hasher& hasher) const;

  Note warning;
  Note unemulated;
  // Apart from `warning`, which it would hide, as it comes with the first byte. Nothing depends on
  // it, so it is not hashed.
  Note spi_warning;

 private:
  friend struct Layout;
  static constexpr int lcd_channel = 2;

  static Word bytes_at(const std::uint8_t* bytes, Word size) {
    if (size == 1) return *bytes;
    std::uint16_t half = 0;
    Word word = 0;
    if (size == 2) std::memcpy(&half, bytes, 2);
    if (size == 4) std::memcpy(&word, bytes, 4);
    return word | half;
  }

  Word read_spi(Spi& spi, Word offset) {
    const Word value = spi.read(offset);
    spi.after_read(offset);
    if (spi.has_interrupts()) ask_for_attention();
    return value;
  }

  Word read_polled_device(const Access& access);
  Word read_any_device(const Access& access);
  Word read_gpio(const Block& block, Word offset) const;
  void write_any_device(const Access& access, Word value);
  Word register_value(const Block& block, Word offset, Cycle now) const;
  void catch_up(const Block& block, Cycle now);
  void note_stray(const Block& block, const Access& access, bool writing);
  void write_register(const Block& block, Word offset, Word value, const Access& access);
  void write_gpio(Port port, Word offset, Word value, const Access& access);
  void write_spi(const Block& block, Word offset, Word value, const Access& access);
  void write_rcu(Word offset, Word value, Cycle now);
  void check_mode(const Block& block, bool is_unemulated, Word pc);
  void print(char character);

  Word pin_levels(Port port) const;
  Word adc_channels() const;
  void update_lcd_pins() {
    const Word high = gpio_[port_b].driven_high();
    lcd_.set_pins((high & lcd_deselect_pin) == 0, (high & lcd_is_data_pin) != 0,
                  (gpio_[port_b].driven_low() & lcd_reset_pin) != 0);
  }
  void update_exti();
  Eclic::Sources interrupt_lines(Cycle now) const;

  bool lcd_is_wired() const { return (gpio_[port_a].alternates() & lcd_spi_pins) == lcd_spi_pins; }
  bool feeds_lcd() const;
  void start_dma(const Access& access);
  void feed_lcd(Cycle now);
  void finish_lcd_frames(Cycle now);
  bool stream_burst(Cycle now);
  void send_to_lcd(Spi::Frame frame);
  void note_lcd_trouble(Word pc) {
    if (lcd_.wrote_off_panel()) warning.keep_first({"drew outside the panel", pc});
    if (!lcd_.unemulated().empty()) unemulated.keep_first({lcd_.unemulated(), pc});
  }
  Cycle lcd_bit_cycles() const { return spi_[0].bit_cycles(chip_.rcu.divider(spi0_gate.bus)); }
  bool has_wrong_spi_edge() const { return spi_[0].mode() == 1 || spi_[0].mode() == 2; }
  bool lcd_allows_spi() const {
    // The ST7735S takes a bit at each rising edge of its clock, at most once in 66 ns.
    constexpr Cycle fastest_lcd_khz = 1'000'000 / 66;
    return !has_wrong_spi_edge() && chip_.rcu.cycles_per_ms() <= fastest_lcd_khz * lcd_bit_cycles();
  }
  void note_forbidden_spi();
  Word read_for_dma(DmaChannel::Place place);

  // The devices that are seldom touched, which a reset renews together.
  struct Chip {
    Rcu rcu;
    SystemTimer system_timer;
    Eclic eclic;
    Dma dma;
    Adc adc;
    Usart usart;
    std::array<Timer, 7> timers;
    Exti exti;
    Afio afio;
    Word flash_wait_states = 0;
    bool reset_unlocked = false;
    bool reset_requested = false;
  };

  const Flash* flash_;
  Cycle next_event_ = 0;
  std::int64_t changes_ = 0;
  Cycle clock_read_at_ = -1;  // When mtime's low word was last read.
  Word sender_pc_ = 0;        // Where the program last set data on its way to the LCD.
  Pins pressed_{};
  std::array<Gpio, port_count> gpio_;
  std::array<Spi, 2> spi_;
  Chip chip_;
  std::string printed_;
  std::int64_t printed_count_ = 0;
  std::array<std::uint8_t, ram_size> ram_{};
  Lcd lcd_;
};

}  // namespace sim::nano
