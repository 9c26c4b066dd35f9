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

// A program is also looked at every frame, so the gaps vary, and no speed is in step with them.
constexpr int look_ms = 730;

Play begin(Lab& lab, const sim::Setup& setup) {
  Play play = lab.start(setup);
  play.watch_every(look_ms);
  return play;
}

Play begin(Lab& lab, std::uint64_t seed = 1) {
  return begin(lab, lab.game().setup(seed));
}

bool is_enabled(const sim::Observation& seen, std::string_view name) {
  const sim::Entity* button = sim::find_button(seen, name);
  return button && button->attributes.flag("enabled", true);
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
  // Its last steps may be far apart, and a game may show its result for a while before it pays.
  for (int rests = 0; rests < 5; ++rests) {
    if (!play.wait_until(is_still, run_on_ms + answer_ms)) return false;
    if (!play.wait_until(is_turning, answer_ms)) break;
  }
  const auto has_answered = [](const sim::Observation& seen) {
    return is_over(seen) || (is_enabled(seen, "spin") && money_in(seen).value_or(1) > 0);
  };
  play.wait_until(has_answered, pause_ms - answer_ms);
  return is_still(play.now());
}

// Some games disable Stop while the wheel gathers speed.
void await_stop_button(Play& play) {
  play.wait_until([](const auto& seen) { return is_still(seen) || is_enabled(seen, "stop"); },
                  run_on_ms);
}

// A wheel may stop by itself, or take no notice of a Stop that comes too soon.
bool halt(Play& play) {
  await_stop_button(play);
  if (is_still(play.now())) return let_rest(play);
  return play.press("stop") && (let_rest(play) || (play.press("stop") && let_rest(play)));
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
  // Exactly $0 is the boundary of the rule, which a game may pass by on its way into debt.
  enum class Goal { ruin, zero };

  Gambler(Lab& lab, Goal goal) : lab_(lab), wants_zero_(goal == Goal::zero), play_(start()) {}

  // Failing a lost game, one that has $0.
  Play search() {
    if (money_in(play_.now()).value_or(0) <= 0) return play_;
    if (!by_restarting() && !by_going_back()) by_starting_afresh();
    return is_ruined(play_.now()) && !wants_zero_ ? play_ : at_zero_.value_or(play_);
  }

 private:
  static constexpr int most_barren_spins = 80;  // Before any has cost money.

  int most_spins() const { return wants_zero_ ? 120 : 400; }
  int most_starts() const { return wants_zero_ ? 100 : 300; }

  Play start() {
    sim::Setup setup = lab_.game().setup(++starts_);
    if (lab_.takes("start_money")) setup.settings.set("start_money", 500);
    return begin(lab_, setup);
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
      play.watch_every(look_ms);
    }
    const std::string aimed_at = colour_in(play.now());
    is_stuck_ = !halt(play);
    stops_dead_ &= colour_in(play.now()) == aimed_at;
    const auto has = money_in(play.now());
    if (has == 0 && !at_zero_) at_zero_ = play;
    shows_no_debt_ |= has == 0 && had == 0 && colour_in(play.now()) == "grey";
    has_lost_ |= has < had;
    is_stuck_ |= !has_lost_ && ++barren_spins_ > most_barren_spins;
    const bool is_of_use = !wants_zero_ || has == 0 || (has > 0 && colour_in(play.now()) == "grey");
    return !is_stuck_ && has < had && is_of_use;
  }

  bool is_done() const {
    return is_stuck_ ||
           (wants_zero_ ? at_zero_.has_value() : shows_no_debt_ || is_ruined(play_.now()));
  }

  // The cheap way, where Restart works in the middle of a game.
  bool by_restarting() {
    const auto purse = money_in(play_.now());
    std::map<std::string, std::int64_t> payouts;
    for (int spins = 0; spins < most_spins(); ++spins) {
      const std::int64_t had = money_in(play_.now()).value_or(0);
      const bool has_lost = loses(play_);
      if (is_done()) return true;
      // A Restart that changes only what is shown makes the same colour seem to pay otherwise.
      const std::string colour = colour_in(play_.now());
      const std::int64_t paid = money_in(play_.now()).value_or(0) - had;
      if (std::ranges::count(required_colours, colour) > 0 &&
          payouts.try_emplace(colour, paid).first->second != paid) {
        return false;
      }
      if (has_lost) continue;
      if (!is_enabled(play_.now(), "restart")) return false;
      play_.press("restart");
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
    std::vector<std::optional<std::int64_t>>
        misses;  // By the money, as it may not follow the colour.
    for (int spins = 0; spins < most_spins() && starts_ < most_starts() && !is_done(); ++spins) {
      Play trial = play_;
      if (loses(trial) ? keeps_zero_in_reach(trial) || spins > 40
                       : !wants_zero_ && is_over(trial.now())) {
        play_ = trial;
        misses.clear();
        continue;
      }
      ++starts_;
      misses.push_back(money_in(trial.now()));
      const auto alike = std::ranges::count(misses, misses[0]);
      if (alike == proof_of_lots && alike == std::ssize(misses)) return false;
    }
    return true;
  }

  bool keeps_zero_in_reach(const Play& trial) const {
    const std::int64_t has = money_in(trial.now()).value_or(0);
    const std::int64_t loss = money_in(play_.now()).value_or(0) - has;
    return has <= 0 || colour_in(trial.now()) == "grey" || (loss > 0 && has % loss == 0);
  }

  void by_starting_afresh() {
    for (int spins = 0; spins < most_spins() && starts_ < most_starts() && !is_done(); ++spins) {
      if (!loses(play_) && !is_done()) play_ = start();
    }
  }

  Lab& lab_;
  bool wants_zero_;
  int starts_ = 0;
  Play play_;
  sim::Rng timing_;
  bool stops_dead_ = true;
  bool is_stuck_ = false;
  bool has_lost_ = false;
  int barren_spins_ = 0;
  std::optional<Play> at_zero_;
  bool shows_no_debt_ = false;
};

bool is_broke(const sim::Observation& seen) {
  return is_over(seen) || money_in(seen).value_or(1) <= 0;
}

bool has_skipped_zero(const Play& play) {
  bool was_in_debt = false;
  for (const Reading* frame : play.recording().frames()) {
    if (money_in(frame->seen) == 0) return false;
    was_in_debt |= money_in(frame->seen).value_or(0) < 0;
  }
  return was_in_debt;
}

// Unless that is what the handout has the colour pay, first games are played to show what it does.
void compare_payout(Lab& lab, const std::string& colour, std::int64_t paid, Recordings& runs) {
  constexpr int most_spins = 30;
  const auto required = std::ranges::find(required_colours, colour);
  if (colour.empty() || (required != required_colours.end() &&
                         handout_payouts[required - required_colours.begin()] == paid)) {
    return;
  }
  sim::Rng timing;
  try {
    Play play = begin(lab);
    for (int spins = 0; spins < most_spins && spin(play, timing); ++spins) {
      if (is_broke(play.now())) {
        play = begin(lab, spins + 2);
      } else if (colour_in(play.now()) == colour) {
        runs.push_back(play);
        return;
      }
    }
  } catch (const Mishap&) {
    // A crash in an ordinary spin is for the check of the payouts.
  }
}

// Each on a fork of the lost game. Spin comes first, as it often does nothing and needs no fork.
void try_after_losing(Lab& lab, Play play, Recordings& runs) {
  const Play lost = play;
  if (play.press("spin") && play.wait_until(is_turning, answer_ms)) {
    halt(play);
    runs.push_back(play);
    play = lost;
  }
  play.wait(answer_ms);
  play.mark(looked_for_restart);
  if (!play.press("restart")) {
    const Play before = play;
    for (const sim::Entity* button : before.now().all("button")) {
      if (button->attributes.text("name") != "other" || !is_broke(play.now())) continue;
      play = before;
      play.click(*button);
      play.wait(answer_ms);
    }
  }
  play.wait(answer_ms);
  sim::Rng timing;
  const Play restarted = play;
  const auto purse = money_in(play.now());
  bool has_spun = !is_broke(play.now()) && spin(play, timing);
  // On a line between two colours, it does not show what is due.
  for (int tries = 0; tries < 3 && has_spun && colour_in(play.now()).empty(); ++tries) {
    play = restarted;
    has_spun = spin(play, timing);
  }
  runs.push_back(play);
  if (const auto has = money_in(play.now()); has_spun && purse && has) {
    compare_payout(lab, colour_in(play.now()), *has - *purse, runs);
  }
}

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
  if (!spin(play, timing) || !set_going(play)) return {play};
  play.watch_every(look_ms);
  if (!play.wait_until(is_still, run_on_ms) || !let_rest(play)) return {play};
  // It does, so Stop is pressed as early as can be.
  play.watch_every(130);
  if (set_going(play)) halt(play);
  return {play};
}

Recordings land_on_every_colour(Lab& lab) {
  constexpr int fewest_spins = 12;
  constexpr int most_spins_for_others = 40;
  constexpr std::size_t most_games = 40;
  constexpr int most_unread = 20;
  int most_spins = trials_needed(least_colour_chance, required_colours.size());
  int unread = 0;  // Spins in a row that ended on no colour.
  std::set<std::string_view> missing(required_colours.begin(), required_colours.end());
  sim::Rng timing;
  Recordings games;
  Play play = begin(lab);
  if (const auto listed = colours_in(play.now()); !listed.empty()) {
    std::erase_if(missing, [&](std::string_view colour) { return !listed.contains(colour); });
    most_spins /= 4;  // No verdict then rests on a colour's never coming up.
  }
  // A rubric may give an amount for any other colour that goes past the pointer.
  std::set<std::string> passed;
  std::set<std::string> landed;
  for (int spins = 0; spins < (!missing.empty()   ? most_spins
                               : passed == landed ? fewest_spins
                                                  : most_spins_for_others);
       ++spins) {
    if (!spin(play, timing)) break;
    const std::string colour = colour_in(play.now());
    unread = colour.empty() ? unread + 1 : 0;
    if (unread > (colours_in(play.now()).empty() ? 0 : most_unread)) break;
    if (!colour.empty()) {
      landed.insert(colour);
      passed.insert(colour);
    }
    // The last spin of a game may not show what it paid.
    if (!is_broke(play.now())) missing.erase(colour);
    if (spins < fewest_spins) {
      for (const Reading* frame : play.recording().frames()) passed.insert(colour_in(frame->seen));
      passed.erase("");
    }
    if (!is_ruined(play.now())) continue;
    if (games.size() == most_games) break;
    games.push_back(play);
    play = begin(lab, games.size() + 1);
  }
  games.push_back(play);
  return games;
}

// Plain spins between the others show what each colour pays.
Recordings press_stop_again(Lab& lab) {
  Recordings games;
  sim::Rng timing;
  for (int spins = 0; spins < 16 && games.size() < 4;) {
    Play play = begin(lab, games.size() + 1);
    for (; spins < 16 && !is_ruined(play.now()); ++spins) {
      if (!set_going(play)) break;
      play.wait(timing.between(1'000, 4'000));
      await_stop_button(play);
      play.press("stop");
      const bool is_plain = spins % 2 == 0;
      play.wait(100);
      if (!is_plain) play.press("stop");
      if (!let_rest(play)) break;
      if (!is_plain && !is_over(play.now()) && play.press("stop")) let_rest(play);
    }
    games.push_back(play);
    if (!is_ruined(play.now())) break;
  }
  return games;
}

Recordings lose_everything(Lab& lab) {
  Play play = Gambler(lab, Gambler::Goal::ruin).search();
  if (!is_broke(play.now())) return {play};
  play.wait(pause_ms);
  Recordings runs;
  for (int dialogs = 0; dialogs < 3 && !sim::find_button(play.now(), "restart"); ++dialogs) {
    if (play.press("ok")) play.wait(answer_ms);
  }
  if (Play declined = play; declined.press("decline")) {
    declined.wait(answer_ms);
    if (declined.press("spin")) declined.wait(answer_ms);
    runs.push_back(declined);
  }
  try_after_losing(lab, play, runs);
  if (!has_skipped_zero(play)) return runs;
  Play at_zero = Gambler(lab, Gambler::Goal::zero).search();
  at_zero.wait(pause_ms);
  if (money_in(at_zero.now()) == 0) runs.push_back(at_zero);
  return runs;
}

}  // namespace grading::wheel
