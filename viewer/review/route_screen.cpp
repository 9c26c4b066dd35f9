#include "viewer/review/route_screen.hpp"

#include <fmt/core.h>

#include "viewer/model/controls.hpp"
#include "viewer/model/live_game.hpp"
#include "viewer/screens/play_layout.hpp"
#include "viewer/screens/stage.hpp"

namespace viewer {

namespace {

// A keystroke comes both as a key and as text, and a game with a whole keyboard must get just one.
bool is_an_echo(const Event& event, const sim::GameInfo& game) {
  if (!game.takes_text || bound_key(game, "a") == 0) return false;
  if (event.is_keystroke()) return event.shift && event.text.size() == 1;
  return event.kind == Event::Kind::text &&
         (event.text == " " || std::ranges::count(game.keys, event.text) > 0);
}

}  // namespace

RouteScreen::RouteScreen(App& app, grading::RouteRecorder& route, grading::ScriptWriter& writer,
                         bool is_for_a_script)
    : app_(app),
      route_(route),
      writer_(writer),
      kept_(is_for_a_script ? "script" : "route"),
      shows_inspector_(is_for_a_script) {}

void RouteScreen::handle(const Event& event) {
  if (is_an_echo(event, route_.game())) return;
  if (shows_inspector_) inspector_.handle(event, nullptr);
  if (queue_event(queue_, route_.game(), in_game(event, place_, route_.game()))) {
    if (event.kind != Event::Kind::release) paused_ = false;
  } else if (event.kind == Event::Kind::press) {
    if (event.text == "f2" || event.text == "escape") paused_ = !paused_;
    if (event.text == "f3") shows_inspector_ = !shows_inspector_;
    if (event.text == "1") inspector_.show(Inspector::Page::fields);
    if (event.text == "2") inspector_.show(Inspector::Page::entities);
    if (event.text == "f4") close();
  }
}

void RouteScreen::advance(double ms) {
  // A program that cannot keep up slows down, and does not leap ahead.
  constexpr double longest_leap_ms = 50;
  if (paused_) return;
  const int tick_ms = route_.game().tick_ms;
  owed_ms_ += std::min(ms, longest_leap_ms);
  paused_ = true;  // It stays so if the route can take no more.
  while (owed_ms_ >= tick_ms) {
    // Each look at a program costs a picture, so ticks with nothing new go together.
    const sim::Input input = queue_.take();
    const sim::Tick ticks = queue_.empty() ? static_cast<sim::Tick>(owed_ms_ / tick_ms) : 1;
    route_.advance(input, ticks);
    owed_ms_ -= static_cast<double>(ticks * tick_ms);
  }
  paused_ = route_.fault().has_value();
  if (paused_) app_.notify(route_.fault()->detail);
}

void RouteScreen::cover() {
  queue_.release_all();
  paused_ = true;
}

void RouteScreen::draw(Ui& ui) {
  const sim::GameInfo& game = route_.game();
  Rect stage = ui.area;
  if (shows_inspector_) {
    constexpr float inspector_width = 340;
    Rect side = cut_right(stage, inspector_width);
    cut_bottom(side, play_bar_height);
    inspector_.draw(ui, side, nullptr, {{.seen = writer_.inspected()}});
  }
  place_ = game_place(stage, game);
  draw_frame(ui.canvas, place_,
             {.game = game.name,
              .is_students_program = true,
              .seen = route_.now(),
              .context = context_of(game, route_.now().tick, queue_.held())});
  const std::string keep = fmt::format("Keep the {}", kept_);
  const Rect bar =
      draw_play_bar(ui, {{keep, "f4", "F4"}, {"Inspector", "f3", "F3", shows_inspector_}}, paused_);
  ui.label(title(), bar, theme::aside);
}

std::string RouteScreen::title() const {
  return fmt::format("Recording a {}, {}{}", kept_, time_played(route_.game(), route_.now().tick),
                     paused_ ? ", paused" : "");
}

std::vector<KeyHelp> RouteScreen::keys() const {
  std::vector<KeyHelp> keys = controls_of(route_.game());
  keys.insert(keys.end(), {{"F2", "Pause"},
                           {"F3", "What a check can find on the screen"},
                           {"F4", "End the game, and keep what was played"}});
  return keys;
}

}  // namespace viewer
