#include "grading/assignments/mario/reader/referee.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "grading/assignments/mario/geometry.hpp"

namespace grading::mario {
namespace {

using scene::Node;
using Role = scene::Look::Role;

// "Game over" may be followed by how it went. All must be settled before a judge stops waiting.
constexpr int wait_for_words_ms = 1'500;
constexpr int settled_ms = ending_ms - 500;
constexpr int shortest_ending_ms = 150;

}  // namespace

Referee::Signs Referee::signs_on(const scene::Scene& screen, const std::vector<Caption>& captions) {
  Signs signs{.is_any = screen.has_dialog || screen.size.x == 0};
  std::set<Outcome> said;
  const auto consider = [&](const std::string& text, bool is_striking) {
    const std::string gist = without_digits(text);
    if (!has_begun_) usual_.insert(gist);
    if (usual_.contains(gist)) return;
    const Outcome outcome = outcome_in(text, *words_);
    said.insert(outcome);
    signs.is_any |= outcome != Outcome::none ||
                    (is_striking && (cause_ != Cause::none || is_on_his_last_legs_));
    signs.names += gist + '\n';
    if (outcome == Outcome::none && cause_ == Cause::none && !is_on_his_last_legs_ &&
        is_playing() && usual_.size() < 200) {
      usual_.insert(gist);
    }
  };
  for (const Caption& caption : captions) {
    // Words that are not understood, after a cause, are most likely those of an ending.
    const bool has_words = std::ranges::count_if(spaced(caption.text), is_letter) > 2;
    consider(caption.text, has_words && counters_in(caption.text, *words_).empty());
  }
  for (const Node& node : screen.nodes) {
    const bool is_button = node.look->role == Role::button;
    const bool is_large = node.is_art() && node.width >= 150 && node.height >= 40;
    if (!(is_button || is_large) || !screen.shows(node)) continue;
    const std::string name = node.look->name();
    consider(name + ' ' + node.look->text,
             is_button || purpose_of(*node.look, *words_) != Purpose::none ||
                 (node.width >= 300 && node.height >= 100 && kind_in_name(name, *words_).empty()));
  }
  if (!said.empty()) signs.outcome = *said.rbegin();
  if (said.contains(Outcome::won) && said.contains(Outcome::lost)) signs.outcome = Outcome::over;
  return signs;
}

void Referee::end(Outcome outcome) {
  status_ = outcome == Outcome::won ? sim::Status::won
            : outcome == Outcome::lost || ((outcome == Outcome::over || signs_since_) &&
                                           (has_fatal_cause() || is_on_his_last_legs_))
                ? sim::Status::lost
                : sim::Status::quit;
  ended_at_ = ms_;
}

void Referee::watch_mario(const sim::Observation& now, bool has_leapt) {
  const Box mario = area_of(*now.first("player"));
  const std::int64_t hp = now.fields.number("hp", 1);
  const std::int64_t coins = now.fields.number("coins");
  floor_ = std::max(floor_, lowest_floor(now));
  const bool has_fallen = floor_ && mario.centre_y() > *floor_;
  const bool is_put_back =
      has_leapt && (cause_ != Cause::none || std::abs(mario.x - start_x_) < 100);
  if (is_put_back || (cause_ == Cause::no_hp && hp > 0)) {
    // Put back with what he had, he plays on. With nothing to tell by, it may be a new game.
    const bool plays_on = (coins != first_coins_ && coins == coins_) || (hp > 0 && hp < full_hp_);
    if (!plays_on || signs_since_) end(Outcome::none);
    has_leapt_since_ = true;
    cause_ = Cause::none;
    return;
  }
  coins_ = coins;
  const Cause cause = hp <= 0                      ? Cause::no_hp
                      : has_fallen                 ? Cause::fall
                      : is_at_the_flag(mario, now) ? Cause::pole
                                                   : Cause::none;
  // He may be thrown up out of a hole as he dies, so only walking on shows that he has got out.
  if (cause_ == Cause::fall && !has_fallen && walked_at_ == ms_ && ms_ - caused_at_ > 1'500)
    cause_ = Cause::none;
  if (cause == Cause::none || cause == cause_ || has_fatal_cause()) return;
  cause_ = cause;
  caused_at_ = ms_;
}

void Referee::watch_the_world(const sim::Observation& now) {
  std::int64_t places = 0;
  for (const sim::Entity* toxic : now.all("toxic_mushroom")) places += toxic->position.x;
  if (std::exchange(toxic_places_, places) != places) stirred_at_ = ms_;
}

void Referee::await_an_ending(const sim::Observation& now, const Signs& signs, bool has_leapt,
                              bool is_dying) {
  has_leapt_since_ = false;
  // What was up until he was put back has still been said.
  if (!signs.is_any && !has_leapt) signs_since_.reset();
  if (signs.is_any && !signs_since_) signs_since_ = ms_;
  const bool is_due = has_fatal_cause() && ms_ - caused_at_ >= settled_ms;
  if (signs.outcome == Outcome::won || signs.outcome == Outcome::lost ||
      (signs.outcome == Outcome::over && has_fatal_cause()) ||
      (signs_since_ && (is_due || has_leapt || ms_ - *signs_since_ >= wait_for_words_ms))) {
    end(signs.outcome);
    has_leapt_since_ = has_leapt;
  } else if (is_due && is_dying) {
    end(Outcome::lost);
  } else if (now.first("player")) {
    watch_mario(now, has_leapt);
  }
  // A game may end without drawing the last HP's loss.
  if (const sim::Entity* player = now.first("player")) {
    is_on_his_last_legs_ = now.fields.number("hp") == 1 &&
                           has_one_in(now, "toxic_mushroom", grown(area_of(*player), 25));
  }
}

std::optional<Doubt> Referee::doubt_about(const sim::Observation& now) const {
  if (is_playing() && !now.first("player") && cause_ == Cause::none) {
    return Doubt{"Mario is not to be seen."};
  }
  if (status_ == sim::Status::quit) {
    return Doubt{"The game seems to have ended or begun again, but does not say how.", "ending",
                 true};
  }
  const bool has_stopped =
      ms_ - std::max(cause_ == Cause::fall ? 0 : walked_at_, stirred_at_) > 1'000;
  if (is_playing() && cause_ != Cause::none && ms_ - caused_at_ >= settled_ms && has_stopped) {
    return Doubt{"The game may have ended without saying so.", "ending", true};
  }
  return std::nullopt;
}

void Referee::rule_on(Reading& reading, const scene::Scene& screen,
                      const std::vector<Caption>& captions, bool is_dying, int ms) {
  sim::Observation& now = reading.seen;
  ms_ += ms;
  const sim::Entity* player = now.first("player");
  if (!has_begun_ && !player) return;
  if (!has_begun_) {
    full_hp_ = now.fields.number("hp");
    first_coins_ = now.fields.number("coins");
    mario_ = area_of(*player);
    start_x_ = mario_.x;
  }
  const Box before = std::exchange(mario_, player ? area_of(*player) : mario_);
  const bool has_leapt = is_a_leap(before, mario_);
  if (mario_.x != before.x) walked_at_ = ms_;
  watch_the_world(now);
  const Signs signs = signs_on(screen, captions);
  has_begun_ = true;
  if (signs.is_any) last_signs_ = signs.names;

  if (is_playing()) {
    await_an_ending(now, signs, has_leapt, is_dying);
  } else {
    const bool is_told = signs.outcome == Outcome::won || signs.outcome == Outcome::lost;
    if (status_ == sim::Status::quit && is_told) end(signs.outcome);
    const bool is_at_the_start = std::abs(mario_.x - start_x_) < 10;
    has_leapt_since_ |=
        has_leapt ||
        (is_at_the_start && (mario_.x != before.x || now.fields.number("hp") == full_hp_));
    if (player && has_leapt_since_ && !signs.is_any && !is_dying &&
        ms_ - ended_at_ >= shortest_ending_ms && (!floor_ || mario_.centre_y() < *floor_)) {
      status_ = sim::Status::playing;
      cause_ = Cause::none;
      is_on_his_last_legs_ = false;
      signs_since_.reset();
      last_signs_.clear();
    }
  }
  now.status = status_;
  if (!is_playing()) now.fields.set("ending_signs", last_signs_);
  if (std::optional<Doubt> doubt = doubt_about(now)) reading.doubts.push_back(std::move(*doubt));
}

bool Referee::accept_exit(sim::Observation& now) {
  if (is_playing() && cause_ == Cause::none && !signs_since_) return false;
  if (is_playing()) end(Outcome::none);
  now.status = status_;
  return true;
}

}  // namespace grading::mario
