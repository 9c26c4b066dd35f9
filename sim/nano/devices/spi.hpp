// An SPI master. Whatever it is wired to answers all ones, which a card's driver reads as no card.
// Not emulated: slave, receive-only and I2S modes, CRC, reception by DMA, the NSS pin.
#pragma once

#include "sim/core/hasher.hpp"
#include "sim/nano/chip.hpp"

namespace sim::nano {

class Spi {
 public:
  static constexpr Word status_register = 0x08;
  static constexpr Word data_register = 0x0C;
  static constexpr Word status_flags = 0xC3;  // Those that are emulated.
  static constexpr Word master_on = bit(2) | bit(6);

  // In the order in which the wire carries it, from the highest of its 8 or 16 bits.
  struct Frame {
    Word data = 0;
    bool wide = false;
  };

  Word read(Word offset) const {
    if (offset == status_register) return status_;
    if (offset == data_register) return received_;
    return offset == 0 ? control0_ : offset == 4 ? control1_ : 0;
  }

  // Reading the data empties the receiver, and reading the status after that clears an overrun.
  bool changed_by_reading(Word offset) const { return status_after_reading(offset) != status_; }
  void after_read(Word offset) { status_ = status_after_reading(offset); }

  // `divider` is the core's cycles in one of the peripheral's bus.
  void write(Word offset, Word value, Cycle now, int divider) {
    if (offset == data_register) {
      fill_buffer(value);
    } else if (offset == 0) {
      control0_ = value & 0xFFFF;
    } else if (offset == 4) {
      control1_ = value & 0xFF;
    }
    frame_cycles_ = frame_cycles_at(divider);
    start_if_idle(now);
  }

  void fill_buffer(Word value) {
    buffer_ = value;
    status_ &= ~buffer_empty;
  }

  void start_if_idle(Cycle now) {
    if (busy() || (status_ & buffer_empty) != 0 || !enabled()) return;
    shifting_ = {buffer_ & size_mask(wide() ? 2 : 1), wide()};
    if ((control0_ & lowest_bit_first) != 0) reverse_frame();
    status_ |= buffer_empty | transmitting;
    frame_end_ = now + frame_cycles_;
  }

  // Ends the frame that is due at frame_end(), and starts the next if one is waiting.
  Frame finish_frame() {
    const Frame sent = shifting_;
    const Cycle now = frame_end_;
    received_ = size_mask(sent.wide ? 2 : 1);
    status_ = (status_ & ~transmitting) | ((status_ & has_received) != 0 ? overrun : has_received);
    frame_end_ = never;
    start_if_idle(now);
    return sent;
  }

  bool enabled() const {
    // A master whose slave-select input is low gives up the bus.
    return (control0_ & master_on) == master_on && bits(control0_, 8, 2) != 2;
  }
  bool busy() const { return frame_end_ != never; }
  Cycle frame_end() const { return frame_end_; }
  Cycle frame_cycles() const { return frame_cycles_; }
  Cycle frame_cycles_at(int divider) const {
    return Cycle{divider} * (wide() ? 32 : 16) << bits(control0_, 3, 3);
  }
  // Whether all that is on its way is 16-bit words, highest bit first.
  bool streams_words() const {
    return wide() && shifting_.wide && (control0_ & lowest_bit_first) == 0;
  }
  // For whoever delivers that many frames in its place, to keep the wire's time.
  void pass_frames(Word count) { frame_end_ += count * frame_cycles_; }
  // For whoever has delivered a byte in its place: leaves all as if the byte had been sent from
  // rest, and its answer read.
  void note_byte_passed(Word byte, Cycle frame_cycles) {
    buffer_ = byte;
    shifting_ = {byte & 0xFF, false};
    received_ = 0xFF;
    frame_cycles_ = frame_cycles;
  }

  bool at_rest() const { return status_ == buffer_empty; }
  bool sends_polled_bytes() const {
    return enabled() && !wide() && !has_interrupts() && !uses_dma() &&
           (control0_ & lowest_bit_first) == 0;
  }
  bool clock_idles_high() const { return bits(control0_, 1, 1) != 0; }
  // Modes 0 and 3 have the data ready at the clock's rising edge; in 1 and 2 it changes then.
  Word mode() const { return bits(control0_, 0, 2); }
  Cycle bit_cycles(int divider) const { return Cycle{divider} * 2 << bits(control0_, 3, 3); }
  bool uses_dma() const { return bits(control1_, 1, 1) != 0; }
  bool wants_dma() const { return uses_dma() && (status_ & buffer_empty) != 0; }
  // Whether the status stays as it is for as long as the buffer is kept full.
  bool saturated() const { return status_ == (has_received | overrun | transmitting); }

  bool has_interrupts() const { return bits(control1_, 5, 3) != 0; }
  bool interrupt() const {
    const auto raised = [this](unsigned enable, Word flag) {
      return bits(control1_, enable, 1) != 0 && (status_ & flag) != 0;
    };
    return raised(7, buffer_empty) || raised(6, has_received) || raised(5, overrun);
  }

  bool in_unemulated_mode() const {
    const bool receives_only = bits(control0_, 10, 1) != 0 || bits(control0_, 14, 2) == 2;
    // The course's driver leaves the CRC unit on, which shows only if its result is sent.
    const bool sends_crc =
        bits(control0_, 13, 1) != 0 && (bits(control0_, 12, 1) != 0 || uses_dma());
    return (control0_ & on) != 0 && (receives_only || sends_crc);
  }

  void hash(Hasher& hasher) const {
    hasher.add(control0_, control1_, status_, buffer_, received_, shifting_.data, shifting_.wide,
               frame_end_, frame_cycles_);
  }

 private:
  static constexpr Word on = bit(6);
  static constexpr Word lowest_bit_first = bit(7);
  static constexpr Word has_received = bit(0);
  static constexpr Word buffer_empty = bit(1);
  static constexpr Word overrun = bit(6);
  static constexpr Word transmitting = bit(7);

  bool wide() const { return bits(control0_, 11, 1) != 0; }

  Word status_after_reading(Word offset) const {
    if (offset == data_register) return status_ & ~has_received;
    return offset == status_register && (status_ & has_received) == 0 ? status_ & ~overrun
                                                                      : status_;
  }

  void reverse_frame() {
    Word reversed = 0;
    for (unsigned index = 0; index < (shifting_.wide ? 16U : 8U); ++index) {
      reversed = reversed << 1 | bits(shifting_.data, index, 1);
    }
    shifting_.data = reversed;
  }

  Word control0_ = 0;
  Word control1_ = 0;
  Word status_ = buffer_empty;
  Word buffer_ = 0;
  Word received_ = 0;
  Frame shifting_;
  Cycle frame_end_ = never;
  Cycle frame_cycles_ = 0;
};

}  // namespace sim::nano
