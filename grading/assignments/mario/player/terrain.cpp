#include "grading/assignments/mario/player/terrain.hpp"

#include <algorithm>
#include <cstdlib>

#include "grading/assignments/mario/player/rehearsal.hpp"

namespace grading::mario {
namespace {

constexpr int most_failures = 4;

// In looks.
constexpr int move_cost = 4;
constexpr int jump_cost = 4;

bool is_same_brick(const Box& one, const Box& other) {
  return std::abs(one.x - other.x) <= 3 && std::abs(one.width - other.width) <= 3 &&
         std::abs(one.y - other.y) <= 3;
}

}  // namespace

bool Hop::touches(const Box& thing) const {
  if (!bounds.overlaps(thing)) return false;
  return std::ranges::any_of(path, [&](sim::Point corner) {
    return Box{corner.x, corner.y, end.width, end.height}.overlaps(thing);
  });
}

Hop hop_along(const Move& move, std::vector<sim::Point> path, const Box& end) {
  path.push_back({end.x, end.y});
  const auto [left, right] = std::ranges::minmax(path, {}, &sim::Point::x);
  const auto [top, low] = std::ranges::minmax(path, {}, &sim::Point::y);
  const int cost = static_cast<int>(path.size()) + move_cost + (move.jump ? jump_cost : 0);
  return {move,
          end,
          cost,
          std::move(path),
          {left.x, top.y, right.x - left.x + end.width, low.y - top.y + end.height}};
}

Spot spot_of(const Box& mario) {
  const auto part = [](int value) { return Spot{value + (1 << 21)} & 0x3FFFFF; };
  return part((mario.x + farthest + 6) * 2 / grid) << 40 | part((mario.bottom() + 4) / 8) << 16 |
         (mario.height / 8 & 0xFFFF);
}

bool Terrain::update(const Pilot& pilot) {
  std::vector<Solid> seen;
  int left = pilot.box().x;
  int right = pilot.box().right();
  for (const sim::Entity& entity : pilot.now().entities) {
    const Box box = area_of(entity);
    if (!is_solid(entity)) continue;
    if (entity.kind != "floor_brick" && pilot.is_grounded() && overlap_deeply(pilot.box(), box) &&
        std::ranges::count(hollow_, box) == 0) {
      hollow_.push_back(box);
    }
    if (std::ranges::count(hollow_, box) == 0) seen.push_back({box, entity.kind == "broken_brick"});
    left = std::min(left, box.x);
    right = std::max(right, box.right());
    depth_ = std::max(depth_, box.y);
  }
  if (pilot.box().x > right_end_ + 10) right_end_ = farthest;
  const Box view = pilot.view();
  const int view_right = view.right();
  left = std::max(left, view.x);
  std::vector<Box> changed;
  // Some games show their map a page at a time, so the floor is taken to go on where none is seen.
  if (std::max(right, view_right) > seen_right_) {
    std::erase_if(solids_, [&](const Solid& solid) { return solid.box.x == seen_right_; });
    changed.push_back({seen_right_, 0, longest_hop, 1});
    seen_right_ = std::max(right, view_right);
    seen.push_back({{seen_right_, depth_, longest_hop, grid}});
  }
  right = std::min(right, view_right);
  const auto has = [](const std::vector<Solid>& all, const Solid& one) {
    return std::ranges::any_of(
        all, [&](const Solid& other) { return is_same_brick(one.box, other.box); });
  };
  bool has_lost_one = false;
  std::erase_if(solids_, [&](const Solid& solid) {
    if (solid.box.x < left || solid.box.right() > right || has(seen, solid)) return false;
    changed.push_back(solid.box);
    has_lost_one |= solid.is_breakable;
    return true;
  });
  for (const Solid& solid : seen) {
    if (has(solids_, solid)) continue;
    solids_.push_back(solid);
    changed.push_back(solid.box);
  }
  if (changed.empty()) return false;
  index();
  for (auto& guesses : guessed_) {
    std::erase_if(guesses, [&](const auto& entry) {
      return std::ranges::any_of(changed, [&](const Box& box) {
        return box.widened(longest_hop).shared_width({entry.second.x, 0, 1, 1}) > 0;
      });
    });
  }
  return has_lost_one;
}

void Terrain::index() {
  for (std::vector<Solid>& column : columns_) column.clear();
  for (const Solid& solid : solids_) {
    const int last = column_of(solid.box.right());
    if (last >= std::ssize(columns_)) columns_.resize(last + 1);
    for (int column = column_of(solid.box.x); column <= last; ++column) {
      columns_[column].push_back(solid);
    }
  }
}

const std::vector<Hop>& Terrain::guessed_hops(const Box& from, const Gait& gait, bool generous) {
  const auto [entry, is_new] = guessed_[generous ? 1 : 0].try_emplace(spot_of(from));
  if (is_new) {
    entry->second = {
        from.x, std::make_shared<const std::vector<Hop>>(rehearse(*this, from, gait, generous))};
  }
  return *entry->second.hops;
}

Terrain::Way Terrain::way_of(const Box& from, const Box& to) {
  return {from.x / (3 * grid), (from.bottom() + 4) / 8, to.x / (3 * grid), (to.bottom() + 4) / 8,
          from.height / 8};
}

std::optional<int> Terrain::distrust_of(const Box& from, const Hop& guess) const {
  if (tried_.contains({spot_of(from), guess.move})) return std::nullopt;
  if (guess.move.jump && slippery_.contains(spot_of(from))) return std::nullopt;
  if (guess.trick != Trick::none && letdowns_.contains(guess.trick) &&
      letdowns_.at(guess.trick) >= most_failures)
    return std::nullopt;
  const auto failed = failures_.find(way_of(from, guess.end));
  const auto missed = guess.move.jump ? misses_.find(spot_of(guess.end)) : misses_.end();
  const int failures = std::max(failed == failures_.end() ? 0 : failed->second,
                                missed == misses_.end() ? 0 : missed->second - 1);
  if (failures >= most_failures) return std::nullopt;
  return risk_cost * failures * failures;
}

void Terrain::learn_the_physics(const Box& from, const Hop& guess, const std::optional<Hop>& real,
                                bool was_right) {
  // Where he landed well short of the edge, a toehold has not been put to the test.
  const bool is_moot =
      guess.trick == Trick::toehold && was_right && std::abs(real->end.x - guess.end.x) > 3;
  if (guess.trick != Trick::none && !is_moot)
    letdowns_[guess.trick] += was_right ? -most_failures : 1;
  if (guess.move.jump || !real) return;
  const bool did_bear_him = bears_him_on_air();
  const Box& end = real->end;
  has_dropped_ |= end.bottom() > from.bottom() + from.height / 2;
  has_walked_on_air_ |= !has_solid_in({end.x - 10, end.centre_y(), end.width + 20, end.height});
  if (bears_him_on_air() != did_bear_him) guessed_ = {};
}

void Terrain::learn(const Box& from, const Hop& guess, std::optional<Hop> real) {
  tried_.emplace(spot_of(from), guess.move);
  const bool was_right =
      real && std::abs(real->end.bottom() - guess.end.bottom()) <= from.height / 4 &&
      std::abs(real->end.x - guess.end.x) <= std::max(grid, std::abs(guess.end.x - from.x) / 3) &&
      (spot_of(real->end) != spot_of(from) || spot_of(guess.end) == spot_of(from));
  if (!was_right) ++failures_[way_of(from, guess.end)];
  if (was_right && guess.move.jump && spot_of(real->end) != spot_of(guess.end))
    ++misses_[spot_of(guess.end)];
  learn_the_physics(from, guess, real, was_right);
  std::vector<Hop>& known = known_[spot_of(from)];
  std::erase_if(known, [&](const Hop& hop) { return hop.move == guess.move; });
  if (real) known.push_back(std::move(*real));
}

void Terrain::learn_the_edges(const Pilot& before, const Hop& guess, const Pilot& after) {
  constexpr int near = 60;
  const Box view = after.view();
  const Box& end = after.box();
  if (std::abs(guess.end.x - end.x) <= 10 ||
      has_solid_in({end.x - 8, end.y, end.width + 16, end.height * 3 / 4}))
    return;
  if (guess.end.x < end.x && std::abs(end.x - view.x) <= 5) {
    is_one_way_ |= view.x > 0 && view.x == before.view().x;
    if (view.x <= 0) left_end_ = end.x;
  } else if (guess.end.x > end.x && !guess.move.jump &&
             std::abs(end.right() - view.right()) <= near) {
    right_end_ = end.x;
  }
}

std::pair<int, int> Terrain::edges_for(const Pilot& pilot) const {
  return {is_one_way_ ? pilot.view().x : left_end_, right_end_};
}

bool Terrain::has_solid_in(const Box& area) const {
  return ground_in(area).has_value();
}

std::optional<int> Terrain::ground_in(const Box& area) const {
  std::optional<int> top;
  for_each_in(area,
              [&](const Solid& solid) { top = std::min(top.value_or(solid.box.y), solid.box.y); });
  return top;
}

}  // namespace grading::mario
