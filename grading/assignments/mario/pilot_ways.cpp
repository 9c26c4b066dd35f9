// How the pilot finds its way about a map, and takes back what goes wrong.

#include <algorithm>
#include <cstdlib>
#include <limits>
#include <utility>

#include "grading/assignments/mario/pilot.hpp"
#include "grading/assignments/mario/rounds.hpp"

namespace grading::mario {
namespace {

using sim::mario::box_of;
using sim::mario::Goals;
using sim::mario::pixel;
using sim::mario::Thing;

constexpr int sight = 450 * pixel;  // What is this near has its surroundings in view.
constexpr int most_plans = 10;
constexpr int most_retreats = 40;
constexpr int ticks_between_refuges = 80;

}  // namespace

// Being put back counts as being lost.
bool Pilot::was_hurt_or_lost(const Pilot& before) const {
  const int range = gait_.speed * static_cast<int>(std::min<sim::Tick>(
                                      now().tick - before.now().tick + 20, 2'000));
  return (now().status != sim::Status::playing && !may_touch_pole_) || has_fallen() ||
         field("hp") < before.field("hp") || std::abs(box_.x - before.box_.x) / 2 > range;
}

// In some games it depends on the order of two timers whether a mushroom works.
bool Pilot::has_wasted_a_meal(const Pilot& before) const {
  const auto is_eaten = [&](const sim::Entity* mushroom) {
    return !entity(mushroom->id) && gap_between(box_of(*mushroom), box_) < gait_.jump_length();
  };
  return wasted_meals_ < 3 && box_.height <= small_height_ &&
         std::ranges::any_of(before.now().all("super_mushroom"), is_eaten);
}

// The planner's physics are not the student's, so what goes wrong is taken back.
void Pilot::go_back_to(const Pilot& before) {
  Pilot wiser = before;
  wiser.planner_ = planner_;
  wiser.gait_.is_wary = gait_.is_wary || has_fallen();
  wiser.wasted_meals_ = wasted_meals_ + has_wasted_a_meal(before);
  wiser.retreats_ = retreats_ + 1;
  wiser.deadline_ = deadline_ - (now().tick - before.now().tick);
  *this = std::move(wiser);
}

// Big Mario may jump otherwise.
void Pilot::measure_jump_anew() {
  const Box sky{box_.x, box_.y - 2 * gait_.jump_height, box_.width, 2 * gait_.jump_height};
  if (std::abs(box_.height - measured_height_) < box_.height / 8 || memory_.solids().touches(sky)) {
    return;
  }
  const Pilot before = *this;
  gait_.jump_height = 0;
  const sim::mario::Gait gait = measure_jump() ? gait_ : before.gait_;
  if (was_hurt_or_lost(before)) go_back_to(before);
  gait_ = gait;
  measured_height_ = box_.height;
}

bool Pilot::reach(Goals goals, const std::function<bool()>& stop) {
  const Thing* pole = memory_.first(Thing::Role::pole);
  if (pole && !may_touch_pole_) goals.forbidden = pole->box.widened(box_.width);
  std::optional<Pilot> safe;
  for (int plans = 0; plans < most_plans && is_flying(); ++plans) {
    settle();
    if (is_on_own_map_) measure_jump_anew();
    sim::mario::Gait gait = gait_;
    int stoop = 0;
    const auto body = [&] { return Box{box_.x, box_.y + stoop, box_.width, box_.height - stoop}; };
    std::vector<sim::mario::Step> plan = planner_.plan(body(), memory_, gait, goals);
    if (plan.empty() && std::exchange(gait.is_wary, false)) {
      plan = planner_.plan(body(), memory_, gait, goals);
    }
    // Many games are kinder than their boxes: he fits a gap, or gets onto a ledge, by a hair.
    if (plan.empty() && is_on_own_map_ && plans < most_plans / 2) {
      stoop = stoop_room();
      gait.jump_height += stoop;
      plan = planner_.plan(body(), memory_, gait, goals);
    }
    lacks_a_way_ = plan.empty();
    if (lacks_a_way_) return false;
    for (; !plan.empty() && is_flying(); plan.pop_back()) {
      const auto& [move, expected] = plan.back();
      // Enemies turn, and Mario is never quite where he should be.
      const auto fresh = sim::mario::Rehearsal(memory_, gait, goals).play(body(), move, 0);
      if (!fresh.safe || fresh.danger > expected.danger) break;
      if (is_on_own_map_ && (!safe || now().tick - safe->now().tick > ticks_between_refuges)) {
        safe = *this;
      }
      const Box from = box_;
      make(move);
      const bool is_only_hurt = is_playing() && !has_fallen() && field("hp") > 1;
      if (safe && retreats_ < most_retreats &&
          (was_hurt_or_lost(*safe) || has_wasted_a_meal(*safe)) &&
          !(is_only_hurt && plans > most_plans / 2)) {
        for (int times = 0; times < 3; ++times) planner_.distrust(from, move);
        go_back_to(*safe);
        wait(plans % 4 * 90);
        break;
      }
      if (stop && stop()) return true;
      if (box_.bottom() != expected.end.bottom() ||
          std::abs(box_.x - expected.end.x) > box_.width / 4 + 2 * gait_.speed) {
        planner_.distrust(from, move);
        break;
      }
      if (fresh.reaches_goal) return true;
    }
  }
  return false;
}

// The way on may lead through one.
bool Pilot::break_a_brick() {
  std::vector<sim::Entity> bricks;
  for (const sim::Entity* brick : now().all("broken_brick")) {
    if (gap_between(box_of(*brick), box_) < sight / 2) bricks.push_back(*brick);
  }
  return is_on_own_map_ && std::ranges::any_of(bricks, [&](const sim::Entity& brick) {
           if (!bump(brick)) return false;
           wait(300);
           return entity(brick.id) == nullptr;
         });
}

// Some games show their map a page at a time, and nothing is to be seen beyond the edge.
bool Pilot::turn_the_page() {
  const std::int64_t camera = field("camera_x");
  const std::int64_t end = camera + now().fields.number("view_width", play_.game().size.x);
  const int edge = static_cast<int>(std::clamp<std::int64_t>(end, 0, 100'000)) * pixel;
  if (edge - furthest_x_ > sight || !reach({.beyond_x = edge - 2 * box_.width})) return false;
  for (int looks = 0; looks < 60 && is_playing() && field("camera_x") == camera; ++looks) {
    step(1, false);
  }
  return field("camera_x") > camera;
}

std::optional<sim::Entity> Pilot::find(const Wanted& wanted, const std::function<bool()>& give_up) {
  // What was out of reach may not be so from further on.
  if (std::exchange(lacks_a_way_, false) && is_on_own_map_ && last_found_) {
    found_[*last_found_] = furthest_x_ + sight / 2;
  }
  last_found_.reset();
  const auto is_new = [&](int id) { return !found_.contains(id) || furthest_x_ > found_.at(id); };
  const auto is_off = [&] { return give_up && give_up(); };
  const auto nearest = [&] {
    const sim::Entity* best = nullptr;
    int best_way = 0;
    for (const sim::Entity& one : now().entities) {
      const int gap = gap_between(box_of(one), box_);
      const int way = gap + (is_on_own_map_ ? std::abs(box_of(one).bottom() - box_.bottom()) : 0);
      if (gap >= (is_on_own_map_ ? sight * 3 / 2 : sight) || (best && way >= best_way) ||
          !is_new(one.id) || !wanted(one))
        continue;
      best = &one;
      best_way = way;
    }
    return best;
  };
  for (int dead_ends = 0; dead_ends < 3 && is_flying() && !is_off();) {
    if (const sim::Entity* one = nearest()) {
      found_[one->id] = std::numeric_limits<int>::max();
      last_found_ = one->id;
      lacks_a_way_ = false;
      return *one;
    }
    const Thing* pole = memory_.first(Thing::Role::pole);
    if (pole && pole->box.x - furthest_x_ < sight) break;
    if (!reach({.beyond_x = furthest_x_ + sight / 2}, [&] { return is_off() || nearest(); }) &&
        !turn_the_page() && !break_a_brick()) {
      ++dead_ends;
      wait(300);
    }
  }
  return std::nullopt;
}

std::optional<sim::Entity> Pilot::find(std::string_view kind) {
  return find([&](const sim::Entity& one) { return one.kind == kind; });
}

bool Pilot::is_open_between(const Box& one, const Box& other) const {
  const int left = std::min(one.centre_x(), other.centre_x());
  const int right = std::max(one.centre_x(), other.centre_x());
  const Box way{left, one.bottom() - box_.height + stoop_room(), right - left + 1,
                box_.height * 5 / 8};
  if (std::abs(one.bottom() - other.bottom()) > box_.height / 4 || right - left > 3 * sight ||
      memory_.solids().touches(way)) {
    return false;
  }
  for (int x = left; x <= right; x += std::max(box_.width / 2, 10 * pixel)) {
    if (!memory_.solids().touches({x, one.bottom(), pixel, box_.height / 4})) return false;
  }
  return true;
}

bool Pilot::is_open_between(const sim::Entity& one, const sim::Entity& other) const {
  return is_open_between(box_of(one), box_of(other));
}

bool Pilot::is_before_hole(const sim::Entity& brick) const {
  const Box box = box_of(brick);
  return !memory_.solids().touches(
      {box.right() + pixel, box.y - box_.height, box_.width * 9 / 8, 1'000 * pixel});
}

}  // namespace grading::mario
