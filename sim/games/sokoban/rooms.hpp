#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <optional>
#include <string>

#include "sim/games/sokoban/board.hpp"

namespace sim::sokoban {

struct Spot {
  int room = 0;
  Point cell;

  bool operator==(const Spot&) const = default;
};

// A level whose boxes may be rooms, in play. docs/students/games/sokoban.md gives the rules step by
// step.
class Rooms {
 public:
  static constexpr int side = 7;
  static constexpr int most_rooms = 3;
  static constexpr int most_pieces = 8;
  static constexpr int player = 0;  // The other pieces are boxes.
  static constexpr int no_room = -1;

  // Where every piece is, a byte for each.
  using Position = std::array<std::uint8_t, most_pieces>;

  static bool contains(Spot spot);

  // Each spot must be one that `contains` allows.
  void add_wall(Spot spot);
  void add_target(Spot spot);
  void put_player(Spot spot);
  // False if there are too many boxes, or `inside` is no room or has its box already.
  bool add_box(Spot spot, int inside = no_room);

  Step step(int direction);
  bool is_won() const;

  int room_count() const { return room_count_; }
  int piece_count() const { return piece_count_; }
  bool is_wall(Spot spot) const { return walls_[index(spot)]; }
  bool is_target(Spot spot) const { return targets_[index(spot)]; }
  Spot spot_of(int piece) const;
  int room_inside(int piece) const;

  const Position& position() const { return position_; }
  void set_position(const Position& position) { position_ = position; }

 private:
  static constexpr int none = -1;

  static int index(Spot spot) { return (spot.room * side + spot.cell.y) * side + spot.cell.x; }
  int claim(Spot spot);
  int piece_at(Spot spot) const;
  std::optional<Spot> ahead_of(int piece, Point step) const;
  bool move(int piece, Point step, unsigned under_way);

  std::bitset<most_rooms * side * side> walls_;
  std::bitset<most_rooms * side * side> targets_;
  std::array<int, most_rooms> box_of_room_{none, none, none};
  Position position_{};
  int piece_count_ = 1;
  int room_count_ = 1;
};

// The shortest solution as `lurd` in lower case, if one is found among that many positions.
std::optional<std::string> solve_rooms(Rooms rooms, std::size_t most_positions = 1'000'000);

}  // namespace sim::sokoban
