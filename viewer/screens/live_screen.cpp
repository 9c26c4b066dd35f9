#include "viewer/screens/live_screen.hpp"

#include <fmt/core.h>

#include "sim/core/error.hpp"
#include "viewer/screens/play_layout.hpp"
#include "viewer/screens/replay_screen.hpp"
#include "viewer/screens/stage.hpp"

namespace viewer {

// A game that is taken over waits, since it may be in the middle of a jump.
LiveScreen::LiveScreen(App& app, replays::Session session)
    : app_(app),
      game_(std::move(session)),
      first_tick_(game_.session().game().tick()),
      paused_(game_.session().is_taken_over()) {}

void LiveScreen::handle(const Event& event) {
  if (game_.handle(in_game(event, place_, info()))) {
    if (event.kind != Event::Kind::release) paused_ = false;
  } else if (event.kind == Event::Kind::press && !run_command(event.text)) {
    if (event.text == "enter" || event.text == "space") paused_ = false;
  }
}

bool LiveScreen::run_command(const std::string& key) {
  if (key == "f2" || key == "pause" || key == "escape") {
    paused_ = !paused_;
  } else if (key == "f3") {
    game_.catch_up();
    app_.open<ReplayScreen>(Viewing(Reel("This game so far", game_.session().replay())));
  } else if (key == "f4") {
    close();
  } else {
    return false;
  }
  return true;
}

void LiveScreen::advance(double ms) {
  if (paused_) return;
  try {
    game_.advance(ms);
  } catch (const sim::InputError&) {
    can_be_recorded_ = false;
    close();
    throw;
  }
  if (game_.has_exited()) close();
}

void LiveScreen::cover() {
  game_.release_keys();
  paused_ = true;
}

void LiveScreen::finish() {
  if (can_be_recorded_ && (has_begun() || !paused_)) game_.catch_up();
  if (has_begun()) app_.notify(app_.host().keep(game_.session()));
}

void LiveScreen::draw(Ui& ui) {
  place_ = game_place(ui.area, info());
  draw_frame(ui.canvas, place_, game_.frame());
  draw_bar(ui);
  if (!paused_) return;
  Rect card = Rect::around(place_.at(0.5F, 0.24F), 330, 76);
  ui.canvas.rounded(card, 10, theme::backdrop.faded(0.88F));
  card = card.inset(12);
  ui.label(has_begun() ? "Paused" : "Your turn", cut_top(card, 28),
           aligned(theme::heading, Align::centre));
  ui.label("Play on with the game's keys, or F2", card, aligned(theme::body, Align::centre));
}

void LiveScreen::draw_bar(Ui& ui) const {
  Rect bar = draw_play_bar(ui, {{"End game", "f4", "F4"}, {"Replay", "f3", "F3"}}, paused_);
  ui.label("●", cut_left(bar, 18), coloured(theme::aside, paused_ ? theme::dim : theme::red));
  ui.label("Recording " + clock(), cut_left(bar, 130), theme::aside);
  // The games name their keys on their own screens, and firmware knows only the board's.
  if (!info().takes_firmware) return;
  for (const auto& [keys, meaning] : controls_of(info())) {
    ui.key_caps(bar, keys);
    ui.label(meaning, cut_left(bar, text_width(meaning, theme::aside) + 18), theme::aside);
  }
}

std::string LiveScreen::clock() const {
  return time_played(info(), game_.session().game().tick());
}

std::string LiveScreen::title() const {
  return fmt::format("{}, {}{}", info().title, clock(), paused_ ? ", paused" : "");
}

std::vector<KeyHelp> LiveScreen::keys() const {
  std::vector<KeyHelp> keys = controls_of(info());
  keys.insert(
      keys.end(),
      {{"F2", "Pause"}, {"F3", "Watch the game so far"}, {"F4", "End the game, and store it"}});
  return keys;
}

}  // namespace viewer
