#pragma once

#include <functional>
#include <string_view>

#include "grading/assignments/bomberman/rounds.hpp"
#include "grading/checks/play.hpp"

namespace grading::bomberman {

// Plays a student's game a step at a time, at whatever pace and with whatever length of press it
// turns out to need. What gives a bool says whether it came off, with the player still alive.
class Bomber {
 public:
  using Goal = std::function<bool(const Board&)>;

  explicit Bomber(Play started);

  const Board& board() const { return board_; }
  const Play& play() const { return play_; }
  Point start() const { return start_; }

  // To the end of the frame.
  void idle();
  bool wait(int ms);
  bool wait_until(const Goal& goal, int most_ms);
  // Until the bombs and flames are gone, and what they did has settled.
  bool wait_out();

  bool step(Point way);
  // Walks against whatever is there.
  void push(Point way);
  bool drop();
  // One press, until a bomb shows or it cannot have been missed.
  bool press_space();
  // Holds an arrow key towards an open cell, which shows whether the game still takes keys.
  void stir();
  // l, r, u and d step; b drops a bomb; a full stop waits it out, and a comma waits a moment.
  bool perform(std::string_view script);

 private:
  // What it takes to move a whole cell. A player that `glides` moves a few pixels at each tick for
  // as long as the key is down, and one that `inches` a few at each press.
  enum class Gait { steps, needs_holding, glides, inches };

  void pass(sim::KeySet keys, int ms);
  // Where the player is along that way, in hundredths of a cell.
  int reach_along(Point way) const;
  bool moves_freely() const { return gait_ == Gait::glides || gait_ == Gait::inches; }
  void find_free_gait(Point way);
  void glide(Point way, Point to);
  void come_to_rest(Point way);
  bool try_step(Point way, bool holds);

  Play play_;
  Board board_;
  Point start_;
  int pace_ms_ = 150;
  Gait gait_ = Gait::steps;
  int stride_ = 0;  // The least that a player who moves freely was seen to move.
  bool has_moved_ = false;
};

bool is_quiet(const Board& board);

}  // namespace grading::bomberman
