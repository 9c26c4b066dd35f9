#include "grading/assignments/mario/reader/referee.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "grading/assignments/mario/rounds.hpp"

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
    signs.is_any |= outcome != Outcome::none || (is_striking && cause_ != Cause::none);
    if (outcome == Outcome::none && cause_ == Cause::none && is_playing() && usual_.size() < 200) {
      usual_.insert(gist);
    }
  };
  for (const Caption& caption : captions) consider(caption.text, false);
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
            : outcome == Outcome::lost || (outcome == Outcome::over && has_fatal_cause())
                ? sim::Status::lost
                : sim::Status::quit;
  ended_at_ = ms_;
}

void Referee::watch_mario(const sim::Observation& now, bool has_leapt) {
  const Box mario = area_of(*now.first("player"));
  const std::int64_t hp = now.fields.number("hp", 1);
  const std::int64_t coins = now.fields.number("coins");
  if (const std::optional<int> floor = lowest_floor(now)) floor_ = floor;
  const bool has_fallen = floor_ && mario.centre_y() > *floor_;
  const bool is_revived = cause_ == Cause::no_hp && hp > 0;
  if (cause_ != Cause::none && (has_leapt || is_revived)) {
    // Put back with what he had, he plays on. With nothing to tell by, it may be a new game.
    const bool plays_on = (coins > 0 && coins >= coins_at_cause_) || (hp > 0 && hp < full_hp_);
    if (!plays_on || signs_since_) end(Outcome::none);
    has_leapt_since_ = true;
    cause_ = Cause::none;
    return;
  }
  if (cause_ == Cause::fall && !has_fallen) cause_ = Cause::none;
  const Cause cause = hp <= 0                      ? Cause::no_hp
                      : has_fallen                 ? Cause::fall
                      : is_at_the_flag(mario, now) ? Cause::pole
                                                   : Cause::none;
  if (cause == Cause::none || cause == cause_ || (cause_ != Cause::none && cause_ != Cause::pole)) {
    return;
  }
  cause_ = cause;
  caused_at_ = ms_;
  coins_at_cause_ = coins;
}

void Referee::rule_on(Reading& reading, const scene::Scene& screen,
                      const std::vector<Caption>& captions, bool is_dying, int ms) {
  sim::Observation& now = reading.seen;
  ms_ += ms;
  const sim::Entity* player = now.first("player");
  if (!has_begun_ && !player) return;
  if (!has_begun_) {
    full_hp_ = now.fields.number("hp");
    mario_ = player->position;
    start_x_ = mario_.x;
  }
  const sim::Vector3 before = std::exchange(mario_, player ? player->position : mario_);
  const bool has_leapt =
      std::abs(mario_.x - before.x) > longest_stride || before.y - mario_.y > longest_stride;
  if (mario_.x != before.x) walked_at_ = ms_;
  const Signs signs = signs_on(screen, captions);
  has_begun_ = true;
  if (signs.is_any || is_dying) signs_seen_at_ = ms_;

  if (is_playing()) {
    has_leapt_since_ = false;
    if (!signs.is_any) signs_since_.reset();
    if (signs.is_any && !signs_since_) signs_since_ = ms_;
    const bool is_due = has_fatal_cause() && ms_ - caused_at_ >= settled_ms;
    if (signs.outcome == Outcome::won || signs.outcome == Outcome::lost ||
        (signs_since_ && (is_due || has_leapt || ms_ - *signs_since_ >= wait_for_words_ms))) {
      end(signs.outcome);
      has_leapt_since_ = has_leapt;
    } else if (is_due && is_dying) {
      end(Outcome::lost);
    } else if (player) {
      watch_mario(now, has_leapt);
    }
  } else {
    has_leapt_since_ |= has_leapt || (mario_.x != before.x && std::abs(mario_.x - start_x_) < 10);
    if (player && has_leapt_since_ && !signs.is_any && !is_dying &&
        ms_ - ended_at_ >= shortest_ending_ms &&
        (!floor_ || area_of(*player).centre_y() < *floor_)) {
      status_ = sim::Status::playing;
      cause_ = Cause::none;
      signs_since_.reset();
    }
  }

  now.status = status_;
  if (is_playing() && !player && cause_ == Cause::none) {
    reading.doubts.push_back({"Mario is not to be seen."});
  } else if (status_ == sim::Status::quit || (!is_playing() && ms_ - signs_seen_at_ > 1'000)) {
    reading.doubts.push_back(
        {"The game seems to have ended or begun again, but does not say how."});
  } else if (is_playing() && cause_ != Cause::none && ms_ - caused_at_ >= settled_ms &&
             (ms_ - walked_at_ > 1'000 || cause_ == Cause::fall)) {
    reading.doubts.push_back({"The game may have ended without saying so."});
  }
}

bool Referee::accept_exit(sim::Observation& now) {
  if (is_playing() && cause_ == Cause::none && !signs_since_) return false;
  if (is_playing()) end(Outcome::none);
  now.status = status_;
  return true;
}

}  // namespace grading::mario
