#pragma once

#include <initializer_list>
#include <optional>
#include <string>

#include "viewer/painters/painter.hpp"

// What several painters draw alike. Each piece takes its proportions from the rectangle that it is
// given, so it suits any unit of length.
namespace viewer {

constexpr Colour night = rgb(0x151A28);
constexpr Colour pale = rgb(0xB9C3DA);
constexpr Colour gold = rgb(0xFFCE45);
constexpr Colour success = rgb(0x5BD983);
constexpr Colour danger = rgb(0xFF6159);

// Motion

// How far an animation that began `age_ms` ago has got, from 0 to 1.
constexpr float progress(std::int64_t age_ms, float length_ms) {
  return unit(static_cast<float>(age_ms) / length_ms);
}
constexpr float ease_out(float share) {
  return 1 - (1 - share) * (1 - share);
}
// Rises from 0 to 1 once in each period.
float cycle(std::int64_t ms, int period_ms, float head_start = 0);
// Swings between -1 and 1.
float wave(std::int64_t ms, int period_ms, float head_start = 0);
// Looks random, from 0 to 1, but is always the same for the same numbers.
float scatter(std::int64_t index, int salt = 0);

// Views and shapes

// A view in which `cells` squares of one unit fill as much of `area` as they can. Each is a whole
// number of pixels, so that tiles are alike and meet exactly.
Canvas grid_view(const Canvas& canvas, Rect area, Vec cells);
// One of its cells.
constexpr Rect square(0, 0, 1, 1);
// How many cells the field says that a grid has one way, from 1 to `longest`.
int grid_side(const sim::Fields& fields, std::string_view name, int usual, int longest);

// `waist` is the radius between the points, as a share of `radius`.
Outline star_shape(Vec centre, float radius, int points = 5, float waist = 0.45F, float turn = 0);
Outline heart_shape(Vec centre, float radius);
// On a green disc, so that what is done shows by more than its colour.
void draw_check_mark(const Canvas& canvas, Vec centre, float radius);

// The HUD

// A student's program may report any of its counters, or none. One that it does not report is not
// drawn, so each of these gives nothing, or empty text, for it.
std::optional<std::int64_t> reported(const sim::Fields& fields, std::string_view name);
// "3", or with words round it, "Level 3".
std::string counter_text(const sim::Fields& fields, std::string_view name,
                         std::string_view before = {}, std::string_view after = {});
// "3/10", or "3" where only the whole is missing.
std::string share_text(const sim::Fields& fields, std::string_view part, std::string_view whole,
                       std::string_view stroke = "/");
// Of the field `time_ms`, as 1:07.4.
std::string time_text(const sim::Fields& fields, std::string_view before = {});
// Those that are not empty.
std::string in_a_row(std::vector<std::string> texts, std::string_view gap = "    ");

void draw_panel(const Canvas& canvas, Rect area, Colour colour = night.faded(0.85F));
// A panel with a small label over a large value; nothing if the value is empty.
void draw_stat(const Canvas& canvas, Rect area, std::string_view label, std::string_view value,
               Colour colour = white);
void draw_bar(const Canvas& canvas, Rect area, float share, Colour colour);
// Exactly over the entity, with its `label`, and grey unless it is `enabled`.
void draw_button(const Canvas& canvas, const sim::Entity& button, Colour colour);

struct Hint {
  std::string_view keys;  // Parted by spaces, and each drawn as a cap. May be empty.
  std::string_view action;
};

// In a row in the middle of `area`, made smaller if they would not fit.
void draw_hints(const Canvas& canvas, Rect area, std::initializer_list<Hint> hints);

// The end of a round

struct Banner {
  std::string_view title;
  Colour colour = gold;
  std::string_view detail;
  Hint next;
};

// Looks best at about three times as wide as it is high.
void draw_banner(const Canvas& canvas, Rect area, const Banner& banner);
// Falls through `area` for as long as `ms` rises.
void draw_confetti(const Canvas& canvas, Rect area, std::int64_t ms);
// Fly out to `reach` and fade as `share` goes from 0 to 1.
void draw_sparks(const Canvas& canvas, Vec centre, float reach, float share, Colour colour);

}  // namespace viewer
