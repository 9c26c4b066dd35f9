// The LCD's pictures, rebuilt from a logic analyser's samples of its wires.
//
//   const auto source = open_analyser({});
//   Decoder decoder({.rate = source->rate()});
//   for (Samples samples; !(samples = source->read()).empty();) show(decoder.feed(samples));
//   show(decoder.finish());
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "sim/core/observation.hpp"

namespace sim::nano {
class Board;
}

namespace hil::capture {

// Samples were lost, came too slowly to decode, or stopped coming: the rig's fault and never the
// firmware's. The message is one line. A bad file or option is a sim::InputError instead.
class CaptureError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

using Hertz = std::int64_t;
constexpr Hertz usual_rate = 48'000'000;
constexpr Hertz usual_spi_clock = 13'500'000;

// The wires' levels at one moment. `rst` is low during a reset, and high if it is not wired.
using Sample = std::uint8_t;
using Samples = std::span<const Sample>;
constexpr Sample sck = 1, mosi = 2, dc = 4, rst = 8;

// The analyser's channel for each wire: its name, or its number counted from 0.
struct Channels {
  std::string sck = "0";
  std::string mosi = "1";
  std::string dc = "2";
  std::string rst;  // Empty if it is not wired.
};

class Source {
 public:
  virtual ~Source() = default;

  virtual Hertz rate() const = 0;
  // The next samples, which last until the next call. Empty at the end of a file. A live analyser
  // has no end: this waits for it, and throws CaptureError if it stops or falls behind.
  virtual Samples read() = 0;
};

struct AnalyserOptions {
  std::string program = "sigrok-cli";
  std::string driver = "fx2lafw";  // As for its --driver, so "fx2lafw:conn=1.4" picks a device.
  Hertz rate = usual_rate;
  Channels channels;
};

// Returns once samples are coming. Destroying the source ends the program.
std::unique_ptr<Source> open_analyser(const AnalyserOptions& options);

// A sigrok session (.sr), or raw binary with a byte to a sample, which alone needs `raw_rate`.
std::unique_ptr<Source> open_capture(const std::filesystem::path& file, const Channels& channels,
                                     Hertz raw_rate = 0);

// The LCD at the end of a millisecond in which it was drawn on or its picture changed.
struct Frame {
  std::chrono::milliseconds time{};  // Since the first sample.
  std::shared_ptr<const sim::Picture> picture;
  std::int64_t pixels_written = 0;  // So far, as in the emulator's fields of these names.
  std::int64_t pixels_changed = 0;
};

struct DecoderOptions {
  Hertz rate = usual_rate;
  Hertz spi_clock = usual_spi_clock;  // The fastest that the firmware may use.
  // Whether the LCD was set up before the first sample. It is then taken to be lit, black, upright
  // and in 16-bit colour, until it is told otherwise.
  bool already_running = false;
};

// All but elapsed() throw CaptureError, after which no frame that was given can be trusted.
class Decoder {
 public:
  explicit Decoder(const DecoderOptions& options);
  ~Decoder();

  // The frames of the milliseconds that these samples complete.
  std::vector<Frame> feed(Samples samples);
  // The frame of a last, incomplete millisecond. Call it before trusting the others.
  std::vector<Frame> finish();
  std::chrono::nanoseconds elapsed() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

struct SynthesiserOptions {
  Hertz rate = usual_rate;
  std::chrono::nanoseconds jitter{4};  // Each edge comes up to this much early or late.
  std::uint64_t seed = 0;
  bool reset_wired = true;
};

// A logic analyser on the emulated board's SCK, MOSI, DC and RST.
class Synthesiser {
 public:
  explicit Synthesiser(const SynthesiserOptions& options);
  ~Synthesiser();

  // Does board.step(input), and gives that millisecond's samples, which last until the next call.
  Samples step(sim::nano::Board& board, const sim::Input& input);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace hil::capture
