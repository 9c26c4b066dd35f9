#pragma once

#include <array>
#include <string>
#include <vector>

#include "viewer/draw/canvas.hpp"
#include "viewer/model/controls.hpp"

// The few things that screens are made of. They are drawn on a Canvas, as the games are, so that a
// whole screen can be tested and exported with no display.
namespace viewer {

namespace theme {
constexpr Colour backdrop = rgb(0x0D1016);
constexpr Colour panel = rgb(0x181C26);
constexpr Colour raised = rgb(0x2A3142);
constexpr Colour ink = rgb(0xE8EBF2);
constexpr Colour dim = rgb(0x98A1B6);
constexpr Colour accent = rgb(0x55B6FF);
constexpr Colour amber = rgb(0xFFC24D);
constexpr Colour red = rgb(0xFF7070);
constexpr Colour green = rgb(0x5CD98A);
// Of a replay, and of the one beside it.
constexpr std::array<Colour, 2> reels{accent, rgb(0xC79BFF)};

constexpr Colour colour_of_verdict(std::string_view verdict) {
  return verdict == "pass" ? green : verdict == "fail" || verdict == "error" ? red : amber;
}

constexpr TextStyle body{.size = 14, .colour = ink};
constexpr TextStyle aside{.size = 13, .colour = dim};
constexpr TextStyle heading{.size = 17, .colour = ink, .font = Font::bold};
}  // namespace theme

constexpr TextStyle coloured(TextStyle style, Colour colour) {
  style.colour = colour;
  return style;
}
constexpr TextStyle aligned(TextStyle style, Align align) {
  style.align = align;
  return style;
}

// Each takes a strip off one side of `rest`, and gives it.
Rect cut_top(Rect& rest, float height);
Rect cut_bottom(Rect& rest, float height);
Rect cut_left(Rect& rest, float width);
Rect cut_right(Rect& rest, float width);

// At most `most_lines` lines, the last ending in an ellipsis if there was more.
std::vector<std::string> fit_text(std::string_view text, float width, const TextStyle& style,
                                  std::size_t most_lines = 1);

// A click here is a press of the key, so that all that the mouse can do the keyboard can too.
struct Hotspot {
  Rect area;
  std::string key;
};

struct Button {
  std::string label;
  std::string_view key;
  std::string_view key_label;  // Shown beside the label, if not empty.
  bool is_on = false;
  float least_width = 0;
};

// One frame's drawing.
struct Ui {
  // One line, in the middle of the box's height.
  void label(std::string_view text, Rect box, const TextStyle& style) const;
  // From the top of the box.
  void lines(const std::vector<std::string>& texts, Rect box, const TextStyle& style) const;

  // Each takes its room off the left of `row`, or off the right.
  void button(Rect& row, const Button& button, Align side = Align::left);
  void chip(Rect& row, std::string_view text, Colour colour, Colour ink) const;
  // A cap for each of the keys, which are parted by spaces.
  void key_caps(Rect& row, std::string_view keys) const;

  // A dimmed screen under a table of keys.
  void key_overlay(const std::vector<KeyHelp>& keys) const;

  Canvas canvas;
  Rect area;
  Vec mouse;
  std::vector<Hotspot> hotspots;
};

constexpr float line_height(const TextStyle& style) {
  return style.size * 1.35F;
}

}  // namespace viewer
