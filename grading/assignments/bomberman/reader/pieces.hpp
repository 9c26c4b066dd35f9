#pragma once

#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "grading/assignments/bomberman/reader/grid.hpp"
#include "grading/reading/album.hpp"

// The nodes that lie on the board, each with a number for how it looks.
namespace grading::bomberman {

// Things that look alike have the same one. It depends on nothing but the look, so any run of a
// game gives it again.
using Token = int;

// For the same look where it is only an item's icon, as a small bomb is that of a power-up.
inline Token as_icon(Token token) {
  return token | 3;
}

class Tokens {
 public:
  Token of(const std::shared_ptr<const scene::Look>& look);

 private:
  reading::Album album_;
  std::unordered_map<const scene::Look*, Token> known_;  // The album keeps the looks alive.
};

struct Piece {
  // A `small` one is only ever a part of something, and a `large` one spans cells.
  enum class Size { small, usual, large };

  const scene::Node* node = nullptr;
  Token token = 0;
  Spot spot;
  sim::Point cell;
  sim::Point extent;
  Size size = Size::usual;

  int area() const { return extent.x * extent.y; }
  bool fills_its_cell() const {
    return std::min(extent.x, extent.y) >= 80 && node->look->is_opaque;
  }
};

using Pieces = std::vector<Piece>;

// From back to front, with those that something covers.
Pieces pieces_on(const scene::Scene& scene, const Grid& grid, Tokens& tokens);

// What the things of a token are. `trim` is drawn on something else, and says nothing by itself.
enum class Kind { unknown, trim, floor, block, brick, player, mob, bomb, flame };

class Legend {
 public:
  Kind operator[](Token token) const;
  // The first word on a token stands, unless it is `correct`ed.
  void learn(Token token, Kind kind) { kinds_.try_emplace(token, kind); }
  void correct(Token token, Kind kind) { kinds_[token] = kind; }

 private:
  std::map<Token, Kind> kinds_;
};

}  // namespace grading::bomberman
