#include "grading/assignments/rpg/explorer/fighter.hpp"

#include <algorithm>

namespace grading::rpg {
namespace {

constexpr std::size_t most_turns_in_a_duel = 120;
constexpr int most_turns_in_vain = 12;

bool is_a_win(const Turns& turns) {
  return !turns.empty() && turns.back()->result == Turn::Result::won;
}

// In thousandths of a fighter's health.
std::int64_t worth_of(const Turn& turn) {
  constexpr std::int64_t all = 1'000'000;
  if (turn.result == Turn::Result::won) return all;
  if (!turn.goes_on())
    return turn.result == Turn::Result::decided ? -all / 2
           : turn.result == Turn::Result::lost  ? -all
                                                : -2 * all;
  if (turn.uses_a_file()) return -all / 2;
  return 1'000 * turn.dealt / std::max<std::int64_t>(turn.before.foe.value_or(100), 1) -
         600 * turn.suffered / std::max<std::int64_t>(turn.before.hero.value_or(1'000), 1);
}

}  // namespace

const Turn* Fighter::note(const Turn* turn) {
  if (turn && known_.insert(turn).second) tried_.push_back(turn);
  return turn;
}

Turns Fighter::try_all(const Node& node) {
  Turns turns = referee_.try_all(node);
  for (const Turn* turn : turns) note(turn);
  return turns;
}

const Turn* Fighter::repeat(const Node& node, const Turn& earlier) {
  return note(referee_.repeat(node, earlier));
}

Turns Fighter::keep_repeating(const Node& start, const Turn& earlier, int most,
                              const std::function<bool(const Turn&)>& is_enough) {
  Turns turns;
  for (const Node* node = &start; std::ssize(turns) < most && !map_.is_spent();) {
    const Turn* turn = repeat(*node, earlier);
    if (!turn) break;
    turns.push_back(turn);
    if (!turn->goes_on() || (is_enough && is_enough(*turn))) break;
    node = &turn->to();
  }
  return turns;
}

// A way out is best tried on a wounded foe, which can be told from the next. So it is left for
// later.
const Turn* Fighter::first_that_wounds(const Node& node) {
  std::vector<Option> options = node.options();
  std::ranges::stable_sort(options, {}, [&](const Option& option) {
    const std::string_view meaning = map_.words().meaning_of(option.label);
    return meaning == "attack"                                          ? 0
           : meaning == "skill" || meaning == "duel" || meaning.empty() ? 1
                                                                        : 2;
  });
  const Turn* fallback = nullptr;
  const bool is_blind = !referee_.healths_at(node).foe;
  for (const Option& option : options) {
    for (const Turn* turn : referee_.try_option(node, option)) {
      if (note(turn)->wounds()) return turn;
      if (!fallback && turn->goes_on()) fallback = turn;
    }
    if (fallback && is_blind) break;
  }
  return fallback;
}

const Turn* Fighter::best_at(const Node& node, int turns_in_vain) {
  Turns turns = try_all(node);
  if (turns.empty()) return nullptr;
  const Turn* best = *std::ranges::max_element(turns, {}, [&](const Turn* turn) {
    return worth_of(*turn) + (turn->wounds() ? 1 + 100 * turns_in_vain * turns_in_vain : 0);
  });
  if (best->wounds() || best->heals || !best->goes_on()) return best;
  // Nothing wounds, so the hero may be out of energy, and any of the rest may bring it back.
  std::erase_if(turns, [&](const Turn* turn) {
    return !turn->goes_on() || turn->uses_a_file() || referee_.is_called(*turn, "status") ||
           referee_.is_called(*turn, "back");
  });
  const auto rest = std::ranges::find_if(
      turns, [&](const Turn* turn) { return referee_.is_called(*turn, "rest"); });
  if (rest != turns.end() && turns_in_vain % 3 != 2) return *rest;
  return turns.empty() ? best : turns[(turns.size() - 1) - turns_in_vain % turns.size()];
}

Turns Fighter::play(const Node& start, bool looks_ahead) {
  Turns turns;
  int in_vain = 0, past_zero = 0;
  for (const Node* node = &start; turns.size() < most_turns_in_a_duel && !map_.is_spent();) {
    const Turn* turn = !favourite_   ? first_that_wounds(*node)
                       : looks_ahead ? nullptr
                                     : repeat(*node, *favourite_);
    const bool is_poor = !turn || (!turn->goes_on() && turn->result != Turn::Result::won) ||
                         (favourite_ && !turn->wounds() && in_vain > 0);
    if (is_poor) turn = best_at(*node, in_vain);
    if (!turn) break;
    turns.push_back(turn);
    if (!turn->goes_on()) break;
    if (turn->wounds() && (is_poor || !favourite_)) favourite_ = turn;
    in_vain = turn->wounds() ? 0 : in_vain + 1;
    past_zero += turn->after.foe.value_or(1) <= 0 ? 1 : 0;
    if (in_vain == most_turns_in_vain || past_zero == 3) break;
    node = &turn->to();
  }
  return turns;
}

// Another move shortly before the end changes the game's chance from there on.
Turns Fighter::with_another_ending(const Turns& turns) {
  constexpr std::size_t most_turns_back = 3;
  int tries = 6;
  for (std::size_t back = 2; back <= std::min(most_turns_back, turns.size()); ++back) {
    const auto fork = turns.end() - back;
    for (const Turn* other : try_all(*(*fork)->from)) {
      if (other == *fork || !other->goes_on() || other->uses_a_file() || --tries < 0) continue;
      Turns changed(turns.begin(), fork);
      changed.push_back(other);
      std::ranges::copy(play(other->to(), false), std::back_inserter(changed));
      if (is_a_win(changed)) return changed;
    }
  }
  return {};
}

Turns Fighter::fight(const Node& start) {
  Turns quick = play(start, false);
  if (is_a_win(quick) || quick.empty() || quick.back()->goes_on()) return quick;
  if (Turns careful = play(start, true); is_a_win(careful)) return careful;
  Turns changed = with_another_ending(quick);
  return changed.empty() ? quick : changed;
}

}  // namespace grading::rpg
