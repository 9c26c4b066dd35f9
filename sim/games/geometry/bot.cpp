#include "sim/games/geometry/bot.hpp"

#include <algorithm>
#include <cstdlib>
#include <string>
#include <utility>

#include "sim/core/buttons.hpp"
#include "sim/games/geometry/config.hpp"
#include "sim/games/geometry/route.hpp"

namespace sim::geometry {
namespace {

constexpr int longest_run = 200'000;
constexpr int patience = 10'000;  // Ticks with no pickup and no new scene.
constexpr int click_ticks = 50;
constexpr int reload_ticks = 15;
constexpr int longest_stall = 100;
constexpr int ticks_before_jumping = 400;  // For a pickup that does not come down.
constexpr int ticks_on_one_target = 1500;
constexpr int firing_range = 4;  // In sizes of the player.

// Steers through one part: it runs over the pickups, or shoots them if they are deadly.
class Pilot {
 public:
  explicit Pilot(bool shoots) : shoots_(shoots) {}

  Input act(const Observation& observation, const Entity& player) {
    perceive(player);
    const Entity* target = find_target(observation);
    if (target == nullptr || stalled_ticks_ > longest_stall || aimed_ticks_ > ticks_on_one_target) {
      if (--ticks_to_plan_ <= 0) plan(observation);
      return {};
    }
    while (!route_.empty() && is_within(place(), route_.back(), std::max(stride_, size() / 8))) {
      route_.pop_back();
    }
    if (!route_.empty()) return {drive_to(route_.back())};
    const Block pickup = block_of(*target);
    return shoots_ ? fire_at(pickup) : Input{drive_to(pickup.centre())};
  }

 private:
  Vector3 place() const { return body_.centre(); }
  int size() const { return std::max(body_.high.x - body_.low.x, body_.high.z - body_.low.z); }

  void perceive(const Entity& player) {
    const Block body = block_of(player);
    const int heading = normalised(player.attributes.number("heading"));
    const int turned = std::abs(turn_between(heading_, heading));
    const int moved = std::abs(body.low.x - body_.low.x) + std::abs(body.low.z - body_.low.z);
    if (ticks_++ > 0) {
      if (turned > 0) turn_step_ = turned;
      if (moved > 0) stride_ = moved;
    }
    stalled_ticks_ = moved > 0 || turned > 0 || aimed_ticks_ > 0 ? 0 : stalled_ticks_ + 1;
    rising_ = body.low.y > body_.low.y;
    body_ = body;
    heading_ = heading;
  }

  const Entity* find_target(const Observation& observation) const {
    for (const Entity& entity : observation.entities) {
      if (entity.id == target_id_ && entity.kind == "pickup") return &entity;
    }
    return nullptr;
  }

  Terrain survey(const Observation& observation) const {
    // A cube that turns needs more than half its side.
    Terrain terrain{body_, blocks_of(observation, "wall", size() * 3 / 4), size() / 2};
    for (const Entity& entity : observation.entities) {
      if (entity.kind != "wall" && entity.kind != "floor" && entity.kind != "pickup") continue;
      const Block block = block_of(entity).widened(entity.kind == "pickup" ? size() : 0);
      Block& area = terrain.area;
      area.low = {std::min(area.low.x, block.low.x), 0, std::min(area.low.z, block.low.z)};
      area.high = {std::max(area.high.x, block.high.x), 0, std::max(area.high.z, block.high.z)};
      if (shoots_ && entity.kind == "pickup") terrain.obstacles.push_back(block);
    }
    return terrain;
  }

  // Picks the nearest place with a clear line to a pickup, passing over one that was no good.
  void plan(const Observation& observation) {
    std::vector<std::pair<int, Vector3>> pickups;
    for (const Entity* pickup : observation.all("pickup")) {
      if (pickup->id != target_id_) pickups.emplace_back(pickup->id, block_of(*pickup).centre());
    }
    const std::vector<Block> walls = blocks_of(observation, "wall", size() * 5 / 8);
    target_id_.reset();
    route_ = find_route(survey(observation), place(), [&](const Vector3& from) {
      for (const auto& [id, centre] : pickups) {
        if (is_within(from, centre, firing_range * size()) && is_clear(from, centre, walls)) {
          target_id_ = id;
          return true;
        }
      }
      return false;
    });
    ticks_to_plan_ = target_id_ ? 0 : longest_stall;
    stalled_ticks_ = 0;
    aimed_ticks_ = 0;
  }

  int error_to(const Vector3& point) const {
    return turn_between(heading_, bearing(place(), point));
  }

  KeySet turn_by(int error) const {
    if (2 * std::abs(error) <= turn_step_) return 0;
    return error > 0 ? key::right : key::left;
  }

  // It sets off only when the turn is all but done, so that it keeps to the straight line.
  KeySet drive_to(const Vector3& point) const {
    const int error = error_to(point);
    return turn_by(error) | (std::abs(error) <= 2 * turn_step_ ? key::up : 0);
  }

  Input fire_at(const Block& pickup) {
    Input input{turn_by(error_to(pickup.centre()))};
    if (input.keys != 0) return input;
    ++aimed_ticks_;
    const int above = pickup.centre().y - place().y;
    if (aimed_ticks_ > ticks_before_jumping && above > 0 && !rising_ && aimed_ticks_ % 4 == 0) {
      input.keys = key::space;
    }
    // Early enough for a pickup that is on its way to the line of fire.
    if (std::abs(above) < size() + pickup.high.y - pickup.low.y && ticks_ >= next_shot_at_) {
      input.click = Point{};
      next_shot_at_ = ticks_ + reload_ticks;
    }
    return input;
  }

  bool shoots_;
  Block body_;
  int heading_ = 0;
  bool rising_ = false;
  int turn_step_ = degree;  // Both as last seen in one tick.
  int stride_ = 0;

  std::optional<int> target_id_;
  std::vector<Vector3> route_;
  int ticks_ = 0;
  int ticks_to_plan_ = 0;
  int stalled_ticks_ = 0;
  int aimed_ticks_ = 0;
  int next_shot_at_ = 0;
};

class GeometryBot final : public Bot {
 public:
  std::optional<Input> act(const Observation& observation) override {
    const std::string_view scene = observation.fields.text("scene");
    const std::int64_t collected = observation.fields.number("collected");
    if (scene != scene_ || collected != collected_) idle_ticks_ = 0;
    scene_ = scene;
    collected_ = collected;
    if (++ticks_ > longest_run || ++idle_ticks_ > patience || scene == "exited")
      return std::nullopt;

    if (scene == "menu") return choose_part(observation);
    const Entity* player = observation.first("player");
    if (scene != "play" || player == nullptr) return Input{};
    if (!pilot_) {
      last_part_ = observation.fields.number("part") == 2 ? 2 : 1;
      pilot_.emplace(last_part_ == 2);
    }
    return pilot_->act(observation, *player);
  }

 private:
  std::optional<Input> choose_part(const Observation& observation) {
    pilot_.reset();
    if (last_part_ == 2 || (last_part_ == 1 && observation.status != Status::won)) {
      return std::nullopt;
    }
    if (idle_ticks_ % click_ticks != 0) return Input{};
    return click_button(observation, last_part_ == 0 ? "part1" : "part2");
  }

  std::optional<Pilot> pilot_;
  int last_part_ = 0;
  std::string scene_;
  std::int64_t collected_ = 0;
  int ticks_ = 0;
  int idle_ticks_ = 0;
};

}  // namespace

std::unique_ptr<Bot> make_bot() {
  return std::make_unique<GeometryBot>();
}

}  // namespace sim::geometry
