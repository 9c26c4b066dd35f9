#include "grading/assignments/sokoban/discovery/trial.hpp"

#include <bit>

namespace grading::sokoban {
namespace {

// Some games block for their whole lockout before they draw the move.
constexpr int reaction_ms = 370;
constexpr std::size_t least_change = 4;

}  // namespace

Press Press::past_lockout(sim::KeySet key, int hold_ms) {
  return {key, hold_ms, std::max(450, hold_ms + 100)};
}

void Press::play(RecordedSubject& recorded) const {
  recorded.hold(key, hold_ms);
  recorded.wait(total_ms - hold_ms);
}

std::string key_name(const sim::GameInfo& game, sim::KeySet key) {
  return std::string(key == 0 ? "" : game.keys[std::countr_zero(key)]);
}

Trial::Trial(const RecordedSubject& start, int hold_ms)
    : start_(start), hold_ms_(hold_ms), idle_{start, nullptr, {0, 0, hold_ms + reaction_ms}} {
  // Only the second half counts as motion: a scene may still be arriving in the first.
  idle_.recorded.wait(hold_ms);
  motion_.watch(idle_.recorded, reaction_ms);
  const Screen last_watched = idle_.recorded.now().picture;
  idle_.screen = look(idle_.recorded);
  if (!motion_.none()) {
    motion_.add(*last_watched, *idle_.screen);
    motion_.add(*last_watched, *idle_.recorded.now().picture);
  }
  idle_.press.total_ms = static_cast<int>(idle_.recorded.elapsed_ms() - start.elapsed_ms());
}

Trial::Outcome Trial::press(sim::KeySet key, int hold_ms) const {
  Outcome outcome{start_, nullptr, {key, hold_ms, hold_ms_ + reaction_ms}};
  outcome.press.play(outcome.recorded);
  outcome.screen = look(outcome.recorded);
  outcome.press.total_ms = static_cast<int>(outcome.recorded.elapsed_ms() - start_.elapsed_ms());
  outcome.changed = changed_pixels(*idle_.screen, *outcome.screen).size();
  return outcome;
}

bool Trial::has_acted(const Outcome& outcome) const {
  return motion_.changes(*idle_.screen, *outcome.screen).size() >= least_change ||
         outcome.is_new_scene();
}

std::optional<Trial::Outcome> Trial::reaction_to(sim::KeySet key, int hold_ms) const {
  Outcome outcome = press(key, hold_ms);
  return has_acted(outcome) ? std::optional(std::move(outcome)) : std::nullopt;
}

std::optional<Trial::Outcome> Trial::press_once(sim::KeySet key, int& shortest_ms) const {
  const std::optional<Outcome> firm = reaction_to(key, hold_ms_);
  return firm ? std::optional(cut_to_once(*firm, shortest_ms)) : std::nullopt;
}

Trial::Outcome Trial::cut_to_once(const Outcome& firm, int& shortest_ms) const {
  const auto same_as_firm = [&](const Outcome& other) {
    return motion_.changes(*firm.screen, *other.screen).size() < least_change;
  };
  // A press at most twice as long as one that is missed cannot be polled twice.
  std::optional<Outcome> brief;
  int missed = 0;
  int seen = hold_ms_;
  for (int hold = std::min(shortest_ms, seen / 2); seen > std::max(1, 2 * missed);) {
    if (auto outcome = reaction_to(firm.press.key, hold)) {
      const bool at_first_guess = seen == hold_ms_ && missed == 0;
      brief = std::move(outcome);
      seen = hold;
      if (at_first_guess && same_as_firm(*brief)) break;
    } else {
      missed = hold;
    }
    hold = missed == 0 ? std::max(1, seen / 4) : std::min((seen + 1) / 2, missed * 4);
  }
  shortest_ms = seen;
  return brief && !same_as_firm(*brief) ? *brief : firm;
}

}  // namespace grading::sokoban
