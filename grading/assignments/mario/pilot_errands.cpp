// What the pilot does with a brick, an item or a mushroom once it is found.

#include <algorithm>
#include <cstdlib>

#include "grading/assignments/mario/pilot.hpp"
#include "grading/assignments/mario/rounds.hpp"

namespace grading::mario {
namespace {

using sim::mario::box_of;
using sim::mario::Goals;
using sim::mario::pixel;
using sim::mario::Thing;
using sim::mario::to_pixels;

Goals touching(const Box& box) {
  return {.to_touch = {Thing{.box = box}}};
}

}  // namespace

bool Pilot::touch(const sim::Entity& thing) {
  const auto is_gone = [&] { return entity(thing.id) == nullptr; };
  const Box box = box_of(thing);
  if (!is_gone() && !reach(touching(box), is_gone)) return false;
  if (!is_gone() && is_open_between(box_, box)) make({box.centre_x() - box_.width / 2});
  return true;
}

bool Pilot::stand_on(const sim::Entity& brick) {
  const Box box = box_of(brick);
  return reach(touching({box.x, box.y - box_.height / 3, box.width / 2, box_.height / 3})) &&
         box_.bottom() == box.y;
}

// Straight up from beneath its middle where he can, as games differ about a glancing blow.
bool Pilot::bump(const sim::Entity& brick) {
  const Box box = box_of(brick);
  const int x = box.centre_x() - box_.width / 2;
  const int range = box_.height + gait_.jump_height - 2 * pixel;
  const Box shaft{x, box.bottom(), box_.width, range};
  int ground = shaft.bottom();
  memory_.solids().for_each_in(shaft, [&](int, const Box& solid) {
    if (solid.shared_width(shaft) > box_.width / 4) ground = std::min(ground, solid.y);
  });
  if (ground == shaft.bottom() || ground - box.bottom() <= box_.height - stoop_room()) return false;
  const Box spot = Box::standing_on(box.centre_x(), ground, box_.width, box_.height);
  const auto is_near = [&] { return is_open_between(box_, spot); };
  const Box feet{x, ground - box_.height / 4, box_.width, box_.height / 4};
  if (!is_near() && !(reach(touching(feet), is_near) && is_near())) return false;
  if (std::abs(x - box_.x) > gait_.speed) make({x});
  if (is_on_own_map_ && std::abs(x - box_.x) > box_.width / 3) return false;
  make({x, true});
  wait(240);
  return true;
}

bool Pilot::push_against(const sim::Entity& solid) {
  const Box box = box_of(solid);
  const Box spot{box.x - box_.width - 10 * pixel, box.bottom() - box_.height, box_.width,
                 box_.height};
  const auto is_near = [&] { return is_open_between(box_, spot); };
  if (!is_open_between(spot, spot)) return false;
  if (!is_near() && !(reach(touching(spot), is_near) && is_near())) return false;
  make({spot.x});
  for (int looks = 0; looks < 20; ++looks) step(1, false);
  return true;
}

void Pilot::walk_off(const sim::Entity& brick) {
  const Box box = box_of(brick);
  for (int looks = 0; looks < 400 && is_playing() && box_.bottom() <= box.y; ++looks) {
    step_towards(box.right() + box_.width / 8, false);
  }
  // Tick by tick, or a game that puts him back at once would not be seen to.
  for (int ticks = 0; ticks < 40 && is_playing(); ++ticks) step(0, false, 1);
}

void Pilot::jump_twice() {
  wait(90);
  for (int looks = 0, feet = box_.bottom(); looks < 60 && box_.bottom() <= feet; ++looks) {
    feet = box_.bottom();
    step(0, true);
  }
  wait(60);
  for (int looks = 0; looks < 4; ++looks) step(0, true);
  settle();
  wait(210);
}

void Pilot::go_to_the_flag() {
  find([](const sim::Entity&) { return false; });
  const Thing* found = memory_.first(Thing::Role::pole);
  if (!found) return;
  const Box pole = found->box;
  may_touch_pole_ = true;
  if (!reach(touching(pole))) return;
  make({pole.centre_x() - box_.width / 2});
  for (int looks = 0; looks < 250 && is_playing(); ++looks) {
    const sim::Entity* flag = now().first("flag");
    const Box box = flag ? box_of(*flag) : box_;
    // It may stop over his head.
    const bool jump = looks > 130 && looks % 40 < 10;
    step_towards(box.centre_x() - box_.width / 2, jump);
  }
}

bool Pilot::approach(int id, int gap) {
  const auto is_in_the_open = [&] {
    return !entity(id) || (is_grounded_ && is_open_between(box_, box_of(*entity(id))));
  };
  for (int tries = 0; tries < 8 && is_flying() && !is_in_the_open(); ++tries) {
    // Anywhere on its stretch of ground will do.
    const Box box = box_of(*entity(id));
    Goals goals;
    for (int place = -4; place <= 4; ++place) {
      const Box spot{box.x + place * box.width, box.y, box.width, box.height};
      if (is_open_between(spot, box)) goals.to_touch.push_back({.box = spot});
    }
    if (reach(goals, is_in_the_open)) continue;
    if (is_on_own_map_ && lacks_a_way_ && tries > 0) return false;
    wait(is_on_own_map_ ? 90 : 300);
  }
  while (is_flying() && entity(id) && is_in_the_open()) {
    const Box box = box_of(*entity(id));
    if (gap_between(box, box_) <= gap * pixel) return true;
    step(sign_of(box.centre_x() - box_.centre_x()), false);
  }
  return false;
}

void Pilot::chase(int id, const Condition& done, int most_ms) {
  const sim::Tick end = now().tick + play_.game().ticks_in(most_ms);
  while (is_playing() && now().tick < end && entity(id) && !done(now())) {
    const Box box = box_of(*entity(id));
    int offset = box.centre_x() - box_.centre_x();
    if (grazes_) offset -= sign_of(offset) * (box.width * 2 / 7 + box_.width / 2);
    // The moment of meeting is watched tick by tick, to tell one great wound from several small.
    const bool is_meeting = std::abs(gap_between(box, box_)) < 6 * gait_.speed;
    step(std::abs(offset) > 2 * gait_.speed ? sign_of(offset) : 0, false, is_meeting ? 1 : 3);
  }
}

void Pilot::back_away(int id) {
  for (const int direction : {-1, 1}) {
    for (int looks = 0; looks < 20 && entity(id); ++looks) {
      if (gap_between(box_of(*entity(id)), box_) > box_.width / 2) return;
      step(direction, false);
    }
  }
}

void Pilot::jump_on(int id) {
  if (!approach(id, to_pixels(gait_.jump_length()) / 3)) return;
  const sim::Tick start = now().tick;
  for (int looks = 0; looks < longest_move_looks && is_playing() && entity(id); ++looks) {
    const Box box = box_of(*entity(id));
    const bool is_clear = box_.bottom() < box.y;
    const bool is_rising = now().tick - start < gait_.jump_ticks / 2;
    step_towards(is_clear ? box.centre_x() - box_.width / 2 : box_.x, is_rising);
    if (is_grounded_ && !is_rising) break;
  }
  settle();
}

void Pilot::shoot_at(sim::Point place) {
  const sim::Point view = play_.game().size;
  const std::int64_t x =
      std::int64_t{place.x} - std::clamp<std::int64_t>(field("camera_x"), -1e6, 1e6);
  const std::int64_t y = place.y - std::clamp<std::int64_t>(field("camera_y"), -1e6, 1e6);
  play_.click({static_cast<int>(std::clamp<std::int64_t>(x, 0, view.x - 1)),
               static_cast<int>(std::clamp<std::int64_t>(y, 0, view.y - 1))});
  look(1);
}

}  // namespace grading::mario
