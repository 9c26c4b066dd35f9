#pragma once

#include <memory>

#include "sim/core/game.hpp"
#include "sim/nano/cpu/machine.hpp"
#include "sim/nano/idle/skipper.hpp"

namespace sim::nano {

// DMA falls no further than this behind a program that is drawing into the memory it reads.
constexpr Cycle stream_interval = 2048;

// The rules of the Game `nano`: a machine that runs for a millisecond at each step.
class Board {
 public:
  struct Options {
    Carrier carrier = Carrier::version_0;
    SpareButton spare = SpareButton::sw1;
    FastPaths fast_paths;
    bool dozes = false;  // See Skipper.
  };

  Board(Image image, const Options& options);

  void step(const Input& input) { advance(input, 1); }
  void advance(const Input& input, Tick ticks);
  void observe(Observation& observation) const;
  void hash(Hasher& hasher) const;
  Progress progress() const;

  // Drives these pins high and no others, as a rig's wires do, until the input's keys change.
  void press(const Pins& pins);

  const Machine& machine() const { return machine_; }
  std::int64_t skipped_instructions() const { return skipper_.skipped_instructions(); }

 private:
  void run_tick(Tick ticks_after);
  void attend();
  Cycle keep_up_stream();

  std::shared_ptr<const Program> program_;
  Options options_;
  KeySet keys_ = 0;
  Cycle tick_end_ = 0;
  Machine machine_;
  Cycle cycles_per_tick_;
  Skipper skipper_;
};

}  // namespace sim::nano
