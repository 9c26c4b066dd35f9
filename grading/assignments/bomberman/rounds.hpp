#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "grading/checks/runs.hpp"

// A run of Bomberman, read as the boards of each stage and what happened on them.
namespace grading::bomberman {

using sim::Point;
using sim::Tick;

// How long a program may take to show a death or a win, as either may come after an animation.
constexpr int ending_ms = 3'000;
// How long flames may take to spread, and what they hit to go.
constexpr int spread_ms = 500;
constexpr int crumble_ms = 1'500;

// Places within a cell are counted in hundredths.
constexpr int whole_cell = 100;
// A player that comes to rest this far from where it stood may have moved; from the second figure
// on it cannot just have changed its look.
constexpr int least_creep = 5;
constexpr int sure_creep = 20;

// A field with the shortest period that the program has given a timer, where that is known.
constexpr std::string_view timer_field = "timer_ms";
// A field that names the keys which move the player, if they are not the arrows.
constexpr std::string_view other_keys_field = "moves_by";
// What a reader may be unsure of.
constexpr std::string_view the_hiding = "hiding";

// A set of the things that stay in one cell.
using Things = std::uint16_t;
namespace thing {
constexpr Things block = 1, brick = 2, bomb = 4, flame = 8, key = 16, door = 32;
constexpr Things range_up = 64, bomb_up = 128, other_up = 256;
// An item that is known only by its look, and one that was tried and does nothing to bombs.
constexpr Things mystery = 512, trinket = 1'024;
constexpr Things wall = block | brick;
constexpr Things power_up = range_up | bomb_up | other_up;
constexpr Things item = key | door | power_up | mystery | trinket;
constexpr Things any = 0xFFFF;
}  // namespace thing

// In the order of the game's keys.
constexpr std::array<Point, 4> ways{{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}};

inline Point way_for(sim::KeySet arrow_key) {
  return ways[std::countr_zero(arrow_key)];
}

// How far `offset` goes in the direction of `way`: their dot product.
constexpr int along(Point offset, Point way) {
  return offset.x * way.x + offset.y * way.y;
}

int steps_between(Point from, Point to);
std::string place(Point cell);  // "(3, 1)"

struct Mob {
  enum class Type { straight, random, other };

  int id = 0;
  Point at;
  Point facing;  // (0, 0) if it is not shown.
  Type type = Type::other;
  int look = 0;  // If it was read from a window, which does not say its type.
};

// As it was read from a window. Its cell has a `mystery` until hindsight tells what it is.
struct Item {
  Point at;
  int look = 0;
  Things guess = 0;  // From its name.
};

struct Board {
  explicit Board(const sim::Observation& seen);

  bool is_inside(Point cell) const {
    return cell.x >= 0 && cell.y >= 0 && cell.x < size.x && cell.y < size.y;
  }
  int index_of(Point cell) const { return cell.y * size.x + cell.x; }
  Point cell_at(int index) const { return {index % size.x, index / size.x}; }
  // Outside the board all is block.
  Things things_at(Point cell) const {
    return is_inside(cell) ? cells[index_of(cell)] : thing::block;
  }
  bool has(Point cell, Things things) const { return (things_at(cell) & things) != 0; }
  bool has(Things things) const;
  std::vector<Point> cells_with(Things things) const;
  bool has_mob_near(Point cell, int steps, std::optional<int> other_than = {}) const;
  bool shuts_in(Point cell) const;  // With a wall on every side.
  bool has_player_near(Point cell, int steps) const;
  Things& at(Point cell) { return cells[index_of(cell)]; }
  const Item* item_at(Point cell) const;
  bool is_in_play() const { return player && status == sim::Status::playing; }

  Tick tick = 0;
  sim::Status status = sim::Status::playing;
  Point size;
  std::vector<Things> cells;  // What a brick covers is left out.
  std::optional<Point> player;
  Point player_offset;  // From the middle of its cell, in hundredths, where that is known.
  std::vector<Mob> mobs;
  std::vector<Item> items;
  // Bombs that lay under the player before they were seen, each with for how many ms.
  std::vector<std::pair<Point, int>> late_bombs;
  int range = 1;
  bool has_key = false;
};

// Its numbers are places in Round::boards.
struct Bomb {
  Point at;
  std::size_t dropped = 0;
  std::optional<std::size_t> blast;  // When it went, or flames first covered it.
  bool is_alone = true;              // Until then there was no other bomb, and no flame.
};

struct Pickup {
  Tick tick = 0;
  Things what = 0;
};

// One stage, from when the player is first seen until it is won, lost or replaced.
struct Round {
  const Run* run = nullptr;
  std::vector<Board> boards;
  Tick end = 0;
  bool is_won = false;
  bool is_lost = false;  // The player has gone, or been sent back to the start.
  std::vector<Bomb> bombs;
  std::vector<Pickup> pickups;

  bool is_staged() const { return run->setup().level.has_value(); }
  std::size_t index_at(Tick tick) const;
  const Board& at(Tick tick) const { return boards[index_at(tick)]; }
  Tick end_of(std::size_t board) const;
  Tick after(Tick tick, int ms) const { return tick + run->ticks_in(ms); }
  // Whether the stage is still being played then.
  bool lasts_to(Tick tick) const { return is_won || is_lost ? tick < end : tick <= end; }
  // Whether the cell holds one of the things at any time from `from` to `to`.
  bool ever_has(Point cell, Things things, Tick from, Tick to) const;
  // Whether the player is in one cell all that time.
  bool stands_still(Tick from, Tick to) const;
  Point player_at(Tick tick) const { return at(tick).player.value_or(Point{-1, -1}); }
  int picked_up(Things things, Tick by) const;
};

using Rounds = std::vector<Round>;

Rounds rounds_of(const Runs& runs);

// A key that went down by itself.
struct Press {
  Tick tick = 0;
  sim::KeySet key = 0;
  std::int64_t held_ms = 0;
  std::int64_t rest_ms = 0;  // How long no key had been down.
  Tick until = 0;            // The next press, or the end of the round.
};

std::vector<Press> presses_in(const Round& round);

}  // namespace grading::bomberman
