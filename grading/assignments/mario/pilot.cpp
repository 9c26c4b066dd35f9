// How the pilot sees Mario, measures his walk and his jump, and makes one move.

#include "grading/assignments/mario/pilot.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "grading/assignments/mario/rounds.hpp"

namespace grading::mario {
namespace {

using sim::mario::box_of;
using sim::mario::Move;
using sim::mario::pixel;
using sim::mario::to_pixels;

constexpr int tap_ticks = 6;

}  // namespace

Pilot::Pilot(Play play, int most_seconds)
    : play_(std::move(play)),
      is_on_own_map_(!play_.recording().setup().level),
      deadline_(play_.game().ticks_in(most_seconds * 1'000)),
      left_(play_.game().key("a")),
      right_(play_.game().key("d")),
      up_(play_.game().key("w")) {
  if (play_.press("start")) play_.wait(300);
  look(1);
  settle();
  at_first_ = now();
  if (!measure_walk()) {
    left_ = play_.game().key("left");
    right_ = play_.game().key("right");
    up_ |= play_.game().key("up");
    if (!measure_walk()) return;
  }
  for (int tries = 0; tries < 4 && !measure_jump(); ++tries) make({box_.x + box_.width});
  small_height_ = measured_height_ = box_.height;
  if (is_on_own_map_ && is_flying()) taps_to_jump_ = Pilot(*this).jumps_fully_on_a_tap();
}

// If so the key is not held, as that would jump again from any ledge that he brushes.
bool Pilot::jumps_fully_on_a_tap() {
  wait(60);
  const int ground = box_.bottom();
  int top = ground;
  for (int looks = 0; looks < 40 && (looks < 4 || box_.bottom() == top); ++looks) {
    step(0, looks < tap_ticks * 10 / look_ms);
    top = std::min(top, box_.bottom());
  }
  return ground - top >= gait_.jump_height - 3 * pixel;
}

bool Pilot::is_playing() const {
  return now().status == sim::Status::playing && now().tick < deadline_ && box_.width > 0;
}

bool Pilot::is_flying() const {
  return is_playing() && gait_.speed > 0 && gait_.jump_ticks > 0;
}

const sim::Entity* Pilot::entity(int id) const {
  return entity_with_id(now(), id);
}

sim::Point Pilot::middle() const {
  return {to_pixels(box_.centre_x()), to_pixels(box_.centre_y())};
}

void Pilot::look(sim::Tick ticks_passed) {
  const sim::Entity* player = now().first("player");
  if (!player) return;
  const int feet_before = box_.bottom();
  box_ = box_of(*player);
  box_.y -= sink_;
  // What he has been right inside is no obstacle in this game.
  for (const sim::Entity& one : now().entities) {
    if (is_on_own_map_ && overlap_deeply(area_of(*player), area_of(one)) && is_solid(one) &&
        one.kind != "floor_brick") {
      memory_.see_through(one.id);
    }
  }
  // The memory takes each update for a tick when it works out how fast enemies walk.
  while (ticks_passed-- > 0) memory_.update(now(), box_);
  furthest_x_ = std::max(furthest_x_, box_.x);
  level_looks_ = box_.bottom() == feet_before ? level_looks_ + 1 : 0;
  const int slack = level_looks_ > 3 ? box_.height / 4 : 0;
  const int floor =
      memory_.solids().find({box_.x, box_.bottom() - slack, box_.width + pixel, 2 * slack + 1});
  const int depth = floor < 0 ? 0 : box_.bottom() - memory_.solids()[floor].y;
  is_grounded_ = (floor >= 0 && depth == 0 && box_.bottom() >= feet_before) || level_looks_ > 8;
  if (depth != 0 && std::abs(depth) <= slack && std::abs(sink_ + depth) <= slack) {
    sink_ += depth;
    box_.y -= depth;
    is_grounded_ = true;
  }
}

void Pilot::step(int direction, bool jump, int ticks) {
  // Ending on a frame's edge saves a second round trip.
  constexpr int frame = look_ms / 10;
  ticks = std::min(ticks, frame - static_cast<int>(now().tick % frame));
  play_.advance(
      {.keys = (direction < 0 ? left_ : 0) | (direction > 0 ? right_ : 0) | (jump ? up_ : 0)},
      ticks);
  look(ticks);
}

void Pilot::step_towards(int x, bool jump) {
  const int speed = std::max(gait_.speed, 1);
  const int ticks = (std::abs(x - box_.x) + speed / 2) / speed;
  if (ticks == 0) return step(0, jump);
  step(sign_of(x - box_.x), jump, ticks);
}

void Pilot::wait(int ms) {
  for (const sim::Tick end = now().tick + play_.game().ticks_in(ms); now().tick < end;) {
    step(0, false);
  }
}

void Pilot::settle() {
  for (int looks = 0; looks < longest_move_looks && !is_grounded_; ++looks) step(0, false);
}

// Left and then right, so that he ends about where he was put.
bool Pilot::measure_walk() {
  constexpr int looks = 8;
  std::vector<int> directions{-1, 1};
  if (to_pixels(box_.x) - field("camera_x") < 25) directions.push_back(-1);
  for (const int direction : directions) {
    step(direction, false);
    const int from = box_.x;
    const sim::Tick start = now().tick;
    for (int done = 0; done < looks; ++done) step(direction, false);
    const int speed = direction * (box_.x - from) / static_cast<int>(now().tick - start);
    gait_.speed = std::clamp(speed, gait_.speed, 50 * pixel);
  }
  wait(90);
  return gait_.speed > 0;
}

bool Pilot::measure_jump() {
  settle();
  const Box from = box_;
  const sim::Tick start = now().tick;
  int height = 0;
  bool is_cramped = false;
  for (int looks = 0; looks < longest_move_looks && is_playing(); ++looks) {
    const int risen = from.bottom() - box_.bottom();
    step(0, risen >= height);
    height = std::max(height, from.bottom() - box_.bottom());
    is_cramped |= memory_.solids().touches({box_.x, box_.y - 4 * pixel, box_.width, 4 * pixel});
    if (is_grounded_ && (height > 0 || looks > 10)) break;
  }
  if (height < from.height / 4 || height > 1'000 * pixel || !is_grounded_) return false;
  if (height > gait_.jump_height) {
    gait_.jump_height = height;
    gait_.jump_ticks = std::max(static_cast<int>(now().tick - start) - 1, 2);
  }
  return !is_cramped;
}

void Pilot::make(const Move& move) {
  // A game may take a tick to notice a landing, and may jump only as the key goes down.
  if (move.jump && level_looks_ == 0) step(0, false);
  const sim::Tick start = now().tick;
  const int heading = sign_of(move.to_x - box_.x);
  bool has_left_ground = false;
  for (int looks = 0, stalled = 0; looks < longest_move_looks && is_playing(); ++looks) {
    const sim::Tick ticks = now().tick - start;
    const int x_before = box_.x;
    // Held while rising, for games in which letting go cuts the jump short.
    const bool jump =
        move.jump &&
        ticks < (taps_to_jump_ && has_left_ground ? tap_ticks : gait_.jump_ticks / 2) &&
        !(has_left_ground && is_grounded_);
    step_towards(ticks < move.delay ? box_.x : move.to_x, jump);
    if (has_fallen()) break;
    has_left_ground |= !is_grounded_;
    stalled = box_.x == x_before ? stalled + 1 : 0;
    if (!is_grounded_) continue;
    const bool has_arrived = 2 * heading * (move.to_x - box_.x) <= gait_.speed || stalled > 2;
    if (move.jump ? has_left_ground || ticks > 20 : has_arrived && ticks >= move.delay) break;
  }
}

bool Pilot::has_fallen() const {
  return box_.centre_y() > memory_.depth();
}

}  // namespace grading::mario
