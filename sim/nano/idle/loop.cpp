#include "sim/nano/idle/loop.hpp"

#include <algorithm>

namespace sim::nano {
namespace {

constexpr Cycle longest_proof = Cycle{1} << 26;  // Too short for a clock's low word to come round.
constexpr int most_evaluations = 600;
constexpr Word largest_table = 256;

template <class Ranges>
Range range_of(Term term, const Ranges& ranges) {
  return term.varies() ? ranges[term.formula] : Range{term.value, term.value};
}

Range line(Word start, Word step, std::int64_t first, std::int64_t last) {
  const std::int64_t from = start + first * as_signed(step);
  const std::int64_t to = start + last * as_signed(step);
  return wrapped(std::min(from, to), std::max(from, to));
}

// Nothing if the load might be of anything but flash.
std::optional<Range> look_up(Op op, Range addresses, const Bus& bus) {
  const Word size = access_size(op);
  const Word span = addresses.high - addresses.low;
  // A wider load might be misaligned somewhere between the ends.
  if (span > (size == 1 ? largest_table : 0)) return std::nullopt;
  if (!in_flash(addresses.low, size) || !in_flash(addresses.high, size)) return std::nullopt;
  Range found{~Word{0}, 0};
  for (Word offset = 0; offset <= span; ++offset) {
    const Word value = loaded(op, bus.read_flash(addresses.low + offset, size));
    found = {std::min(found.low, value), std::max(found.high, value)};
  }
  return found;
}

}  // namespace

[[gnu::flatten]] bool Loop::evaluate(std::int64_t first, std::int64_t last, const Bus& bus,
                                     const Ranges* before, Ranges& ranges) const {
  for (std::size_t index = 0; index < formulas.size(); ++index) {
    const Formula& formula = formulas[index];
    Range& range = ranges[index];
    if (formula.kind == Formula::operation) {
      range = bound(formula.op, range_of(formula.a, ranges), range_of(formula.b, ranges));
    } else if (formula.kind == Formula::linear) {
      range = line(formula.value, formula.b.value, first, last);
    } else if (formula.kind == Formula::clock) {
      const ClockView& view = clocks[formula.a.value];
      const Cycle read_at = start.cycles + formula.b.value;
      range = {view.at(read_at + first * lap.cycles), view.at(read_at + last * lap.cycles)};
      if (range.low > range.high) range = any_value;
    } else if (formula.kind == Formula::table) {
      const std::optional<Range> found = look_up(formula.op, range_of(formula.a, ranges), bus);
      if (!found) return false;
      range = *found;
    } else {
      range = before ? range_of(results[formula.a.value].term, *before) : any_value;
    }
    if (formula.pinned && (range.low != formula.value || !range.single())) return false;
  }
  return true;
}

std::int64_t Loop::count_laps(const Bus& bus, std::int64_t guess) const {
  const std::int64_t most = std::min(until - start.cycles, longest_proof) / lap.cycles;
  Ranges ranges;
  if (most < 2) return 0;
  guess = std::min(guess, most);
  const bool is_good_guess = guess >= 2 && evaluate(0, guess - 1, bus, nullptr, ranges);
  if (!is_good_guess &&
      !(evaluate(1, 1, bus, nullptr, ranges) && evaluate(0, 0, bus, nullptr, ranges))) {
    return 0;
  }
  // Bounds are looser over more laps, so a stretch that fails may yet be proved in pieces.
  std::int64_t proved = is_good_guess ? guess : 2;
  std::int64_t stride = is_good_guess ? 1 : guess > 0 ? (guess + 1) / 2 : most;
  bool growing = guess > 0;
  for (int tries = 0; tries < most_evaluations && proved < most && stride > 0; ++tries) {
    stride = std::min(stride, most - proved);
    const bool holds = evaluate(proved, proved + stride - 1, bus, nullptr, ranges);
    if (holds) proved += stride;
    if (!holds) stride = stride == 1 ? 0 : (stride + 3) / 4;
    if (holds && growing) stride *= 4;
    growing = holds;
  }
  return proved;
}

void Loop::finish_laps(std::int64_t laps, Machine& machine) const {
  Ranges before;
  Ranges ranges;
  if (has_leftovers) evaluate(laps - 2, laps - 2, machine.bus, nullptr, before);
  evaluate(laps - 1, laps - 1, machine.bus, &before, ranges);
  for (const Result& result : results) {
    const Word value = range_of(result.term, ranges).low;
    if (result.place < ram_base) {
      machine.x[result.place] = value;
    } else {
      machine.bus.write_ram(result.place, 4, value);
    }
  }
  machine.elapsed = {start.cycles + laps * lap.cycles,
                     start.instructions + laps * lap.instructions};
}

}  // namespace sim::nano
