#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <tuple>

#include "grading/assignments/mario/geometry.hpp"
#include "grading/checks/play.hpp"

namespace grading::mario {

// How often the pilot looks at the game. Moves are timed in looks.
constexpr int look_ms = 30;
constexpr int ticks_in_a_look = look_ms / 10;
// Speeds are in pixels a look, times this.
constexpr int fine = 16;

// How Mario moves at one of his sizes, as it was measured.
struct Gait {
  int speed = 0;
  int gain = 0;          // Of speed in a look, as he sets off.
  int slide = 0;         // How far he goes on after the key is let go.
  int least_step = 0;    // What the shortest press moves him by.
  int hold = 2;          // For how many looks the jump key is held.
  int lull = 0;          // For how many looks a game with a slow timer may show no change.
  std::vector<int> arc;  // How far he rises in each look of a jump; below 0 as he falls.

  int height() const;
  std::size_t apex() const;
  bool can_travel() const { return speed > 0 && !arc.empty(); }
};

// A way from one standing place to the next. It steers by position, so that a gait that was
// measured a little wrongly still ends in the right place.
struct Move {
  int to_x = 0;
  std::optional<int> jump;     // The look in which he jumps.
  int turn = 0;                // The look from which he heads for `to_x`.
  std::optional<int> first_x;  // Where he heads until then, if anywhere.

  auto parts() const { return std::tie(to_x, jump, turn, first_x); }
  bool operator==(const Move& other) const { return parts() == other.parts(); }
  bool operator<(const Move& other) const { return parts() < other.parts(); }
};

// What all the pilots in one submission share.
struct Handling {
  sim::KeySet left = 0;
  sim::KeySet right = 0;
  sim::KeySet jump = 0;
  Gait small;
  std::optional<Gait> big;
  int tries_at_big = 0;          // He may have no room to jump where he grows.
  std::int64_t looks_spent = 0;  // On all forks together.
};

// Something that moves, and is best not touched.
struct Hazard {
  int id = 0;
  Box box;
  int speed = 0;
};

// Steers Mario in one run, and follows what happens to him. A copy is a fork.
class Pilot {
 public:
  // Presses Start if there is one, and lets him land. The handling must outlive it.
  Pilot(Play play, Handling& handling);

  // One look, or the first `ticks` of it.
  void step(int direction, bool jump, int ticks = ticks_in_a_look);
  void steer_to(int x, bool jump = false);
  void wait(int ms);
  // Says whether it came true in time. It gives up when he can no longer be steered.
  bool wait_until(const std::function<bool()>& done, int most_ms);
  // Until he stands still.
  void settle();
  // Gives the corners of his box on the way.
  std::vector<sim::Point> make(const Move& move);
  // Walks until he is as near to it as his steps allow.
  void line_up(int x);
  void click_on(sim::Point place_in_level);

  const sim::Observation& now() const { return play_.now(); }
  const sim::Entity* entity(int id) const;
  std::int64_t field(std::string_view name) const { return now().fields.number(name); }
  const Box& box() const { return box_; }
  Box view() const { return view_of(now(), play_.game().size.x); }
  const Gait& gait() const;
  const std::vector<Hazard>& hazards() const { return hazards_; }
  bool is_big() const { return is_taller(box_, first_box_); }
  bool is_grounded() const { return is_grounded_; }
  bool has_fallen() const { return has_fallen_; }
  bool has_touched_the_pole() const { return has_touched_the_pole_; }
  bool has_ended() const { return now().status != sim::Status::playing || has_ended_; }
  // He is in the game that he started, and can be steered.
  bool is_playing() const;
  int wounds() const { return wounds_; }
  // How many items of the kind he has taken, or been right inside.
  int taken(std::string_view kind) const;
  bool has_taken(int id) const;
  // By the score, in units of the least that it has risen by.
  int coins() const { return least_scored_ == 0 ? 0 : scored_ / least_scored_; }
  int scored() const { return scored_; }
  std::int64_t elapsed_ms() const { return play_.elapsed_ms(); }

  // A new game has begun, and he is to be followed in that.
  void begin_again();
  Play& play() { return play_; }
  const Recording& recording() const { return play_.recording(); }

 private:
  void look();
  void follow_counts();
  void count_a_wound(bool is_by_hp);
  void follow_things();

  Play play_;
  Handling* handling_;
  Box box_;
  int stride_ = 0;  // Sideways, in the last look.
  Box first_box_;
  int level_looks_ = 0;
  bool is_grounded_ = false;
  bool has_ended_ = false;
  bool has_fallen_ = false;
  bool has_touched_the_pole_ = false;
  std::optional<int> floor_;
  sim::Tick looked_at_ = 0;
  bool is_due_to_shrink_ = false;
  sim::Fields counts_;
  int wounds_ = 0;
  int scored_ = 0;
  int least_scored_ = 0;
  std::vector<Hazard> hazards_;
  std::vector<sim::Entity> items_near_;
  std::set<std::pair<std::string, int>> taken_;
};

// Finds the keys, and measures the walk and the jump, on forks that are thrown away.
void learn_to_move(const Pilot& start, Handling& handling);
// Empty if he has no room to jump near there, or does not jump.
std::optional<Gait> measure_gait(const Pilot& from);

}  // namespace grading::mario
