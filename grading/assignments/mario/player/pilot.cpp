#include "grading/assignments/mario/player/pilot.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "grading/checks/runs.hpp"

namespace grading::mario {
namespace {

constexpr int longest_move_looks = 150;
// The top of a slow jump looks like standing for fewer.
constexpr int looks_to_stand_on_nothing = 7;

}  // namespace

Pilot::Pilot(Play play, Handling& handling) : play_(std::move(play)), handling_(&handling) {
  if (play_.press("start")) play_.wait(300);
  begin_again();
}

void Pilot::begin_again() {
  box_ = {};
  counts_ = now().fields;
  has_ended_ = has_fallen_ = false;
  look();
  first_box_ = box_;
  settle();
}

const sim::Entity* Pilot::entity(int id) const {
  return entity_with_id(now(), id);
}

const Gait& Pilot::gait() const {
  return is_big() && handling_->big ? *handling_->big : handling_->small;
}

bool Pilot::is_playing() const {
  return !has_ended() && box_.width > 0 && !has_fallen_ && now().fields.number("hp", 1) > 0;
}

int Pilot::taken(std::string_view kind) const {
  return static_cast<int>(
      std::ranges::count_if(taken_, [&](const auto& item) { return item.first == kind; }));
}

bool Pilot::has_taken(int id) const {
  return std::ranges::any_of(taken_, [&](const auto& item) { return item.second == id; });
}

// He may shrink long after the HP has gone.
void Pilot::count_a_wound(bool is_by_hp) {
  if (std::exchange(is_due_to_shrink_, is_by_hp && is_big()) && !is_by_hp) return;
  ++wounds_;
}

void Pilot::follow_counts() {
  const auto change = [&](const char* name) {
    return bounded_number(now().fields, name) - bounded_number(counts_, name);
  };
  if (change("hp") < 0) count_a_wound(true);
  // A score that falls was a placeholder until now.
  if (const int rise = change("coins") < 0 ? static_cast<int>(field("coins")) : change("coins");
      rise > 0) {
    scored_ += rise;
    least_scored_ = least_scored_ == 0 ? rise : std::min(least_scored_, rise);
  }
  counts_ = {};
  for (const char* name : {"hp", "coins"}) counts_.set(name, field(name));
}

void Pilot::follow_things() {
  const int ticks = std::max(static_cast<int>(now().tick - looked_at_), 1);
  for (const sim::Entity& item : std::exchange(items_near_, {})) {
    if (!entity(item.id)) taken_.emplace(item.kind, item.id);
  }
  const std::vector<Hazard> before = std::exchange(hazards_, {});
  for (const sim::Entity& thing : now().entities) {
    const Box box = area_of(thing);
    if ((is_item(thing) || is_stranger(thing)) &&
        grown(box_, 20 + std::abs(stride_)).overlaps(box)) {
      items_near_.push_back(thing);
      if (overlap_deeply(box_, box)) taken_.emplace(thing.kind, thing.id);
    }
    if (thing.kind != "toxic_mushroom" && !is_stranger(thing)) continue;
    const auto was = std::ranges::find(before, thing.id, &Hazard::id);
    const int speed =
        was == before.end()
            ? 0
            : (was->speed + (box.x - was->box.x) * fine * ticks_in_a_look / ticks) / 2;
    hazards_.push_back({thing.id, box, speed});
  }
}

void Pilot::look() {
  follow_counts();
  // A new game may have begun by the time that anyone asks.
  has_ended_ |= box_.width > 0 && now().status != sim::Status::playing;
  const sim::Entity* player = now().first("player");
  if (!player) {
    is_grounded_ = false;
    return;
  }
  const Box before = std::exchange(box_, area_of(*player));
  if (before.width > 0) {
    has_ended_ |= is_a_leap(before, box_);
    stride_ = box_.x - before.x;
    if (is_taller(before, box_)) count_a_wound(false);
  }
  const bool is_level = box_.bottom() == before.bottom();
  if (!is_out_of_sight(*player)) level_looks_ = is_level ? level_looks_ + 1 : 0;
  const int slack = box_.height / 8;
  const sim::Entity* ground =
      solid_in(now(), {box_.x, box_.bottom() - slack, box_.width, 2 * slack});
  is_grounded_ =
      !is_out_of_sight(*player) && ((level_looks_ > gait().lull && ground &&
                                     std::abs(area_of(*ground).y - box_.bottom()) <= slack) ||
                                    level_looks_ >= looks_to_stand_on_nothing);
  follow_things();
  floor_ = std::max(floor_, lowest_floor(now()));
  has_fallen_ |= floor_ && box_.centre_y() > *floor_;
  has_touched_the_pole_ |= is_at_the_flag(box_, now(), 4);
  looked_at_ = now().tick;
}

void Pilot::step(int direction, bool jump, int ticks) {
  const sim::KeySet keys = (direction < 0 ? handling_->left : 0) |
                           (direction > 0 ? handling_->right : 0) | (jump ? handling_->jump : 0);
  // Ending on a frame's edge saves a second round trip.
  play_.advance({.keys = keys},
                std::min(ticks, ticks_in_a_look - static_cast<int>(now().tick % ticks_in_a_look)));
  ++handling_->looks_spent;
  look();
}

void Pilot::steer_to(int x, bool jump) {
  const Gait& own = gait();
  const int gap = std::abs(x - box_.x);
  const int direction = x > box_.x ? 1 : -1;
  const int speed = std::max(own.speed, 1);
  const int onward = direction * stride_ * fine;
  const int slide = onward > 0 ? own.slide * std::min(onward, speed) / speed : 0;
  const sim::Entity* player = now().first("player");
  // Where the view follows him, it shows how far he has gone even while he blinks.
  const bool is_blind = player && is_out_of_sight(*player) && field("camera_x") == 0 &&
                        own.least_step > box_.width / 2;
  if (is_blind || 2 * gap <= std::max(own.least_step, 2)) return step(0, jump);
  if (gap <= slide) return step(2 * gap < slide ? -direction : 0, jump);
  const int ticks = std::max((gap * fine * ticks_in_a_look + speed / 2) / speed, 1);
  if (ticks >= ticks_in_a_look || own.slide > own.least_step) return step(direction, jump);
  const Box before = box_;
  const int level_looks = level_looks_;
  step(direction, jump, ticks);
  // A game with a slow timer may not have noticed so short a press.
  if (now().tick % ticks_in_a_look != 0) step(box_.x == before.x ? direction : 0, jump);
  stride_ = box_.x - before.x;
  if (box_.bottom() != before.bottom()) is_grounded_ = false;
  level_looks_ = box_.bottom() == before.bottom() ? level_looks + 1 : 0;
}

void Pilot::wait(int ms) {
  for (const sim::Tick end = now().tick + play_.game().ticks_in(ms); now().tick < end;) {
    step(0, false);
  }
}

bool Pilot::wait_until(const std::function<bool()>& done, int most_ms) {
  for (const std::int64_t end = elapsed_ms() + most_ms; !done(); step(0, false)) {
    if (!is_playing() || elapsed_ms() >= end) return false;
  }
  return true;
}

void Pilot::settle() {
  for (int looks = 0, sliding = 0; looks < longest_move_looks && is_playing(); ++looks) {
    if (is_grounded_ && (stride_ == 0 || ++sliding > 20)) return;
    step(0, false);
  }
}

std::vector<sim::Point> Pilot::make(const Move& move) {
  std::vector<sim::Point> path;
  const int heading = move.to_x > box_.x ? 1 : -1;
  const int ground = box_.bottom();
  bool has_left = false;
  for (int looks = 0, stalled = 0; looks < longest_move_looks && is_playing(); ++looks) {
    const bool jump = move.jump && looks >= *move.jump && looks < *move.jump + gait().hold;
    if (looks >= move.turn || move.first_x) {
      steer_to(looks < move.turn ? *move.first_x : move.to_x, jump);
    } else {
      step(0, jump);
    }
    path.push_back({box_.x, box_.y});
    has_left |= box_.bottom() != ground;
    stalled = stride_ == 0 ? stalled + 1 : 0;
    if (!is_grounded_) continue;
    const bool has_arrived = 2 * heading * (move.to_x - box_.x) <= std::max(gait().least_step, 2) ||
                             stalled > 4 + gait().lull;
    if (has_left || (move.jump ? looks > *move.jump + 6 : has_arrived && looks >= move.turn)) break;
  }
  settle();
  return path;
}

void Pilot::line_up(int x) {
  for (int tries = 0; tries < 3 && is_playing(); ++tries) {
    if (2 * std::abs(x - box_.x) <= std::max(gait().least_step, 8)) return;
    make({x});
  }
}

void Pilot::click_on(sim::Point place_in_level) {
  const sim::Point view = play_.game().size;
  const auto in_view = [&](int place, const char* camera, int size) {
    return std::clamp(place - bounded_number(now().fields, camera), 0, size - 1);
  };
  play_.click({in_view(place_in_level.x, "camera_x", view.x),
               in_view(place_in_level.y, "camera_y", view.y)});
  look();
}

}  // namespace grading::mario
