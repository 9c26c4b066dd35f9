#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string_view>

#include "grading/checks/play.hpp"
#include "sim/games/mario/bot/planner.hpp"

namespace grading::mario {

// Runs errands on any map, staged or a student's own, with the planner of the game's bot. Unlike
// the bot it looks only once a frame, and it goes wherever it is sent, danger included. Nothing is
// promised: an errand says whether it was carried out, and all end when the round or the time does.
class Pilot {
 public:
  static constexpr int look_ms = 30;
  using Wanted = std::function<bool(const sim::Entity&)>;

  // Presses Start if there is one, finds the keys, and measures the walk and the jump.
  Pilot(Play play, int most_seconds);

  // Heads for the flag pole, short of touching it, until one that was not found before is near.
  std::optional<sim::Entity> find(const Wanted& wanted, const std::function<bool()>& give_up = {});
  std::optional<sim::Entity> find(std::string_view kind);

  bool touch(const sim::Entity& thing);
  bool stand_on(const sim::Entity& brick);
  bool bump(const sim::Entity& brick);
  bool push_against(const sim::Entity& solid);
  void walk_off(const sim::Entity& brick);
  void jump_twice();
  void go_to_the_flag();

  // These are for mushrooms. `approach` ends on open ground with it, at most `gap` pixels away.
  bool approach(int id, int gap);
  void chase(int id, const Condition& done, int most_ms);
  // From now on a chase keeps to the edge of its quarry.
  void only_graze() { grazes_ = true; }
  void back_away(int id);
  void jump_on(int id);

  // Clicks on that place in the level.
  void shoot_at(sim::Point place);
  void wait(int ms);

  bool is_flying() const;  // The round goes on, Mario can be steered, and there is time left.
  std::int64_t field(std::string_view name) const { return now().fields.number(name); }
  const sim::Observation& now() const { return play_.now(); }
  // From before the walk and the jump were measured, during which he may have met something.
  const sim::Observation& at_first() const { return at_first_; }
  const sim::Entity* entity(int id) const;
  sim::Point middle() const;
  // Whether a walk would take Mario from one to the other.
  bool is_open_between(const sim::Entity& one, const sim::Entity& other) const;
  bool is_before_hole(const sim::Entity& brick) const;
  Play& play() { return play_; }

 private:
  using Box = sim::mario::Box;

  static constexpr int longest_move_looks = 130;

  static int sign_of(int number) { return number > 0 ? 1 : number < 0 ? -1 : 0; }

  bool is_playing() const;
  int stoop_room() const { return is_on_own_map_ ? box_.height / 8 : 0; }
  void look(sim::Tick ticks_passed);
  void step(int direction, bool jump, int ticks = look_ms / 10);
  void step_towards(int x, bool jump);
  void settle();
  bool measure_walk();
  bool measure_jump();
  void make(const sim::mario::Move& move);
  bool jumps_fully_on_a_tap();
  void measure_jump_anew();
  bool has_fallen() const;
  bool was_hurt_or_lost(const Pilot& before) const;
  bool has_wasted_a_meal(const Pilot& before) const;
  void go_back_to(const Pilot& before);
  bool break_a_brick();
  bool turn_the_page();
  bool reach(sim::mario::Goals goals, const std::function<bool()>& stop = {});
  bool is_open_between(const Box& one, const Box& other) const;

  Play play_;
  sim::Observation at_first_;
  bool is_on_own_map_;
  sim::Tick deadline_;
  sim::KeySet left_, right_, up_;
  sim::mario::Memory memory_;
  sim::mario::Planner planner_;
  sim::mario::Gait gait_;
  Box box_;       // Lifted out of the floor in a game that lets Mario sink into it.
  int sink_ = 0;  // By this much.
  bool grazes_ = false;
  bool taps_to_jump_ = false;
  int small_height_ = 0;
  int measured_height_ = 0;  // His, when the jump was measured.
  int wasted_meals_ = 0;
  int retreats_ = 0;
  int level_looks_ = 0;
  bool is_grounded_ = false;
  bool may_touch_pole_ = false;
  int furthest_x_ = 0;
  std::map<int, int> found_;  // How far he must have come before each is worth another try.
  std::optional<int> last_found_;
  bool lacks_a_way_ = false;
};

}  // namespace grading::mario
