#include "sim/core/input_log.hpp"

#include <algorithm>

namespace sim {
namespace {

auto first_after(const std::vector<InputChange>& changes, Tick tick) {
  return std::ranges::upper_bound(changes, tick, {}, &InputChange::tick);
}

}  // namespace

void InputLog::append(const Input& input, Tick ticks) {
  if (ticks <= 0) return;
  const KeySet held = changes_.empty() ? 0 : changes_.back().input.keys;
  if (input.keys != held || input.has_event()) changes_.push_back({length_, input});
  length_ += ticks;
}

Input InputLog::at(Tick tick) const {
  const auto after = first_after(changes_, tick);
  if (after == changes_.begin()) return {};
  const InputChange& change = *(after - 1);
  return change.tick == tick ? change.input : Input{.keys = change.input.keys};
}

Tick InputLog::next_change(Tick tick, Tick limit) const {
  const auto after = first_after(changes_, tick);
  return after == changes_.end() ? limit : std::min(limit, after->tick);
}

}  // namespace sim
