#include "sim/nano/board.hpp"

#include <algorithm>
#include <utility>

#include "sim/nano/images/start_up.hpp"

namespace sim::nano {
namespace {

std::shared_ptr<const Program> prepare(Image image, FastPaths fast_paths) {
  const auto program = std::make_shared<Program>(std::move(image), fast_paths);
  program->variables_end = try_start_up(*program).variables_end;
  return program;
}

}  // namespace

Board::Board(Image image, const Options& options)
    : program_(prepare(std::move(image), options.fast_paths)),
      options_(options),
      machine_(*program_),
      cycles_per_tick_(machine_.bus.rcu().cycles_per_ms()),
      skipper_(options.dozes) {}

void Board::advance(const Input& input, Tick ticks) {
  if (machine_.halted()) return;
  if (input.keys != keys_) {
    keys_ = input.keys;
    press(pressed_pins(options_.carrier, options_.spare, keys_));
  }
  while (ticks > 0 && !machine_.halted()) run_tick(--ticks);
  machine_.bus.refresh_picture();
}

void Board::press(const Pins& pins) {
  const Cycle now = machine_.elapsed.cycles;
  machine_.bus.press(pins, now);
  skipper_.forget(now);
}

void Board::run_tick(Tick ticks_after) {
  Cycle& now = machine_.elapsed.cycles;
  Bus& bus = machine_.bus;
  tick_end_ += cycles_per_tick_;
  while (now < tick_end_ && !machine_.halted()) {
    if (now >= bus.next_event()) {
      attend();
    } else if (machine_.asleep) {
      now = std::min(tick_end_, bus.next_event());
    } else if (options_.fast_paths.skipping) {
      // A skip may cross the ends of ticks, unless something has to be looked at there.
      const bool watched = bus.streaming() || machine_.in_exception();
      const Cycle limit = tick_end_ + (watched ? 0 : ticks_after * cycles_per_tick_);
      skipper_.run(machine_, std::min(tick_end_, keep_up_stream()), limit);
    } else {
      run(machine_, std::min(tick_end_, keep_up_stream()));
    }
  }
  bus.catch_up(now);
  machine_.watch_handler();
}

void Board::attend() {
  machine_.attend();
  // When the clock changes speed, so does what is left of the millisecond.
  const Cycle speed = machine_.bus.rcu().cycles_per_ms();
  if (speed == cycles_per_tick_) return;
  const Cycle now = machine_.elapsed.cycles;
  tick_end_ = now + (tick_end_ - now) * speed / cycles_per_tick_;
  cycles_per_tick_ = speed;
}

// Gives the time at which to call again. The times are fixed, so extra calls change nothing.
Cycle Board::keep_up_stream() {
  if (!machine_.bus.streaming()) return never;
  const Cycle last = machine_.elapsed.cycles / stream_interval * stream_interval;
  machine_.bus.advance_stream(last);
  return last + stream_interval;
}

void Board::hash(Hasher& hasher) const {
  hasher.add(options_.carrier, options_.spare, keys_, tick_end_, cycles_per_tick_, machine_);
}

Progress Board::progress() const {
  Progress progress;
  if (machine_.halted()) progress.end_round(Status::lost);
  return progress;
}

}  // namespace sim::nano
