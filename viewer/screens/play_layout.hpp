#pragma once

#include <fmt/format.h>

#include <initializer_list>
#include <string>

#include "viewer/model/event.hpp"
#include "viewer/screens/ui.hpp"

// A screen on which a person plays: the game, over a bar of buttons.
namespace viewer {

constexpr float play_bar_height = 38;

// Where the game's picture is on a screen of this size.
inline Rect game_place(Rect area, const sim::GameInfo& game) {
  cut_bottom(area, play_bar_height);
  return area.fit({game.size.x, game.size.y});
}

// With the mouse in the coordinates of a game that is drawn at `place`.
inline Event in_game(Event event, Rect place, const sim::GameInfo& game) {
  event.at = (event.at - Vec(place.x, place.y)) * (game.size.x / place.w);
  return event;
}

// The screen's own buttons go from the right, and then Pause and Keys. Gives the rest of the bar.
inline Rect draw_play_bar(Ui& ui, std::initializer_list<Button> buttons, bool paused) {
  Rect rest = ui.area;
  Rect bar = cut_bottom(rest, play_bar_height);
  ui.canvas.rect(bar, theme::panel);
  cut_left(bar, 10);
  cut_right(bar, 8);
  for (const Button& button : buttons) ui.button(bar, button, Align::right);
  ui.button(bar, {"Pause", "f2", "F2", paused}, Align::right);
  ui.button(bar, {"Keys", "f1", "F1"}, Align::right);
  return bar;
}

// 1:07
inline std::string time_played(const sim::GameInfo& game, sim::Tick tick) {
  const std::int64_t seconds = tick * game.tick_ms / 1000;
  return fmt::format("{}:{:02}", seconds / 60, seconds % 60);
}

}  // namespace viewer
