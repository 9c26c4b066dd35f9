#include <algorithm>
#include <set>

#include "grading/assignments/wheel/checks.hpp"
#include "grading/assignments/wheel/spins.hpp"
#include "grading/checks/chance.hpp"
#include "sim/core/buttons.hpp"
#include "sim/core/rng.hpp"

namespace grading::wheel {
namespace {

bool is_still(const sim::Observation& seen) {
  return !is_turning(seen);
}

// Each of these says whether the wheel did as it was told.
bool set_going(Play& play) {
  for (int attempt = 0; attempt < 2; ++attempt) {
    if (attempt > 0) play.wait(pause_ms);
    if (!play.press("spin")) return false;
    if (play.wait_until(is_turning, answer_ms)) return true;
  }
  return false;
}

bool let_rest(Play& play) {
  if (!play.wait_until(is_still, run_on_ms + answer_ms)) return false;
  play.wait(answer_ms);
  return true;
}

// Some games disable Stop while the wheel gathers speed.
void await_stop_button(Play& play) {
  const auto can_be_pressed = [](const sim::Observation& seen) {
    const sim::Entity* stop = sim::find_button(seen, "stop");
    return is_still(seen) || (stop && stop->attributes.flag("enabled", true));
  };
  play.wait_until(can_be_pressed, run_on_ms);
}

bool halt(Play& play) {
  await_stop_button(play);
  return play.press("stop") && let_rest(play);
}

// Stop is timed at random, as some wheels have no other chance in them.
bool spin(Play& play, sim::Rng& timing) {
  if (!set_going(play)) return false;
  play.wait(timing.between(1'000, 4'000));
  return halt(play);
}

// Looks for a game that is lost. A fair wheel pays well, so that takes many fresh starts.
class Gambler {
 public:
  explicit Gambler(Lab& lab) : lab_(lab), play_(start()) {}

  Play ruin() {
    if (!by_restarting() && !by_going_back()) by_starting_afresh();
    return play_;
  }

 private:
  static constexpr int most_spins = 300;
  static constexpr int most_starts = 60;

  Play start() {
    sim::Setup setup = lab_.game().setup(++starts_);
    if (lab_.takes("start_money")) setup.settings.set("start_money", 500);
    return lab_.start(setup);
  }

  // Whether it cost money. A wheel that stops dead is aimed at the colour that has done so before.
  bool loses(Play& play) {
    const auto had = money_in(play.now());
    is_stuck_ = !had || !set_going(play);
    if (is_stuck_) return false;
    play.wait(timing_.between(1'000, 4'000));
    if (stops_dead_) {
      play.watch_every(30);
      play.wait_until([](const auto& seen) { return colour_in(seen) == "grey"; }, 3'000);
      play.watch_every(500);
    }
    const std::string aimed_at = colour_in(play.now());
    is_stuck_ = !halt(play);
    stops_dead_ &= colour_in(play.now()) == aimed_at;
    return !is_stuck_ && money_in(play.now()) < had;
  }

  bool is_done() const { return is_stuck_ || is_ruined(play_.now()); }

  // The cheap way, where Restart works in the middle of a game.
  bool by_restarting() {
    const auto purse = money_in(play_.now());
    for (int spins = 0; spins < most_spins; ++spins) {
      const bool has_lost = loses(play_);
      if (is_done()) return true;
      if (has_lost) continue;
      if (!play_.press("restart")) return false;
      play_.wait(answer_ms);
      if (money_in(play_.now()) != purse) return false;
    }
    return false;
  }

  // Keeps each loss, and tries the next spin again with other timing until it is one too. It gives
  // up on a wheel that draws lots whatever the timing.
  bool by_going_back() {
    constexpr int proof_of_lots = 4;
    play_ = start();
    std::vector<std::string> misses;
    for (int spins = 0; spins < most_spins && starts_ < most_starts && !is_done(); ++spins) {
      Play trial = play_;
      if (loses(trial) || is_ruined(trial.now())) {
        play_ = trial;
        misses.clear();
        continue;
      }
      ++starts_;
      misses.push_back(colour_in(trial.now()));
      const auto alike = std::ranges::count(misses, misses[0]);
      if (alike == proof_of_lots && alike == std::ssize(misses)) return false;
    }
    return true;
  }

  void by_starting_afresh() {
    for (int spins = 0; spins < most_spins && starts_ < most_starts && !is_done(); ++spins) {
      if (!loses(play_) && !is_done()) play_ = start();
    }
  }

  Lab& lab_;
  int starts_ = 0;
  Play play_;
  sim::Rng timing_;
  bool stops_dead_ = true;
  bool is_stuck_ = false;
};

}  // namespace

Recordings look_at_the_start(Lab& lab) {
  Play play = lab.start();
  play.wait(answer_ms);
  return {play};
}

// The last spin is left alone, to show whether the wheel would have stopped anyway.
Recordings spin_and_stop(Lab& lab) {
  Play play = lab.start();
  sim::Rng timing;
  play.watch_every(130);  // No round speed of a wheel is in step with this.
  if (spin(play, timing) && set_going(play)) play.wait_until(is_still, run_on_ms);
  return {play};
}

Recordings land_on_every_colour(Lab& lab) {
  constexpr int fewest_spins = 12;
  constexpr int most_spins_for_others = 40;
  constexpr std::size_t most_games = 10;
  const int most_spins = trials_needed(least_colour_chance, required_colours.size());
  std::set<std::string_view> missing(required_colours.begin(), required_colours.end());
  sim::Rng timing;
  Recordings games;
  Play play = lab.start();
  // A rubric may give an amount for any other colour that goes past the pointer.
  std::set<std::string> passed;
  std::set<std::string> landed;
  for (int spins = 0; spins < (!missing.empty()   ? most_spins
                               : passed == landed ? fewest_spins
                                                  : most_spins_for_others);
       ++spins) {
    if (!spin(play, timing) || colour_in(play.now()).empty()) break;
    missing.erase(colour_in(play.now()));
    landed.insert(colour_in(play.now()));
    passed.insert(colour_in(play.now()));
    if (spins < fewest_spins) {
      for (const Reading* frame : play.recording().frames()) passed.insert(colour_in(frame->seen));
      passed.erase("");
    }
    if (!is_ruined(play.now())) continue;
    if (play.press("restart")) play.wait(answer_ms);
    if (!is_ruined(play.now())) continue;
    if (games.size() == most_games) break;
    games.push_back(play);
    play = lab.start(games.size() + 1);
  }
  games.push_back(play);
  return games;
}

// Plain spins between the others show what each colour pays.
Recordings press_stop_again(Lab& lab) {
  Recordings games;
  sim::Rng timing;
  for (int spins = 0; spins < 16 && games.size() < 4;) {
    Play play = lab.start(games.size() + 1);
    for (; spins < 16 && !is_ruined(play.now()); ++spins) {
      if (!set_going(play)) break;
      play.wait(timing.between(1'000, 4'000));
      await_stop_button(play);
      play.press("stop");
      const bool is_plain = spins % 2 == 0;
      play.wait(100);
      if (!is_plain) play.press("stop");
      if (!let_rest(play)) break;
      if (!is_plain) halt(play);
    }
    games.push_back(play);
    if (!is_ruined(play.now())) break;
  }
  return games;
}

Recordings lose_everything(Lab& lab) {
  Play play = Gambler(lab).ruin();
  if (!is_ruined(play.now())) return {play};
  play.wait(pause_ms);
  Recordings runs;
  const Play ruined = play;
  if (play.press("spin") && play.wait_until(is_turning, answer_ms)) {
    halt(play);
    runs.push_back(play);
    play = ruined;
  }
  if (play.press("restart")) {
    play.wait(answer_ms);
    sim::Rng timing;
    if (!is_ruined(play.now())) spin(play, timing);
  }
  runs.push_back(play);
  return runs;
}

}  // namespace grading::wheel
