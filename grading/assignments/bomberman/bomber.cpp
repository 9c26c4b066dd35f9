#include "grading/assignments/bomberman/bomber.hpp"

#include <algorithm>

#include "sim/games/bomberman/directions.hpp"

namespace grading::bomberman {
namespace {

using sim::bomberman::space_key;

constexpr int tap_ms = 50;
constexpr int look_ms = 50;
constexpr int idle_ms = 100;
constexpr int longest_step_ms = 600;
constexpr int title_wait_ms = 6'000;

sim::KeySet key_for(Point way) {
  return sim::key_bit(static_cast<int>(std::ranges::find(ways, way) - ways.begin()));
}

}  // namespace

bool is_quiet(const Board& board) {
  return !board.has(thing::bomb | thing::flame);
}

Bomber::Bomber(Play started) : play_(std::move(started)), board_(play_.now()) {
  while (!board_.is_in_play() && play_.elapsed_ms() < title_wait_ms) pass(0, idle_ms);
  start_ = board_.player.value_or(Point{});
}

void Bomber::pass(sim::KeySet keys, int ms) {
  play_.advance({.keys = keys}, play_.game().ticks_in(ms));
  board_ = Board(play_.now());
}

void Bomber::idle() {
  pass(0, idle_ms - static_cast<int>(play_.elapsed_ms() % idle_ms));
}

bool Bomber::wait(int ms) {
  if (board_.is_in_play()) pass(0, ms);
  return board_.is_in_play();
}

bool Bomber::wait_until(const Goal& goal, int most_ms) {
  for (int waited = 0; waited < most_ms && board_.is_in_play() && !goal(board_);
       waited += idle_ms) {
    idle();
  }
  return board_.is_in_play() && goal(board_);
}

bool Bomber::wait_out() {
  const auto has_gone_off = [](const Board& board) { return !board.has(thing::bomb); };
  return wait_until(has_gone_off, 3 * ending_ms) && wait(crumble_ms + spread_ms) &&
         wait_until(is_quiet, ending_ms) && wait(spread_ms);
}

bool Bomber::try_step(Point way, bool holds) {
  const std::optional<Point> from = board_.player;
  int took_ms = 0;
  while (board_.is_in_play() && board_.player == from && took_ms < longest_step_ms) {
    const int ms = holds ? 20 : look_ms;
    pass(holds || took_ms < tap_ms ? key_for(way) : 0, ms);
    took_ms += ms;
  }
  if (board_.player == from) return false;
  // A game that moves smoothly changes the cell half way.
  const bool shows_offset =
      play_.now().first("player") && play_.now().first("player")->attributes.find("off_x");
  const bool has_arrived = shows_offset && board_.player_offset == Point{};
  pass(0, std::max(pace_ms_ - took_ms,
                   has_arrived ? 10 : std::min(took_ms, shows_offset ? 100 : 200)));
  come_to_rest(way);
  return true;
}

// Some games slide the player to the middle of a cell, and in others the key has to be held.
void Bomber::come_to_rest(Point way) {
  constexpr int near_enough = 8;
  const auto lag = [&] { return -along(board_.player_offset, way); };
  sim::KeySet keys = 0;
  for (int ms = 0; ms < longest_step_ms && board_.is_in_play() && lag() > near_enough;
       ms += look_ms) {
    const int before = lag();
    pass(keys, keys == 0 ? look_ms : 20);
    if (lag() == before && ms > 0) keys = key_for(way);
  }
  if (keys != 0) pass(0, 10);
}

int Bomber::reach_along(Point way) const {
  const Point spot = board_.player.value_or(Point{}) * whole_cell + board_.player_offset;
  return along(spot, way);
}

// The player goes on for as long as the key is down, or else stops after its first few pixels.
void Bomber::find_free_gait(Point way) {
  const int first = reach_along(way);
  pass(key_for(way), 10);
  const bool has_moved_at_once = reach_along(way) > first;
  const int second = reach_along(way);
  for (int ms = 0; ms < idle_ms && reach_along(way) == second; ms += 10) pass(key_for(way), 10);
  gait_ = has_moved_at_once && reach_along(way) == second ? Gait::inches : Gait::glides;
  if (gait_ == Gait::inches) pass(0, 10);
}

// To the very middle of the cell, as the gap between two blocks may be no wider than the player.
void Bomber::glide(Point way, Point to) {
  const int goal = along(to, way) * whole_cell;
  for (int stuck_ms = 0; board_.is_in_play() && stuck_ms < longest_step_ms / 2;) {
    const int lag = goal - reach_along(way);
    if (2 * lag <= std::max(stride_, 2)) break;
    const Point before = board_.player_offset;
    // No timer ticks twice in 10 ms, or more than three times in 40.
    const int ms = gait_ == Gait::glides && stride_ > 0 && lag >= 3 * stride_ ? 40 : 10;
    pass(key_for(way), ms);
    const int moved = lag - (goal - reach_along(way));
    if (ms == 10 && moved > 1) stride_ = stride_ == 0 ? moved : std::min(stride_, moved);
    // As often as Windows repeats a key.
    if (gait_ == Gait::inches) pass(0, 20);
    stuck_ms = board_.player_offset == before ? stuck_ms + (gait_ == Gait::inches ? 30 : ms) : 0;
  }
  pass(0, 10);
}

bool Bomber::step(Point way) {
  if (!board_.is_in_play()) return false;
  const Point to = board_.player.value_or(Point{}) + way;
  int from = reach_along(way);
  int creeps = 0;
  bool has_stepped = !moves_freely() && try_step(way, gait_ == Gait::needs_holding);
  const auto is_refused = [&] {
    if (has_stepped || moves_freely() || !board_.is_in_play()) return false;
    // A first tap may only turn the player, and its picture with it.
    const int reach = reach_along(way);
    const int crept = reach - std::exchange(from, reach);
    creeps += !has_moved_ && crept >= least_creep ? 1 : 0;
    if (creeps == 2 || (creeps == 1 && crept >= sure_creep)) find_free_gait(way);
    return !moves_freely();
  };
  // The game may still be showing its title, or resting after the last step, or it may look at
  // the keys too seldom to see a tap.
  while (is_refused() && !has_moved_ && play_.elapsed_ms() < title_wait_ms) {
    has_stepped = try_step(way, false);
  }
  if (is_refused()) {
    constexpr int slowest_pace_ms = 450;
    has_stepped = try_step(way, false);
    if (has_stepped) pace_ms_ = std::min(pace_ms_ + 100, slowest_pace_ms);
  }
  if (is_refused()) {
    has_stepped = try_step(way, true);
    if (has_stepped) gait_ = Gait::needs_holding;
    pass(0, look_ms);
  }
  if (moves_freely()) glide(way, to);
  has_moved_ |= has_stepped;
  return board_.is_in_play() && board_.player == to;
}

void Bomber::push(Point way) {
  if (!board_.is_in_play()) return;
  if (moves_freely()) {
    glide(way, board_.player.value_or(Point{}) + way);
  } else {
    pass(key_for(way), gait_ == Gait::needs_holding ? 300 : tap_ms);
  }
  wait(longest_step_ms);
}

bool Bomber::press_space() {
  constexpr int longest_press_ms = 300;
  const std::vector<Point> down = board_.cells_with(thing::bomb);
  const auto has_dropped = [&] {
    return std::ranges::any_of(board_.cells_with(thing::bomb),
                               [&](Point cell) { return std::ranges::count(down, cell) == 0; });
  };
  for (int held_ms = 0; held_ms < longest_press_ms && !has_dropped(); held_ms += look_ms) {
    pass(space_key, look_ms);
  }
  pass(0, has_dropped() ? 10 : idle_ms);
  return board_.is_in_play() && has_dropped();
}

// The second try is what a judge can count as refused: a long press, from a standstill.
bool Bomber::drop() {
  return board_.is_in_play() && (press_space() || (board_.is_in_play() && press_space()));
}

void Bomber::stir() {
  const Point from = board_.player.value_or(Point{});
  const auto is_open = [&](Point way) {
    return !board_.has(from + way, thing::any & ~thing::flame);
  };
  // One who walks to the start looks like one who was sent back there.
  const auto* const open = std::ranges::max_element(
      ways, {}, [&](Point way) { return is_open(way) ? (from + way == start_ ? 1 : 2) : 0; });
  if (!is_open(*open)) return;
  if (moves_freely()) glide(*open, from + *open);
  for (int ms = 0;
       ms < longest_step_ms + 2 * idle_ms && board_.is_in_play() && board_.player == from;
       ms += look_ms) {
    pass(key_for(*open), look_ms);
  }
  pass(0, idle_ms);
}

bool Bomber::perform(std::string_view script) {
  return std::ranges::all_of(script, [&](char order) {
    if (order == 'b') return drop();
    if (order == '.') return wait_out();
    if (order == ',') return wait(spread_ms);
    const std::size_t way = std::string_view("lrud").find(order);
    return way == std::string_view::npos || step(ways[way]);
  });
}

}  // namespace grading::bomberman
