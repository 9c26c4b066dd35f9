#pragma once

#include <map>
#include <memory>
#include <optional>

#include "grading/assignments/sokoban/discovery/board.hpp"
#include "grading/assignments/sokoban/discovery/walker.hpp"

namespace grading::sokoban {

// The obstacle when a survey finds no box.
constexpr const char* nothing_moved =
    "Nothing within reach moved when the player walked into it; if there is a box, give the hint "
    "`box`.";

// A level, read by walking into one tile of each kind. Walking teaches it more, so a scenario
// works on a copy; copies share their snapshots.
class Survey {
 public:
  // Sorts the screen's tiles. Kinds that are in `legend` keep their roles. Throws Mishap.
  Survey(const Walker& arrived, std::vector<Kind> legend);

  // Tries each kind within reach whose role is not known. Throws Mishap.
  void explore();

  // The game with the player in that cell and no box moved, if it can be had. Throws Mishap.
  std::optional<Walker> walk_to(Point cell);

  // Walks to each side on which no wall ends the floor, as a dark floor hides the board's edge.
  void find_edges();

  // Learns from a step that was refused although the cell ahead looks walkable.
  void refuse(Walker& stuck, int direction);

  // The level's start, with all that has been made out of it kept as a reading.
  Walker as_read(const Cells& targets = {}) const;

  // Whether all that the player or a box could reach has been in view.
  bool is_whole() const;

  // Over walkable cells, from the start.
  Routes routes() const;
  std::array<bool, directions> usable_directions() const;

  // Whether the tile shows a box, on whatever floor.
  bool shows_box(const Tile& tile) const;

  const Walker& start() const { return *visited_.at(board_.grid.index(board_.player)); }
  const Board& board() const { return board_; }
  Board& board() { return board_; }

 private:
  struct Probe {
    Point from;
    int direction = 0;
    int room = 0;  // Behind the tile: 0 none, 1 something walkable, 2 plain floor.
  };

  void uncover_start();
  bool is_open_elsewhere(Point stuck, int direction);
  std::optional<Probe> next_probe(const std::vector<int>& attempts) const;
  void probe(Walker walker, const Probe& probe);
  void try_from_another_side(Kind& kind);

  Board board_;
  std::map<int, std::shared_ptr<const Walker>> visited_;
  std::vector<std::pair<Point, int>> refusals_;
  int surprises_ = 0;
};

}  // namespace grading::sokoban
