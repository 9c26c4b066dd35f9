#pragma once

#include <map>
#include <vector>

#include "grading/assignments/bomberman/rounds.hpp"

// Where it will be dangerous in the next few seconds, and the best way through that.
namespace grading::bomberman {

// How a game has been seen to go.
struct Pace {
  int step_ms = 200;
  int mob_ms = 400;
  int fuse_ms = 2'000;
  int flame_ms = 1'000;
  int reach = 1;  // As far as it may be, after items that have not been tried.
  int sure_reach = 1;
  bool burns_through_walls = false;
  std::map<int, bool> keeps_its_line;  // By a mob's id, where its type is known.
};

struct Fuse {
  Point at;
  int left_ms = 0;
};

// The cells that a bomb there would burn, with the bricks that stop it.
std::vector<Point> cells_in_reach(const Board& board, Point at, int reach,
                                  bool passes_walls = false);

// For each cell, in steps. Items are walked round if there is a way.
using Distances = std::vector<int>;
constexpr int unreachable = 10'000;
Distances distances_from(const Board& board, const std::vector<Point>& cells);

inline int steps_at(const Board& board, const Distances& distances, Point cell) {
  return board.has(cell, thing::block) ? unreachable : distances[board.index_of(cell)];
}

class Forecast {
 public:
  // The board and the pace must outlive it.
  Forecast(const Board& board, const Pace& pace, std::vector<Fuse> fuses);

  // The way to step, or (0, 0) to wait. `boldness` is 1 at first, and more for a player who has
  // waited long.
  Point best_way(const Distances& to_goal, double boldness) const;
  // Roughly the chance of dying, for a player who stands still for so long and then does its best.
  double risk_after(int ms) const;
  // Roughly the chance that a mob is in one of the cells at some time between the two.
  double chance_of_a_mob(const std::vector<Point>& cells, int from_ms, int to_ms) const;

 private:
  using Map = std::vector<float>;  // A number for each cell.

  int index_of(Point cell) const { return board_.index_of(cell); }
  bool is_open(Point cell, int ms) const;
  void add_mob(const Mob& mob);
  void add_flames();
  // What each cell costs from the slot on, at best.
  Map costs_from(int slot, const Distances* to_goal, float weight) const;
  float cost_of(int slot, Point from, Point to, float weight) const;

  const Board& board_;
  const Pace& pace_;
  std::vector<Fuse> fuses_;
  int slots_;                 // Each as long as a step of the player.
  std::vector<Map> mobs_;     // After each step of theirs.
  std::vector<Map> danger_;   // In each slot.
  std::vector<int> shut_ms_;  // Until when each cell cannot be entered.
};

}  // namespace grading::bomberman
