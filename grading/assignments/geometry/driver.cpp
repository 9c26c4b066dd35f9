#include "grading/assignments/geometry/driver.hpp"

#include <algorithm>

namespace grading::geometry {
namespace {

constexpr int look_ms = 50;
constexpr int tap_ms = 50;
constexpr Tick longest_press = 200;
constexpr int firing_range = 3;  // In sizes of the player.

// With room for a cube that turns, or else with barely enough for one that does not.
std::vector<Vector3> plan_route(const View& view,
                                const std::function<bool(const Vector3&)>& is_there,
                                bool avoids_pickups) {
  const int size = view.size();
  std::vector<Block> world = blocks_of(*view.seen, "pickup", size * 5 / 4);
  const std::vector<Block> pickups = world;
  for (const std::string_view kind : {"floor", "wall"}) {
    for (const Block& block : blocks_of(*view.seen, kind, 0)) world.push_back(block);
  }
  world.push_back(view.player.widened(size));
  for (const int eighths : {7, 5}) {
    sim::geometry::Terrain terrain{bounds_of(world), view.walls(size * eighths / 8),
                                   size * (eighths - 3) / 8};
    if (avoids_pickups) {
      terrain.obstacles.insert(terrain.obstacles.end(), pickups.begin(), pickups.end());
    }
    std::vector<Vector3> route = find_route(terrain, view.centre(), is_there);
    if (!route.empty()) return route;
  }
  return {};
}

}  // namespace

void Response::learn(Tick ticks, int amount) {
  // Much less than a shorter press gave means that something was in the way.
  if (2 * amount >= std::prev(amounts_.lower_bound(ticks))->second) amounts_[ticks] = amount;
}

Tick Response::ticks_for(int amount) const {
  const auto enough =
      std::ranges::find_if(amounts_, [&](auto& one) { return one.second >= std::max(amount, 1); });
  const auto [ticks, got] = *std::prev(enough);
  if (enough == amounts_.end()) {
    const Tick most = std::min(2 * ticks + 5, longest_press);
    return got > 0 ? std::min(ticks * amount / got, most) : most;
  }
  const int span = enough->second - got;
  const Tick more = ((enough->first - ticks) * (amount - got) + span / 2) / span;
  return ticks + std::max<Tick>(more, got == 0);
}

Driver::Driver(Play started) : play_(std::move(started)) {
  play_.wait_until([&](auto&) { return is_at_menu() || view().is_in_play(); }, loading_ms);
}

bool Driver::is_playing() const {
  const sim::Status status = play_.now().status;
  const View now = view();
  return now.is_in_play() && now.part == part_ &&
         (status == sim::Status::playing || status == first_status_);
}

bool Driver::choose(std::string_view button) {
  const auto has_left = [&](auto&) { return !is_at_menu() || play_.has_exited(); };
  for (int second = 0; second <= loading_ms / 1'000 && is_at_menu(); ++second) {
    play_.press(button);
    if (play_.wait_until(has_left, 1'000)) return true;
  }
  return false;
}

bool Driver::enter(int part) {
  if (choose(part == 1 ? "part1" : "part2")) {
    play_.wait_until([&](auto&) { return view().is_in_play(); }, loading_ms);
  }
  part_ = part;
  first_status_ = play_.now().status;
  clockwise_ = anticlockwise_ = forwards_ = 0;
  has_tried_turning_ = false;
  turning_ = gliding_ = {};
  tried_.clear();
  return wait_for_landing();
}

bool Driver::wait_for_menu() {
  return play_.wait_until([&](auto&) { return is_at_menu(); }, longest_ending_ms + sure_ms);
}

void Driver::wait(int ms) {
  hold_until(
      0, [](const View&) { return false; }, ms);
}

bool Driver::hold_until(KeySet keys, const Goal& goal, int most_ms) {
  play_.hold_until(
      keys, [&](auto&) { return !is_playing() || goal(view()); }, most_ms);
  return is_playing() && goal(view());
}

void Driver::settle() {
  for (int waited = 0; waited < 3'000 && is_playing(); waited += look_ms) {
    const Vector3 place = view().centre();
    const int heading = view().heading;
    play_.wait(look_ms);
    const View now = view();
    if (is_within(place, now.centre(), now.size() / 400) &&
        std::abs(turn_between(heading, now.heading)) < degree / 10) {
      return;
    }
  }
}

bool Driver::wait_for_landing() {
  for (int waited = 0; waited < 10'000 && is_playing(); waited += rest_ms) {
    const int height = view().centre().y;
    const auto has_moved = [&](const View& now) {
      return std::abs(now.centre().y - height) > now.size() / 25;
    };
    if (!hold_until(0, has_moved, 2 * rest_ms)) break;
    wait(rest_ms);
  }
  return is_playing();
}

void Driver::try_key(KeySet key) {
  const Vector3 place = view().centre();
  const int heading = view().heading;
  const auto has_answered = [&](const View& now) {
    return degrees_between(heading, now.heading) >= 10 ||
           !is_within(place, now.centre(), now.size() / 4);
  };
  hold_until(key, has_answered, sure_ms + 100);
  settle();
  wait(rest_ms);
}

bool Driver::learn_turning() {
  const std::int64_t last_try_ms = play_.elapsed_ms() + loading_ms;
  while (!has_tried_turning_ && is_playing()) {
    has_tried_turning_ = play_.elapsed_ms() >= last_try_ms;
    for (const KeySet key : {key::right, key::left, key::d, key::a, key::right}) {
      if (clockwise_ != 0 && anticlockwise_ != 0) break;
      const int heading = view().heading;
      try_key(key);
      const int turned = turn_between(heading, view().heading);
      if (std::abs(turned) >= 2 * degree) (turned > 0 ? clockwise_ : anticlockwise_) = key;
    }
    has_tried_turning_ |= (clockwise_ | anticlockwise_) != 0;
  }
  return is_playing() && (clockwise_ | anticlockwise_) != 0;
}

bool Driver::face(int heading, int tolerance) {
  if (!learn_turning()) return false;
  for (int presses = 0, jams = 0; presses < 12 && is_playing(); ++presses) {
    const int from = view().heading;
    const int error = turn_between(from, heading);
    if (std::abs(error) <= tolerance) break;
    const int way = anticlockwise_ == 0 || (error > 0 && clockwise_ != 0) ? 1 : -1;
    const Tick ticks =
        turning_.ticks_for(std::min(sim::geometry::normalised(way * error), 120 * degree));
    play_.advance({.keys = way > 0 ? clockwise_ : anticlockwise_}, ticks);
    settle();
    const int turned = way * turn_between(from, view().heading);
    // A corner may be caught on a wall.
    const View now = view();
    if (std::abs(turned) < std::abs(error) / 10 && ticks > 20 && forwards_ != 0 &&
        !now.has_room(now.centre(), now.centre())) {
      const KeySet backwards = forwards_ == key::up ? key::down : key::s;
      try_key(++jams % 3 == 0 ? forwards_ : backwards);
      continue;
    }
    turning_.learn(ticks, turned < -45 * degree ? turned + 360 * degree : std::max(turned, 0));
  }
  return is_playing() && degrees_between(view().heading, heading) <= 15;
}

void Driver::face_open_space() {
  const View now = view();
  int best = 0;
  int most_room = -1;
  for (int angle = 15; angle < 360; angle += 15) {
    const int heading = angle * degree;
    const int turn = degrees_between(now.heading, heading);
    if (turn < 70 || turn > 140 || angle % 90 == 0) continue;
    int room = 0;
    while (room < 8 && now.has_room(now.centre(),
                                    now.centre() + towards(heading, (room + 1) * now.size() / 2))) {
      ++room;
    }
    room = 2 * room + (angle % 90 == 45);
    if (room > most_room) std::tie(most_room, best) = std::pair{room, heading};
  }
  face(best, 8 * degree);
  wait(rest_ms);
}

bool Driver::learn_gliding() {
  for (const KeySet key : {key::up, key::w, key::down, key::s}) {
    if (forwards_ != 0 || !is_playing()) break;
    const Vector3 from = view().centre();
    try_key(key);
    const View now = view();
    if (!is_within(from, now.centre(), now.size() / 10) &&
        degrees_between(bearing(from, now.centre()), now.heading) <= 45) {
      forwards_ = key;
    }
  }
  return is_playing() && forwards_ != 0;
}

void Driver::glide(int length) {
  const Vector3 from = view().centre();
  const Tick ticks = gliding_.ticks_for(length);
  play_.advance({.keys = forwards_}, ticks);
  settle();
  if (is_playing()) gliding_.learn(ticks, distance(from, view().centre()));
}

void Driver::advance(int length) {
  if (learn_gliding()) drive_to(view().centre() + towards(view().heading, length));
}

bool Driver::drive_to(const Vector3& place, const Place& will_do) {
  const int size = view().size();
  for (int legs = 0, stalls = 0; legs < 30 && stalls < 4 && is_playing(); ++legs) {
    const int left = distance(view().centre(), place);
    if (left <= size / 5 || (will_do && will_do(view().centre()))) return true;
    const int leg = std::min(left, 6 * size);
    // About a sixth of a size to the side, at the end of the leg.
    const int tolerance = static_cast<int>(std::int64_t{10} * degree * size / leg);
    if (!face(bearing(view().centre(), place), std::clamp(tolerance, 2 * degree, 12 * degree))) {
      return false;
    }
    glide(leg);
    stalls += distance(view().centre(), place) > left - size / 20;
  }
  return is_playing() && is_within(view().centre(), place, size / 2);
}

bool Driver::go(const Place& is_there, bool avoids_pickups) {
  if (!learn_turning()) return false;
  if (forwards_ == 0) face_open_space();
  for (int plans = 0; plans < 3 && learn_gliding(); ++plans) {
    if (is_there(view().centre())) return true;
    const std::vector<Vector3> route = plan_route(view(), is_there, avoids_pickups);
    if (route.empty()) return false;
    if (std::all_of(route.rbegin(), route.rend(),
                    [&](auto& corner) { return drive_to(corner, is_there); })) {
      return true;
    }
  }
  return false;
}

std::optional<Vector3> Driver::approach_a_pickup() {
  const int size = view().size();
  const std::vector<Block> walls = view().walls(size * 5 / 8);
  std::vector<Vector3> places;
  for (const Thing& pickup : view().pickups) {
    const auto is_it = [&](const Vector3& one) {
      return is_within(one, pickup.centre(), size / 2);
    };
    if (std::ranges::none_of(tried_, is_it)) places.push_back(pickup.centre());
  }
  // One that is close to a wall is still in sight.
  const auto is_in_sight = [&](const Vector3& from, const Vector3& place) {
    return is_within(from, place, firing_range * size) &&
           is_clear(from, place + towards(bearing(place, from), size / 2), walls);
  };
  std::optional<Vector3> target;
  const auto has_a_target = [&](const Vector3& from) {
    const auto found = std::ranges::find_if(places, std::bind_front(is_in_sight, from));
    if (found != places.end()) target = *found;
    return found != places.end();
  };
  if (places.empty() || !go(has_a_target, part_ == 2) || !target) return std::nullopt;
  tried_.push_back(*target);
  return target;
}

// Says whether the pickup went, or the round ended.
bool Driver::pursue(const Vector3& target, bool shoots) {
  const int patience_ms = part_ == 1 ? 0 : 7'000;
  const int most_ms = part_ == 1 ? reaction_ms + sure_ms : 16'000;
  int height = view().centre().y;
  for (int waited = 0; waited < most_ms; waited += 2 * look_ms) {
    const View now = view();
    const Thing* pickup = now.pickup_near(target, now.size() / 2);
    if (!is_playing() || !pickup) return true;
    const int above = pickup->centre().y - now.centre().y;
    const bool is_rising = now.centre().y > std::exchange(height, now.centre().y);
    const bool jumps = part_ == 2 && waited >= patience_ms && above > 0 && !is_rising;
    const bool fires = shoots && std::abs(above) <= (pickup->height() + now.size()) / 2;
    if (fires) shoot();
    play_.advance({.keys = jumps ? key::space : 0}, play_.game().ticks_in(look_ms - 10 * fires));
    play_.wait(look_ms);
  }
  return false;
}

bool Driver::run_into_a_pickup() {
  const std::optional<Vector3> target = approach_a_pickup();
  if (!target) return false;
  drive_to(*target);
  return pursue(*target, false);
}

bool Driver::shoot_a_pickup() {
  const std::optional<Vector3> target = approach_a_pickup();
  if (!target || !face(bearing(view().centre(), *target), 2 * degree)) return false;
  const bool has_hit = pursue(*target, true);
  wait_for_landing();
  return has_hit;
}

bool Driver::take_a_pickup() {
  return part_ == 1 ? run_into_a_pickup() : shoot_a_pickup();
}

void Driver::shoot() {
  const sim::Point screen = play_.game().size;
  play_.click({screen.x / 2, screen.y / 2});
}

void Driver::jump() {
  play_.hold("space", tap_ms);
  play_.wait(tap_ms);
}

void Driver::push_a_wall() {
  const int size = view().size();
  const std::vector<Block> walls = view().wall_middles();
  int heading = 0;
  const auto faces_a_wall = [&](const Vector3& from) {
    for (int way = 0; way < 360 * degree; way += 90 * degree) {
      const auto meets_it = [&](int aside) {
        const Vector3 start = from + towards(way + 90 * degree, aside);
        return !is_clear(start, start + towards(way, 3 * size / 2), walls);
      };
      if (!meets_it(-size / 2) || !meets_it(size / 2)) continue;
      heading = way;
      return true;
    }
    return false;
  };
  if (walls.empty()) return;
  // Part 1's pickups may stand in a close ring.
  const bool is_there = go(faces_a_wall, true) || (part_ == 1 && go(faces_a_wall, false));
  if (!is_there || !face(heading)) return;
  const auto ahead = heading % (180 * degree) == 0 ? &Vector3::z : &Vector3::x;
  const int from = view().centre().*ahead;
  int furthest = 0;
  std::int64_t stopped_ms = play_.elapsed_ms();
  // To push for longer could slide the player past the wall's end.
  const auto is_settled = [&](const View& now) {
    const int gone = std::abs(now.centre().*ahead - from);
    if (gone > furthest + size / 20)
      std::tie(furthest, stopped_ms) = std::pair{gone, play_.elapsed_ms()};
    return gone > 5 * size || (furthest > 0 && play_.elapsed_ms() > stopped_ms + sure_ms + 200);
  };
  hold_until(forwards_, is_settled, 3'000);
}

}  // namespace grading::geometry
