#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/core/input.hpp"

namespace replays {

struct FilmQuality {
  int most_frames = 150;
  int width = 640;  // In pixels.

  bool operator==(const FilmQuality&) const = default;
};

// A picture that a report asks of playgrade-view.
struct Shot {
  std::string replay;
  std::optional<sim::Tick> tick;    // Else the end.
  bool is_clip = false;             // Of what leads up to the tick.
  std::string output;               // A WebP, or a film's JSON.
  std::optional<FilmQuality> film;  // The whole replay, in place of a picture.

  bool operator==(const Shot&) const = default;
};

// Each field ends in a NUL, which no path has. A list is its shots, one after another.
std::string encode_shot(const Shot& shot);
// Throws InputError.
std::vector<Shot> decode_shots(std::string_view bytes);

}  // namespace replays
