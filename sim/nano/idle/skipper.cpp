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
constexpr Cycle gap_slack = 64;  // The way from one loop to the next may be this much shorter.
constexpr int most_starts = 3;
constexpr int failed_doze_cost = 256;  // In landings.

}  // namespace

void Skipper::run(Machine& machine, Cycle deadline, Cycle limit) {
  if (proved_.loop) return skip(machine, deadline, limit);
  if (doze_from_ != 0) return doze(machine, deadline, limit);
  // A wait for a frame that DMA is sending is long, so it is worth a look at once.
  const bool awaits_frame = machine.bus.lcd_spi().saturated() && machine.bus.streaming() &&
                            machine.bus.next_event() - machine.elapsed.cycles > worthwhile_skip &&
                            is_polling(machine);
  if (awaits_frame || machine.elapsed.cycles >= watch_at_) return watch(machine, deadline);
  nano::run(machine, std::min(deadline, watch_at_));
}

void Skipper::forget(Cycle now) {
  proved_ = {};
  doze_from_ = 0;
  landings_.clear();
  busy_since_ = now;
  rest(now, shortest_rest);
}

void Skipper::skip(Machine& machine, Cycle deadline, Cycle limit) {
  const Loop& loop = *proved_.loop;
  const std::int64_t laps = proved_.laps;
  const Cycle start = loop.start.cycles;
  const Cycle length = loop.lap.cycles;
  const Cycle now = machine.elapsed.cycles;
  const std::int64_t done = (now - start) / length;
  if (done >= laps) {
    proved_at_ = now;
    if (laps * length >= worthwhile_skip) busy_since_ = now;
    return await_next_loop(machine);
  }
  // The last lap is run, so that the devices it reads catch up just when they otherwise would.
  const std::int64_t target = std::min(laps - 1, (limit - start) / length);
  if (target < done + 2) return nano::run(machine, std::min(deadline, start + laps * length));
  if (now != start + done * length) {
    return nano::run(machine, std::min(deadline, start + (done + 1) * length));
  }
  skipped_instructions_ += (target - done) * loop.lap.instructions;
  loop.finish_laps(target, machine);
}

void Skipper::await_next_loop(const Machine& machine) {
  const Cycle now = machine.elapsed.cycles;
  const Cycle gap = known_.note_end(now);
  // A delay that compares in floating point goes on at once, by another path, as its count grows.
  proved_ = gap == 0 ? known_.recall(machine) : ProvedLoop{};
  rest(now, longest_rest);
  if (gap > 0) watch_at_ = now + gap - gap_slack;
}

void Skipper::watch(Machine& machine, Cycle deadline) {
  if (landings_.empty()) {
    changes_at_start_ = machine.bus.changes();
    period_ = 0;
  }
  const Cycle& now = machine.elapsed.cycles;
  // It may take a whole lap to come to where a known loop starts.
  const std::size_t patience = std::max<std::size_t>(
      std::clamp<Cycle>((now - busy_since_) / 512, shortest_watch, longest_watch),
      longest_period_ + 1);
  do {
    const Cycle set_out = now;
    nano::run(machine, now);
    if (machine.bus.changes() != changes_at_start_) return rest(now, longest_rest_from_drawing);
    const bool may_skip = now < machine.bus.next_event() && !machine.halted();
    if (may_skip && (proved_ = known_.recall(machine)).loop) return landings_.clear();
    const std::size_t period = note_landing(machine, machine.bus.clock_read_at() >= set_out);
    if (ends_long_lap(machine) && may_skip && prove(machine, landings_.size() - 1)) {
      return landings_.clear();
    }
    if (std::exchange(period_, period) != period) tries_left_ = most_starts;
    const bool repeats = landings_.size() >= std::max(2 * period, fewest_landings);
    if (repeats && tries_left_ > 0 && may_skip && is_good_start(period)) {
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
  if (landings_.empty()) {
    first_registers_ = machine.x;
  } else {
    border = landings_.back().border;
    while (border != 0 && landings_[border].pc != machine.pc) border = landings_[border - 1].border;
    if (landings_[border].pc == machine.pc) ++border;
  }
  landings_.push_back({machine.pc, border, machine.elapsed.instructions, read_clock});
  return landings_.size() - border;
}

// A long lap, such as one that looks over a whole board, is known by this before it can repeat.
// Only the first return counts, as each later one would be a longer trace of the same laps.
bool Skipper::ends_long_lap(const Machine& machine) {
  // What was written to x0 is left out, as translated code does not keep it.
  if (landings_.size() == 1 || machine.pc != landings_.front().pc || !first_registers_ ||
      !std::equal(machine.x.begin(), machine.x.begin() + discard, first_registers_->begin())) {
    return false;
  }
  first_registers_.reset();
  return landings_.size() > shortest_watch;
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
  const std::int64_t laps = loop->count_laps(machine.bus);
  if (!ProvedLoop::is_worth_skipping(*loop, laps)) return false;
  proved_ = {std::make_shared<const Loop>(std::move(*loop)), laps};
  known_.remember(proved_);
  longest_period_ = std::max(longest_period_, period);
  return true;
}

// The longer a program has been busy, the less often it is worth a look.
void Skipper::rest(Cycle now, Cycle longest) {
  landings_.clear();
  watch_at_ = now + std::clamp((now - busy_since_) / 2, shortest_rest, longest);
}

}  // namespace sim::nano
