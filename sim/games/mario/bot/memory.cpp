#include "sim/games/mario/bot/memory.hpp"

#include <cstdlib>
#include <limits>

namespace sim::mario {
namespace {

using Role = Thing::Role;

constexpr int farthest = 100'000;
constexpr std::size_t most_things = 20'000;
constexpr std::size_t most_enemies = 64;
constexpr int longest_watch = 200;
constexpr int longest_enemy_stride = 20 * pixel;
constexpr Tick always = std::numeric_limits<Tick>::max();

std::optional<Role> role_of(std::string_view kind) {
  if (kind == "normal_brick" || kind == "box_brick") return Role::promising_brick;
  if (kind.ends_with("brick") || kind == "pipe") return Role::wall;
  if (kind == "coin") return Role::coin;
  if (kind == "fire_flower") return Role::flower;
  if (kind == "flag_pole") return Role::pole;
  if (kind == "flag") return Role::flag;
  return std::nullopt;
}

auto place_of(std::vector<Thing>& things, int id) {
  return std::ranges::lower_bound(things, id, {}, &Thing::id);
}

}  // namespace

Box box_of(const Entity& entity) {
  return {std::clamp(entity.position.x, -farthest, farthest) * pixel,
          std::clamp(entity.position.y, -farthest, farthest) * pixel,
          std::clamp(entity.size.x, 1, farthest) * pixel,
          std::clamp(entity.size.y, 1, farthest) * pixel};
}

void Memory::update(const Observation& observation, const Box& player) {
  ++now_;
  std::vector<Enemy> in_sight;
  for (const Entity& entity : observation.entities) {
    if (const auto role = role_of(entity.kind)) {
      see(entity, *role);
    } else if (entity.kind == "toxic_mushroom" && in_sight.size() < most_enemies) {
      track(entity, in_sight);
    }
  }
  enemies_ = std::move(in_sight);

  // What vanishes far from Mario has only scrolled out of view.
  const Box beside = player.widened(player.width);
  const auto gone = [&](const Thing& thing) {
    return thing.seen_at < now_ && thing.box.shared_width(beside) > 0;
  };
  saw_brick_break_ = false;
  if (std::any_of(things_.begin(), things_.end(), gone)) {
    for (const Thing& thing : things_) saw_brick_break_ |= thing.is_solid() && gone(thing);
    std::erase_if(things_, gone);
    changed_ = true;
  }
  if (changed_) index_solids();
}

void Memory::see(const Entity& entity, Role role) {
  const Box box = box_of(entity);
  const bool guessed = next_guess_ < things_.size() && things_[next_guess_].id == entity.id;
  auto thing = guessed ? things_.begin() + static_cast<std::ptrdiff_t>(next_guess_)
                       : place_of(things_, entity.id);
  if (thing == things_.end() || thing->id != entity.id) {
    if (things_.size() >= most_things) return;
    thing = things_.insert(thing, {entity.id, role, box});
    changed_ = true;
  }
  if (thing->role != role || (thing->is_solid() && thing->box != box)) changed_ = true;
  *thing = {entity.id, role, box, now_, thing->disappointments};
  next_guess_ = thing - things_.begin() + 1;
}

void Memory::track(const Entity& entity, std::vector<Enemy>& in_sight) const {
  Enemy enemy{entity.id, box_of(entity)};
  for (const Enemy& before : enemies_) {
    if (before.id != enemy.id) continue;
    const int stride =
        std::clamp(enemy.box.x - before.box.x, -longest_enemy_stride, longest_enemy_stride);
    const int kept = before.ticks < longest_watch ? 1 : 2;
    enemy.direction = stride == 0 ? before.direction : stride / std::abs(stride);
    enemy.distance = before.distance / kept + std::abs(stride);
    enemy.ticks = before.ticks / kept + 1;
  }
  in_sight.push_back(enemy);
}

void Memory::assume_solid(const Box& box) {
  const int id = std::numeric_limits<int>::min() + assumptions_++;
  things_.insert(place_of(things_, id), {id, Role::wall, box, always});
  index_solids();
}

void Memory::disappoint(int id, int times) {
  const auto thing = place_of(things_, id);
  if (thing != things_.end() && thing->id == id) thing->disappointments += times;
}

const Thing* Memory::first(Role role) const {
  for (const Thing& thing : things_) {
    if (thing.role == role) return &thing;
  }
  return nullptr;
}

void Memory::index_solids() {
  solid_things_.clear();
  for (int index = 0; index < static_cast<int>(things_.size()); ++index) {
    const Thing& thing = things_[index];
    if (thing.is_solid()) {
      solid_things_.push_back(index);
    }
  }
  const auto by_x = [&](int a, int b) { return things_[a].box.x < things_[b].box.x; };
  if (!std::is_sorted(solid_things_.begin(), solid_things_.end(), by_x)) {
    std::stable_sort(solid_things_.begin(), solid_things_.end(), by_x);
  }
  std::vector<Box> boxes;
  boxes.reserve(solid_things_.size());
  for (const int index : solid_things_) {
    boxes.push_back(things_[index].box);
    depth_ = std::max(depth_, boxes.back().y);
  }
  solids_ = BoxSet(std::move(boxes));
  changed_ = false;
}

}  // namespace sim::mario
