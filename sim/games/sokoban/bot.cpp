#include "sim/games/sokoban/bot.hpp"

#include <algorithm>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "sim/core/rng.hpp"
#include "sim/games/sokoban/sokoban.hpp"
#include "sim/games/sokoban/solver/level.hpp"

namespace sim::sokoban {
namespace {

constexpr int rest_ticks = 12;       // Between presses, so that a replay can be followed.
constexpr int patience_ticks = 600;  // Longer than the longest lockout.
constexpr int most_menu_presses = 24;

Point cell_of(const Entity& entity) {
  return {entity.position.x, entity.position.y};
}

std::vector<Point> cells_of(const Observation& observation, std::string_view kind) {
  std::vector<Point> cells;
  for (const Entity* entity : observation.all(kind)) cells.push_back(cell_of(*entity));
  return cells;
}

std::string plan_board(const Observation& observation, Point player) {
  const auto side = [&](std::string_view field) {
    return static_cast<int>(std::clamp<std::int64_t>(observation.fields.number(field), 0, 1000));
  };
  const Puzzle puzzle{side("width"),
                      side("height"),
                      cells_of(observation, "wall"),
                      cells_of(observation, "target"),
                      cells_of(observation, "box"),
                      player};
  return solve_level(puzzle, {.aim = Aim::quick}).lurd;
}

std::string plan_rooms(const Observation& observation) {
  const std::vector<const Entity*> seen = observation.all("room");
  const auto room_where = [&](auto matches) {
    return static_cast<int>(std::find_if(seen.begin(), seen.end(), matches) - seen.begin());
  };
  Rooms rooms;
  for (const Entity& entity : observation.entities) {
    const int room = room_where([&](const Entity* one) {
      return Rooms::contains({0, cell_of(entity) - cell_of(*one)});
    });
    if (room >= std::min<int>(seen.size(), Rooms::most_rooms)) continue;
    const Spot spot{room, cell_of(entity) - cell_of(*seen[room])};
    if (entity.kind == "wall") rooms.add_wall(spot);
    if (entity.kind == "target") rooms.add_target(spot);
    if (entity.kind == "player") rooms.put_player(spot);
    if (entity.kind != "box") continue;
    const std::string_view name = entity.attributes.text("inside");
    const int inside =
        room_where([&](const Entity* one) { return one->attributes.text("name") == name; });
    if (!rooms.add_box(spot, name.empty() ? Rooms::no_room : inside)) return {};
  }
  return solve_rooms(rooms).value_or("");
}

// What a key press can change.
std::uint64_t state_of(const Observation& observation) {
  Hasher hasher;
  for (const char* name : {"scene", "set", "level"}) hasher.add(observation.fields.text(name));
  for (const char* name : {"boxes", "moves"}) hasher.add(observation.fields.number(name));
  if (const Entity* player = observation.first("player")) hasher.add(cell_of(*player));
  return hasher.value();
}

// It knows nothing of the lockout: it holds each key until it sees it work.
class SokobanBot final : public Bot {
 public:
  explicit SokobanBot(Rng rng) {
    switches_set_ = rng.percent(25);
    levels_down_ = rng.below(levels_in_set);
    wanted_boxes_ = rng.between(1, box_counts);
  }

  std::optional<Input> act(const Observation& observation) override {
    if (has_planned_ && observation.status == Status::won) return std::nullopt;
    if (held_ != 0) {
      const bool worked = state_of(observation) != state_at_press_;
      if (!worked && ++ticks_ < patience_ticks) return Input{.keys = held_};
      if (!worked && has_planned_) return std::nullopt;
      if (!worked) wanted_boxes_ = 0;  // It was not on offer.
      held_ = 0;
      ticks_ = 0;
    }
    if (++ticks_ <= rest_ticks) return Input{};
    const std::optional<int> key = next_key(observation);
    if (!key) return std::nullopt;
    held_ = key_bit(*key);
    ticks_ = 0;
    state_at_press_ = state_of(observation);
    return Input{.keys = held_};
  }

 private:
  std::optional<int> next_key(const Observation& observation) {
    if (observation.fields.text("scene", "play") == "play") return next_step(observation);
    if (has_planned_ || ++menu_presses_ > most_menu_presses) return std::nullopt;
    return menu_key(observation.fields);
  }

  int menu_key(const Fields& fields) {
    const std::string_view scene = fields.text("scene");
    if (scene == "welcome" && std::exchange(switches_set_, false)) return direction_of('d');
    if (scene != "select") return boot_key;
    if (levels_down_-- > 0) return direction_of('d');
    const std::int64_t boxes = fields.number("boxes");
    if (wanted_boxes_ == 0 || boxes == wanted_boxes_ || fields.text("set") == "rooms") {
      return boot_key;
    }
    return direction_of(boxes < wanted_boxes_ ? 'r' : 'l');
  }

  std::optional<int> next_step(const Observation& observation) {
    const Entity* player = observation.first("player");
    if (player == nullptr) return std::nullopt;
    if (!std::exchange(has_planned_, true)) {
      plan_ = observation.first("room") != nullptr ? plan_rooms(observation)
                                                   : plan_board(observation, cell_of(*player));
    }
    if (played_ == plan_.size()) return std::nullopt;
    return direction_of(plan_[played_++]);
  }

  bool switches_set_;
  int levels_down_;
  int wanted_boxes_;
  int menu_presses_ = 0;

  bool has_planned_ = false;
  std::string plan_;
  std::size_t played_ = 0;

  KeySet held_ = 0;
  int ticks_ = 0;  // Since the key went down or came up.
  std::uint64_t state_at_press_ = 0;
};

}  // namespace

std::unique_ptr<Bot> make_bot(std::uint64_t seed) {
  return std::make_unique<SokobanBot>(Rng(seed));
}

}  // namespace sim::sokoban
