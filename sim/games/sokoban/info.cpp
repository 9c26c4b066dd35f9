#include "sim/games/sokoban/bot.hpp"
#include "sim/games/sokoban/sokoban.hpp"

namespace sim::sokoban {
namespace {

std::vector<SettingSpec> settings() {
  return with_tap_settings(
      {
          {.name = "lockout_ms",
           .initial = 300,
           .highest = 5000,
           .meaning = "how long after a key triggers it cannot trigger again",
           .affects_ranking = false},
          {.name = "start_boxes",
           .initial = 2,
           .lowest = 1,
           .highest = box_counts,
           .meaning = "the box count at launch, if max_boxes allows",
           .affects_ranking = false},
          {"max_boxes", box_counts, 1, box_counts, "the highest box count on offer"},
          {"board_width", 20, 20, longest_side, "the width of the classic levels, in cells"},
          {"board_height", 10, 10, longest_side, "the height of the classic levels, in cells"},
      },
      /*tap_ms=*/10, /*tap_period_ms=*/300);
}

}  // namespace

const GameInfo& info() {
  static const GameInfo sokoban{
      .name = "sokoban",
      .title = "Sokoban",
      .size = {20, 10},
      .keys = {"left", "right", "up", "down", "boot"},
      .settings = settings(),
      .fields = {"scene", "set", "level", "level_number", "level_id", "boxes", "moves", "pushes",
                 "width", "height", "boxes_on_target", "scene_age_ms", "step_age_ms"},
      .scoring = {.row_identity = {"level_id", "boxes"},
                  .row_labels = {"level", "boxes"},
                  .measures = {{"moves"}},
                  .places = Records::places},
      .make = [](const Setup& setup) { return Game::of(Sokoban(setup)); },
      .make_bot = make_bot,
      .read_level = read_level,
  };
  return sokoban;
}

}  // namespace sim::sokoban
