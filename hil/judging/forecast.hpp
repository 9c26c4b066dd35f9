// What a board should do if it is played as a recording was, according to the emulator.
#pragma once

#include <string>
#include <vector>

#include "grading/subjects/recording.hpp"
#include "hil/core/bench.hpp"
#include "hil/emulated/emulated_board.hpp"

namespace hil {

// A picture, allowing for what moves in it by itself: a real board is never at the same frame.
struct Likeness {
  std::shared_ptr<const sim::Picture> picture;
  std::vector<bool> moving;
  int slack = 0;  // The most pixels in which its frames were seen to differ.

  int stray_pixels(const sim::Picture& other) const;
  bool fits(const sim::Picture& other) const { return stray_pixels(other) <= slack; }
};

// A stretch that ends at the next press or reading. The board can be waited for there.
struct Leg {
  sim::Tick from = 0;
  sim::Tick to = 0;
  sim::KeySet keys = 0;    // Pressed at its start.
  std::size_t events = 0;  // Logged by its end.
  bool draws = false;
  bool draws_unasked = false;  // Had the keys not been pressed.
  Likeness screen;             // At its end, if pictures were asked for.
};

struct Cue {
  const grading::LabelledReading* reading = nullptr;
  bool is_the_screen = false;  // And not a blend of frames, or a picture from some other time.
};

struct Forecast {
  sim::Setup setup;
  sim::InputLog inputs;
  std::vector<Leg> legs;
  std::vector<Cue> cues;            // If pictures were asked for. They last as the recording does.
  std::vector<std::string> events;  // With those that follow soon after the end.
  EmulatedBoard end;

  // Whether watching so would show if the board follows the run as far as its last press.
  bool can_be_seen_by(Means means) const;
};

// Plays the recording's first `ticks` ticks.
Forecast forecast(const std::string& flash, const grading::Recording& recording, sim::Tick ticks,
                  bool with_pictures);

}  // namespace hil
