#include "grading/assignments/geometry/rounds.hpp"

#include <algorithm>
#include <cmath>

#include "sim/core/text.hpp"

namespace grading::geometry {
namespace {

using sim::Status;
using sim::geometry::block_of;

// Anything smaller is in metres, and too coarse to judge.
constexpr int smallest_player = 100;
constexpr std::size_t most_pickups = 200;
constexpr std::size_t most_projectiles = 64;
constexpr std::size_t most_entities = 1'500;

// By place, as ids may be positions in a list.
std::vector<Loss> losses_between(const View& before, const View& view) {
  std::vector<Loss> losses;
  std::vector<Thing> left = view.pickups;
  for (const Thing& pickup : before.pickups) {
    const auto same = std::ranges::find_if(left, [&](const Thing& other) {
      return is_within(pickup.centre(), other.centre(), before.size() / 2);
    });
    if (same != left.end()) {
      left.erase(same);
    } else {
      losses.push_back({view.tick, pickup.centre()});
    }
  }
  // More at once is a level being cleared away.
  if (losses.size() > 3) losses.clear();
  return losses;
}

void read_inputs(Round& round) {
  const Tick begin = round.views[0].tick;
  round.holds = {{round.run->inputs().at(begin).keys, begin, round.play_end}};
  for (const auto& [tick, input] : round.run->inputs_between(begin, round.play_end)) {
    if (input.click) round.clicks.push_back(tick);
    if (input.keys == round.holds.back().keys) continue;
    round.holds.back().to = tick;
    round.holds.push_back({input.keys, tick, round.play_end});
  }
}

// A program may report a quit as a loss, or leave the last round's status standing.
void read_quitting(Round& round) {
  const bool has_stopped = round.reaches_menu || round.outcome != Status::playing ||
                           std::ranges::count(round.ending, "message", &View::scene) > 0;
  const bool is_won =
      round.outcome == Status::won && round.views.back().seen->status != Status::won;
  if (!has_stopped || is_won) return;
  for (const Hold& hold : round.holds) {
    const KeySet keys = hold.keys & (key::q | key::escape);
    if (keys == 0 || hold.to < round.before(round.play_end, sure_ms)) continue;
    round.quit_key = keys;
    round.outcome = Status::quit;
  }
}

void finish(Round& round) {
  read_inputs(round);
  read_quitting(round);
  const View* before = &round.views[0];
  const auto compare = [&](const View& view) {
    for (const Loss& loss : losses_between(*before, view)) round.losses.push_back(loss);
    before = &view;
  };
  std::ranges::for_each(round.views, compare);
  if (!round.ending.empty() && round.ending[0].has_player) compare(round.ending[0]);
}

void end_earlier(Round& round, Tick tick) {
  round.play_end = std::max(tick, round.views[0].tick + 1);
  const auto later = round.views.begin() + static_cast<int>(round.index_at(round.play_end - 1)) + 1;
  round.ending.insert(round.ending.begin(), later, round.views.end());
  round.views.erase(later, round.views.end());
}

// Says whether the view belongs to the round.
bool extend(Round& round, const View& view) {
  const Status status = view.seen->status;
  const View& last = round.ending.empty() ? round.views.back() : round.ending.back();
  const bool was_in_play = last.is_in_play();
  const bool is_decided = status != Status::playing && last.seen->status == Status::playing;
  if (round.ending.empty() && view.is_in_play() && view.part == round.part && !is_decided) {
    round.views.push_back(view);
    return true;
  }
  if (round.ending.empty()) round.play_end = view.tick;
  if (const auto ms = view.number(unseen_ending_ms)) {
    end_earlier(round, std::min(round.play_end, round.before(view.tick, *ms)));
  }
  if (round.outcome == Status::playing) round.outcome = status;
  round.reaches_menu = view.scene == "menu";
  // The tutorial shows its message while the play goes on.
  const bool plays_on = was_in_play && view.part == round.part && status != Status::playing;
  round.is_replaced = view.is_in_play() && !plays_on;
  if (round.reaches_menu || round.is_replaced) {
    round.end = view.tick;
    return false;
  }
  round.ending.push_back(view);
  return true;
}

void add_rounds(const Run& run, Rounds& rounds) {
  bool is_open = false;
  bool is_fresh = true;
  for (const sim::Observation* seen : run.seen()) {
    const View view(*seen);
    if (is_open && extend(rounds.back(), view)) continue;
    is_open = view.is_in_play();
    is_fresh |= view.scene == "menu";
    if (!is_open) continue;
    rounds.push_back({.run = &run,
                      .part = view.part,
                      .size = view.size(),
                      .is_fresh = std::exchange(is_fresh, false),
                      .views = {view},
                      .play_end = run.length(),
                      .end = run.length()});
  }
}

}  // namespace

int distance(const Vector3& from, const Vector3& to) {
  return static_cast<int>(std::hypot(to.x - from.x, to.z - from.z));
}

int degrees_between(int from, int to) {
  return std::abs(turn_between(from, to)) / degree;
}

Block bounds_of(const std::vector<Block>& blocks) {
  Block all = blocks.empty() ? Block{} : blocks[0];
  for (const Block& block : blocks) {
    for (const auto axis : {&Vector3::x, &Vector3::y, &Vector3::z}) {
      all.low.*axis = std::min(all.low.*axis, block.low.*axis);
      all.high.*axis = std::max(all.high.*axis, block.high.*axis);
    }
  }
  return all;
}

View::View(const sim::Observation& observation)
    : seen(&observation),
      tick(observation.tick),
      scene(observation.fields.text("scene")),
      part(number("part").value_or(0)) {
  if (observation.entities.size() > most_entities) return;
  for (const sim::Entity& entity : observation.entities) {
    if (entity.kind == "pickup") {
      pickups.push_back({entity.id, block_of(entity)});
    } else if (entity.kind == "projectile") {
      if (projectiles.size() < most_projectiles)
        projectiles.push_back({entity.id, block_of(entity)});
    } else if (entity.kind == "player" && entity.attributes.find("heading")) {
      player = block_of(entity);
      heading = sim::geometry::normalised(entity.attributes.number("heading"));
      has_player = size() >= smallest_player && entity.size.z > 0;
    }
  }
  has_player &= pickups.size() <= most_pickups;
}

int View::size() const {
  return std::max(player.high.x - player.low.x, player.high.z - player.low.z);
}

std::optional<int> View::number(std::string_view field) const {
  constexpr std::int64_t most = 1'000'000;
  const auto* value = std::get_if<std::int64_t>(seen->fields.find(field));
  return value ? std::optional<int>(std::clamp(*value, -most, most)) : std::nullopt;
}

std::vector<Block> View::walls(int margin) const {
  std::vector<Block> blocks = blocks_of(*seen, "wall", margin);
  const int step = (player.high.y - player.low.y) / 10;
  std::erase_if(blocks, [&](const Block& wall) {
    return wall.high.y <= player.low.y + step || wall.low.y >= player.high.y;
  });
  return blocks;
}

std::vector<Block> View::wall_middles() const {
  std::vector<Block> middles;
  // A wall with a colour is exactly its box.
  std::vector<Block> exact;
  for (const sim::Entity* wall : seen->all("wall")) {
    if (wall->attributes.find("colour")) exact.push_back(block_of(*wall));
  }
  for (Block wall : walls(0)) {
    const Vector3 extent{wall.high.x - wall.low.x, 0, wall.high.z - wall.low.z};
    const auto along = extent.x > extent.z ? &Vector3::x : &Vector3::z;
    const int thickness = std::min(extent.x, extent.z);
    const bool is_thin =
        thickness <= 2 * size() && extent.*along >= std::max(3 * size(), 4 * thickness);
    const auto is_it = [&](const Block& one) {
      return one.low == wall.low && one.high == wall.high;
    };
    if (!is_thin && (2 * (extent.*along) < 3 * size() || std::ranges::none_of(exact, is_it)))
      continue;
    wall.low.*along += is_thin ? size() : size() / 8;
    wall.high.*along -= is_thin ? size() : size() / 8;
    middles.push_back(wall);
  }
  return middles;
}

bool View::has_room(const Vector3& from, const Vector3& to) const {
  const int margin = size() * 3 / 4;
  // A line of no length crosses nothing.
  const Vector3 end = distance(from, to) == 0 ? to + Vector3{1, 0, 0} : to;
  return is_clear(from, end, walls(margin)) &&
         is_clear(from, end, blocks_of(*seen, "pickup", margin));
}

const Thing* View::pickup_near(const Vector3& place, int reach) const {
  const auto gap = [&](const Thing& pickup) { return distance(place, pickup.centre()); };
  const auto nearest = std::ranges::min_element(pickups, {}, gap);
  return nearest != pickups.end() && gap(*nearest) <= reach ? &*nearest : nullptr;
}

int View::strangers() const {
  const std::vector<std::string_view> kinds{"player", "camera",     "floor",     "wall",
                                            "pickup", "projectile", "explosion", "button",
                                            "shape",  "overlay"};
  return static_cast<int>(std::ranges::count_if(
      seen->entities, [&](const sim::Entity& one) { return !sim::index_of(kinds, one.kind); }));
}

std::size_t Round::index_at(Tick tick) const {
  return place_at(views, tick, &View::tick);
}

bool Round::is_still(Tick from, Tick to) const {
  const View& first = at(from);
  return std::all_of(&first, &at(to) + 1, [&](const View& view) {
    return is_within(first.centre(), view.centre(), size / 50) &&
           degrees_between(first.heading, view.heading) == 0;
  });
}

bool Round::is_level(Tick from, Tick to) const {
  const View& first = at(from);
  return std::all_of(&first, &at(to) + 1, [&](const View& view) {
    return std::abs(view.centre().y - first.centre().y) <= size / 20;
  });
}

bool Round::is_at_rest(Tick tick) const {
  const Tick from = before(tick, rest_ms);
  return is_still(from, tick) && is_level(from, tick) &&
         std::ranges::none_of(holds, [&](const Hold& hold) {
           return hold.keys != 0 && hold.from < tick && hold.to > from;
         });
}

bool Round::is_listening(Tick tick) const {
  return tick >= after(views[0].tick, loading_ms) || !is_still(views[0].tick, tick);
}

int Round::lost_by(Tick tick) const {
  return static_cast<int>(std::ranges::upper_bound(losses, tick, {}, &Loss::tick) - losses.begin());
}

const View* Round::first_message() const {
  const auto found =
      std::ranges::find_if(ending, [](const View& view) { return !view.message().empty(); });
  return found == ending.end() ? nullptr : &*found;
}

Rounds rounds_of(const Runs& runs, int part) {
  Rounds rounds;
  for (const Run& run : runs) add_rounds(run, rounds);
  std::erase_if(rounds, [&](const Round& round) { return part != 0 && round.part != part; });
  std::ranges::for_each(rounds, finish);
  return rounds;
}

std::string unseen(const Rounds& rounds, std::string missed) {
  if (!rounds.empty()) return missed;
  return "The part was not seen in play: that takes the `scene` `play`, the field `part`, and a "
         "`player` in millimetres with a `heading`.";
}

}  // namespace grading::geometry
