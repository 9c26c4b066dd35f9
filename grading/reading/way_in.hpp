#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "grading/reading/words.hpp"
#include "grading/scene/stage.hpp"

// The way from a window's start, through its title and menus, to where play begins.
namespace grading::reading {

// How long a step is while a program is tried out.
constexpr int trial_step_ms = 30;

// One thing to do before play begins.
struct Opening {
  std::optional<sim::Point> click;
  std::string key;
  int wait_ms = 300;
  std::string text;  // Typed after the click.

  void perform(scene::Stage& stage) const;
};

using Way = std::vector<Opening>;

struct WayIn {
  // If play was not reached, it leads to a crash where one was met, so that `starts` meets it too.
  Way way;
  std::optional<scene::Stage> playing;
};

// A window may show one though play has begun, or as the very button that is to be tested.
enum class StartButton { leads_to_play, is_part_of_play };

// Tries buttons and keys on forks until `can_play`, which may throw Fault.
WayIn find_way_in(const scene::Stage& launched, const sim::Fields& hints, const Words& words,
                  const std::function<bool(const scene::Stage&)>& can_play,
                  StartButton start_button = StartButton::leads_to_play);

// Those of every window's reader: `start.key`, `start.x` and `start.y`, which begin the way, and
// `words.MEANING` for its files of words.
HintSchema window_hints(const std::vector<std::string_view>& word_files);

// For a hint that names a key. `hinted_key` gives it as events name it.
void check_key(const sim::Field& hint, const Hints& all);
std::string hinted_key(const sim::Fields& hints, std::string_view name);

}  // namespace grading::reading
