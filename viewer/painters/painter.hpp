#pragma once

#include <string_view>

#include "viewer/draw/canvas.hpp"

namespace viewer {

// What a painter may know beside the observation.
struct Context {
  Vec size;                            // The game's, which the canvas shows from (0, 0).
  std::int64_t ms = 0;                 // Since tick 0: the clock for idle animation.
  std::vector<std::string_view> held;  // The names of the keys that are down.

  bool holds(std::string_view key) const { return std::ranges::find(held, key) != held.end(); }
  float seconds() const { return static_cast<float>(ms) / 1000; }
};

// A painter keeps no state and reads no clock, so that seeking to a tick gives the same picture as
// playing to it. Students' programs send observations too, so any field or entity may be missing or
// absurd: never divide by, index with or loop up to a value that has not been clamped.
using Painter = void(Canvas& canvas, const sim::Observation& seen, const Context& context);

#define PAINTER(name) \
  namespace name {    \
  Painter paint;      \
  }
#include "viewer/painters/painters.def"
#undef PAINTER

// The game's own painter, or else one that draws entities as labelled boxes.
Painter& painter_of(std::string_view game);

}  // namespace viewer
