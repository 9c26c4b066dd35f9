#pragma once

#include <array>
#include <deque>

#include "sim/core/input.hpp"

namespace viewer {

// Turns what a person does, at any pace, into one input a tick. Nothing is lost or reordered: a
// tick takes one press, click or text at most, and a key is up for a tick between two presses.
class InputQueue {
 public:
  // Every press lasts at least `shortest_press` ticks.
  explicit InputQueue(sim::Tick shortest_press) : shortest_press_(shortest_press) {}

  void press(sim::KeySet key) { waiting_.push_back({.begins = {.keys = key}}); }
  void release(sim::KeySet keys) { waiting_.push_back({.released = keys}); }
  void release_all() { release(~sim::KeySet{0}); }
  void click(sim::Point at) { waiting_.push_back({.begins = {.click = at}}); }
  void type(std::string text) { waiting_.push_back({.begins = {.text = std::move(text)}}); }

  bool empty() const { return waiting_.empty(); }
  sim::KeySet held() const { return held_; }

  // The input of the next tick.
  sim::Input take();

 private:
  struct Action {
    sim::Input begins;
    sim::KeySet released = 0;
  };

  sim::KeySet too_soon_to_release() const;

  sim::Tick shortest_press_;
  std::deque<Action> waiting_;
  sim::KeySet held_ = 0;
  sim::Tick now_ = 0;
  std::array<sim::Tick, 8 * sizeof(sim::KeySet)> held_until_{};
};

}  // namespace viewer
