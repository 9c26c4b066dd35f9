#pragma once

#include "grading/assignments/geometry/rounds.hpp"

// Each is given the rounds of the part that its rule is about.
namespace grading::geometry {

// What one press of a key did. With no `finding`, it surely did nothing.
struct Trial {
  const Round* round = nullptr;
  KeySet key = 0;
  Tick tick = 0;
  std::optional<Finding> finding;
};

// Two keys that the handout offers for one deed.
struct Control {
  KeySet key = 0;
  KeySet other_key = 0;
  std::string_view deed;  // "turn the player clockwise"
};

// Either key will do, with a note, unless it is strict.
Finding judge_control(const std::vector<Trial>& trials, const Control& control, bool is_strict);
// The worse of the two, with the notes of both, and the message if both pass.
Finding both(Finding first, Finding second, std::string message);
// A `review` if the player's `heading` seems to be reported in another way than the page's.
std::optional<Finding> doubt_heading(const Rounds& rounds);

// steering_judges.cpp
Finding judge_turn(const Rounds& rounds, bool is_strict);
Finding judge_glide(const Rounds& rounds, bool is_strict);
Finding judge_steering(const Rounds& rounds, bool is_strict);
Finding judge_camera(const Rounds& rounds);

// world_judges.cpp
Finding judge_centre(const Rounds& rounds);
Finding judge_walls(const Rounds& rounds);
Finding judge_maze(const Rounds& rounds);
Finding judge_oscillate(const Rounds& rounds);
Finding judge_sinusoidal(const Rounds& rounds);
Finding judge_out_of_step(const Rounds& rounds);

// action_judges.cpp
Finding judge_jump(const Rounds& rounds);
Finding judge_air_jump(const Rounds& rounds);
Finding judge_shoot(const Rounds& rounds);

// scoring_judges.cpp
Finding judge_collect(const Rounds& rounds);
Finding judge_count(const Rounds& rounds);
Finding judge_shot_scores(const Rounds& rounds);
Finding judge_win(const Rounds& rounds);
Finding judge_quota(const Rounds& rounds);
Finding judge_touch_kills(const Rounds& rounds);
Finding judge_explosion(const Rounds& rounds);

// menu_judges.cpp
// A scenario marks this at the program's start. A trace may begin anywhere, and be made in Unity's
// editor, where nothing can end the program.
constexpr std::string_view launch_mark = "launch";
Finding judge_menu(const Runs& runs);
Finding judge_quit_button(const Runs& runs);
Finding judge_restart(const Runs& runs);
Finding judge_quit_keys(const Rounds& rounds, bool is_strict);
Finding judge_back_to_menu(const Rounds& rounds);
Finding judge_end_message(const Rounds& rounds);
Finding judge_delay(const Rounds& rounds, int least_ms, int most_ms);
Finding judge_dim(const Rounds& rounds);

}  // namespace grading::geometry
