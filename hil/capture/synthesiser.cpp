// The emulator keeps no record of its wires, and is fast because it takes short cuts past them. So
// a millisecond in which a device changed is run again, on a copy, one instruction at a time.
#include <algorithm>
#include <cmath>

#include "hil/capture/capture.hpp"
#include "sim/core/error.hpp"
#include "sim/core/rng.hpp"
#include "sim/nano/board.hpp"
#include "sim/nano/cpu/interpreter.hpp"

namespace hil::capture {
namespace {

namespace nano = sim::nano;
using nano::Cycle;

constexpr Hertz fastest_rate = 1'000'000'000;

// One millisecond's samples. Each wire's changes must come in the order of their times.
class Waveform {
 public:
  explicit Waveform(const SynthesiserOptions& options)
      : rate_(options.rate),
        jitter_(static_cast<double>(options.jitter.count() * options.rate) / 1e9),
        rng_(options.seed) {}

  void begin(Cycle start, Cycle length) {
    ++milliseconds_;
    samples_.assign(milliseconds_ * rate_ / 1000 - (milliseconds_ - 1) * rate_ / 1000, levels_);
    start_ = start;
    end_ = start + length;
    samples_per_cycle_ = static_cast<double>(samples_.size()) / static_cast<double>(length);
    flips_.clear();
    last_flip_ = {};
  }

  void set(Sample wire, Cycle at, bool high) {
    if (at >= end_ || high == ((levels_ & wire) != 0)) return;
    levels_ ^= wire;
    const double error = jitter_ * (static_cast<double>(rng_.next() >> 11) * 0x1p-52 - 1);
    const double place = static_cast<double>(at - start_) * samples_per_cycle_ + error;
    std::int64_t& index = last_flip_[wire];
    // The levels that the wires already had are no edges, and show from the first sample.
    if (at > start_) index = std::max(index, static_cast<std::int64_t>(std::ceil(place)));
    if (flips_.empty()) flips_.assign(samples_.size(), 0);
    if (index < std::ssize(flips_)) flips_[index] ^= wire;
  }

  Samples finish() {
    Sample flipped = 0;
    for (std::size_t index = 0; index < flips_.size(); ++index) {
      flipped ^= flips_[index];
      samples_[index] ^= flipped;
    }
    return samples_;
  }

 private:
  Hertz rate_;
  double jitter_;  // In samples.
  sim::Rng rng_;
  std::int64_t milliseconds_ = 0;
  Cycle start_ = 0;
  Cycle end_ = 0;
  double samples_per_cycle_ = 0;
  Sample levels_ = rst;
  std::vector<Sample> samples_;
  std::vector<Sample> flips_;                      // The wires that change at each sample.
  std::array<std::int64_t, rst + 1> last_flip_{};  // By wire.
};

// Watches a machine's pins and its SPI for one millisecond.
class Probe {
 public:
  Probe(nano::Machine& machine, Waveform& waveform, bool reset_wired)
      : machine_(machine),
        waveform_(waveform),
        reset_wired_(reset_wired),
        start_(machine.elapsed.cycles) {
    look(start_);
  }

  // Only the interpreter knows after which instructions an interrupt is taken, so a second copy
  // goes ahead of this one, a jump at a time.
  void run_until(Cycle end) {
    const auto guide = std::make_unique<nano::Machine>(machine_);
    Cycle& now = guide->elapsed.cycles;
    while (now < end && !guide->halted()) {
      if (now >= guide->bus.next_event()) {
        finish_frames(now);
        guide->attend();
        machine_.attend();
        look(machine_.elapsed.cycles);
      } else if (guide->asleep) {
        machine_.elapsed.cycles = now = std::min(end, guide->bus.next_event());
      } else {
        if (guide->bus.streaming()) {
          const Cycle due = now / nano::stream_interval * nano::stream_interval;
          finish_frames(due);
          guide->bus.advance_stream(due);
        }
        nano::run(*guide, now);
        while (machine_.elapsed.cycles < now) step(guide->bus.lcd_spi().frame_end());
      }
    }
    finish_frames(now);
  }

 private:
  void step(Cycle guides_frame_end) {
    const Cycle now = machine_.elapsed.cycles;
    const Cycle due = std::min(now, guides_frame_end - 1);
    if (machine_.bus.lcd_spi().frame_end() <= due && touches_device()) finish_frames(due);
    const std::int64_t changes = machine_.bus.changes();
    machine_.step();
    if (machine_.bus.changes() != changes) look(now);
  }

  bool touches_device() const {
    const auto next = machine_.fetch(machine_.pc);
    if (!next || !(nano::is_load(next->op) || nano::is_store(next->op))) return false;
    const nano::Word address = machine_.x[next->rs1] + next->imm;
    return !nano::in_ram(address) && !nano::in_flash(address);
  }

  // One by one, where the bus is about to finish them all at once. Any sooner, and DMA would read
  // other pixels than the board's did from memory that the program is drawing into.
  void finish_frames(Cycle due) {
    while (machine_.bus.lcd_spi().frame_end() <= due) {
      const Cycle end = machine_.bus.lcd_spi().frame_end();
      machine_.bus.advance_stream(end);
      look(end);
    }
  }

  // A pin that nothing drives is low, but for RST.
  void look(Cycle now) {
    const nano::Gpio& link = machine_.bus.gpio(nano::port_a);
    const nano::Gpio& control = machine_.bus.gpio(nano::port_b);
    const nano::Spi& spi = machine_.bus.lcd_spi();
    waveform_.set(dc, now, (control.driven_high() & nano::lcd_is_data_pin) != 0);
    waveform_.set(rst, now, !reset_wired_ || (control.driven_low() & nano::lcd_reset_pin) == 0);
    if ((link.alternates() & nano::lcd_spi_pins) != nano::lcd_spi_pins) {
      waveform_.set(sck, now, (link.driven_high() & nano::lcd_clock_pin) != 0);
      waveform_.set(mosi, now, (link.driven_high() & nano::lcd_data_in_pin) != 0);
    } else if (!spi.busy()) {
      waveform_.set(sck, now, spi.clock_idles_high());
    } else if (spi.frame_end() != drawn_until_) {
      draw_frame(spi);
    }
  }

  void draw_frame(nano::Spi spi) {
    drawn_until_ = spi.frame_end();
    const bool starts_high = spi.clock_idles_high() != ((spi.read(0) & 1) != 0);  // CKPL and CKPH
    const Cycle length = spi.frame_cycles();
    const nano::Spi::Frame frame = spi.finish_frame();
    const int bits = frame.wide ? 16 : 8;
    const Cycle half_bit = length / bits / 2;
    for (int halves_left = 2 * bits; halves_left > 0; --halves_left) {
      const Cycle at = drawn_until_ - halves_left * half_bit;
      if (at + half_bit <= start_) continue;  // The millisecond before has drawn it.
      waveform_.set(sck, at, starts_high == (halves_left % 2 == 0));
      waveform_.set(mosi, at, (frame.data >> (halves_left - 1) / 2 & 1) != 0);
    }
  }

  nano::Machine& machine_;
  Waveform& waveform_;
  bool reset_wired_;
  Cycle start_;
  Cycle drawn_until_ = nano::never;
};

}  // namespace

struct Synthesiser::State {
  Waveform waveform;
  bool reset_wired;
  std::optional<nano::Machine> before;
};

Synthesiser::Synthesiser(const SynthesiserOptions& options) {
  if (options.rate < 1000 || options.rate > fastest_rate) {
    throw sim::InputError("the emulated analyser's rate must be from 1 kS/s to 1 GS/s");
  }
  state_ = std::make_unique<State>(State{Waveform(options), options.reset_wired});
}

Synthesiser::~Synthesiser() = default;

Samples Synthesiser::step(nano::Board& board, const sim::Input& input) {
  board.advance(input, 0);  // The copy must have the keys too.
  nano::Machine& before = state_->before.emplace(board.machine());
  board.step(input);
  const nano::Machine& after = board.machine();

  const Cycle start = before.elapsed.cycles;
  const Cycle end = after.elapsed.cycles;
  const Cycle length = after.halted() ? after.bus.rcu().cycles_per_ms() : 0;
  state_->waveform.begin(start, std::max({end - start, length, Cycle{1}}));
  if (!before.halted()) {
    Probe probe(before, state_->waveform, state_->reset_wired);
    if (before.bus.lcd_spi().busy() || before.bus.changes() != after.bus.changes()) {
      probe.run_until(end);
    }
  }
  return state_->waveform.finish();
}

}  // namespace hil::capture
