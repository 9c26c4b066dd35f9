#include "hil/capture/spi_decoder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cstring>

#include "sim/nano/devices/lcd.hpp"

namespace hil::capture {
namespace {

// MOSI holds for half a period after the edge, which is noticed up to a sample late. With three
// samples to a period, half a sample is left for jitter.
constexpr int samples_per_bit = 3;
constexpr int most_strays = 8;
constexpr int restart_seconds = 2;
constexpr int bytes_in_screen = 132 * 162 * 3;

// Whether the clock rested, given its usual step. Sampling alone can add or take a sample.
constexpr bool is_gap(std::int64_t interval, std::int64_t step) {
  return interval > 2 * step + 2;
}

double millions(Hertz value) {
  return static_cast<double>(value) / 1e6;
}

constexpr std::size_t block_size = 64;

// A bit for each of 64 samples at which SCK rises or RST changes. The sample before is read too.
std::uint64_t changes_in_block(const Sample* block) {
  static_assert(std::endian::native == std::endian::little && sck == 1 && rst == 8);
  std::uint64_t changes = 0;
  for (std::size_t offset = 0; offset < block_size; offset += 8) {
    std::uint64_t now = 0;
    std::uint64_t before = 0;
    std::memcpy(&now, block + offset, 8);
    std::memcpy(&before, block + offset - 1, 8);
    const std::uint64_t flags = ((now & ~before) | (now ^ before) >> 3) & 0x0101010101010101;
    // The product gathers the lowest bit of each byte into its highest byte.
    changes |= flags * 0x0102040810204080 >> 56 << offset;
  }
  return changes;
}

}  // namespace

void require_rate(Hertz rate, Hertz spi_clock) {
  if (rate / samples_per_bit >= spi_clock) return;
  throw CaptureError(fmt::format(
      "the capture is too slow: it has {:g} MS/s, and an SPI clock of {:g} MHz needs {:g} MS/s or "
      "more",
      millions(rate), millions(spi_clock), millions(spi_clock) * samples_per_bit));
}

inline void SpiDecoder::take_sample(std::int64_t at, Sample before, Sample sample,
                                    std::vector<Signal>& signals) {
  if (((before ^ sample) & rst) != 0) [[unlikely]] {
    signals.push_back({(sample & rst) == 0 ? Signal::reset_begins : Signal::reset_ends});
    count_ = strays_ = 0;
    aligned_ = true;
    broken_at_.reset();
  }
  if ((sample & ~before & sck) == 0 || (sample & rst) == 0) return;
  if (!aligned_) [[unlikely]] {
    // At a slow clock the rest around a command is shorter than a bit, and only DC shows it.
    aligned_ = dc_at_last_edge_ && *dc_at_last_edge_ != (sample & dc);
    if (aligned_) count_ = 0;
    dc_at_last_edge_ = sample & dc;
  }
  edges_[count_] = at;
  bits_ = bits_ << 1 | ((sample & mosi) != 0 ? 1 : 0);
  if (++count_ == byte_bits) take_byte(sample, signals);
}

void SpiDecoder::feed(Samples samples, std::vector<Signal>& signals) {
  if (samples.empty()) return;
  take_sample(seen_, last_sample_, samples[0], signals);
  const auto take = [&](std::size_t index) {
    take_sample(seen_ + static_cast<std::int64_t>(index), samples[index - 1], samples[index],
                signals);
  };
  std::size_t index = 1;
  for (; index + block_size <= samples.size(); index += block_size) {
    for (std::uint64_t left = changes_in_block(&samples[index]); left != 0; left &= left - 1) {
      take(index + std::countr_zero(left));
    }
  }
  for (; index < samples.size(); ++index) take(index);
  seen_ += std::ssize(samples);
  last_sample_ = samples.back();

  // The slowest clock that the chip can make has thirty edges in a millisecond.
  if (count_ > 0 && seen_ - edges_[count_ - 1] > rate_ / 1000) drop_bits(count_);
  if (broken_at_ && seen_ - *broken_at_ > restart_seconds * rate_) report_loss();
}

void SpiDecoder::finish() {
  // A byte that is still arriving when the capture ends is no loss.
  if (count_ > 0 && is_gap(seen_ - edges_[count_ - 1], last_byte_step_) && last_byte_step_ > 0) {
    drop_bits(count_);
  }
  if (broken_at_) report_loss();
}

void SpiDecoder::take_byte(Sample sample, std::vector<Signal>& signals) {
  std::int64_t shortest = edges_[1] - edges_[0];
  std::int64_t longest = shortest;
  for (int bit = 2; bit < byte_bits; ++bit) {
    shortest = std::min(shortest, edges_[bit] - edges_[bit - 1]);
    longest = std::max(longest, edges_[bit] - edges_[bit - 1]);
  }
  if (is_gap(longest, shortest)) {
    int before_gap = 1;
    while (!is_gap(edges_[before_gap] - edges_[before_gap - 1], shortest)) ++before_gap;
    return drop_bits(before_gap);
  }
  check_speed(byte_bits);
  aligned_ = aligned_ || is_gap(edges_[0] - last_byte_end_, longest);
  last_byte_end_ = edges_.back();
  last_byte_step_ = longest;
  count_ = strays_ = 0;

  // The LCD too reads DC with a byte's last bit.
  const Signal signal{(sample & dc) != 0 ? Signal::data : Signal::command,
                      static_cast<std::uint8_t>(bits_)};
  const bool is_command = aligned_ && signal.kind == Signal::command;
  if (broken_at_) {
    using sim::nano::Lcd;
    const bool starts_up = signal.byte == Lcd::software_reset || signal.byte == Lcd::sleep_out;
    if (!is_command || !starts_up) report_loss();
    broken_at_.reset();
  }
  had_command_ = had_command_ || is_command;
  if (!had_command_ && ++bytes_before_command_ > bytes_in_screen) {
    throw CaptureError(
        "more than a screenful went to the LCD with no command to say where: check the DC wire, "
        "and start the capture before the board");
  }
  if (aligned_) signals.push_back(signal);
}

// Gives up the oldest bits, which a rest of the clock has cut off from the others.
void SpiDecoder::drop_bits(int count) {
  check_speed(count);
  // Setting up the pin or the SPI raises a clock that idles high, while the LCD is deselected.
  const bool stray =
      count == 1 && is_gap(edges_[0] - last_byte_end_, last_byte_step_) && ++strays_ <= most_strays;
  if (aligned_ && !stray && !broken_at_) broken_at_ = edges_[count - 1];
  aligned_ = true;
  std::copy(edges_.begin() + count, edges_.begin() + count_, edges_.begin());
  count_ -= count;
}

// A clock that is too fast shows as a slower one, so its speed is taken from those the chip has.
void SpiDecoder::check_speed(int count) const {
  if (edges_[count - 1] - edges_[0] >= (count - 1) * samples_per_bit - 2) return;
  Hertz clock = usual_spi_clock / 32;
  while (clock <= rate_ / samples_per_bit) clock *= 2;
  require_rate(rate_, clock);
}

void SpiDecoder::report_loss() const {
  throw CaptureError(fmt::format(
      "bits were lost {:.3f} ms into the capture: the analyser dropped samples, SCK is loose or "
      "noisy, or its clock is above the {:g} MHz that {:g} MS/s can follow",
      static_cast<double>(broken_at_.value_or(seen_)) * 1e3 / static_cast<double>(rate_),
      millions(rate_) / samples_per_bit, millions(rate_)));
}

}  // namespace hil::capture
