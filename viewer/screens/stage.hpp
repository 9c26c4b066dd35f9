#pragma once

#include "viewer/model/frame.hpp"

namespace viewer {

// The height of the label under a student's game that is painted, where the picture is small.
constexpr int least_label_pixels = 16;

enum class Look { painted, picture, text, overlaid };

struct TerminalRow {
  std::vector<std::string_view> cells;  // Into the observation's text.
  std::string reading;                  // What Playgrade made of it.
};

// As on a terminal, it is the last lines that show.
std::vector<TerminalRow> terminal_rows(const sim::Observation& seen);

// The ways in which a frame can be shown, the usual one first.
std::vector<Look> looks_of(const Frame& frame);

// Fits the frame in `area`, and leaves the rest of that as it is.
void draw_frame(const Canvas& canvas, Rect area, const Frame& frame, std::optional<Look> look = {});

// Where each of `count` frames of one size goes: side by side, or stacked if that shows them
// larger.
std::vector<Rect> share_stage(Rect area, std::size_t count, Vec frame_size);

}  // namespace viewer
