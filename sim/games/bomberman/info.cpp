#include "sim/games/bomberman/bomberman.hpp"
#include "sim/games/bomberman/bot.hpp"
#include "sim/games/bomberman/level.hpp"

namespace sim::bomberman {
namespace {

std::vector<SettingSpec> settings() {
  return {
      {"columns", 15, 5, longest_side, "the width of a random stage, with its border; odd"},
      {"rows", 13, 5, longest_side, "the height of a random stage, with its border; odd"},
      {"brick_percent", 40, 1, 100, "the share of the free cells that are bricks"},
      {"range_ups", 3, 0, 16, "hidden power-ups that add 1 to the range"},
      {"bomb_ups", 3, 0, 16, "hidden power-ups that add a bomb"},
      {"straight_mobs", 3, 0, most_mobs / 2, "straight-walk mobs"},
      {"random_mobs", 2, 0, most_mobs / 2, "random-walk mobs"},
      {"mob_clearance", 3, 1, 20, "no mob starts within this many steps of the player"},
      {"mob_step_ms", 500, 10, 10000, "the time between a mob's steps"},
      {"turn_percent", 40, 0, 100, "the chance that a random-walk mob turns at an intersection"},
      {"start_bombs", 1, 1, 16, "bombs that the player can have down at once, at the start"},
      {"start_range", 1, 1, 16, "cells that a flame reaches each way, at the start"},
      {"fuse_ms", 2000, 10, 20000, "from dropping a bomb to its explosion"},
      {"flame_ms", 1000, 10, 10000, "how long an explosion lasts"},
      {"move_ms", 150, 10, 2000, "the least time between the player's steps"},
      {"repeat_delay_ms", 220, 10, 2000, "how long an arrow is held before it steps again"},
  };
}

}  // namespace

const GameInfo& info() {
  static const GameInfo game{
      .name = "bomberman",
      .title = "Bomberman",
      .size = {15, 13},
      .keys = {"left", "right", "up", "down", "space", "r"},
      .settings = with_tap_settings(settings(), 50, 150),
      .fields = {"columns", "rows", "x", "y", "bombs", "range", "has_key", "mobs", "bricks",
                 "time_ms", "death", "level", "level_id", "message", "ending_ms"},
      .scoring = {.row_identity = {"level_id"},
                  .row_labels = {"level"},
                  .measures = {{"time_ms"}},
                  .places = 10},
      .make = [](const Setup& setup) { return Game::of(Bomberman(setup)); },
      .make_bot = make_bot,
      .read_level = read_level,
  };
  return game;
}

}  // namespace sim::bomberman
