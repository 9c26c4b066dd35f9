#include "sim/games/geometry/geometry.hpp"

#include <array>
#include <string>

#include "sim/core/buttons.hpp"
#include "sim/games/geometry/bot.hpp"

namespace sim::geometry {
namespace {

struct Choice {
  Button button;
  std::string_view label;
  int part = 0;  // None for the button that ends the program.
};

constexpr Point button_size{320, 80};
constexpr std::array<Choice, 3> menu{{
    {{10, "part1", {{480, 280}, button_size}}, "Part 1", 1},
    {{11, "part2", {{480, 380}, button_size}}, "Part 2", 2},
    {{12, "quit", {{480, 480}, button_size}}, "Quit"},
}};

}  // namespace

void Geometry::step(const Input& input) {
  if (progress_.exited) return;
  const KeySet pressed = input.keys & ~keys_before_;
  keys_before_ = input.keys;
  if (!round_) {
    click_menu(input);
  } else if (progress_.status == Status::playing) {
    play(*round_, input, pressed);
  } else {
    round_->linger();
    if (round_->clock() - tally_.ticks >= config_.message_ticks) round_.reset();
  }
}

void Geometry::click_menu(const Input& input) {
  for (const Choice& choice : menu) {
    if (!choice.button.area.clicked(input)) continue;
    if (choice.part == 0) {
      progress_.exited = true;
      if (progress_.rounds == 0) progress_.status = Status::quit;
    } else {
      round_.emplace(choice.part, config_, rng_);
      tally_ = {choice.part};
      progress_.start_round();
    }
  }
}

void Geometry::play(Round& round, const Input& input, KeySet pressed) {
  const bool quits = (pressed & (key::q | key::escape)) != 0;
  const Status status = quits ? Status::quit : round.step(input, pressed);
  tally_ = {round.part(), round.collected(), round.clock()};
  if (status != Status::playing) progress_.end_round(status);
}

void Geometry::observe(Observation& observation) const {
  constexpr std::array<std::string_view, 4> messages{"", "You Won!", "You Lost!", "Quitting"};
  const bool ending = round_ && progress_.status != Status::playing;
  const char* in_program = !round_ ? "menu" : ending ? "message" : "play";
  Fields& fields = observation.fields;
  fields.set("scene", std::string(progress_.exited ? "exited" : in_program));
  fields.set("part", tally_.part);
  fields.set("collected", tally_.collected);
  fields.set("pickup_quota", config_.pickup_quota);
  fields.set("message", std::string(messages[ending ? static_cast<int>(progress_.status) : 0]));
  fields.set("dimmed", ending);
  fields.set("ending_ms", ending ? (round_->clock() - tally_.ticks) * tick_ms : 0);
  fields.set("time_ms", tally_.ticks * tick_ms);
  if (round_) {
    round_->add_entities(observation);
  } else if (!progress_.exited) {
    for (const Choice& choice : menu) choice.button.add_to(observation, choice.label);
  }
}

void Geometry::hash(Hasher& hasher) const {
  hasher.add(rng_, tally_.part, tally_.collected, tally_.ticks, keys_before_, round_.has_value());
  if (round_) round_->hash(hasher);
}

const GameInfo& info() {
  static const GameInfo game{
      .name = "geometry",
      .title = "Geometry Game",
      .tick_ms = tick_ms,
      .size = {1280, 720},
      .keys = {"left", "right", "up", "down", "a", "d", "w", "s", "space", "q", "escape"},
      .takes_clicks = true,
      .settings = setting_specs(),
      .fields = {"scene", "part", "collected", "pickup_quota", "message", "dimmed", "ending_ms",
                 "time_ms"},
      .scoring = {.row_identity = {"part"}, .row_labels = {"part"}, .measures = {{"time_ms"}}},
      .make = [](const Setup& setup) { return Game::of(Geometry(setup)); },
      .make_bot = [](std::uint64_t) { return make_bot(); },
  };
  return game;
}

}  // namespace sim::geometry
