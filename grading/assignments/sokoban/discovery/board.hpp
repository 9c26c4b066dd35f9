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
};

// A level at its start, as far as it has been made out.
struct Board {
  Grid grid;
  Point player;
  std::vector<Tile> tiles;  // For each cell, with what lies under the player.
  std::vector<Kind> kinds;
  std::vector<int> kind_index;  // For each cell.
  Area bounds;                  // A dark floor hides the edge, so this shrinks as edges are met.
  Cells refused;                // Cells that look walkable and are not.
  Cells hidden;                 // Cells under a counter.

  // Sorts the tiles into kinds, starting from those of `legend`.
  void sort_tiles(std::vector<Kind> legend);

  const Kind& kind(Point cell) const { return kinds[kind_index[grid.index(cell)]]; }
  Kind& kind(Point cell) { return kinds[kind_index[grid.index(cell)]]; }
  Cells cells_of(const Kind& wanted) const;
  Cells cells_where(const std::function<bool(Point)>& test) const;

  bool is_open(Point cell) const;  // On the board, and not known to be out of bounds or sight.
  bool is_walkable(Point cell) const { return is_open(cell) && kind(cell).role == Role::walkable; }
  // The commonest walkable kind, or one nearly as common, as on a chequered floor.
  bool is_plain_floor(Point cell) const;
  const Tile& floor_tile() const;
  Cells boxes() const;
  Cells targets() const;
  Cells walls() const;
  // Where the player could get to if the boxes were out of the way.
  Cells room() const;
};

// The shortest walks from one cell over those that `passable` allows.
class Routes {
 public:
  Routes(const Grid& grid, Point from, const std::function<bool(Point)>& passable,
         const std::array<bool, directions>& allowed);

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
