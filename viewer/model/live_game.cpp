#include "viewer/model/live_game.hpp"

#include "viewer/model/controls.hpp"

namespace viewer {
namespace {

// Firmware polls its buttons between other work, so it gets as long a press as a finger gives.
constexpr int shortest_button_press_ms = 80;

// After a stall, or on a machine that cannot keep up, the game slows down and does not leap ahead.
constexpr double longest_leap_ms = 100;

sim::Tick shortest_press(const sim::GameInfo& game) {
  return game.takes_firmware ? game.ticks_in(shortest_button_press_ms) : 1;
}

}  // namespace

bool queue_event(InputQueue& queue, const sim::GameInfo& game, const Event& event,
                 bool single_taps) {
  if (event.kind == Event::Kind::text && game.takes_text) {
    queue.type(event.text);
    return true;
  }
  if (event.kind == Event::Kind::mouse_down && game.takes_clicks &&
      Rect(0, 0, game.size.x, game.size.y).contains(event.at)) {
    queue.click({static_cast<int>(event.at.x), static_cast<int>(event.at.y)});
    return true;
  }
  if (!event.is_keystroke() && event.kind != Event::Kind::release) return false;
  const sim::KeySet key = bound_key(game, event.text);
  if (key == 0) return false;
  if (!single_taps) {
    if (event.kind == Event::Kind::press) queue.press(key);
    if (event.kind == Event::Kind::release) queue.release(key);
  } else if (event.kind == Event::Kind::press ||
             // A held BOOT would run through the menus, and then give the level up.
             (event.kind == Event::Kind::repeat && key != bound_key(game, "enter"))) {
    queue.press(key);
    queue.release(key);
  }
  return true;
}

LiveGame::LiveGame(replays::Session session)
    : session_(std::move(session)),
      queue_(shortest_press(session_.info())),
      single_taps_(needs_single_taps(session_.setup())) {}

bool LiveGame::handle(const Event& event) {
  return queue_event(queue_, session_.info(), event, single_taps_);
}

void LiveGame::release_keys() {
  queue_.release_all();
}

void LiveGame::advance(double ms) {
  const int tick_ms = session_.info().tick_ms;
  owed_ms_ += std::min(ms, longest_leap_ms);
  for (; owed_ms_ >= tick_ms && !has_exited(); owed_ms_ -= tick_ms) {
    session_.advance(queue_.take(), 1);
  }
}

void LiveGame::catch_up() {
  while (!queue_.empty() && !has_exited()) session_.advance(queue_.take(), 1);
}

Frame LiveGame::frame() const {
  const sim::GameInfo& game = session_.info();
  return {.game = game.name,
          .seen = session_.game().observe(),
          .context = context_of(game, session_.game().tick(), queue_.held())};
}

}  // namespace viewer
