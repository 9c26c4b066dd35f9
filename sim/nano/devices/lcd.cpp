#include "sim/nano/devices/lcd.hpp"

#include <algorithm>
#include <utility>

namespace sim::nano {
namespace {

constexpr Word blue_first = bit(3);
constexpr Word exchange_axes = bit(5);
constexpr Word mirror_columns = bit(6);
constexpr Word mirror_rows = bit(7);
constexpr Word first_panel_column = 26;
constexpr Word last_panel_row = 160;

// From three channels of the given widths, packed with red highest.
constexpr Colour widened(Word packed, unsigned red, unsigned green, unsigned blue) {
  const auto channel = [packed](unsigned lowest, unsigned count) {
    const Word value = bits(packed, lowest, count);
    return value << (8 - count) | value >> (2 * count - 8);
  };
  return channel(green + blue, red) << 16 | channel(blue, green) << 8 | channel(0, blue);
}

// Widening only copies bits, so the two bytes of a 16-bit pixel can be looked up apart.
constexpr std::array<Colour, 256> byte_colours(unsigned shift) {
  std::array<Colour, 256> colours{};
  for (Word byte = 0; byte < colours.size(); ++byte)
    colours[byte] = widened(byte << shift, 5, 6, 5);
  return colours;
}
constexpr auto high_colours = byte_colours(8);
constexpr auto low_colours = byte_colours(0);

constexpr Colour colour_of(Word pair) {
  return high_colours[bits(pair, 8, 8)] | low_colours[bits(pair, 0, 8)];
}

constexpr int stretch = 16;

// Whether a stretch of pixels is all of one colour, both as sent and in memory. Its fixed length
// lets the compiler compare many at once.
bool is_shown(const std::uint16_t* pairs, const Colour* first, int stride) {
  const Colour colour = colour_of(pairs[0]);
  const Colour* lowest = stride > 0 ? first : first - (stretch - 1);
  std::uint16_t other_pairs = 0;
  Colour other_colours = 0;
  for (int i = 0; i < stretch; ++i) other_pairs |= pairs[i] ^ pairs[0];
  for (int i = 0; i < stretch; ++i) other_colours |= lowest[i] ^ colour;
  return other_pairs == 0 && other_colours == 0;
}

constexpr bool on_panel(Point place) {
  return place.x >= 0 && place.x < Lcd::width && place.y >= 0 && place.y < Lcd::height;
}

}  // namespace

[[gnu::flatten]] void Lcd::put_pair(Word bytes) {
  put_pixel(colour_of(bytes));
}

[[gnu::flatten]] void Lcd::receive_pair(Word bytes) {
  if (takes_pairs()) return put_pixel(colour_of(bytes));
  receive(bytes >> 8);
  receive(bytes & 0xFF);
}

// What is left of a line of the window is a straight run in memory, if both its ends are in view.
[[gnu::flatten]] void Lcd::receive_pixels(std::span<const std::uint16_t> pairs) {
  const bool exchanged = (state_.access & exchange_axes) != 0;
  const int right = !exchanged ? 0 : (state_.access & mirror_rows) != 0 ? 1 : -1;
  const int down = exchanged ? 0 : (state_.access & mirror_columns) != 0 ? -1 : 1;
  while (!pairs.empty()) {
    const Span& x = state_.x;
    const Word in_line = x.next < x.last ? x.last - x.next + 1 : 1;
    const auto line = pairs.first(std::min<std::size_t>(in_line, pairs.size()));
    pairs = pairs.subspan(line.size());
    const int count = static_cast<int>(line.size());
    const Point first = next_place();
    const Point last{first.x + right * (count - 1), first.y + down * (count - 1)};
    if (!on_panel(first) || !on_panel(last)) {
      for (const Word pair : line) put_pixel(colour_of(pair));
      continue;
    }
    // Most of a frame is as it was, which is far quicker to see than to draw again.
    const int start = first.y * width + first.x;
    const int stride = down * width + right;
    if (pixels_covered_ < width * height) {
      for (int i = 0; i < count; ++i)
        pixels_covered_ += std::exchange(covered_[start + i * stride], true) ? 0 : 1;
    }
    for (int i = 0; i < count;) {
      Colour* pixel = &memory_[start + i * stride];
      if (count - i >= stretch && (stride == 1 || stride == -1) &&
          is_shown(&line[i], pixel, stride)) {
        i += stretch;
        continue;
      }
      for (const int end = std::min(count, i + stretch); i < end; ++i) {
        const Colour colour = colour_of(line[i]);
        pixels_changed_ += std::exchange(memory_[start + i * stride], colour) != colour ? 1 : 0;
      }
    }
    pixels_written_ += count;
    move_on(count);
  }
}

void Lcd::receive_bit(bool high) {
  if (!listening_) return;
  shifted_ = shifted_ << 1 | Word{high};
  if (shifted_ < 0x100) return;
  receive(shifted_ & 0xFF);
  shifted_ = 1;
}

void Lcd::reset() {
  state_ = {};
}

void Lcd::receive_control_byte(Word byte) {
  if (is_data_) {
    state_.bytes = state_.bytes << 8 | byte;
    ++state_.count;
    take_parameter();
  } else {
    note_command(byte);
    start_command();
  }
}

void Lcd::start_command() {
  const Word command = state_.command;
  if (command == software_reset) state_ = {.access = state_.access, .format = state_.format};
  if (command == sleep_in || command == sleep_out) state_.awake = command == sleep_out;
  if (command == turn_off || command == turn_on) state_.display_on = command == turn_on;
  if (command == idle_off || command == idle_on) state_.eight_colours = command == idle_on;
  if (command == inversion_off || command == inversion_on)
    state_.inverted = command == inversion_on;
  if (command == partial_mode && unemulated_.empty()) unemulated_ = "the LCD's partial mode";
  if (command == read_memory && unemulated_.empty()) unemulated_ = "reading from the LCD";
}

void Lcd::take_parameter() {
  const Word command = state_.command;
  if (command == set_columns || command == set_rows) {
    Span& span = command == set_columns ? state_.x : state_.y;
    if (state_.count == 2) span.first = state_.bytes & 0xFFFF;
    if (state_.count == 4) span.last = state_.bytes & 0xFFFF;
  }
  if (command == set_access && state_.count == 1) state_.access = state_.bytes;
  if (command == set_format && state_.count == 1) state_.format = state_.bytes & 7;
  if (command == scroll_to && state_.bytes != 0 && unemulated_.empty()) {
    unemulated_ = "the LCD's scrolling";
  }
}

[[gnu::flatten]] void Lcd::receive_pixel_byte(Word byte) {
  const Word bytes = state_.bytes = state_.bytes << 8 | byte;
  const Word count = ++state_.count;
  if (count == 1) return;
  if (state_.format == 5) {
    put_pixel(colour_of(bytes));
  } else if (state_.format == 3) {
    put_pixel(widened(count == 2 ? bytes >> 4 : bytes, 4, 4, 4));
  } else if (count == 3) {
    put_pixel((bytes & 0xFCFCFC) | (bytes >> 6 & 0x030303));
  }
  if (count == 3 || state_.format == 5) state_.bytes = state_.count = 0;
}

inline Point Lcd::next_place() const {
  const Span& x = state_.x;
  const Span& y = state_.y;
  const bool exchanged = (state_.access & exchange_axes) != 0;
  Word column = exchanged ? y.next : x.next;
  Word row = exchanged ? x.next : y.next;
  if ((state_.access & mirror_columns) != 0) column = last_column - column;
  if ((state_.access & mirror_rows) != 0) row = last_row - row;
  return {static_cast<int>(last_panel_row - row), static_cast<int>(column - first_panel_column)};
}

// No further than the end of the window's line.
inline void Lcd::move_on(Word count) {
  Span& x = state_.x;
  Span& y = state_.y;
  x.next += count;
  if (x.next <= x.last) return;
  x.next = x.first;
  if (y.next++ >= y.last) y.next = y.first;
}

void Lcd::put_pixel(Colour colour) {
  const Point place = next_place();
  if (on_panel(place)) {
    const int index = place.y * width + place.x;
    Colour& pixel = memory_[index];
    pixels_covered_ += std::exchange(covered_[index], true) ? 0 : 1;
    ++pixels_written_;
    pixels_changed_ += pixel != colour ? 1 : 0;
    pixel = colour;
  } else {
    wrote_off_panel_ = true;
  }
  move_on(1);
}

int Lcd::quarter_turns() const {
  const bool is_mirrored = (state_.access & mirror_rows) != 0;
  if ((state_.access & exchange_axes) != 0) return is_mirrored ? 0 : 2;
  return is_mirrored ? 3 : 1;
}

void Lcd::refresh() {
  const bool lit = state_.awake && state_.display_on;
  const Word look = Word{lit} | Word{state_.inverted} << 1 | Word{state_.eight_colours} << 2 |
                    (state_.access & blue_first);
  if (look == shown_look_ && pixels_changed_ == shown_changes_) return;
  shown_look_ = look;
  shown_changes_ = pixels_changed_;

  Picture picture{width, height, {memory_.begin(), memory_.end()}};
  std::vector<Colour>& pixels = picture.pixels;
  const auto recolour = [&pixels](auto change) {
    std::transform(pixels.begin(), pixels.end(), pixels.begin(), change);
  };
  // This panel's glass inverts, and has blue first, so the controller must undo both.
  if (state_.eight_colours) recolour([](Colour c) { return (c >> 7 & 0x010101) * 0xFF; });
  if (!state_.inverted) recolour([](Colour c) { return c ^ 0xFFFFFF; });
  if ((state_.access & blue_first) == 0) {
    recolour([](Colour c) { return c >> 16 | (c & 0xFF00) | (c & 0xFF) << 16; });
  }
  if (!lit) std::fill(pixels.begin(), pixels.end(), 0);
  if (picture_ && picture == *picture_) return;
  flat_ = std::equal(pixels.begin() + 1, pixels.end(), pixels.begin());
  picture_ = std::make_shared<const Picture>(std::move(picture));
}

void Lcd::hash(Hasher& hasher) const {
  const State& state = state_;
  hasher.add(std::string_view(reinterpret_cast<const char*>(memory_.data()), sizeof memory_));
  hasher.add(state.awake, state.display_on, state.inverted, state.eight_colours, state.access,
             state.format, state.command, state.bytes, state.count);
  for (const Span& span : {state.x, state.y}) hasher.add(span.first, span.last, span.next);
  hasher.add(shifted_, listening_, is_data_, in_reset_, has_had_command_, wrote_off_panel_,
             unemulated_, pixels_written_, pixels_changed_);
}

}  // namespace sim::nano
