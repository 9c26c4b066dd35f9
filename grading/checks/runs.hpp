#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "grading/checks/check.hpp"

// What a judge reads, and what it answers with.
namespace grading {

// Of things in order of time, the place of the last whose tick is not after this one, or else 0.
template <class Things, class TickOf>
std::size_t place_at(const Things& things, sim::Tick tick, TickOf tick_of) {
  const auto later = std::ranges::upper_bound(things, tick, {}, tick_of);
  return later == things.begin() ? 0 : later - things.begin() - 1;
}

// One recording of the evidence: a scenario's, or a student's trace. A trace has no marks, so a
// judge that goes by `seen` and the inputs alone can read both.
class Run {
 public:
  Run(const Recording& recording, std::size_t index);

  // In order of time, from tick 0. Each differs from the one before, holds until the next, and
  // came about at most a frame before its tick.
  const std::vector<const sim::Observation*>& seen() const { return seen_; }
  // The last one seen by this tick. An input at this tick has not acted on it yet.
  const sim::Observation& at(sim::Tick tick) const;
  const sim::Observation& last() const { return *seen_.back(); }
  // The observations after `from`, up to and with `to`.
  std::span<const sim::Observation* const> seen_between(sim::Tick from, sim::Tick to) const;

  // The observation at that tick, with what was in doubt then.
  const Reading& reading_at(sim::Tick tick) const;
  // The first that held at any time in the span; null if there is none.
  const Doubt* wide_doubt_in(TickSpan span) const;

  const sim::InputLog& inputs() const { return inputs_; }
  // The changes of input from `from` on, and before `to`.
  std::span<const sim::InputChange> inputs_between(sim::Tick from, sim::Tick to) const;

  const sim::Observation* last_marked(std::string_view label) const;

  std::size_t index() const { return index_; }  // Among the evidence's recordings.
  sim::Tick length() const { return recording_->length(); }
  std::int64_t ms(sim::Tick ticks) const { return ticks * game().tick_ms; }
  sim::Tick ticks_in(std::int64_t ms) const { return game().ticks_in(ms); }
  const sim::GameInfo& game() const { return recording_->game(); }
  const sim::Setup& setup() const { return recording_->setup(); }

  // The verdict's replay is this run, opened at the tick.
  Finding passed(std::string message, sim::Tick tick) const;
  Finding failed(std::string message, sim::Tick tick) const;
  Finding for_review(std::string message, sim::Tick tick) const;

 private:
  const Recording* recording_;
  std::size_t index_;
  std::vector<const Reading*> readings_;
  std::vector<const sim::Observation*> seen_;
  sim::InputLog inputs_;
};

// Evidence turns into this by itself, so a judge may take either. It lasts as long as the evidence.
struct Runs : std::vector<Run> {
  Runs(const Evidence& evidence);
};

// The runs never get to the rule. The verdict is `review`, and the rule is added to the message.
inline Finding not_exercised(std::string message) {
  return {Finding::Outcome::not_exercised, std::move(message)};
}

// For `return with(run.passed(...), "fuse_ms", 2000);`
inline Finding with(Finding finding, std::string_view measure, sim::Value value) {
  finding.measured.set(measure, std::move(value));
  return finding;
}

// For a finding that would be wrong if that thing were misread.
inline Finding resting_on(std::string_view thing, Finding finding) {
  finding.rests_on.emplace_back(thing);
  return finding;
}

// Null if there is none.
const sim::Entity* entity_with_id(const sim::Observation& observation, int id);
// Of that kind, the one that a click at the point is meant for.
const sim::Entity* entity_under(const sim::Observation& observation, sim::Point point,
                                std::string_view kind);
// Whether the input is a click on the button of that name.
bool presses(const sim::Input& input, const sim::Observation& before, std::string_view button);
// The ticks of the clicks on the button of that name, or with no name on any button.
std::vector<sim::Tick> presses_of(const Run& run, std::string_view button = {});

// Whether its status or its field `phase` says that the game is lost.
bool is_over(const sim::Observation& seen);

// From left to right, and then down.
std::vector<const sim::Entity*> cards_in(const sim::Observation& observation);

}  // namespace grading
