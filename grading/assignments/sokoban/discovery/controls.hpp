#pragma once

#include <array>
#include <optional>

#include "grading/assignments/sokoban/discovery/trial.hpp"
#include "grading/assignments/sokoban/screen/panorama.hpp"

namespace grading::sokoban {

// In cells. The handout's board is no wider.
constexpr int longest_corridor = 20;
// A kind of tile that is commoner than this is no box.
constexpr int most_alike_boxes = 12;

// How to move one game's player, and how to see where it is.
struct Controls {
  Grid grid;
  std::array<sim::KeySet, directions> keys{};  // By direction on the screen; 0 where none goes.
  int hold_ms = firm_press_ms;                 // A press that mostly makes one step.
  int patient_hold_ms = firm_press_ms;         // A press that is never missed.
  int stride = 1;                              // Cells that the shortest press moves.
  std::vector<Sprite> looks;                   // The player, facing each way.
  std::vector<Tile> scenery;                   // Tiles that are not the player.
  std::vector<Tile> floors;                    // Those that it has stood on.
  Cells restless;                              // Cells that change by themselves.
  Cells readouts;                              // Cells that change with each move, like a counter.
  std::optional<Panorama> panorama;            // If the board scrolls. The grid is then its own.
  bool is_paced = false;  // Lines of steps on both axes have confirmed the grid's pitch.

  int key_count() const;
  // Whether the keys go the handout's ways, with the board held either way up.
  bool keys_are_usual(const sim::GameInfo& game) const;

  int likeness(const Tile& tile) const;
  bool is_scenery(const Tile& tile) const;
  bool is_floor(const Tile& tile) const;
  // In a readout's row and close to it, as a number grows sideways when it gains digits.
  bool is_near_readout(Point cell) const;
  // Whatever a step does to the board.
  bool may_change_anyway(Point cell) const { return has(restless, cell) || is_near_readout(cell); }
  std::optional<Point> find_player(const sim::Picture& picture, const Area& within) const;
  std::optional<Point> find_player(const sim::Picture& picture) const {
    return find_player(picture, grid.bounds());
  }
};

// Tries the keys around the start of a level, with presses of `hold_ms`. Gives nothing unless one
// sprite walks about on both axes, as nothing in a menu does. `play` is moved on to when the level
// has been drawn. `known_keys` are taken as they are.
std::optional<Controls> find_controls(RecordedSubject& play, const Grid& grid, int hold_ms,
                                      const std::array<sim::KeySet, directions>& known_keys);

}  // namespace grading::sokoban
