#include "sim/games/mario/mario.hpp"

#include <algorithm>
#include <cstdlib>

#include "sim/core/text.hpp"

namespace sim::mario {
namespace {

// Mushrooms wait for Mario until they are this near to the view.
constexpr int waking_margin = 100 * pixel;

bool is_below_view(const Box& box) {
  return box.y >= view_size.y * pixel;
}

// Newton's method, from a first guess that is never too small.
int length_of(Point vector) {
  const std::int64_t square = std::int64_t{vector.x} * vector.x + std::int64_t{vector.y} * vector.y;
  std::int64_t root = std::abs(vector.x) + std::abs(vector.y);
  while (root * root > square) root = (root + square / root) / 2;
  return static_cast<int>(root);
}

Point scaled_to(Point vector, int length) {
  const std::int64_t from = std::max(1, length_of(vector));
  return {static_cast<int>(std::int64_t{vector.x} * length / from),
          static_cast<int>(std::int64_t{vector.y} * length / from)};
}

}  // namespace

Mario::Mario(const Setup& setup)
    : config_(setup.settings),
      course_([&] {
        const Level& level = setup.level ? *setup.level : own_level();
        const Grid grid(split_lines(level.text), "level", 1);
        return std::make_shared<const Course>(
            Course{level.title, hash_text(hash_bytes(grid.text())), World(grid, config_)});
      }()),
      world_(course_->start),
      rng_(setup.seed) {
  restart();
}

void Mario::step(const Input& input) {
  const bool pressed_restart = (input.keys & ~keys_before_ & key::r) != 0;
  const bool clicked_restart = ending_ != Ending::none && restart_area.clicked(input);
  keys_before_ = input.keys;
  if (pressed_restart || clicked_restart) {
    restart();
    return;
  }
  ++world_.clock;
  if (ending_ == Ending::none) play(input);
}

void Mario::hash(Hasher& hasher) const {
  hasher.add(world_, rng_, ending_, ended_at_, keys_before_);
}

void Mario::restart() {
  world_ = course_->start;
  for (Actor& actor : world_.actors) {
    if (actor.either_way && rng_.percent(50)) actor.velocity = -actor.velocity;
  }
  ending_ = Ending::none;
  ended_at_ = 0;
  progress_.start_round();
}

void Mario::play(const Input& input) {
  const Player& player = world_.player;
  const int feet_before = player.body.box.bottom();
  if (input.click) shoot(*input.click);
  move_player(input.keys);
  for (Bullet& bullet : world_.bullets) {
    if (bullet.present) move_bullet(bullet);
  }
  move_actors(feet_before);
  fit_player();
  collect_coins();
  lower_flag();

  if (player.hp == 0) {
    end(Ending::no_hp);
  } else if (is_below_view(player.body.box)) {
    end(Ending::hole);
  } else if (world_.pole_touched && player.body.box.overlaps(world_.flag)) {
    end(player.coins >= config_.coins_to_win ? Ending::flag : Ending::too_few_coins);
  }
}

void Mario::end(Ending ending) {
  ending_ = ending;
  ended_at_ = world_.clock;
  world_.player.walking = false;
  progress_.end_round(ending == Ending::flag ? Status::won : Status::lost);
}

// Reaches far above the screen, because a jump can.
Box Mario::view() const {
  constexpr int width = view_size.x * pixel;
  constexpr int headroom = 2000 * pixel;
  const int centred = world_.player.body.box.centre_x() - width / 2;
  const int left = std::max(0, std::min(centred, world_.width - width));
  return {to_pixels(left) * pixel, -headroom, width, headroom + view_size.y * pixel};
}

void Mario::move_player(KeySet keys) {
  Player& player = world_.player;
  Body& body = player.body;
  const int direction =
      ((keys & (key::d | key::right)) != 0 ? 1 : 0) - ((keys & (key::a | key::left)) != 0 ? 1 : 0);
  player.walking = direction != 0;
  if (player.walking) player.faces_left = direction < 0;
  if (body.grounded && (keys & (key::w | key::up)) != 0) body.fall_speed = -config_.jump.speed;

  const int distance = direction * config_.walk_speed;
  body.walk(std::clamp(distance, -body.box.x, world_.width - body.box.right()), world_.solids);
  const int struck = body.fall(config_.jump.gravity, world_.solids);
  if (struck != BoxSet::none) bump(struck);
}

// Gives Mario's box his size. In a tight place he grows once there is room, never into a brick.
void Mario::fit_player() {
  Box& box = world_.player.body.box;
  const Point size = world_.player.big ? config_.big_size : config_.small_size;
  if (size == Point{box.width, box.height}) return;
  const int growth = size.x - box.width;
  for (const int shift : {growth / 2, 0, growth}) {
    const Box fitted{box.x - shift, box.bottom() - size.y, size.x, size.y};
    if (fitted.x >= 0 && fitted.right() <= world_.width && !world_.solids.touches(fitted)) {
      box = fitted;
      return;
    }
  }
}

void Mario::bump(int index) {
  Brick& brick = world_.bricks[index];
  const Box& box = world_.solids[index];
  switch (brick.kind) {
    case Cell::broken_brick:
      world_.solids.remove(index);
      world_.add_effect(Effect::Kind::debris, box);
      break;
    case Cell::coin_brick:
      ++world_.player.coins;
      world_.add_effect(Effect::Kind::coin, {box.x, box.y - box.height, box.width, box.height});
      if (++brick.coins_given == config_.brick_coins) brick.kind = Cell::stone_brick;
      break;
    case Cell::box_brick:
      open_box(box);
      brick.kind = Cell::stone_brick;
      break;
    case Cell::empty_brick:
      break;
    default:
      return;
  }
  brick.bumped_at = world_.clock;
}

void Mario::open_box(const Box& box) {
  Actor& item = world_.actors[world_.actors_used++];
  item.present = true;
  item.appeared_at = world_.clock;
  item.body.box = Box::standing_on(box.centre_x(), box.y, config_.item_size, config_.item_size);
  const int still_weight = config_.box_coin_weight + config_.box_flower_weight;
  const int draw = rng_.below(still_weight + config_.box_mushroom_weight);
  if (draw < still_weight) {
    item.kind = draw < config_.box_coin_weight ? Actor::Kind::coin : Actor::Kind::fire_flower;
  } else {
    item.kind = Actor::Kind::super_mushroom;
    item.velocity = rng_.percent(50) ? config_.mushroom_speed : -config_.mushroom_speed;
  }
}

void Mario::move_actors(int feet_before) {
  const Box awake = view().widened(waking_margin);
  const Box& mario = world_.player.body.box;
  for (Actor& actor : world_.actors) {
    const Box& box = actor.body.box;
    if (!actor.present || box.shared_width(awake) <= 0) continue;
    const bool from_above = mario.bottom() > feet_before && feet_before <= box.y + box.height / 4;
    if (actor.kind == Actor::Kind::super_mushroom || actor.kind == Actor::Kind::toxic_mushroom) {
      if (box.x <= 0) actor.velocity = config_.mushroom_speed;
      if (box.right() >= world_.width) actor.velocity = -config_.mushroom_speed;
      actor.body.roam(actor.velocity, config_.jump.gravity, world_.solids);
      actor.present = !is_below_view(box);
    }
    if (!box.overlaps(mario) || world_.player.hp == 0) continue;
    if (actor.kind == Actor::Kind::toxic_mushroom) {
      meet_toxic(actor, from_above);
    } else {
      take(actor);
    }
  }
}

void Mario::meet_toxic(Actor& toxic, bool from_above) {
  Player& player = world_.player;
  if (from_above) {
    toxic.present = false;
    player.body.fall_speed = -config_.bounce_speed;
    player.body.grounded = false;
    world_.add_effect(Effect::Kind::squash, toxic.body.box);
  } else if (world_.clock >= toxic.harmless_until) {
    toxic.harmless_until = world_.clock + config_.immunity_ticks;
    --player.hp;
    player.big = false;
    player.bullets = 0;
  }
}

void Mario::take(Actor& item) {
  Player& player = world_.player;
  item.present = false;
  world_.add_effect(Effect::Kind::sparkle, item.body.box);
  if (item.kind == Actor::Kind::coin) {
    ++player.coins;
  } else if (item.kind == Actor::Kind::fire_flower) {
    player.bullets = config_.flower_bullets;
  } else {
    player.hp = std::min(player.hp + 1, config_.max_hp);
    player.big = true;
  }
}

void Mario::collect_coins() {
  world_.coins.for_each_in(world_.player.body.box, [&](int index, const Box& coin) {
    world_.coins.remove(index);
    world_.add_effect(Effect::Kind::sparkle, coin);
    ++world_.player.coins;
  });
}

void Mario::shoot(Point click) {
  Player& player = world_.player;
  const auto bullet = std::find_if(world_.bullets.begin(), world_.bullets.end(),
                                   [](const Bullet& slot) { return !slot.present; });
  if (player.bullets == 0 || bullet == world_.bullets.end()) return;
  --player.bullets;

  const Point from{player.body.box.centre_x(), player.body.box.centre_y()};
  const Point to{view().x + std::clamp(click.x, 0, view_size.x) * pixel,
                 std::clamp(click.y, 0, view_size.y) * pixel};
  const Point aim = to == from ? Point{player.faces_left ? -pixel : pixel, 0} : to - from;
  if (aim.x != 0) player.faces_left = aim.x < 0;
  const int side = config_.bullet_size;
  *bullet = {true, world_.bullets_fired++, Box{from.x - side / 2, from.y - side / 2, side, side},
             scaled_to(aim, config_.bullet_speed)};
}

void Mario::move_bullet(Bullet& bullet) {
  bullet.box.x += bullet.velocity.x;
  bullet.box.y += bullet.velocity.y;
  for (Actor& actor : world_.actors) {
    if (actor.present && actor.kind == Actor::Kind::toxic_mushroom &&
        actor.body.box.overlaps(bullet.box)) {
      actor.present = false;
      bullet.present = false;
      world_.add_effect(Effect::Kind::puff, actor.body.box);
      return;
    }
  }
  const bool struck = world_.solids.touches(bullet.box);
  if (struck) world_.add_effect(Effect::Kind::puff, bullet.box);
  bullet.present = !struck && bullet.box.overlaps(view());
}

void Mario::lower_flag() {
  Box& flag = world_.flag;
  if (world_.player.body.box.overlaps(world_.pole)) world_.pole_touched = true;
  if (world_.pole_touched) {
    flag.y = std::min(flag.y + config_.flag_speed, world_.pole.bottom() - flag.height);
  }
}

}  // namespace sim::mario
