#pragma once

#include "grading/assignments/bomberman/bomber.hpp"
#include "grading/assignments/bomberman/forecast.hpp"

namespace grading::bomberman {

// Steers a Bomber about a student's own stage, clear of flames and mobs. What gives a bool says
// whether it came off, with the player still alive. A copy is a fork.
class Pilot {
 public:
  using Place = std::function<bool(const Board&, Point)>;
  // Of a bomb there; 0 where none is wanted.
  using Worth = std::function<int(const Board&, Point)>;

  // A further press of the space bar while a bomb is down.
  enum class Encore { from_rest, in_reach, at_once };

  explicit Pilot(Play started) : bomber(std::move(started)) {}

  const Board& board() const { return bomber.board(); }
  Point cell() const { return board().player.value_or(Point{}); }
  std::int64_t elapsed_ms() const { return bomber.play().elapsed_ms(); }
  bool can_reach(const Place& is_there) const;

  bool go(const Place& is_there, int most_ms = 20'000);
  // Keeps to its cell as far as is safe.
  bool stay(int ms);
  // Until the bombs have gone off, and until their flames are out too.
  bool await_blast();
  bool await_quiet();
  // Drops a bomb where it is worth most for the time that it takes, once the board is quiet.
  bool bomb(const Worth& worth, int most_ms = 12'000);
  bool press_again(Encore encore, bool is_reckless);
  // Drops a bomb that a mob is likely to walk up against, or else to be burnt by.
  bool hunt(bool to_burn, int most_ms);
  // Stands where a mob comes at it, and stops when that is next to it.
  bool await_a_mob(int most_ms);

  Bomber bomber;
  Pace pace;
  int duds = 0;  // Presses on a quiet board that left no bomb.

 private:
  struct Lit {
    Point at;
    std::int64_t since_ms = 0;
    bool was_seen = false;  // A bomb may be hidden under the player.
    bool is_sure_to_drop = false;
  };

  bool move(const Distances& to_goal, std::int64_t since_ms);
  bool is_calm() const { return lit_.empty() && is_quiet(board()); }
  void follow_bombs();
  void press();
  Forecast forecast(bool with_a_bomb_here = false) const;
  std::vector<Point> cells_where(const Place& is_there) const;
  std::optional<Point> best_site(const Worth& worth,
                                 const std::map<int, std::int64_t>& shunned) const;

  std::vector<Lit> lit_;
  std::int64_t arrived_ms_ = 0;
  int refused_steps_ = 0;
};

// As a Pilot::Place.
bool has_mob(const Board& board, Point cell);

}  // namespace grading::bomberman
