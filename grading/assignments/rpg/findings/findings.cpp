#include "grading/assignments/rpg/findings/findings.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grading/assignments/rpg/scenarios.hpp"
#include "grading/checks/chance.hpp"
#include "sim/core/text.hpp"

namespace grading::rpg {

std::pair<const Turn*, int> persist(Expedition& trip, Hero& hero, const Turn& move,
                                    const std::function<bool(const Turn&)>& is_done) {
  const int needed = trials_needed(least_chance);
  const Turn* last = &move;
  int tries = 0;
  for (std::uint64_t seed = 1; seed <= most_games && tries < needed; ++seed) {
    const Node* start = seed == 1 ? move.from : trip.first_turn_with_seed(hero, seed);
    const Turns turns = start ? hero.fighter.keep_repeating(
                                    *start, move, std::min(needed - tries, needed / 2), is_done)
                              : Turns{};
    if (turns.empty()) continue;
    tries += static_cast<int>(turns.size());
    if (is_done(*(last = turns.back()))) break;
  }
  return {last, tries};
}

Shown absent(Expedition& trip, const Node& at, std::initializer_list<std::string_view> meanings,
             std::string message) {
  if (!trip.is_mapped())
    return unclear(at, message + " But not all of the game could be explored.");
  for (const std::string_view meaning : meanings) {
    const std::string choice = trip.traces.unseen_choice(meaning, trip.labels_seen());
    if (!choice.empty())
      return unclear(at, fmt::format("{} But the source has the text {}, which no menu showed.",
                                     message, sim::excerpt(choice)));
  }
  return broken(at, std::move(message));
}

const Turn* earliest(const Turns& turns, const std::function<bool(const Turn&)>& fits) {
  const Turn* best = nullptr;
  for (const Turn* turn : turns) {
    if ((!best || turn->to().depth < best->to().depth) && fits(*turn)) best = turn;
  }
  return best;
}

}  // namespace grading::rpg
