#include "grading/assignments/bomberman/bomber.hpp"

#include <algorithm>

#include "sim/games/bomberman/survey.hpp"

namespace grading::bomberman {
namespace {

using sim::bomberman::space_key;
using sim::bomberman::Survey;

constexpr int tap_ms = 50;
constexpr int look_ms = 50;
constexpr int idle_ms = 100;
constexpr int longest_step_ms = 600;
constexpr int title_wait_ms = 6'000;

sim::KeySet key_for(Point way) {
  return sim::key_bit(static_cast<int>(std::ranges::find(ways, way) - ways.begin()));
}

using Target = std::function<bool(Point)>;

// The way to the nearest such place, whatever mobs are about.
std::optional<Survey::Route> route_to(const Board& board, const Target& is_there) {
  std::vector<Survey::Route> routes{{board.player.value_or(Point{})}};
  Board unvisited = board;
  for (std::size_t head = 0; head < routes.size(); ++head) {
    const Survey::Route route = routes[head];
    if (is_there(route.end)) return route;
    for (const Point way : ways) {
      const Point next = route.end + way;
      if (unvisited.has(next, thing::wall | thing::bomb)) continue;
      unvisited.cells[next.y * board.size.x + next.x] = thing::block;
      routes.push_back({next, route.steps + 1, head == 0 ? key_for(way) : route.first_key});
    }
  }
  return std::nullopt;
}

std::optional<Survey::Route> safe_route_to(const sim::Observation& seen, const Target& is_there) {
  constexpr int steps_from_mobs = 2;
  const Survey survey(seen);
  for (const Survey::Route& route : survey.routes(survey.player(), steps_from_mobs)) {
    if (is_there(route.end)) return route;
  }
  return std::nullopt;
}

bool is_being_charged(const Board& board, int cells) {
  return std::ranges::any_of(board.mobs, [&](const Mob& mob) {
    for (int cell = 1; cell < cells; ++cell) {
      if (board.has(mob.at + mob.facing * cell, thing::any)) return false;
    }
    return mob.at + mob.facing * cells == board.player;
  });
}

}  // namespace

bool is_quiet(const Board& board) {
  return !board.has(thing::bomb | thing::flame);
}

Bomber::Bomber(Play started)
    : play_(std::move(started)),
      board_(play_.now()),
      bot_(play_.game().make_bot(play_.recording().setup().seed)) {
  while (!board_.is_in_play() && play_.elapsed_ms() < title_wait_ms) pass(0, idle_ms);
}

void Bomber::pass(sim::KeySet keys, int ms) {
  play_.advance({.keys = keys}, play_.game().ticks_in(ms));
  board_ = Board(play_.now());
}

// To the end of the frame.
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
    const int ms = holds ? 10 : look_ms;
    pass(holds || took_ms < tap_ms ? key_for(way) : 0, ms);
    took_ms += ms;
  }
  if (board_.player == from) return false;
  // A game that moves smoothly changes the cell half way.
  pass(0, std::max(pace_ms_ - took_ms, std::min(took_ms, 200)));
  return true;
}

bool Bomber::step(Point way) {
  if (!board_.is_in_play()) return false;
  const Point to = board_.player.value_or(Point{}) + way;
  bool has_stepped = try_step(way, needs_holding_);
  // The game may still be showing its title, or resting after the last step, or it may look at
  // the keys too seldom to see a tap.
  while (!has_stepped && !has_moved_ && board_.is_in_play() && play_.elapsed_ms() < title_wait_ms) {
    has_stepped = try_step(way, false);
  }
  if (!has_stepped && board_.is_in_play()) {
    constexpr int slowest_pace_ms = 450;
    has_stepped = try_step(way, false);
    if (has_stepped) pace_ms_ = std::min(pace_ms_ + 100, slowest_pace_ms);
  }
  if (!has_stepped && board_.is_in_play()) {
    has_stepped = try_step(way, true);
    needs_holding_ |= has_stepped;
    pass(0, look_ms);
  }
  has_moved_ |= has_stepped;
  return board_.is_in_play() && board_.player == to;
}

bool Bomber::step_anywhere() {
  const Point from = board_.player.value_or(Point{});
  const auto open =
      std::ranges::find_if(ways, [&](Point way) { return !board_.has(from + way, thing::any); });
  return open != ways.end() && step(*open);
}

void Bomber::push(Point way) {
  if (!board_.is_in_play()) return;
  pass(key_for(way), needs_holding_ ? 300 : tap_ms);
  wait(longest_step_ms);
}

// The second try is what a judge can count as refused: a long press, from a standstill.
bool Bomber::drop() {
  constexpr int longest_press_ms = 300;
  const std::size_t down = board_.cells_with(thing::bomb).size();
  const auto has_dropped = [&] { return board_.cells_with(thing::bomb).size() > down; };
  for (int attempt = 0; attempt < 2 && board_.is_in_play() && !has_dropped(); ++attempt) {
    for (int held_ms = 0; held_ms < longest_press_ms && !has_dropped(); held_ms += look_ms) {
      pass(space_key, look_ms);
    }
    pass(0, has_dropped() ? 10 : idle_ms);
  }
  return board_.is_in_play() && has_dropped();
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

bool Bomber::go(const Place& is_there) {
  constexpr int most_ms = 30'000;
  const std::int64_t end_ms = play_.elapsed_ms() + most_ms;
  const auto is_goal = [&](Point cell) { return is_there(board_, cell); };
  while (board_.is_in_play() && play_.elapsed_ms() < end_ms) {
    if (!route_to(board_, is_goal)) return false;
    const auto route = safe_route_to(play_.now(), is_goal);
    if (route && route->steps == 0) return true;
    if (!route) {
      dig_until([](const Board&) { return false; }, idle_ms);
    } else if (!step(way_for(route->first_key))) {
      return false;
    }
  }
  return false;
}

// The bot counts its calls as ticks, and lets its key up for one of them now and then.
sim::KeySet Bomber::ask_bot() {
  std::optional<sim::Observation> censored;
  if (board_.has(thing::key | thing::door)) {
    censored = play_.now();
    std::erase_if(censored->entities,
                  [](auto& one) { return one.kind == "key" || one.kind == "door"; });
  }
  const Tick calls = std::max<Tick>(board_.tick - std::exchange(bot_tick_, board_.tick), 2);
  sim::KeySet keys = 0;
  for (Tick call = 0; call < calls; ++call) {
    keys |= bot_->act(censored ? *censored : play_.now()).value_or(sim::Input{}).keys;
  }
  return keys;
}

bool Bomber::dig_until(const Goal& goal, int most_ms) {
  const std::int64_t end_ms = play_.elapsed_ms() + most_ms;
  for (int failures = 0; board_.is_in_play() && !goal(board_);) {
    if (play_.elapsed_ms() >= end_ms || failures == 3) return false;
    const sim::KeySet keys = ask_bot();
    if (keys == 0) {
      idle();
    } else {
      failures = (keys & space_key ? drop() : step(way_for(keys))) ? 0 : failures + 1;
    }
  }
  return board_.is_in_play();
}

bool Bomber::take_shelter() {
  return dig_until(is_quiet, 4 * ending_ms) && wait(2 * spread_ms);
}

bool Bomber::face_a_mob(int cells) {
  const auto route_to_a_mob = [&] {
    return route_to(board_, [&](Point cell) { return board_.has_mob_near(cell, 0); });
  };
  if (!dig_until([&](const Board& board) { return is_quiet(board) && route_to_a_mob(); }, 60'000)) {
    return false;
  }
  const std::int64_t end_ms = play_.elapsed_ms() + 30'000;
  while (board_.is_in_play() && play_.elapsed_ms() < end_ms) {
    if (is_being_charged(board_, cells)) return true;
    const auto route = route_to_a_mob();
    if (!route) return false;
    // It closes in until it stands in the mob's line, a few cells off.
    const bool is_in_line = std::ranges::any_of(board_.mobs, [&](const Mob& mob) {
      const Point gap = mob.at - board_.player.value_or(Point{});
      return steps_between(gap, {}) == route->steps && gap.x * mob.facing.y == gap.y * mob.facing.x;
    });
    if (route->steps <= 2 || (is_in_line && route->steps <= 5)) {
      wait(look_ms);
    } else if (!step(way_for(route->first_key))) {
      return false;
    }
  }
  return false;
}

}  // namespace grading::bomberman
