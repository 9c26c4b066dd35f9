#pragma once

#include <functional>

#include "grading/assignments/sokoban/screen/grid.hpp"

namespace grading::sokoban {

// What happened when the player walked into a kind of tile.
enum class Role {
  unknown,
  walkable,
  solid,
  box,
  strange,  // Something that plain Sokoban does not have, such as a portal.
};

struct Kind {
  Tile tile;
  Role role = Role::unknown;
  bool tried_with_room = false;  // It had floor behind it, so a box would have moved.
  bool is_target = false;        // Known from a level that was won.
  bool is_sure_floor = false;    // It has let the player in from more than one side.
  bool is_exact = false;         // Its rim is all that sets it apart.
  // The directions in which a step towards it, from two cells off, did not stop beside it.
  std::array<bool, directions> lunged_at{};
};

// A level at its start, as far as it has been made out.
struct Board {
  Grid grid;
  Point player;
  std::vector<Tile> tiles;  // For each cell, with what lies under the player.
  std::vector<Kind> kinds;
  std::vector<int> kind_index;   // For each cell.
  std::vector<int> kind_counts;  // For each kind.
  Area bounds;                   // A dark floor hides the edge, so this shrinks as edges are met.
  Cells refused;                 // Cells that look walkable and are not.
  Cells hidden;                  // Cells under a counter.

  // Sorts the tiles into kinds, starting from those of `legend`.
  void sort_tiles(std::vector<Kind> legend);

  // Makes a kind of the tiles that are exactly like this cell's.
  Kind& single_out(Point cell);

  const Kind& kind(Point cell) const { return kinds[kind_index[grid.index(cell)]]; }
  Kind& kind(Point cell) { return kinds[kind_index[grid.index(cell)]]; }
  // How many cells of the screen look like this one.
  int count_alike(Point cell) const { return kind_counts[kind_index[grid.index(cell)]]; }
  Cells cells_of(const Kind& wanted) const;
  Cells cells_where(const std::function<bool(Point)>& test) const;

  bool is_open(Point cell) const;  // On the board, and not known to be out of bounds or sight.
  bool is_walkable(Point cell) const { return is_open(cell) && kind(cell).role == Role::walkable; }
  // The commonest walkable kind, or one nearly as common, as on a chequered floor.
  bool is_plain_floor(Point cell) const;
  const Tile& floor_tile() const;
  // Whether a step in the direction has been seen to go too far when a box was two cells off.
  bool lunges(int direction) const;
  Cells boxes() const;
  Cells targets() const;
  Cells walls() const;
  // Where the player could get to if the boxes were out of the way.
  Cells room() const;
};

// The shortest walks from one cell.
class Routes {
 public:
  using MayEnter = std::function<bool(Point cell, int direction)>;

  Routes(const Grid& grid, Point from, const MayEnter& may_enter);

  // Nearest first.
  const Cells& cells() const { return cells_; }
  bool reaches(Point cell) const {
    return grid_.contains(cell) && arrival_[grid_.index(cell)] >= 0;
  }
  // The directions to take.
  std::vector<int> to(Point cell) const;

 private:
  Grid grid_;
  Cells cells_;
  std::vector<int> arrival_;
};

}  // namespace grading::sokoban
