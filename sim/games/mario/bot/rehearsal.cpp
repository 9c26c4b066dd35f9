#include "sim/games/mario/bot/rehearsal.hpp"

namespace sim::mario {
namespace {

constexpr int longest_move = 400;
constexpr int horizon = 300;  // Enemies are not foreseen for longer.
constexpr int ticks_to_dodge = 16;

constexpr int hurt_cost = 3000;
constexpr int close_call_cost = 600;

// Smaller all round, so that a goal is not missed by a hair.
Box core_of(const Box& box) {
  const int margin = std::min(box.width, box.height) / 8;
  return {box.x + margin, box.y + margin, box.width - 2 * margin, box.height - 2 * margin};
}

std::vector<const Thing*> things_in(const std::vector<Thing>& things, const Box& span) {
  std::vector<const Thing*> found;
  for (const Thing& thing : things) {
    if (thing.box.shared_width(span) > 0) found.push_back(&thing);
  }
  return found;
}

}  // namespace

Rehearsal::Rehearsal(const Memory& memory, const Gait& gait, const Goals& goals)
    : memory_(memory), gait_(gait), jump_(gait.jump()), goals_(goals) {
  for (const Enemy& enemy : memory.enemies()) enemies_.push_back({{enemy.box}, enemy.velocity()});
}

// Calls watch(body, tick, solid struck by the head) after each tick.
template <class Watch>
Outcome Rehearsal::fly(const Box& from, const Move& move, int speed, Watch watch) const {
  const BoxSet& solids = memory_.solids();
  Body body{from, move.jump ? -jump_.speed : 0};
  int tick = 0;
  while (tick < longest_move && body.box.bottom() <= memory_.depth()) {
    const bool unblocked = body.walk(move.direction(body.box.x, tick, speed) * speed, solids);
    const int struck = body.fall(jump_.gravity, solids);
    watch(body, ++tick, struck);
    const bool arrived = !unblocked || move.direction(body.box.x, tick, speed) == 0;
    if (body.grounded && (move.jump || (tick >= move.delay && arrived))) {
      return {.end = body.box, .ticks = tick, .safe = true};
    }
  }
  return {};
}

Outcome Rehearsal::play(const Box& from, const Move& move, int start_tick) {
  const Box span =
      Box{std::min(from.x, move.to_x), 0, std::abs(move.to_x - from.x) + from.width}.widened(
          gait_.speed);
  const std::vector<const Thing*> to_touch = things_in(goals_.to_touch, span);
  std::vector<Forecast*> enemies;
  for (Forecast& enemy : enemies_) {
    const int range = std::abs(enemy.velocity) * (gait_.jump_ticks * 2 + move.delay);
    if (start_tick < horizon && enemy_at(enemy, start_tick).widened(range).shared_width(span) > 0) {
      enemies.push_back(&enemy);
    }
  }

  const Thing* prize = nullptr;
  bool trespasses = false;
  int danger = 0;
  Outcome outcome = fly(from, move, gait_.speed, [&](const Body& body, int tick, int struck) {
    for (const Thing* thing : to_touch) {
      if (thing->box.overlaps(core_of(body.box))) prize = thing;
    }
    if (struck != BoxSet::none) {
      const Thing& brick = memory_.solid(struck);
      for (const Thing& thing : goals_.to_bump) {
        if (thing.id == brick.id &&
            5 * brick.box.shared_width(body.box) > 3 * std::min(body.box.width, brick.box.width)) {
          prize = &thing;
        }
      }
    }
    if (goals_.forbidden && goals_.forbidden->overlaps(body.box)) trespasses = true;
    for (Forecast* enemy : enemies) {
      const Box& box = enemy_at(*enemy, start_tick + tick);
      const int margin = body.grounded ? std::abs(enemy->velocity) * ticks_to_dodge : gait_.speed;
      if (!box.widened(margin).overlaps(body.box)) continue;
      danger = std::max(danger, box.overlaps(body.box) ? hurt_cost : close_call_cost);
    }
  });
  outcome.safe = outcome.safe && !trespasses && has_foothold(outcome.end);
  outcome.danger = danger;
  outcome.reaches_goal = prize != nullptr || (goals_.beyond_x && outcome.end.x > *goals_.beyond_x);
  if (prize != nullptr) outcome.prize = *prize;
  return outcome;
}

bool Rehearsal::forgives(const Box& from, const Move& move) const {
  return fly(from, move, gait_.speed * 9 / 10, [](const Body&, int, int) {}).safe;
}

const Box& Rehearsal::enemy_at(Forecast& enemy, int tick) const {
  while (static_cast<int>(enemy.path.size()) <= tick) {
    enemy.path.push_back(enemy.body.box);
    if (enemy.body.box.y <= memory_.depth()) {
      enemy.body.roam(enemy.velocity, jump_.gravity, memory_.solids());
    }
  }
  return enemy.path[tick];
}

bool Rehearsal::has_foothold(const Box& box) const {
  int supported = 0;
  memory_.solids().for_each_in({box.x, box.bottom(), box.width, 1}, [&](int, const Box& solid) {
    supported += solid.shared_width(box);
  });
  return supported >= box.width / 4;
}

}  // namespace sim::mario
