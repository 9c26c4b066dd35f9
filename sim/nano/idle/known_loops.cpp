#include "sim/nano/idle/known_loops.hpp"

#include <algorithm>
#include <utility>

namespace sim::nano {
namespace {

constexpr std::size_t most_known = 16;
constexpr Cycle longest_gap = Cycle{1} << 15;

Word value_at(Word place, const Machine& machine) {
  return place < ram_base ? machine.x[place] : machine.bus.read_ram(place, 4);
}

// Until when the devices give what they did; nothing if they no longer do.
std::optional<Cycle> devices_suit_until(const Premises& premises, const Machine& machine) {
  Cycle until = machine.bus.next_event();
  for (const Premises::Reading& reading : premises.readings) {
    const auto steady =
        machine.bus.steady_value(reading.address, reading.size, machine.elapsed.cycles);
    if (!steady || steady->value != reading.value) return std::nullopt;
    until = std::min(until, steady->until);
  }
  return until;
}

// The loop as a trace from here would give it, provided that its pins hold in lap 0.
std::shared_ptr<Loop> started_again(const Loop& old, const Machine& machine) {
  const std::optional<Cycle> until = devices_suit_until(old.premises, machine);
  if (!until) return nullptr;
  auto loop = std::make_shared<Loop>(Loop{.start = machine.elapsed,
                                          .lap = old.lap,
                                          .until = *until,
                                          .formulas = old.formulas,
                                          .results = old.results,
                                          .has_leftovers = old.has_leftovers});
  loop->clocks.reserve(old.clocks.size());
  for (const Word source : old.premises.clock_sources) {
    loop->clocks.push_back(source < ram_base ? *machine.clock_in_csr(source)
                                             : *machine.bus.clock_at(source, 4));
  }
  const auto renew = [&](Term& term) {
    if (term.input != 0) term.value = value_at(old.premises.places[term.input], machine);
  };
  for (Formula& formula : loop->formulas) {
    renew(formula.a);
    renew(formula.b);
  }
  for (Loop::Result& result : loop->results) renew(result.term);
  return loop;
}

}  // namespace

bool KnownLoops::memory_suits(Known& known, const Machine& machine) {
  const auto has_changed = [&machine](const Premises::Fixed& one) {
    return value_at(one.place, machine) != one.value;
  };
  if (has_changed(known.doubted)) return false;
  const Loop& loop = *known.last_time.loop;
  const Premises& premises = loop.premises;
  if (const auto changed = std::ranges::find_if(premises.fixed, has_changed);
      changed != premises.fixed.end()) {
    known.doubted = *changed;
    return false;
  }
  const auto is_seen = [&machine](Word sp) { return machine.stack.has_seen(sp); };
  const auto is_streamed = [&machine](const Loop::Result& result) {
    return machine.bus.streams_from(result.place);
  };
  return std::ranges::all_of(premises.stack_pointers, is_seen) &&
         !(machine.bus.streaming() && std::ranges::any_of(loop.results, is_streamed));
}

void KnownLoops::remember(const ProvedLoop& proved) {
  const Loop& loop = *proved.loop;
  note_start(loop.start.cycles);
  is_in_first_ = loop.premises.are_complete;
  if (!is_in_first_) return;
  if (known_.size() == most_known) known_.pop_back();
  known_.insert(known_.begin(), {.pc = loop.premises.pc, .last_time = proved});
}

ProvedLoop KnownLoops::recall(const Machine& machine) {
  for (auto known = known_.begin(); known != known_.end(); ++known) {
    if (known->pc != machine.pc || !memory_suits(*known, machine)) continue;
    std::shared_ptr<const Loop> loop = started_again(*known->last_time.loop, machine);
    const std::int64_t laps = loop ? loop->count_laps(machine.bus, known->last_time.laps) : 0;
    if (!loop || !ProvedLoop::is_worth_skipping(*loop, laps)) continue;
    known->last_time.laps = laps;
    note_start(loop->start.cycles);
    std::rotate(known_.begin(), known, known + 1);
    is_in_first_ = true;
    return {std::move(loop), laps};
  }
  return {};
}

void KnownLoops::note_start(Cycle now) {
  if (!first_ended_at_) return;
  const Cycle gap = now - *std::exchange(first_ended_at_, std::nullopt);
  known_.front().gap_after = gap <= longest_gap ? gap : 0;
}

Cycle KnownLoops::note_end(Cycle now) {
  if (!is_in_first_) return 0;
  first_ended_at_ = now;
  return known_.front().gap_after;
}

}  // namespace sim::nano
