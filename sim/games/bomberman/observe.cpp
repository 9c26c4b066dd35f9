#include <algorithm>

#include "sim/games/bomberman/bomberman.hpp"

namespace sim::bomberman {
namespace {

constexpr int player_id = 1;
constexpr int first_mob_id = 10;
constexpr Tick dead_mob_ticks = 80;

// What stays in its cell takes its id from the cell.
enum class Layer { ground = 1, item, bomb, flame };

Fields& add_at(Observation& observation, int id, std::string_view kind, Point at) {
  return observation.add(id, kind, {at.x, at.y}, {1, 1}).attributes;
}

Fields& add_fixed(Observation& observation, Layer layer, std::string_view kind, Point at) {
  return add_at(observation, static_cast<int>(layer) * 10'000 + at.y * 100 + at.x, kind, at);
}

std::int64_t in_ms(Tick ticks) {
  return ticks * info().tick_ms;
}

void describe_walk(Fields& shown, const Walker& walker, Tick now, Tick step_ticks) {
  shown.set("facing", std::string(name_of(walker.facing)));
  shown.set("from_x", walker.from.x);
  shown.set("from_y", walker.from.y);
  shown.set("step_age_ms", in_ms(now - walker.moved_at));
  shown.set("step_ms", in_ms(step_ticks));
}

std::string name_of_type(MobType type) {
  return type == MobType::straight ? "straight" : "random";
}

std::string message_for(Status status) {
  if (status == Status::won) return "Stage clear!";
  return status == Status::lost ? "Game Over" : "";
}

}  // namespace

void Bomberman::observe(Observation& observation) const {
  constexpr std::array<std::string_view, 3> deaths{"none", "mob", "flame"};
  const auto cells = std::span(stage_.cells).first(stage_.size.x * stage_.size.y);
  Fields& fields = observation.fields;
  fields.set("columns", stage_.size.x);
  fields.set("rows", stage_.size.y);
  fields.set("x", stage_.player.at.x);
  fields.set("y", stage_.player.at.y);
  fields.set("bombs", round_.bomb_limit);
  fields.set("range", round_.range);
  fields.set("has_key", round_.has_key);
  fields.set("mobs", std::ranges::count(stage_.mobs(), true, &Mob::alive));
  fields.set("bricks", std::ranges::count(cells, Ground::brick, &Cell::ground));
  fields.set("time_ms", in_ms(round_.now));
  fields.set("death", std::string(deaths[static_cast<int>(round_.death)]));
  fields.set("level", level_ ? level_->title : "Random");
  fields.set("level_id", level_ ? level_->id : "random");
  fields.set("message", message_for(progress_.status));
  fields.set("ending_ms", in_ms(round_.ticks_over));

  observation.entities.reserve(cells.size());
  for (Point at; at.y < stage_.size.y; ++at.y) {
    for (at.x = 0; at.x < stage_.size.x; ++at.x) observe_cell(observation, at);
  }
  for (const Bomb& bomb : bombs()) {
    Fields& shown = add_fixed(observation, Layer::bomb, "bomb", bomb.at);
    shown.set("range", bomb.range);
    shown.set("age_ms", in_ms(fuse_ticks_ - (bomb.explodes_at - round_.now)));
    shown.set("left_ms", in_ms(bomb.explodes_at - round_.now));
  }
  observe_walkers(observation);
}

void Bomberman::observe_cell(Observation& observation, Point at) const {
  const Cell& cell = stage_[at];
  if (cell.ground != Ground::floor) {
    add_fixed(observation, Layer::ground, cell.ground == Ground::block ? "block" : "brick", at);
    return;
  }
  if (cell.item == Item::key) {
    add_fixed(observation, Layer::item, "key", at);
  } else if (cell.item == Item::door) {
    add_fixed(observation, Layer::item, "door", at).set("locked", !round_.has_key);
  } else if (cell.item != Item::none) {
    add_fixed(observation, Layer::item, "power_up", at)
        .set("type", std::string(cell.item == Item::range_up ? "range" : "bomb"));
  }
  if (burning(at)) observe_flame(observation, at);
}

void Bomberman::observe_flame(Observation& observation, Point at) const {
  const Cell& cell = stage_[at];
  std::string arms;
  for (const Direction direction : directions) {
    if (cell.arms & key_of(direction)) arms += name_of(direction).front();
  }
  Fields& shown = add_fixed(observation, Layer::flame, "flame", at);
  shown.set("age_ms", in_ms(flame_ticks_ - (cell.burns_until - round_.now)));
  shown.set("left_ms", in_ms(cell.burns_until - round_.now));
  shown.set("arms", arms);
  shown.set("on_brick", cell.crumbling);
}

void Bomberman::observe_walkers(Observation& observation) const {
  // The last step goes on being drawn after the round has ended.
  const Tick now = round_.now + round_.ticks_over;
  for (int index = 0; index < stage_.mob_count; ++index) {
    const Mob& mob = stage_.mobs()[index];
    if (!mob.alive && now - mob.died_at >= dead_mob_ticks) continue;
    Fields& shown =
        add_at(observation, first_mob_id + index, mob.alive ? "mob" : "dead_mob", mob.at);
    shown.set("type", name_of_type(mob.type));
    if (mob.alive) {
      describe_walk(shown, mob, now, mob_step_ticks_);
    } else {
      shown.set("age_ms", in_ms(now - mob.died_at));
    }
  }
  describe_walk(add_at(observation, player_id, "player", stage_.player.at), stage_.player, now,
                steering_.move_ticks());
}

}  // namespace sim::bomberman
