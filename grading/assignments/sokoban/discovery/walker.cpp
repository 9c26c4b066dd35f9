#include "grading/assignments/sokoban/discovery/walker.hpp"

#include <fmt/core.h>

#include <set>

namespace grading::sokoban {
namespace {

constexpr int first_period_ms = 320;
constexpr int longest_period_ms = 1100;
constexpr int pause_before_retry_ms = 500;

}  // namespace

Walker::Walker(RecordedSubject recorded, std::shared_ptr<const Controls> controls, Screen lcd,
               View view, Point player)
    : recorded_(std::move(recorded)),
      controls_(std::move(controls)),
      lcd_(std::move(lcd)),
      view_(std::move(view)),
      last_sighting_(view_),
      player_(player),
      hold_ms_(controls_->hold_ms),
      period_ms_(std::max(first_period_ms, hold_ms_ + 70)) {}

std::optional<Walker> Walker::arrive(RecordedSubject recorded,
                                     std::shared_ptr<const Controls> controls, int patience_ms) {
  constexpr int glance_ms = 200;
  const auto first_view = [&](const Screen& lcd) {
    return controls->panorama ? controls->panorama->first_view(*lcd) : View{lcd};
  };
  Screen before = first_view(look(recorded)).picture;
  Screen without_player;
  for (const std::int64_t end_ms = recorded.elapsed_ms() + patience_ms;
       recorded.elapsed_ms() < end_ms;) {
    recorded.wait(glance_ms);
    Screen lcd = look(recorded);
    if (lcd == without_player) continue;
    View view = first_view(lcd);
    const std::size_t changed = controls->grid.changed(*before, *view.picture).size();
    const auto player = controls->find_player(*view.picture);
    if (player && changed <= controls->restless.size() + 4)
      return Walker(std::move(recorded), std::move(controls), std::move(lcd), std::move(view),
                    *player);
    if (!player) without_player = lcd;
    before = view.picture;
  }
  return std::nullopt;
}

View Walker::view_of(const Screen& lcd, std::optional<int> direction) const {
  if (!controls_->panorama) return {lcd};
  const Panorama& panorama = *controls_->panorama;
  Bearings player{.last = player_, .on_lcd = controls_->find_player(*lcd, panorama.window())};
  if (direction) {
    player.step = steps[*direction];
    player.has_stepped = may_have_stepped(*lcd, *direction);
  }
  return panorama.view_after(last_sighting_, *lcd, player);
}

// Over bare floor, a step that the view follows changes nothing but the counter. As some games
// count bumps too, there must also be room for the step.
bool Walker::may_have_stepped(const sim::Picture& lcd, int direction) const {
  const Panorama& panorama = controls_->panorama.value();
  const sim::Picture& last = *last_sighting_.picture;
  const Cells& readouts = controls_->readouts;
  const auto is_as_it_was = [&](Point cell) {
    return std::ranges::all_of(grid().pixels(cell).points(), [&](Point pixel) {
      return !Area{{}, lcd_size - Point{1, 1}}.contains(pixel) ||
             lcd.at(pixel.x, pixel.y) == last.at(pixel.x, pixel.y);
    });
  };
  const Point ahead = player_ + steps[direction];
  if ((!readouts.empty() && std::ranges::all_of(readouts, is_as_it_was)) ||
      !panorama.is_charted(last, ahead))
    return false;
  if (controls_->is_floor(grid().tile(last, ahead))) return true;
  const auto alike = std::ranges::count_if(grid().cells(), [&](Point cell) {
    return panorama.is_charted(last, cell) && grid().alike(last, cell, last, ahead, grid().noise);
  });
  return alike <= most_alike_boxes && panorama.is_charted(last, ahead + steps[direction]);
}

Point Walker::cell_under(Point lcd_pixel) const {
  const Point cell = grid().cell_at(lcd_pixel);
  return controls_->panorama ? controls_->panorama->from_lcd(view_, cell) : cell;
}

void Walker::learn_from(const Walker& scout) {
  view_.picture = controls_->panorama.value().filled_in(screen(), *scout.screen(), scout.player());
  last_sighting_ = view_;
}

std::optional<Point> Walker::locate(const sim::Picture& next, std::optional<int> direction) const {
  constexpr int plain_likeness = 90;
  const sim::Picture& last = *last_sighting_.picture;
  Cells changed = grid().changed(last, next);
  if (const auto& panorama = controls_->panorama) {
    std::erase_if(changed, [&](Point cell) {
      return !panorama->is_charted(last, cell) && steps_apart(cell, player_) > 1;
    });
  }
  const auto unexplained = std::ranges::count_if(changed, [&](Point cell) {
    return !has(controls_->restless, cell) && !has(controls_->readouts, cell);
  });
  const auto cells_on_lcd = std::ssize(lcd_->pixels) / (grid().pitch.x * grid().pitch.y);
  if (unexplained > std::max<std::ptrdiff_t>(16, cells_on_lcd / 10)) return std::nullopt;

  const bool left = has(changed, player_);
  std::optional<Point> best;
  int best_score = left ? least_likeness : sure_likeness;
  for (const Point cell : changed) {
    const Tile tile = grid().tile(next, cell);
    const int score = controls_->likeness(tile);
    if (score <= best_score || controls_->is_scenery(tile)) continue;
    // Digits can pass for a sprite of one colour, so far from the player it takes more to convince.
    const int far_likeness = controls_->is_near_readout(cell) ? plain_likeness : sure_likeness;
    if (!left && steps_apart(cell, player_) > 2) continue;
    if (score < far_likeness && steps_apart(cell, player_) > (left ? 1 : 0)) continue;
    best = cell;
    best_score = score;
  }
  if (best) return best;
  if (!left) return player_;
  // On a target the player may be drawn as something else altogether.
  if (direction && has(changed, player_ + steps[*direction]) &&
      !controls_->is_scenery(grid().tile(next, player_ + steps[*direction]))) {
    return player_ + steps[*direction];
  }
  return std::nullopt;
}

bool Walker::follow(std::optional<int> direction) {
  lcd_ = look(recorded_);
  view_ = view_of(lcd_, direction);
  const std::optional<Point> found = locate(*screen(), direction);
  in_sight_ = found.has_value();
  if (found) {
    player_ = *found;
    last_sighting_ = view_;
  }
  return in_sight_;
}

void Walker::expect_ending() {
  constexpr int brief_ms = 60;
  expects_ending_ = true;
  hold_ms_ = std::min(hold_ms_, brief_ms);
}

Walker Walker::pressed(int direction, int pause_ms, int hold_ms) const {
  Walker after = *this;
  after.recorded_.wait(pause_ms);
  Press{controls_->keys[direction], hold_ms, std::max(period_ms_, hold_ms + 40)}.play(
      after.recorded_);
  after.follow(direction);
  // The move may show late, or behind an effect that covers the board for a while.
  for (int i = 0;
       i < 5 && (after.in_sight_ ? i == 0 && after.player_ == player_ : !expects_ending_); ++i) {
    after.recorded_.wait(400);
    after.follow(direction);
  }
  return after;
}

Step Walker::outcome(const Walker& after, int direction) const {
  if (!after.in_sight_) return Step::lost;
  if (after.player_ == player_) return Step::stayed;
  return after.player_ == player_ + steps[direction] ? Step::moved : Step::strayed;
}

Walker Walker::cut_to_one_step(int direction, int pause_ms, int hold_ms, Walker too_far) const {
  for (int missed = 0; hold_ms - missed > 1;) {
    const int middle = (missed + hold_ms) / 2;
    Walker after = pressed(direction, pause_ms, middle);
    const Step result = outcome(after, direction);
    if (result == Step::moved) return after;
    if (result == Step::stayed) {
      missed = middle;
    } else {
      hold_ms = middle;
      too_far = std::move(after);
    }
    if (result == Step::lost && missed * 2 >= hold_ms) break;
  }
  return too_far;
}

void Walker::tap(int direction) {
  *this = pressed(direction, 0, hold_ms_);
}

Step Walker::step(int direction) {
  if (controls_->keys[direction] == 0) return Step::stayed;
  int pause_ms = 0;
  int hold_ms = hold_ms_;
  Walker after = pressed(direction, pause_ms, hold_ms);
  if (outcome(after, direction) == Step::stayed) {
    pause_ms = pause_before_retry_ms;
    hold_ms = controls_->patient_hold_ms;
    Walker again = pressed(direction, pause_ms, hold_ms);
    if (outcome(again, direction) != Step::stayed) after = std::move(again);
  }
  const Step first = outcome(after, direction);
  if (first == Step::strayed || (first == Step::lost && hold_ms > hold_ms_)) {
    after = cut_to_one_step(direction, pause_ms, hold_ms, std::move(after));
  }
  const Step result = outcome(after, direction);
  // Otherwise it would pass for the end of the level.
  if (result == Step::lost && !controls_->panorama && Reaction(lcd_, after.lcd_).scroll)
    throw Mishap{after.recording(),
                 "The board scrolls here, which it did not where it was first tried."};
  *this = std::move(after);
  if (result == Step::moved && pause_ms > 0) {
    period_ms_ = std::min(longest_period_ms, period_ms_ + 40);
    if (hold_ms_ < firm_press_ms) hold_ms_ += hold_ms_ / 4 + 1;
  }
  if (in_sight_) insist_on_running();
  return result;
}

void Walker::insist_on_running() {
  if (!recorded_.crashed()) return;
  keep("crash");
  throw Mishap{recording(), {}, recorded_.reading().fault};
}

bool Walker::responds() const {
  for (int direction = 0; direction < directions; ++direction) {
    if (Walker(*this).step(direction) != Step::stayed) return true;
  }
  return false;
}

bool Walker::keys_change_the_screen() const {
  const Trial trial(recorded_, controls_->patient_hold_ms);
  std::set<sim::KeySet> keys(controls_->keys.begin(), controls_->keys.end());
  // A key that was never seen to make a step may still be the way out of a corner.
  for (const std::string_view name : direction_names) keys.insert(recorded_.game().key(name));
  return std::ranges::any_of(keys, [&](sim::KeySet key) {
    return key != 0 && trial.reaction_to(key, controls_->patient_hold_ms);
  });
}

void Walker::insist_on_response() {
  if (responds()) return;
  const Screen before = screen();
  recorded_.wait(3000);
  const bool same_scene =
      follow() && grid().changed(*before, *screen()).size() <= controls_->restless.size();
  if (same_scene && responds()) return;
  if (same_scene && keys_change_the_screen()) {
    keep("the player as it was read");
    throw Mishap{recording(),
                 "The keys change the screen, but the player was not seen to move; if the replay "
                 "marks it in the wrong place, give the hint `grid`."};
  }
  for (int direction = 0; direction < directions && same_scene; ++direction) tap(direction);
  keep(same_scene ? "frozen" : "interrupted");
  if (!same_scene)
    throw Mishap{recording(), "The game stopped taking moves in the middle of a level."};
  // Later than this, dead keys are more likely a timer that has overflowed than a hang, and a
  // player who started afresh would not meet them.
  constexpr std::int64_t late_ms = 70'000;
  const Fault hang{
      recorded_.elapsed_ms() < late_ms ? Fault::Kind::breakdown : Fault::Kind::unsure, "frozen",
      fmt::format("The game hangs in the middle of a level, {} s after power-on: no arrow key "
                  "moves the player. The program is at {}.",
                  recorded_.elapsed_ms() / 1000, recorded_.now().fields.text("location"))};
  throw Mishap{recording(), {}, hang};
}

void Walker::keep(std::string label, const std::vector<Thing>& seen, const sim::Fields& extra) {
  sim::Observation observation = recorded_.now();
  for (const sim::Field& field : extra) observation.fields.set(field.name, field.value);
  std::vector<Thing> all = things("player", in_sight_ ? Cells{player_} : Cells{});
  all.insert(all.end(), seen.begin(), seen.end());
  sim::Observation shown = observation;
  observation.picture = screen();
  for (const Thing& thing : all) add_thing(observation, grid(), thing);
  recorded_.keep(std::move(label), std::move(observation));
  if (!controls_->panorama) return;

  // The later reading of a tick is the one that the replay shows.
  shown.picture = lcd_;
  for (const Thing& thing : all) {
    if (const auto cell = controls_->panorama->to_lcd(view_, thing.cell))
      add_thing(shown, grid(), {thing.kind, *cell});
  }
  recorded_.keep("", std::move(shown));
}

}  // namespace grading::sokoban
