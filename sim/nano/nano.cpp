#include "sim/nano/nano.hpp"

#include "sim/nano/board.hpp"

namespace sim::nano {
namespace {

constexpr int tap_ms = 250;
constexpr int tap_period_ms = 700;

Game make_board(const Setup& setup, bool dozes) {
  return Game::of(Board(load_image(setup.firmware),
                        {.carrier = static_cast<Carrier>(setup.settings["board"]),
                         .spare = static_cast<SpareButton>(setup.settings["sw1_button"]),
                         .fast_paths = {.skipping = setup.settings["skip_idle"] != 0},
                         .dozes = dozes}));
}

Game make(const Setup& setup) {
  return make_board(setup, false);
}

}  // namespace

const GameInfo& info() {
  static const GameInfo game{
      .name = "nano",
      .title = "Longan Nano",
      .tick_ms = 1,
      .size = {Lcd::width, Lcd::height},
      .keys = {"left", "right", "up", "down", "boot", "sw1"},
      .takes_firmware = true,
      .settings = with_tap_settings(
          {choice_setting("board", {"2023-v0", "2023-v1", "2024"}, 0,
                          "The carrier board, which decides each button's pin"),
           choice_setting("sw1_button", {"sw1", "centre", "sw2"}, 0,
                          "Which of the 2024 board's spare buttons the key sw1 presses"),
           {"skip_idle", 1, 0, 1, "Whether to skip idle loops, which changes only the speed"}},
          tap_ms, tap_period_ms),
      .fields = {"fault", "fault_detail", "unemulated", "warning", "screen", "location",
                 "pixels_written", "pixels_changed", "pixels_covered", "stack_bytes", "led",
                 "instructions"},
      .make = make,
  };
  return game;
}

int quarter_turns(const Game& game) {
  const auto* board = game.as<Board>();
  return board ? board->machine().bus.lcd().quarter_turns() : 0;
}

Game make_dozing(const Setup& setup) {
  return make_board(setup, true);
}

std::string flash_contents(std::string_view file) {
  return load_image(file).flash;
}

}  // namespace sim::nano
