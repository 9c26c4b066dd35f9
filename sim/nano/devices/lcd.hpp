// The ST7735S controller and its 160x80 panel, seen upright under MADCTL A8.
// Not emulated: reading, scrolling, partial mode, the colour table, gamma and voltages, the
// memory outside the panel, tearing, and its limits on speed and on waits after a command.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

#include "sim/core/hasher.hpp"
#include "sim/core/observation.hpp"
#include "sim/nano/chip.hpp"

namespace sim::nano {

class Lcd {
 public:
  static constexpr int width = 160;
  static constexpr int height = 80;

  enum Command : Word {
    software_reset = 0x01,
    sleep_in = 0x10,
    sleep_out = 0x11,
    partial_mode = 0x12,
    inversion_off = 0x20,
    inversion_on = 0x21,
    turn_off = 0x28,
    turn_on = 0x29,
    set_columns = 0x2A,
    set_rows = 0x2B,
    write_memory = 0x2C,
    read_memory = 0x2E,
    set_access = 0x36,
    scroll_to = 0x37,
    idle_off = 0x38,
    idle_on = 0x39,
    set_format = 0x3A,
  };

  Lcd() { refresh(); }

  void set_pins(bool selected, bool is_data, bool in_reset) {
    if (in_reset && !in_reset_) reset();
    if (!selected) shifted_ = 1;
    listening_ = selected && !in_reset;
    is_data_ = is_data;
    in_reset_ = in_reset;
  }

  void receive(Word byte) {
    if (!listening_) return;
    if (is_data_ && state_.command == write_memory) {
      receive_pixel_byte(byte);
    } else {
      receive_control_byte(byte);
    }
  }

  // Two bytes, the high one first.
  void receive_pair(Word bytes);

  // Whether each pair of bytes would now be a pixel.
  bool takes_pairs() const {
    return listening_ && is_data_ && state_.command == write_memory && state_.format == 5 &&
           state_.count == 0;
  }
  // As receive_pair for each, if takes_pairs().
  void receive_pixels(std::span<const std::uint16_t> pairs);

  // As `receive` for each of `count` bytes, the highest first, if they are what drawing is made of:
  // a pixel, a window's two ends, or a command that either follows. Otherwise it does nothing.
  bool receive_whole(Word bytes, Word count) {
    if (!listening_) return false;
    const auto is_window = [](Word command) {
      return command == set_columns || command == set_rows;
    };
    if (!is_data_) {
      if (count != 1 || !(is_window(bytes) || bytes == write_memory)) return false;
      note_command(bytes);
    } else if (count == 2 && takes_pairs()) {
      put_pair(bytes);
    } else if (count == 4 && state_.count == 0 && is_window(state_.command)) {
      Span& span = state_.command == set_columns ? state_.x : state_.y;
      span.first = bytes >> 16;
      span.last = bytes & 0xFFFF;
      state_.bytes = bytes;
      state_.count = count;
    } else {
      return false;
    }
    return true;
  }

  // For a program that drives the clock pin itself.
  void receive_bit(bool high);

  // Brings picture() and flat() up to date.
  void refresh();
  const std::shared_ptr<const Picture>& picture() const { return picture_; }
  bool flat() const { return flat_; }

  bool between_bytes() const { return shifted_ == 1; }
  bool in_reset() const { return in_reset_; }
  bool has_had_command() const { return has_had_command_; }
  bool awake() const { return state_.awake; }
  bool display_on() const { return state_.display_on; }
  // How far the picture is turned clockwise from the way that the program draws it.
  int quarter_turns() const;
  std::int64_t pixels_written() const { return pixels_written_; }
  std::int64_t pixels_changed() const { return pixels_changed_; }
  // How many different pixels have been written since the last call of uncover().
  int pixels_covered() const { return pixels_covered_; }
  void uncover() {
    covered_ = {};
    pixels_covered_ = 0;
  }
  bool wrote_off_panel() const { return wrote_off_panel_; }
  // The first thing asked of it that is not emulated; empty if none.
  std::string_view unemulated() const { return unemulated_; }

  void hash(Hasher& hasher) const;

 private:
  static constexpr Word last_column = 131;
  static constexpr Word last_row = 161;

  struct Span {
    Word first = 0;
    Word last = 0;
    Word next = 0;
  };

  // All that a reset clears.
  struct State {
    bool awake = false;
    bool display_on = false;
    bool inverted = false;
    bool eight_colours = false;
    Word access = 0;  // MADCTL
    Word format = 6;  // COLMOD: 3, 5 and 6 are 12, 16 and 18 bits a pixel.
    Span x{.last = last_column};
    Span y{.last = last_row};
    Word command = 0;
    Word bytes = 0;  // The latest of the command's, or of the pixel's.
    Word count = 0;
  };

  void reset();
  void receive_control_byte(Word byte);
  void note_command(Word command) {
    state_.command = command;
    state_.bytes = state_.count = 0;
    has_had_command_ = true;
    if (command != write_memory) return;
    state_.x.next = state_.x.first;
    state_.y.next = state_.y.first;
  }
  void start_command();
  void take_parameter();
  void receive_pixel_byte(Word byte);
  Point next_place() const;
  void move_on(Word count);
  void put_pair(Word bytes);
  void put_pixel(Colour colour);

  std::array<Colour, std::size_t{width} * height> memory_{};
  State state_;
  Word shifted_ = 1;  // A one, then the bits of a byte so far.
  bool listening_ = true;
  bool is_data_ = false;
  bool in_reset_ = false;
  bool has_had_command_ = false;
  bool wrote_off_panel_ = false;
  std::string_view unemulated_;
  std::int64_t pixels_written_ = 0;
  std::int64_t pixels_changed_ = 0;

  std::array<bool, std::size_t{width} * height> covered_{};
  int pixels_covered_ = 0;

  std::shared_ptr<const Picture> picture_;
  bool flat_ = true;
  Word shown_look_ = 0;
  std::int64_t shown_changes_ = -1;
};

}  // namespace sim::nano
