#include "grading/assignments/sokoban/discovery/walker.hpp"
#include <fmt/core.h>

namespace grading::sokoban {
namespace {

constexpr int first_period_ms = 320;
constexpr int longest_period_ms = 1100;
constexpr int pause_before_retry_ms = 500;

}  // namespace

std::vector<Thing> things(std::string_view kind, const Cells& cells) {
  std::vector<Thing> all;
  for (const Point cell : cells) all.push_back({kind, cell});
  return all;
}

void add_thing(sim::Observation& observation, const Grid& grid, const Thing& thing) {
  const Point corner = grid.corner(thing.cell);
  sim::Entity& entity = observation.add(static_cast<int>(observation.entities.size()), thing.kind,
                                        {corner.x, corner.y}, {grid.pitch.x, grid.pitch.y});
  entity.attributes.set("column", thing.cell.x);
  entity.attributes.set("row", thing.cell.y);
}

Walker::Walker(Take take, std::shared_ptr<const Controls> controls, Screen screen, Point player)
    : take_(std::move(take)),
      controls_(std::move(controls)),
      screen_(std::move(screen)),
      last_sighting_(screen_),
      player_(player),
      hold_ms_(controls_->hold_ms),
      period_ms_(std::max(first_period_ms, hold_ms_ + 70)) {}

std::optional<Walker> Walker::arrive(Take take, std::shared_ptr<const Controls> controls) {
  Screen before = look(take);
  for (int i = 0; i < 20; ++i) {
    take.wait(200);
    Screen screen = look(take);
    const std::size_t changed = controls->grid.changed(*before, *screen).size();
    const auto player = controls->find_player(*screen);
    if (player && changed <= controls->restless.size() + 4) {
      return Walker(std::move(take), std::move(controls), std::move(screen), *player);
    }
    before = screen;
  }
  return std::nullopt;
}

std::optional<Point> Walker::locate(const sim::Picture& next, std::optional<int> direction) const {
  Cells changed = grid().changed(*last_sighting_, next);
  const auto unexplained = std::ranges::count_if(changed, [&](Point cell) {
    return !has(controls_->restless, cell) && !has(controls_->readouts, cell);
  });
  if (unexplained > std::max(16, grid().size.x * grid().size.y / 10)) return std::nullopt;

  const bool left = has(changed, player_);
  std::optional<Point> best;
  int best_score = left ? least_likeness : sure_likeness;
  for (const Point cell : changed) {
    const Tile tile = grid().tile(next, cell);
    const int score = controls_->likeness(tile);
    if (score <= best_score || controls_->is_scenery(tile)) continue;
    // Digits can pass for a sprite of one colour, so far from the player it takes more to convince.
    if (score < sure_likeness && steps_apart(cell, player_) > 1) continue;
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
  screen_ = look(take_);
  const std::optional<Point> found = locate(*screen_, direction);
  in_sight_ = found.has_value();
  if (found) {
    player_ = *found;
    last_sighting_ = screen_;
  }
  return in_sight_;
}

Walker Walker::pressed(int direction, int pause_ms, int hold_ms) const {
  Walker after = *this;
  after.take_.wait(pause_ms);
  Press{controls_->keys[direction], hold_ms, std::max(period_ms_, hold_ms + 40)}.play(after.take_);
  after.follow(direction);
  // The move may show late, or behind an effect that covers the board for a while.
  for (int i = 0; i < 5 && (!after.in_sight_ || (i == 0 && after.player_ == player_)); ++i) {
    after.take_.wait(400);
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
  *this = std::move(after);
  if (result == Step::moved && pause_ms > 0) {
    period_ms_ = std::min(longest_period_ms, period_ms_ + 40);
    if (hold_ms_ < firm_press_ms) hold_ms_ += hold_ms_ / 4 + 1;
  }
  if (in_sight_) insist_on_running();
  return result;
}

void Walker::insist_on_running() {
  if (!take_.crashed()) return;
  keep("crash");
  throw Mishap{recording(), {}, take_.reading().fault};
}

bool Walker::responds() const {
  for (int direction = 0; direction < directions; ++direction) {
    if (Walker(*this).step(direction) != Step::stayed) return true;
  }
  return false;
}

void Walker::insist_on_response() {
  if (responds()) return;
  const Screen before = screen_;
  take_.wait(3000);
  const bool same_scene =
      follow() && grid().changed(*before, *screen_).size() <= controls_->restless.size();
  if (same_scene && responds()) return;
  for (int direction = 0; direction < directions && same_scene; ++direction) tap(direction);
  keep(same_scene ? "frozen" : "interrupted");
  if (!same_scene)
    throw Mishap{recording(), "The game stopped taking moves in the middle of a level."};
  // Later than this, dead keys are more likely a timer that has overflowed than a hang, and a
  // player who started afresh would not meet them.
  constexpr std::int64_t late_ms = 70'000;
  const Fault hang{
      take_.elapsed_ms() < late_ms ? Fault::Kind::breakdown : Fault::Kind::unsure, "frozen",
      fmt::format("The game hangs in the middle of a level, {} s after power-on: no arrow key "
                  "moves the player. The program is at {}.",
                  take_.elapsed_ms() / 1000, take_.now().fields.text("location"))};
  throw Mishap{recording(), {}, hang};
}

void Walker::keep(std::string label, const std::vector<Thing>& seen, const sim::Fields& extra) {
  sim::Observation observation = take_.now();
  observation.picture = screen_;
  for (const sim::Field& field : extra) observation.fields.set(field.name, field.value);
  if (in_sight_) add_thing(observation, grid(), {"player", player_});
  for (const Thing& thing : seen) add_thing(observation, grid(), thing);
  take_.keep(std::move(label), std::move(observation));
}

}  // namespace grading::sokoban
