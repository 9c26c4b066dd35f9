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
  // In the turn after that, as a ward may take a turn to work.
  std::int64_t later_after_move = 0;
  std::int64_t later_after_attack = 0;
  int times_worse = 0;
  int replies = 0;  // How often the opponent struck after the move.
  const Turn* best = nullptr;

  bool protects(int percent) const {
    return after_attack > 0 && after_move < after_attack &&
           (100 * after_move <= percent * after_attack || (times_worse == 0 && pairs >= 8));
  }
};

// The hero's favourite, unless that is the very move to be compared. Null if it has no other.
const Turn* attack_other_than(const Hero& hero, const Turn& move) {
  const Turn* favourite = hero.fighter.favourite();
  if (!favourite || favourite->move != move.move) return favourite;
  return earliest(hero.fighter.tried(), [&](const Turn& turn) {
    return turn.goes_on() && turn.wounds() && turn.move != move.move;
  });
}

Comparison compare_with_attack(Expedition& trip, Hero& hero, const Turn& move, int most_turns,
                               bool looks_ahead = false) {
  Comparison comparison;
  const Turn* attack = attack_other_than(hero, move);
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
        const Turn* later = looks_ahead ? hero.fighter.repeat(guarded->to(), *attack) : nullptr;
        const Turn* plain = later ? hero.fighter.repeat(open->to(), *attack) : nullptr;
        if (plain && plain->goes_on() && later->goes_on()) {
          comparison.later_after_move += later->suffered;
          comparison.later_after_attack += plain->suffered;
        }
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

// It brings no line that was not there before.
bool only_shows_the_duel(Expedition& trip, const Turn& turn) {
  const auto is_old = [&](const Line& line) {
    return std::ranges::count(turn.from->lines, line.text, &Line::text) > 0;
  };
  return trip.finder.account(turn.to()).sentences.empty() &&
         std::ranges::all_of(turn.to().lines, is_old);
}

// A move that wounds may defend as well, as a riposte does.
std::optional<Shown> guarded_attack(Expedition& trip) {
  for (Hero& hero : trip.heroes) {
    for (const auto& [name, uses] : moves_of(hero)) {
      const Turn* move =
          earliest(uses, [](const Turn& turn) { return turn.goes_on() && turn.wounds(); });
      if (!move || trip.words.meaning_of(move->path.back()->choice.label) == "attack" ||
          earliest(uses, [](const Turn& turn) { return turn.heals; }))
        continue;
      const Comparison comparison =
          compare_with_attack(trip, hero, *move, turns_for_a_comparison / 2);
      if (comparison.pairs >= 4 && comparison.after_attack > 0 &&
          2 * comparison.after_move <= comparison.after_attack)
        return unclear(move->to(), fmt::format("No move only defends, but the character loses less "
                                               "health after {} than after another attack.",
                                               sim::excerpt(name)));
    }
  }
  return std::nullopt;
}

// No move of a duel has the effect, but a choice outside one may be meant for it.
Shown no_such_move(Expedition& trip, std::string_view meaning, const std::string& message) {
  const Hero& hero = trip.heroes.front();
  const Node* menu = trip.menu_offering(meaning);
  // "Defense" between duels is a number to raise or buy.
  if (menu && (meaning == "flee" || trip.fights_itself) && !trip.finder.is_a_turn(*menu))
    return unclear(*menu,
                   fmt::format("{} But this menu seems to offer a way to {}.", message, meaning));
  return trip.fights_itself ? broken(hero.career.back().end(), message)
                            : absent(trip, hero.first_turn(), {meaning}, message);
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
  if (comparison.pairs > 0 && comparison.replies == 0 && only_shows_the_duel(trip, *move))
    return unclear(move->to(), fmt::format("{} is on offer, but nothing happens when it is chosen.",
                                           sim::excerpt(move->move)));
  if (comparison.protects(85)) return protection(*move, comparison);
  if (comparison.pairs > 0 &&
      std::ranges::all_of(uses,
                          [](const Turn* turn) { return turn->wounds() || !turn->goes_on(); }) &&
      comparison.after_move >= comparison.after_attack)
    return unclear(
        move->to(),
        fmt::format("{} is on offer, but it wounds like an attack, and was not seen to protect.",
                    sim::excerpt(move->move)));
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
  if (trip.fights_itself)
    return no_such_move(trip, "flee", "A duel fights itself, so the player cannot flee.");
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
  if (flight && trip.finder.account(flight->to()).winner == Side::foe) {
    const Sheet sheet = trip.interlude_after({flight}).sheet;
    if (const Figure* health = sheet.find(Stat::health); health && health->value <= 0)
      return unclear(*sheet.shown_at,
                     fmt::format("{} ends the duel, but leaves the character with no health.",
                                 sim::excerpt(flight->move)));
  }
  if (flight)
    return kept(flight->to(), fmt::format("{} ends the duel with both fighters alive.",
                                          sim::excerpt(flight->move)));
  return in_vain
             ? *in_vain
             : no_such_move(trip, "flee", "Every move of a duel was tried, and none leaves it.");
}

Shown find_defend(Expedition& trip) {
  if (trip.fights_itself)
    return no_such_move(trip, "defend", "A duel fights itself, so the player cannot defend.");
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
          compare_with_attack(trip, hero, *move, turns_for_a_comparison / 2, true);
      if (3 * comparison.replies >= comparison.pairs && comparison.pairs >= 6 &&
          100 * comparison.after_move <= 70 * comparison.after_attack &&
          comparison.times_worse <= 2)
        return protection(*move, comparison);
      const bool is_ruled_out =
          comparison.pairs >= 6 && comparison.after_attack > 0 && !comparison.protects(85) &&
          100 * comparison.later_after_move >= 70 * comparison.later_after_attack;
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
  if (!doubt) doubt = guarded_attack(trip);
  return doubt
             ? *doubt
             : no_such_move(trip, "defend", "Every move of each type was tried, and none defends.");
}

}  // namespace grading::rpg
