// The rules about the moves that are no attack: defending and fleeing.

#include <fmt/core.h>

#include <algorithm>

#include "grading/assignments/rpg/findings/findings.hpp"
#include "grading/assignments/rpg/scenarios.hpp"
#include "grading/checks/chance.hpp"
#include "sim/core/text.hpp"

namespace grading::rpg {
namespace {

constexpr int turns_for_a_comparison = 24;

// Every turn of each of a hero's moves.
std::map<std::string, Turns> moves_of(const Hero& hero) {
  std::map<std::string, Turns> moves;
  for (const Turn* turn : hero.fighter.tried()) moves[turn->move].push_back(turn);
  return moves;
}

bool is_called_any(Expedition& trip, const Turn& turn,
                   std::initializer_list<std::string_view> meanings) {
  return std::ranges::any_of(
      meanings, [&](std::string_view meaning) { return trip.referee.is_called(turn, meaning); });
}

bool is_a_flight(Expedition& trip, const Turn& turn) {
  if (turn.result != Turn::Result::left || turn.wounds()) return false;
  if (trip.referee.is_called(turn, "flee")) return true;
  return !turn.to().has_ended() && !is_called_any(trip, turn, {"save", "load", "new"}) &&
         !(trip.referee.is_called(turn, "exit") && turn.to().place() == trip.map.start().place());
}

// Whether a move that never wounds may be a flight that has not yet worked.
bool may_be_a_flight(Expedition& trip, const Turns& uses) {
  if (trip.referee.is_called(*uses[0], "flee")) return true;
  const bool has_a_meaning = std::ranges::any_of(uses[0]->path, [&](const Node* node) {
    return !trip.words.meaning_of(node->choice.label).empty();
  });
  return !has_a_meaning && std::ranges::none_of(uses, [](const Turn* turn) {
    return turn->wounds() || turn->heals || turn->uses_a_file();
  }) && std::ranges::any_of(uses, [](const Turn* turn) { return turn->suffered > 0; });
}

// What the hero loses after a move, and what it loses from the same moments after an attack.
struct Comparison {
  int pairs = 0;
  std::int64_t after_move = 0;
  std::int64_t after_attack = 0;
  int times_worse = 0;
  int replies = 0;  // How often the opponent struck after the move.
  const Turn* best = nullptr;

  bool protects(int percent) const {
    return after_attack > 0 && after_move < after_attack &&
           (100 * after_move <= percent * after_attack || (times_worse == 0 && pairs >= 8));
  }
};

Comparison compare_with_attack(Expedition& trip, Hero& hero, const Turn& move, int most_turns) {
  Comparison comparison;
  const Turn* attack = hero.fighter.favourite();
  std::int64_t most_saved = 0;
  for (std::uint64_t seed = 1; attack && seed <= 4 && comparison.pairs < most_turns; ++seed) {
    const Node* start = seed == 1 ? move.from : trip.first_turn_with_seed(hero, seed);
    if (!start) break;
    // Now and then an attack comes between, as a move may need time or energy to recover.
    for (const Node* node = start; comparison.pairs < most_turns;) {
      const Turn *guarded = hero.fighter.repeat(*node, move),
                 *open = hero.fighter.repeat(*node, *attack);
      if (!guarded || !open || !guarded->goes_on() || !open->goes_on() ||
          node->depth > start->depth + 4 * most_turns)
        break;
      if (guarded->before.hero || !trip.finder.shows_health()) {
        ++comparison.pairs;
        comparison.after_move += guarded->suffered;
        comparison.after_attack += open->suffered;
        comparison.times_worse += guarded->suffered > open->suffered ? 1 : 0;
        comparison.replies +=
            guarded->suffered > 0 || trip.finder.account(guarded->to()).blows() > 0 ? 1 : 0;
      }
      if (!comparison.best || open->suffered - guarded->suffered > most_saved)
        comparison.best = guarded;
      most_saved = std::max(most_saved, open->suffered - guarded->suffered);
      node = &(comparison.pairs % 3 == 2 ? open : guarded)->to();
    }
  }
  return comparison;
}

Shown protection(const Turn& move, const Comparison& comparison) {
  return kept(
      comparison.best->to(),
      fmt::format("In {} turns the character lost {} health after {}, and {} after an attack.",
                  comparison.pairs, std::max<std::int64_t>(comparison.after_move, 0),
                  sim::excerpt(move.move), comparison.after_attack));
}

Shown try_named_defence(Expedition& trip, Hero& hero, const Turns& uses) {
  const Turn* move = earliest(uses, &Turn::goes_on);
  if (!move)
    return unclear(uses[0]->to(),
                   fmt::format("{} is on offer, but the duel never went on after it.",
                               sim::excerpt(uses[0]->move)));
  Comparison comparison = compare_with_attack(trip, hero, *move, turns_for_a_comparison / 4);
  if (!comparison.protects(60))
    comparison = compare_with_attack(trip, hero, *move, turns_for_a_comparison);
  const bool is_refused = std::ranges::any_of(
      move->to().lines, [&](const Line& line) { return trip.words.has(line.text, "invalid"); });
  if (is_refused)
    return unclear(move->to(), fmt::format("{} is on offer, but the game refuses it.",
                                           sim::excerpt(move->move)));
  if (comparison.protects(85)) return protection(*move, comparison);
  const std::string said =
      fmt::format("The character can choose {} in a duel.", sim::excerpt(move->move));
  if (comparison.pairs < turns_for_a_comparison || comparison.after_move < comparison.after_attack)
    return kept(move->to(), said);
  return kept(move->to(),
              fmt::format("{} It was not seen to protect: in {} turns the character lost {} health "
                          "after it, and {} after an attack.",
                          said, comparison.pairs, comparison.after_move, comparison.after_attack));
}

}  // namespace

const Turn* flight_from(Expedition& trip, Hero& hero, const Node& node) {
  constexpr int most_tries = 12;
  const Turn* known =
      earliest(hero.fighter.tried(), [&](const Turn& turn) { return is_a_flight(trip, turn); });
  if (!known)
    known = earliest(hero.fighter.tried(),
                     [&](const Turn& turn) { return trip.referee.is_called(turn, "flee"); });
  const Turns turns = known ? hero.fighter.keep_repeating(node, *known, most_tries) : Turns{};
  return !turns.empty() && is_a_flight(trip, *turns.back()) && turns.back()->to().prompt
             ? turns.back()
             : nullptr;
}

Shown find_flee(Expedition& trip) {
  const Node& start = trip.heroes.front().first_turn();
  if (trip.fights_itself)
    return broken(trip.heroes.front().career.back().end(),
                  "A duel fights itself, so the player cannot flee.");
  const auto flees = [&](const Turn& turn) { return is_a_flight(trip, turn); };
  const Turn* flight =
      earliest(trip.all_turns(), [&](const Turn& turn) { return flees(turn) && turn.to().prompt; });
  if (!flight) flight = earliest(trip.all_turns(), flees);
  std::optional<Shown> in_vain;
  std::set<std::string> tried;
  for (Hero& hero : trip.heroes) {
    for (const auto& [name, uses] : moves_of(hero)) {
      if (flight || !may_be_a_flight(trip, uses) || !tried.insert(name).second) continue;
      // From a wounded foe, so that the next one can be told from it.
      const Turn* move =
          earliest(uses, [](const Turn& turn) { return turn.before.foe < turn.foe_at_first; });
      const auto [last, tries] = persist(trip, hero, move ? *move : *uses[0], flees);
      if (flees(*last)) flight = last;
      if (!trip.referee.is_called(*uses[0], "flee")) continue;
      const std::string said =
          fmt::format("In {} tries, {} never ended the duel.", tries, sim::excerpt(name));
      const std::optional<std::string> rarity = too_rare(0, tries, least_chance);
      in_vain = rarity && trip.finder.shows_health() ? broken(uses[0]->to(), said + ' ' + *rarity)
                                                     : unclear(uses[0]->to(), said);
    }
  }
  if (flight && flight->to().has_ended())
    return unclear(flight->to(), "Fleeing ends the whole game, and not just the duel.");
  if (flight)
    return kept(flight->to(), fmt::format("{} ends the duel with both fighters alive.",
                                          sim::excerpt(flight->move)));
  return in_vain
             ? *in_vain
             : absent(trip, start, {"flee"}, "Every move of a duel was tried, and none leaves it.");
}

Shown find_defend(Expedition& trip) {
  if (trip.fights_itself)
    return broken(trip.heroes.front().career.back().end(),
                  "A duel fights itself, so the player cannot defend.");
  std::optional<Shown> doubt;
  for (Hero& hero : trip.heroes) {
    for (const auto& [name, uses] : moves_of(hero)) {
      // "Defense potion" is an item, and "shield bash" an attack.
      const std::string& label = uses[0]->path.back()->choice.label;
      if (!trip.referee.is_called(*uses[0], "defend") ||
          (trip.words.has(label, "attack") && earliest(uses, &Turn::wounds)))
        continue;
      Shown shown = try_named_defence(trip, hero, uses);
      if (shown.outcome == Finding::Outcome::pass) return shown;
      if (!doubt) doubt = shown;
    }
  }
  for (Hero& hero : trip.heroes) {
    for (const auto& [name, uses] : moves_of(hero)) {
      const Turn* move = earliest(uses, &Turn::goes_on);
      const bool does_something_else = std::ranges::any_of(uses, [&](const Turn* turn) {
        return turn->wounds() || turn->heals || turn->uses_a_file() ||
               turn->result == Turn::Result::left;
      });
      if (!move || does_something_else ||
          is_called_any(trip, *move,
                        {"defend", "item", "rest", "flee", "status", "back", "exit", "other",
                         "save", "load"}) ||
          trip.words.meaning_of(move->path.back()->choice.label) == "no" ||
          trip.words.meaning_of(move->path.back()->choice.label) == "attack")
        continue;
      const Comparison comparison =
          compare_with_attack(trip, hero, *move, turns_for_a_comparison / 2);
      if (3 * comparison.replies >= comparison.pairs && comparison.pairs >= 6 &&
          100 * comparison.after_move <= 70 * comparison.after_attack &&
          comparison.times_worse <= 2)
        return protection(*move, comparison);
      const bool is_ruled_out =
          comparison.pairs >= 6 && comparison.after_attack > 0 && !comparison.protects(85);
      const bool is_only_a_look =
          trip.finder.account(move->to()).sentences.empty() && comparison.replies == 0;
      if (!is_ruled_out && !is_only_a_look && !doubt && !words_in(name).empty())
        doubt = unclear(
            move->to(),
            fmt::format(
                "No move was seen to protect the character, but it is not clear what {} does.",
                sim::excerpt(name)));
    }
  }
  return doubt ? *doubt
               : absent(trip, trip.heroes.front().first_turn(), {"defend"},
                        "Every move of each type was tried, and none defends.");
}

}  // namespace grading::rpg
