#pragma once

#include <functional>
#include <map>

#include "grading/assignments/geometry/rounds.hpp"
#include "grading/checks/play.hpp"

namespace grading::geometry {

// How far a press of some length turns or moves the player, with all its easing in and out.
class Response {
 public:
  void learn(Tick ticks, int amount);
  Tick ticks_for(int amount) const;

 private:
  std::map<Tick, int> amounts_{{0, 0}};
};

// Plays a student's game in single presses, with a stop after each, using whichever keys turn out
// to work. What gives a bool says whether it came off.
class Driver {
 public:
  using Goal = std::function<bool(const View&)>;

  explicit Driver(Play started);

  Play& play() { return play_; }
  View view() const { return View(play_.now()); }
  bool is_playing() const;
  bool is_at_menu() const { return view().scene == "menu"; }

  // Clicks the button until the menu goes.
  bool choose(std::string_view button);
  bool enter(int part);
  bool wait_for_menu();
  // These two stop when the round does.
  void wait(int ms);
  bool hold_until(KeySet keys, const Goal& goal, int most_ms);

  // Holds the key until the player has plainly turned or moved, and lets it come to rest.
  void try_key(KeySet key);
  // Finds out how the keys turn the player, after waiting out any countdown.
  bool learn_turning();
  bool face(int heading, int tolerance = 3 * degree);
  // Well away from the present line, and from the axes.
  void face_open_space();
  void advance(int length);
  void shoot();
  void jump();
  bool wait_for_landing();

  // Stays under it until it comes down, and jumps for it if it does not.
  bool run_into_a_pickup();
  // As the part asks: by running into it, or by shooting it.
  bool take_a_pickup();
  void push_a_wall();

 private:
  using Place = std::function<bool(const Vector3&)>;

  void settle();
  bool learn_gliding();
  void glide(int length);
  bool drive_to(const Vector3& place, const Place& will_do = {});
  bool go(const Place& is_there, bool avoids_pickups);
  std::optional<Vector3> approach_a_pickup();
  bool pursue(const Vector3& target, bool shoots);
  bool shoot_a_pickup();

  Play play_;
  int part_ = 0;
  sim::Status first_status_ = sim::Status::playing;
  KeySet clockwise_ = 0;
  KeySet anticlockwise_ = 0;
  KeySet forwards_ = 0;
  bool has_tried_turning_ = false;
  Response turning_;
  Response gliding_;
  std::vector<Vector3> tried_;  // Pickups that have had their turn.
};

}  // namespace grading::geometry
