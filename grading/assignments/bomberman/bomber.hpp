#pragma once

#include <functional>
#include <memory>
#include <string_view>

#include "grading/assignments/bomberman/rounds.hpp"
#include "grading/checks/play.hpp"

namespace grading::bomberman {

// Plays a student's game a step at a time, at whatever pace and with whatever length of press it
// turns out to need. What gives a bool says whether it came off, with the player still alive.
class Bomber {
 public:
  using Goal = std::function<bool(const Board&)>;
  using Place = std::function<bool(const Board&, Point)>;

  explicit Bomber(Play started);

  const Board& board() const { return board_; }
  const Play& play() const { return play_; }

  bool wait(int ms);
  bool wait_until(const Goal& goal, int most_ms);
  // Until the bombs and flames are gone, and what they did has settled.
  bool wait_out();

  bool step(Point way);
  bool step_anywhere();
  // Walks against whatever is there.
  void push(Point way);
  bool drop();
  // l, r, u and d step; b drops a bomb; a full stop waits it out, and a comma waits a moment.
  bool perform(std::string_view script);

  // Keeps clear of mobs, and waits for a while if they are in the way.
  bool go(const Place& is_there);
  // Lets the game's own bot choose the moves. It is kept from the key and the door, or it would
  // end the game before all is found.
  bool dig_until(const Goal& goal, int most_ms);
  bool take_shelter();
  // Digs its way to a mob, and stops when that is walking at the player from so many cells off.
  bool face_a_mob(int cells);

 private:
  void pass(sim::KeySet keys, int ms);
  void idle();
  bool try_step(Point way, bool holds);
  sim::KeySet ask_bot();

  Play play_;
  Board board_;
  std::unique_ptr<sim::Bot> bot_;
  Tick bot_tick_ = 0;
  int pace_ms_ = 150;
  bool needs_holding_ = false;
  bool has_moved_ = false;
};

bool is_quiet(const Board& board);

}  // namespace grading::bomberman
