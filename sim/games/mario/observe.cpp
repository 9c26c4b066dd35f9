#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "sim/games/mario/mario.hpp"

namespace sim::mario {
namespace {

constexpr int effect_ms = 500;

// A level has at most 12,000 cells, so no two ranges meet.
enum Id : int {
  player_id = 1,
  pole_id,
  flag_id,
  button_id,
  first_brick_id = 100'000,
  first_coin_id = 200'000,
  first_actor_id = 300'000,
  first_bullet_id = 400'000,
  first_effect_id = 500'000,
};

std::string_view kind_of(const Brick& brick) {
  switch (brick.kind) {
    case Cell::floor_brick:
      return "floor_brick";
    case Cell::broken_brick:
      return "broken_brick";
    case Cell::coin_brick:
    case Cell::empty_brick:
      return "normal_brick";
    case Cell::box_brick:
      return "box_brick";
    case Cell::invisible_brick:
      return "invisible_brick";
    case Cell::pipe:
      return "pipe";
    default:
      return "stone_brick";
  }
}

std::string facing(bool left) {
  return left ? "left" : "right";
}

// Lists what is in view, from the back to the front.
class Scene {
 public:
  Scene(const World& world, const Box& view, Observation& observation)
      : world_(world), view_(view), observation_(observation) {}

  void add_scenery() {
    if (world_.pole.overlaps(view_)) add(pole_id, "flag_pole", world_.pole);
    if (world_.flag.overlaps(view_)) {
      add(flag_id, "flag", world_.flag).set("released", world_.pole_touched);
    }
    world_.solids.for_each_in(view_, [&](int index, const Box& box) {
      const Brick& brick = world_.bricks[index];
      set_age(add(first_brick_id + index, kind_of(brick), box), "bumped_ms", brick.bumped_at);
    });
    world_.coins.for_each_in(
        view_, [&](int index, const Box& box) { add(first_coin_id + index, "coin", box); });
  }

  void add_actors() {
    constexpr std::array<std::string_view, 4> kinds{"coin", "super_mushroom", "fire_flower",
                                                    "toxic_mushroom"};
    for (int index = 0; index < world_.actors_used; ++index) {
      const Actor& actor = world_.actors[index];
      if (!actor.present || !actor.body.box.overlaps(view_)) continue;
      Fields& fields =
          add(first_actor_id + index, kinds[static_cast<int>(actor.kind)], actor.body.box);
      const bool toxic = actor.kind == Actor::Kind::toxic_mushroom;
      if (toxic || actor.kind == Actor::Kind::super_mushroom) {
        fields.set("facing", facing(actor.velocity < 0));
      }
      if (toxic) fields.set("immune_ms", immune_ms(actor));
      set_age(fields, "age_ms", actor.appeared_at);
    }
  }

  void add_player() {
    const Player& player = world_.player;
    std::int64_t longest_immunity = 0;
    for (const Actor& actor : world_.actors) {
      longest_immunity = std::max(longest_immunity, actor.present ? immune_ms(actor) : 0);
    }
    const char* on_ground = player.walking ? "walking" : "standing";
    const char* in_air = player.body.fall_speed < 0 ? "jumping" : "falling";
    Fields& fields = add(player_id, "player", player.body.box);
    fields.set("facing", facing(player.faces_left));
    fields.set("motion", std::string(player.body.grounded ? on_ground : in_air));
    fields.set("immune_ms", longest_immunity);
  }

  void add_bullets_and_effects() {
    constexpr std::array<std::string_view, 5> types{"coin", "sparkle", "debris", "squash", "puff"};
    for (const Bullet& bullet : world_.bullets) {
      if (bullet.present) add(first_bullet_id + bullet.serial, "bullet", bullet.box);
    }
    for (const Effect& effect : world_.effects) {
      if (ms_since(effect.began_at) >= effect_ms) continue;
      Fields& fields = add(first_effect_id + effect.serial, "effect", effect.box);
      fields.set("type", std::string(types[static_cast<int>(effect.kind)]));
      set_age(fields, "age_ms", effect.began_at);
    }
  }

 private:
  Fields& add(int id, std::string_view kind, const Box& box) {
    return observation_
        .add(id, kind, {to_pixels(box.x), to_pixels(box.y)},
             {to_pixels(box.width), to_pixels(box.height)})
        .attributes;
  }

  std::int64_t ms_since(Tick tick) const { return (world_.clock - tick) * tick_ms; }

  std::int64_t immune_ms(const Actor& actor) const {
    return std::max<std::int64_t>(0, -ms_since(actor.harmless_until));
  }

  void set_age(Fields& fields, std::string_view name, Tick since) const {
    if (ms_since(since) < effect_ms) fields.set(name, ms_since(since));
  }

  const World& world_;
  Box view_;
  Observation& observation_;
};

}  // namespace

void Mario::observe(Observation& observation) const {
  observe_fields(observation.fields);
  observation.entities.reserve(80);
  Scene scene(world_, view(), observation);
  scene.add_scenery();
  scene.add_actors();
  scene.add_player();
  scene.add_bullets_and_effects();
  if (ending_ == Ending::none) return;
  Button{button_id, "restart", restart_area}.add_to(observation, "Restart");
}

void Mario::observe_fields(Fields& fields) const {
  constexpr std::array<std::string_view, 5> endings{"none", "flag", "too_few_coins", "hole",
                                                    "no_hp"};
  const Player& player = world_.player;
  const Tick played = ending_ == Ending::none ? world_.clock : ended_at_;
  fields.set("coins", player.coins);
  fields.set("hp", player.hp);
  fields.set("big", player.big);
  fields.set("bullets", player.bullets);
  fields.set("camera_x", to_pixels(view().x));
  fields.set("coins_to_win", config_.coins_to_win);
  fields.set("max_hp", config_.max_hp);
  fields.set("time_ms", played * tick_ms);
  fields.set("ending", std::string(endings[static_cast<int>(ending_)]));
  fields.set("ending_ms", (world_.clock - played) * tick_ms);
  fields.set("message", message());
  fields.set("level", course_->title);
  fields.set("level_id", course_->id);
  fields.set("level_width", to_pixels(world_.width));
}

std::string Mario::message() const {
  switch (ending_) {
    case Ending::flag:
      return "You win!";
    case Ending::too_few_coins:
      return fmt::format("You lose: {} of {} coins", world_.player.coins, config_.coins_to_win);
    case Ending::hole:
      return "You lose: down a hole";
    case Ending::no_hp:
      return "You lose: out of HP";
    default:
      return {};
  }
}

}  // namespace sim::mario
