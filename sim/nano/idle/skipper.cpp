#include "sim/nano/idle/skipper.hpp"

#include <algorithm>
#include <utility>

namespace sim::nano {
namespace {

// These trade the cost of looking against the delay in noticing. They cannot change a result.
constexpr Cycle shortest_rest = 512;
constexpr Cycle longest_rest = Cycle{1} << 23;
constexpr Cycle longest_rest_from_drawing = Cycle{1} << 15;
constexpr Cycle worthwhile_skip = 8192;
constexpr std::size_t shortest_watch = 160;
constexpr std::size_t longest_watch = 2048;
constexpr std::size_t fewest_landings = 8;
constexpr std::int64_t fewest_laps = 4;
constexpr int most_starts = 3;
constexpr int failed_doze_cost = 256;  // In landings.

}  // namespace

void Skipper::run(Machine& machine, Cycle deadline, Cycle limit) {
  if (loop_) return skip(machine, deadline, limit);
  if (doze_from_ != 0) return doze(machine, deadline, limit);
  // A wait for a frame that DMA is sending is long, so it is worth a look at once.
  const bool awaits_frame = machine.bus.lcd_spi().saturated() && machine.bus.streaming() &&
                            machine.bus.next_event() - machine.elapsed.cycles > worthwhile_skip &&
                            is_polling(machine);
  if (awaits_frame || machine.elapsed.cycles >= watch_at_) return watch(machine, deadline);
  nano::run(machine, std::min(deadline, watch_at_));
}

void Skipper::forget(Cycle now) {
  loop_.reset();
  doze_from_ = 0;
  landings_.clear();
  busy_since_ = now;
  rest(now, shortest_rest);
}

void Skipper::skip(Machine& machine, Cycle deadline, Cycle limit) {
  const Cycle start = loop_->start.cycles;
  const Cycle length = loop_->lap.cycles;
  const Cycle now = machine.elapsed.cycles;
  const std::int64_t done = (now - start) / length;
  if (done >= laps_) {
    proved_at_ = now;
    if (laps_ * length >= worthwhile_skip) busy_since_ = now;
    loop_.reset();
    return rest(now, longest_rest);
  }
  // The last lap is run, so that the devices it reads catch up just when they otherwise would.
  const std::int64_t target = std::min(laps_ - 1, (limit - start) / length);
  if (target < done + 2) return nano::run(machine, std::min(deadline, start + laps_ * length));
  if (now != start + done * length) {
    return nano::run(machine, std::min(deadline, start + (done + 1) * length));
  }
  skipped_instructions_ += (target - done) * loop_->lap.instructions;
  loop_->finish_laps(target, machine);
}

void Skipper::watch(Machine& machine, Cycle deadline) {
  if (landings_.empty()) {
    changes_at_start_ = machine.bus.changes();
    period_ = 0;
  }
  const Cycle& now = machine.elapsed.cycles;
  const std::size_t patience =
      std::clamp<Cycle>((now - busy_since_) / 512, shortest_watch, longest_watch);
  do {
    const Cycle set_out = now;
    nano::run(machine, now);
    if (machine.bus.changes() != changes_at_start_) return rest(now, longest_rest_from_drawing);
    const std::size_t period = note_landing(machine, machine.bus.clock_read_at() >= set_out);
    if (std::exchange(period_, period) != period) tries_left_ = most_starts;
    const bool repeats = landings_.size() >= std::max(2 * period, fewest_landings);
    if (repeats && tries_left_ > 0 && is_good_start(period) && now < machine.bus.next_event() &&
        !machine.halted()) {
      tries_left_ = landings_[landings_.size() - period].read_clock ? tries_left_ - 1 : 0;
      if (prove(machine, period)) return landings_.clear();
    }
    if (landings_.size() >= patience) return give_up_watch(now);
  } while (now < std::min(deadline, machine.bus.next_event()) && !machine.halted());
}

void Skipper::give_up_watch(Cycle now) {
  const auto reading = std::find_if(landings_.begin() + 1, landings_.end(),
                                    [](const Landing& one) { return one.read_clock; });
  if (dozes_ && now - proved_at_ > longest_rest && reading != landings_.end()) {
    doze_from_ = reading[-1].pc;
    landings_left_ = longest_watch;
  }
  rest(now, longest_rest);
}

void Skipper::doze(Machine& machine, Cycle deadline, Cycle limit) {
  Elapsed& elapsed = machine.elapsed;
  const Cycle millisecond = machine.bus.rcu().cycles_per_ms();
  // The last laps are run, as they may leave a note of the time for later.
  const Cycle end = std::min(limit, machine.bus.next_event()) - millisecond / 8;
  if (end - elapsed.cycles < millisecond) return nano::run(machine, deadline);
  if (machine.pc == doze_from_) {
    const std::optional<Loop> first = trace_idle_lap(machine, elapsed.cycles);
    Cycle idle_until = elapsed.cycles;
    while (first && idle_until < end) {
      const Cycle next = std::min(end, idle_until + millisecond);
      if (next >= first->until || !trace_idle_lap(machine, next)) break;
      idle_until = next;
    }
    if (first && idle_until > elapsed.cycles) {
      const std::int64_t instructions =
          (idle_until - elapsed.cycles) * first->lap.instructions / first->lap.cycles;
      skipped_instructions_ += instructions;
      elapsed = {idle_until, elapsed.instructions + instructions};
      busy_since_ = idle_until;
      landings_left_ = longest_watch;
      return;
    }
    landings_left_ -= first ? landings_left_ : failed_doze_cost;
  }
  nano::run(machine, elapsed.cycles);
  if (--landings_left_ > 0) return;
  doze_from_ = 0;
  rest(elapsed.cycles, longest_rest);
}

// The failure function of Knuth, Morris and Pratt, extended by one.
std::size_t Skipper::note_landing(const Machine& machine, bool read_clock) {
  Word border = 0;
  if (!landings_.empty()) {
    border = landings_.back().border;
    while (border != 0 && landings_[border].pc != machine.pc) border = landings_[border - 1].border;
    if (landings_[border].pc == machine.pc) ++border;
  }
  landings_.push_back({machine.pc, border, machine.elapsed.instructions, read_clock});
  return landings_.size() - border;
}

// A lap must not start between a reading of the clock and the decisions that follow from it.
bool Skipper::is_good_start(std::size_t period) const {
  const auto lap = landings_.end() - static_cast<std::ptrdiff_t>(period);
  const auto reading =
      std::find_if(lap, landings_.end(), [](const Landing& one) { return one.read_clock; });
  return reading == lap || reading == landings_.end();
}

bool Skipper::prove(const Machine& machine, std::size_t period) {
  const Landing& lap_ago = landings_[landings_.size() - 1 - period];
  const std::int64_t instructions = machine.elapsed.instructions - lap_ago.instructions;
  std::optional<Loop> loop = instructions > 0 ? trace_loop(machine, instructions) : std::nullopt;
  if (!loop) return false;
  laps_ = loop->count_laps(machine.bus);
  // A short inner loop is better left to be part of the loop around it.
  if (laps_ < fewest_laps || laps_ * loop->lap.cycles < shortest_rest) return false;
  loop_ = std::make_shared<const Loop>(std::move(*loop));
  return true;
}

// The longer a program has been busy, the less often it is worth a look.
void Skipper::rest(Cycle now, Cycle longest) {
  landings_.clear();
  watch_at_ = now + std::clamp((now - busy_since_) / 2, shortest_rest, longest);
}

}  // namespace sim::nano
