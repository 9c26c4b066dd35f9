#include <algorithm>
#include <cmath>

#include "grading/assignments/geometry/reader/learning.hpp"

namespace grading::geometry {
namespace {

constexpr int key_trial_ms = 600;
constexpr int least_move = 5;

int length_of(const Vector3& vector) {
  return static_cast<int>(std::hypot(vector.x, vector.y, vector.z));
}

// How far it has turned, as the travel of a point a metre out.
int turn_from(const Body& one, const Body& other) {
  return (length_of(to_world(one, own_forward) - to_world(other, own_forward)) +
          length_of(to_world(one, straight_up) - to_world(other, straight_up))) /
         100;
}

int difference(const World& one, const World& other, int id) {
  const Body *here = one.find(id), *there = other.find(id);
  if (!here || !there || here->name != there->name) return 0;
  return length_of(here->position - there->position) + turn_from(*here, *there);
}

bool is_named_player(const Body& body, const Words& words) {
  return words.has(reading::spaced(body.name + ' ' + body.tag), "player");
}

// A camera's rig moves too, but is not seen; what chases the player moves less.
const Body* moved_most(const World& start, const World& idle, const std::vector<World>& keyed,
                       const Words& words, bool may_go_by_name) {
  const Body* best = nullptr;
  std::tuple<bool, bool, int> best_rank;
  const auto moves = [&](int id) {
    int sum = 0;
    for (const World& world : keyed) sum += difference(idle, world, id);
    return sum < least_move ? 0 : sum;
  };
  for (const auto& [id, body] : start.bodies) {
    if (body->has(Body::on_screen | Body::camera) || moves(body->parent) > 0) continue;
    const std::tuple rank{moves(id) > 0, is_named_player(*body, words), moves(id)};
    if (moves(id) == 0 && !(may_go_by_name && std::get<1>(rank))) continue;
    if ((best && rank <= best_rank) || !box_of(family_of(start, *body))) continue;
    std::tie(best, best_rank) = std::pair{body.get(), rank};
  }
  return best;
}

// Of the body's six, among those that are level.
Vector3 axis_nearest(const Body& body, const Vector3& direction) {
  const auto [x, y, z] = to_own(body, {direction.x, 0, direction.z});
  const int most = largest_part_of({x, y, z});
  const auto unit = [&](int part) { return part < 0 ? -own_forward.z : own_forward.z; };
  return most == std::abs(z)   ? Vector3{0, 0, unit(z)}
         : most == std::abs(x) ? Vector3{unit(x), 0, 0}
                               : Vector3{0, unit(y), 0};
}

// A model may face along any of its axes. The keys and the camera can only agree on the right one.
void find_front(Part& part, const World& world, const Body& turner, const Vector3& glide) {
  const Body* camera = camera_in(world);
  const Vector3 sight = camera ? turner.position - camera->position : Vector3{};
  const auto axis_of = [&](const Vector3& way) {
    return distance({}, way) > part.player.width() / 50 ? axis_nearest(turner, way) : own_forward;
  };
  const Vector3 keys = axis_of(glide);
  const Vector3 view = axis_of(sight);
  part.player.front = keys == view || keys == own_forward ? keys : view;
  part.player.upright = to_own(turner, straight_up);
  if (keys != view && keys != own_forward && view != own_forward) {
    part.doubts.push_back({"It is not clear which side is the player's front.", doubted::heading});
  }
}

void note_effects(Part& part, const World& idle, const World& busy) {
  for (const auto& [id, body] : busy.bodies) {
    const Body* before = idle.find(id);
    if (!before || (body->has(Body::particles) && !before->has(Body::particles))) {
      part.effects.insert(kind_of(*body));
    }
  }
}

// What a click brings and that then flies, or else whatever it brings that can be touched.
void learn_shots(Part& part, const Tryout& settled) {
  Tryout firing = settled;
  const World before = firing.world();
  firing.click();
  firing.wait_until([&] { return !newcomers(before, firing.world()).empty(); }, sure_ms, 20);
  const World fired = firing.world();
  note_effects(part, before, fired);
  firing.wait(60);
  const Tryout idle = Tryout(settled).wait(sure_ms);
  Kinds unbidden;
  for (const Body* body : newcomers(before, idle.world())) unbidden.insert(kind_of(*body));
  for (const Body* body : newcomers(before, fired)) {
    const Bodies family = family_of(fired, *body);
    const bool flies = difference(fired, firing.world(), body->id) > part.player.width() / 20;
    const auto is_touchable = [](const Body* one) { return one->has(Body::solid | Body::trigger); };
    if (unbidden.contains(kind_of(*body)) || !box_of(family)) continue;
    if (flies || std::ranges::any_of(family, is_touchable)) part.projectiles.insert(kind_of(*body));
  }
  const auto stirs = [&](const auto& one) {
    const Body* old = before.find(one.first);
    return old ? one.second->has(Body::particles) && !old->has(Body::particles)
               : !unbidden.contains(kind_of(*one.second));
  };
  if (part.projectiles.empty() && std::ranges::any_of(fired.bodies, stirs)) {
    part.doubts.push_back({"A click brings something, which may be a shot.", doubted::shots, true});
  }
  // An explosion may ride on a shot, unlit until it hits.
  for (const auto& [id, body] : fired.bodies) {
    if (!body->has(Body::particles) && !is_seen(*body)) part.effects.erase(kind_of(*body));
  }
}

}  // namespace

std::optional<Part> learn_player(const Tryout& settled, const Words& words, bool may_go_by_name) {
  const World& start = settled.world();
  const auto shows = [](const auto& one) { return is_seen(*one.second); };
  if (std::ranges::none_of(start.bodies, shows)) return std::nullopt;
  const auto after = [&](const std::string& key) {
    return Tryout(settled).hold(key, key_trial_ms).world();
  };
  const World idle = Tryout(settled).wait(key_trial_ms).world();
  const std::vector<World> keyed{after("up"), after("w"), after("right"), after("d")};
  const Body* body = moved_most(start, idle, keyed, words, may_go_by_name);
  if (!body || !idle.find(body->id)) return std::nullopt;

  const Bodies family = family_of(start, *body);
  const Block box = box_of(family).value_or(Block{});
  Part part{.level = start.level,
            .player = {.name = body->name, .size = size_of(box), .ground = box.low.y}};
  const auto moves_it = [&](const World& world) {
    return difference(idle, world, body->id) >= least_move;
  };
  if (std::ranges::none_of(keyed, moves_it)) {
    part.doubts.push_back({"No key moved the player, so the part may be waiting for something."});
  }
  // It turns about its own origin, which is its middle unless that is plainly elsewhere.
  Vector3 offset = box.centre() - body->position;
  if (distance({}, offset) < width_of(box) / 3) offset = {0, offset.y, 0};
  part.player.offset = to_own(*body, offset);

  const auto turns = [&](const Body* one) {
    return std::any_of(keyed.begin() + 2, keyed.end(), [&](const World& world) {
      const Body *turned = world.find(one->id), *still = idle.find(one->id);
      return turned && still && turn_from(*still, *turned) >= least_move;
    });
  };
  const auto turning_part = std::ranges::find_if(
      family, [&](const Body* one) { return turns(one) && box_of(family_of(start, *one)); });
  const Body& turner = turns(body) || turning_part == family.end() ? *body : **turning_part;
  part.player.turner = turner.name;
  Vector3 glide;
  for (const World& world : {keyed[0], keyed[1]}) {
    if (const Body* moved = world.find(body->id)) {
      glide = glide + (moved->position - idle.find(body->id)->position);
    }
  }
  find_front(part, start, turner, glide);

  Tryout jumping = settled;
  jumping.hold("space", 60);
  part.jumps = jumping.wait_until(
      [&] {
        const Body* now = jumping.world().find(body->id);
        const int rest = std::max(body->position.y, idle.find(body->id)->position.y);
        return now && now->position.y > rest + box.high.y / 20 - box.low.y / 20;
      },
      sure_ms);
  // A key that takes a pickup on its way may set off a real explosion.
  for (const World& world : {keyed[2], keyed[3], jumping.world()}) note_effects(part, idle, world);
  for (const auto& [id, moving] : keyed[0].bodies) {
    if (moving->has(Body::particles) && is_below(keyed[0], *moving, body->id)) {
      part.effects.insert(kind_of(*moving));
    }
  }
  learn_shots(part, settled);
  return part;
}

}  // namespace grading::geometry
