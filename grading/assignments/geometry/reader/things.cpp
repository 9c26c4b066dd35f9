#include "grading/assignments/geometry/reader/things.hpp"

#include <algorithm>

namespace grading::geometry {
namespace {

constexpr int most_degrees_of_tilt = 30;
// Keeps the ids of a body's entities apart.
constexpr int explosion_ids = 1 << 27;

sim::Entity& add_box(sim::Observation& seen, int id, std::string_view kind, const Block& box) {
  return seen.add(id, kind, box.low, size_of(box));
}

void add_player(const Part& part, const World& world, const Body& body, Reading& reading) {
  const Body& turner = part.player.turner_of(world, body);
  add_box(reading.seen, body.id, "player", part.player.box(body))
      .attributes.set("heading", heading_of(turner, part.player.front));
  const int tilt = 90 - degrees_above_level(to_world(turner, part.player.upright));
  if (tilt > most_degrees_of_tilt && body.shape != "Sphere") {
    reading.doubts.push_back({"The player tipped over, which Unity's physics may not let happen."});
  }
}

}  // namespace

Things::Role Things::role_of(const Part& part, const Body& body,
                             const reading::Words& words) const {
  if (body.id == player_) return Role::player;
  if (part.projectiles.contains(kind_of(body))) return Role::projectile;
  if (part.is_pickup(body)) return Role::pickup;
  const int width = part.player.width();
  const Block box = box_of(body);
  const bool is_new = has_begun_ && is_seen(body) && !part.effects.contains(kind_of(body));
  const bool is_small = width_of(box) <= 4 * width && size_of(box).y <= 4 * width;
  if (is_new && (is_small || body.shape == "Sphere" || !body.has(Body::solid)))
    return Role::explosion;
  if (body.has(Body::weight)) return body.has(Body::solid) ? Role::obstacle : Role::none;
  if (box.high.y <= part.player.ground + part.player.size.y / 10) {
    return body.has(Body::solid) || (is_seen(body) && width_of(box) > 4 * width) ? Role::floor
                                                                                 : Role::none;
  }
  if (body.has(Body::solid)) return Role::wall;
  // One that stops nothing may be a gate or a beam.
  const bool looks_like_one = body.shape == "Cube" && width_of(box) >= 3 * width;
  return looks_like_one && (!has_solid_walls_ || words.has(reading::spaced(body.name), "wall"))
             ? Role::wall
             : Role::none;
}

const Things::Known& Things::meet(const Part& part, const World& world, const Body& body,
                                  const reading::Words& words) {
  if (const auto found = known_.find(body.id); found != known_.end()) return found->second;
  Known known{role_of(part, body, words),
              body.id,
              is_seen(body),
              body.position,
              body.scale,
              body.has(Body::particles) && !has_begun_};
  const Body* parent = world.find(body.parent);
  // A shot may be made as a child of the player.
  if (parent && known.role != Role::player && known.role != Role::projectile) {
    const Known& above = meet(part, world, *parent, words);
    const bool carries =
        above.role == Role::player || above.role == Role::pickup || above.role == Role::projectile;
    if (carries && known.role != Role::explosion) {
      std::tie(known.role, known.owner) = std::pair{above.role, above.owner};
    }
    if (known.owner != body.id) known_[known.owner].was_seen |= known.was_seen;
  }
  return known_[body.id] = known;
}

void Things::read_particles(const Part& part, const Body& body, Reading& reading) {
  Known& known = known_[body.id];
  const bool is_carried = known.role == Role::player || known.role == Role::pickup;
  known.has_always_sparked &=
      body.has(Body::particles) && (is_carried || body.position == known.first_place);
  if (!body.has(Body::particles)) return;
  if (!known.has_always_sparked && !part.effects.contains(kind_of(body))) {
    add_box(reading.seen, explosion_ids + body.id, "explosion",
            Block::around(body.position, part.player.width()));
  } else if (known.role != Role::projectile && !reading.doubt_about(doubted::explosions)) {
    reading.doubts.push_back(
        {"Particles that were there already might show an explosion.", doubted::explosions, true});
  }
}

void Things::read(const Part& part, const World& world, const reading::Words& words,
                  Reading& reading) {
  const Body* player = part.player.find_in(world);
  player_ = player ? player->id : 0;
  if (player) add_player(part, world, *player, reading);
  has_solid_walls_ = has_solid_walls_ || std::ranges::any_of(world.bodies, [&](const auto& one) {
                       return !has_begun_ && one.second->has(Body::solid) &&
                              role_of(part, *one.second, words) == Role::wall;
                     });
  std::erase_if(known_, [&](const auto& one) { return !world.find(one.first); });
  std::map<int, Bodies> families;
  for (const auto& [id, body] : world.bodies) {
    if (body->has(Body::on_screen)) continue;
    const Known& known = meet(part, world, *body, words);
    if (known.role == Role::pickup || known.role == Role::projectile) {
      families[known.owner].push_back(body.get());
    } else if (known.role == Role::floor || known.role == Role::wall) {
      add_box(reading.seen, id, known.role == Role::floor ? "floor" : "wall", box_of(*body));
    } else if (known.role == Role::explosion || known.role == Role::obstacle) {
      add_box(reading.seen, id, known.role == Role::explosion ? "explosion" : "obstacle",
              box_of(*body));
    }
    read_particles(part, *body, reading);
  }
  for (const auto& [id, family] : families) {
    const Body* top = world.find(id);
    const std::optional<Block> box = box_of(family);
    if (!top || !box) continue;
    const Known& known = known_[id];
    const bool is_stowed =
        std::abs(top->position.y - known.first_place.y) > 15 * part.player.width();
    if ((known.was_seen && !is_any_seen(family)) || (is_stowed && known.role == Role::pickup))
      continue;
    add_box(reading.seen, id, known.role == Role::pickup ? "pickup" : "projectile", *box);
    if (known.role == Role::pickup && std::abs(top->scale.x) > 2 * std::abs(known.first_scale.x) &&
        !reading.doubt_about(doubted::explosions)) {
      reading.doubts.push_back({"A pickup swells.", doubted::explosions, true});
    }
  }
  has_begun_ = true;
}

}  // namespace grading::geometry
