#include "grading/checks/lockout.hpp"

#include <algorithm>
#include <array>

#include "sim/core/rng.hpp"

namespace grading::lockout {
namespace {

// A board that polls slowly answers by chance, and the search could creep downwards for long.
constexpr int most_improvements = 12;

// Cuts more each time, and then halves what lies between.
Trial trimmed(Trial trial, bool at_start, const std::function<bool(const Trial&)>& doubles) {
  const auto shortens_to = [&](int span_ms) {
    Trial shorter = trial;
    shorter.span_ms = span_ms;
    if (at_start) shorter.delay_ms += trial.span_ms - span_ms;
    if (span_ms < 1 || !doubles(shorter)) return false;
    trial = shorter;
    return true;
  };
  int cut = 1;
  while (shortens_to(trial.span_ms - cut)) cut *= 4;
  for (int too_short = std::max(0, trial.span_ms - cut); trial.span_ms - too_short > 1;) {
    const int middle = (too_short + trial.span_ms) / 2;
    if (!shortens_to(middle)) too_short = middle;
  }
  return trial;
}

}  // namespace

std::string_view name_of(Pattern pattern) {
  constexpr std::array<std::string_view, 4> names{"Holding it down", "Tapping it again",
                                                  "A chattering contact",
                                                  "Pressing another key in between"};
  return names.at(static_cast<std::size_t>(pattern));
}

std::vector<sim::KeySet> keys_for(const Trial& trial, sim::KeySet key, sim::KeySet other) {
  const int span = trial.span_ms;
  std::vector<sim::KeySet> keys(span, key);
  if (trial.pattern == Pattern::chatter) {
    // Bursts like a real switch's, between stretches that are long enough for any filter.
    sim::Rng rng(1);
    for (int ms = 0; ms < span - 1; ++ms) {
      if (ms % 40 < 10 && rng.percent(60) && ms > 0) keys[ms] = 0;
    }
  } else if (trial.pattern != Pattern::hold) {
    const int first_ms = std::max({1, trial.tap_ms, span * 3 / 10});
    const int gap = span - first_ms - (trial.tap_ms > 0 ? trial.tap_ms : first_ms);
    for (int ms = 0; ms < gap; ++ms) {
      const bool in_between = ms >= gap / 8 && ms < gap - gap / 8;
      keys[first_ms + ms] = trial.pattern == Pattern::interleave && in_between ? other : 0;
    }
  }
  return keys;
}

std::optional<Trial> shortest_double(const std::vector<Trial>& kinds,
                                     const std::vector<int>& first_spans,
                                     const std::function<bool(const Trial&)>& doubles) {
  std::optional<Trial> best;
  int improvements = 0;
  for (auto span = first_spans.begin(); span != first_spans.end() && !best; ++span) {
    // Round and round, until every other kind has failed to beat the best.
    for (std::size_t next = 0, left = kinds.size(); left > 0 && improvements < most_improvements;
         --left) {
      Trial trial = kinds[next++ % kinds.size()];
      trial.span_ms = best ? best->span_ms - 1 : *span;
      if (trial.span_ms < 1 || !doubles(trial)) continue;
      // Its end first, and then its start, which a slow poller does not see.
      best = trimmed(trimmed(trial, false, doubles), true, doubles);
      ++improvements;
      left = kinds.size();
    }
  }
  return best;
}

}  // namespace grading::lockout
