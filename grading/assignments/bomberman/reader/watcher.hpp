#pragma once

#include "grading/assignments/bomberman/reader/tryout.hpp"
#include "grading/assignments/bomberman/reader/walkers.hpp"
#include "grading/assignments/bomberman/rounds.hpp"

namespace grading::bomberman {

// Follows the board of one run from scene to scene. It learns the looks that a stage does not start
// with as they come: a bomb is what the space bar leaves, flames are what a bomb spreads, and an
// item is what a brick leaves.
class Watcher {
 public:
  struct Cell {
    Things things = 0;  // An item is a `mystery`.
    int item_look = 0;
    std::string_view item_name;  // A meaning in the table [items].
    int hidden_ms = 0;           // For how long its bomb lay under the player before it was seen.

    bool may_hold_item = false;
    int since_brick_ms = 1 << 20;
    int item_ms = 0;        // For how long its item has lain in the open.
    int asked_ms = -1;      // Since the space bar was first pressed in it; -1 if not lately.
    int bomb_ms = 0;        // For how long it has had its bomb.
    Token bomb_token = 0;   // The last new look of that,
    int bomb_token_ms = 0;  // and its age.
    bool has_gone_off = false;
    int since_mob_ms = 1 << 20;
  };

  explicit Watcher(std::shared_ptr<const Tryout> tryout);

  void note_space();
  // `ms` have passed since the scene before. All stays as it was if the board cannot be seen.
  void follow(const scene::Scene& scene, int ms);

  const Grid& grid() const { return grid_; }
  // Outside the board all is block.
  const Cell& at(Point cell) const {
    return grid_.has(cell) ? cells_[grid_.index_of(cell)] : beyond_;
  }
  const std::optional<Spot>& player() const { return player_; }  // As last seen.
  const Walkers& mobs() const { return mobs_; }

  bool is_hidden() const { return is_hidden_; }
  bool is_new_stage() const { return is_new_stage_; }
  int player_missing_ms() const { return player_missing_ms_; }
  int mobs_still_ms() const { return mobs_still_ms_; }  // 0 unless they have moved at some time.
  bool shows_what_bricks_hide() const { return shows_what_bricks_hide_; }

 private:
  // What is left of a scene to account for, from back to front.
  using Loose = std::vector<const Piece*>;

  Cell& edit(Point cell) { return cells_[grid_.index_of(cell)]; }
  Kind kind_of(const Piece* piece) const { return legend_[piece->token]; }
  bool is_new(const Piece* piece) const;
  // Whether it was left over in the scene before too, at the same spot.
  bool lay_there(const Piece* piece) const;
  bool had(Point cell, Things things) const;

  void follow_board(const scene::Scene& scene);
  void set_icons_apart(Pieces& pieces) const;
  Loose take_walls(const Pieces& pieces);
  void take_blinking_bombs(Loose& loose);
  void take_mobs(Loose& loose, int ms);
  void take_player(Loose& loose, int ms);
  void learn_flames(const Loose& loose);
  void learn_bombs(const Loose& loose);
  void take_bombs_and_flames(Loose& loose);
  void light(const Piece& flame);
  void take_items(const Loose& loose, int ms);
  void age(int ms);
  bool may_burn(Point cell) const;
  bool is_lost_mob(const Piece* piece, const Loose& loose) const;

  std::shared_ptr<const Tryout> tryout_;
  Grid grid_;
  Legend legend_;
  std::vector<Cell> cells_;
  std::vector<Things> before_;  // Each cell's things in the scene before; empty at the first.
  Cell beyond_{thing::block};
  std::vector<std::pair<Token, Spot>> strangers_;  // The new looks that were left over in that.
  std::optional<Spot> player_;
  int player_node_ = 0;
  int player_missing_ms_ = 0;
  Walkers mobs_;
  int mobs_still_ms_ = 0;
  bool have_mobs_moved_ = false;
  int since_bomb_ms_ = 1 << 20;
  bool has_seen_flames_ = false;
  bool is_hidden_ = true;
  bool is_new_stage_ = false;
  bool shows_what_bricks_hide_ = false;
};

}  // namespace grading::bomberman
