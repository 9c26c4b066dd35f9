// The rules about trading blows: what they take, what they cost, and how they end a duel.

#include <fmt/core.h>

#include <algorithm>
#include <variant>

#include "grading/assignments/rpg/findings/findings.hpp"
#include "grading/assignments/rpg/reader/numbers.hpp"
#include "grading/assignments/rpg/scenarios.hpp"
#include "grading/checks/chance.hpp"
#include "sim/core/text.hpp"

namespace grading::rpg {
namespace {

using TurnTest = std::function<bool(const Turn&)>;

constexpr int most_turns_to_fall = 150;

// For what should come about now and then. Each move that `may` bring it is tried until it has, or
// has failed too often for chance. Gives the turn, or else the verdict.
std::variant<const Turn*, Shown> bring_about(Expedition& trip, const TurnTest& has_come,
                                             const TurnTest& may, const TurnTest& is_in_sight,
                                             std::string_view never) {
  if (const Turn* turn = earliest(trip.all_turns(), has_come)) return turn;
  const Turn* first = nullptr;
  int tries = 0;
  for (Hero& hero : trip.heroes) {
    const Turn* move = earliest(hero.fighter.tried(),
                                [&](const Turn& turn) { return turn.goes_on() && may(turn); });
    if (!move) continue;
    const auto [last, count] = persist(trip, hero, *move, has_come);
    if (has_come(*last)) return last;
    if (!first) first = move;
    tries += count;
    if (too_rare(0, tries, least_chance)) break;
  }
  if (!first) {
    const Turn* crash = earliest(
        trip.all_turns(), [](const Turn& turn) { return turn.result == Turn::Result::crashed; });
    if (crash) return broken(crash->to(), crash->to().ending());
    return unclear(trip.heroes.front().first_turn(), "No move in a duel was seen to be an attack.");
  }
  const std::string said = fmt::format("In {} tries, {}.", tries, never);
  const std::optional<std::string> rarity = too_rare(0, tries, least_chance);
  if (!rarity) return unclear(first->to(), said + " That is too few to tell.");
  if (!earliest(trip.all_turns(), is_in_sight))
    return unclear(first->to(), said + " But that health could not be read.");
  return broken(first->to(), said + ' ' + *rarity);
}

struct Cost {
  int uses = 0;
  int falls = 0;
  const Turn* turn = nullptr;
  Figure before, after;
};

// By each move and variable.
using Costs = std::map<std::pair<std::string, std::string>, Cost>;

void add_costs(Costs& costs, const Turn& turn, const Sheet& before, const Sheet& after) {
  for (const auto& [label, was] : before.figures) {
    const auto is = after.figures.find(label);
    if (is == after.figures.end() || (was.stat != Stat::energy && was.stat != Stat::other))
      continue;
    if (was.stat == Stat::other && was.value == turn.before.foe &&
        is->second.value == turn.after.foe)
      continue;
    Cost& cost = costs[{turn.move, label}];
    ++cost.uses;
    if (is->second.value >= was.value || ++cost.falls > 1) continue;
    cost.turn = &turn;
    cost.before = was;
    cost.after = is->second;
  }
}

// Whether the number falls just as much in a round with no attack, as armour or a clock does.
bool falls_whatever_is_done(Expedition& trip, const Cost& cost) {
  int idle_rounds = 0;
  for (const Turn* turn : trip.all_turns()) {
    if (!turn->goes_on() || turn->wounds() || turn->suffered <= 0 || turn->move == cost.turn->move)
      continue;
    const Sheet before = trip.sheets.printed_at(*turn->from),
                after = trip.sheets.printed_at(turn->to());
    const auto was = before.figures.find(cost.before.label),
               is = after.figures.find(cost.before.label);
    if (was == before.figures.end() || is == after.figures.end() || is->second.value <= 0) continue;
    const std::int64_t fall = was->second.value - is->second.value;
    if (cost.before.stat == Stat::energy ? fall != cost.before.value - cost.after.value : fall <= 0)
      return false;
    ++idle_rounds;
  }
  return idle_rounds >= 3;
}

std::optional<Shown> spending_in(Expedition& trip, const Costs& costs) {
  const Cost* best = nullptr;
  for (const auto& [name, cost] : costs) {
    if (!cost.turn) continue;
    // A number that has no known name must fall with the move, and not by the opponent's doing.
    const bool is_named = cost.before.stat == Stat::energy;
    const bool is_something_else =
        trip.words.has(name.second, "hoard") ||
        (trip.words.has(name.second, "power") && !trip.words.has(name.second, "skill")) ||
        trip.words.has(name.second, "health");
    if (!is_named && (is_something_else || cost.uses < 2 || 2 * cost.falls < cost.uses)) continue;
    if (!best || (is_named && best->before.stat != Stat::energy)) best = &cost;
  }
  if (!best) return std::nullopt;
  if (falls_whatever_is_done(trip, *best))
    return unclear(best->turn->to(),
                   fmt::format("{} falls in every round, whether the character attacks or not.",
                               sim::excerpt(best->before.label)));
  return kept(best->turn->to(),
              fmt::format("{} took {} from {} to {}.", sim::excerpt(best->turn->move),
                          sim::excerpt(best->before.label), best->before.value, best->after.value));
}

// "2. Fireball (3 left)". Null if the menu has no number after that label.
std::optional<std::int64_t> count_on_the_menu(Expedition& trip, const Node& menu,
                                              const std::string& label) {
  const std::vector<Line>& lines = menu.spot->lines;
  const auto line = std::find_if(lines.rbegin(), lines.rend(),
                                 [&](const Line& one) { return sim::contains(one.text, label); });
  if (label.size() <= 2 || line == lines.rend()) return std::nullopt;
  const std::vector<Number> numbers = numbers_in(
      std::string_view(line->text).substr(line->text.find(label) + label.size()), trip.words, {});
  return numbers.empty() ? std::nullopt : std::optional(numbers.back().value);
}

bool uses_up_a_charge(Expedition& trip, const Turn& turn) {
  if (!turn.goes_on() || !turn.wounds() || turn.path.size() > 1) return false;
  const std::string& label = turn.to().choice.label;
  const auto before = count_on_the_menu(trip, *turn.from, label),
             after = count_on_the_menu(trip, turn.to(), label);
  return before && after && *after == *before - 1;
}

// Where a duel does not show the energy, a look at the sheet may, in the duel or after a flight.
void add_costs_by_sheet(Expedition& trip, Hero& hero, Costs& costs) {
  const Node& start = hero.first_turn();
  for (const Turn* turn : hero.fighter.try_all(start)) {
    if (!turn->goes_on() || trip.referee.is_called(*turn, "item") ||
        trip.referee.is_called(*turn, "defend") || (turn->before.foe && !turn->wounds()))
      continue;
    if (trip.sheets.has_one(start)) {
      add_costs(costs, *turn, trip.sheets.at(start), trip.sheets.at(turn->to()));
    } else if (const Turn* flight = flight_from(trip, hero, turn->to())) {
      add_costs(costs, *turn, hero.career[0].sheet, trip.interlude_after({flight}).sheet);
    }
  }
}

// Whether the turn takes a fighter to zero, and it is there still after any further move. The next
// of several opponents would show in one of them.
bool outlives_its_fall(Expedition& trip, const Turn& fall) {
  if (!fall.goes_on()) return false;
  for (const Side side : {Side::hero, Side::foe}) {
    const auto health = side == Side::hero ? &Healths::hero : &Healths::foe;
    if (!(fall.before.*health > 0) || (fall.after.*health).value_or(1) > 0) continue;
    bool is_seen_again = false, is_another_alive = false;
    for (const Turn* next : trip.referee.try_all(fall.to())) {
      is_seen_again |= next->goes_on() && (next->after.*health).has_value();
      for (const Figure& figure : trip.finder.account(next->to()).figures) {
        const bool is_its_side = figure.side == side || figure.side == Side::unknown;
        is_another_alive |= next->goes_on() && !next->heals && figure.stat == Stat::health &&
                            is_its_side && figure.value > 0;
      }
    }
    if (is_seen_again && !is_another_alive) return true;
  }
  return false;
}

// Repeats the moves that serve the hero worst, until it falls. Says whether it did.
bool lose_a_duel(Hero& hero) {
  struct Record {
    const Turn* first = nullptr;
    std::int64_t suffered = 0, dealt = 0, uses = 0;
  };
  std::map<std::string, Record> moves;
  for (const Turn* turn : hero.fighter.tried()) {
    if (turn->result == Turn::Result::lost && turn->shows_a_fall) return true;
    if (!turn->goes_on()) continue;
    Record& record = moves.try_emplace(turn->move, Record{turn}).first->second;
    record.suffered += turn->suffered;
    record.dealt += std::max<std::int64_t>(turn->dealt, 0);
    ++record.uses;
  }
  std::vector<Record> worst;
  for (const auto& [name, record] : moves) {
    if (record.suffered > 0) worst.push_back(record);
  }
  std::ranges::stable_sort(worst, {}, [](const Record& one) {
    return std::pair(one.dealt * 100 / one.suffered, -one.suffered / one.uses);
  });
  worst.resize(std::min<std::size_t>(worst.size(), 3));
  return std::ranges::any_of(worst, [&](const Record& move) {
    const auto has_fallen = [](const Turn& turn) {
      return turn.after.hero.value_or(1) <= 0 || turn.result == Turn::Result::lost;
    };
    const Turns turns =
        hero.fighter.keep_repeating(*move.first->from, *move.first, most_turns_to_fall, has_fallen);
    return !turns.empty() && has_fallen(*turns.back());
  });
}

// A win whose last blow is not shown to take all the opponent's health, nor could have.
const Turn* win_that_came_early(Expedition& trip) {
  const Turns turns = trip.all_turns();
  std::int64_t hardest_blow = 0;
  for (const Turn* turn : turns) hardest_blow = std::max(hardest_blow, turn->dealt);
  const auto is_a_win = [](const Turn& turn) {
    return turn.result == Turn::Result::won && turn.before.foe;
  };
  const auto is_earned = [&](const Turn& turn) {
    return is_a_win(turn) &&
           (turn.shows_a_fall || trip.referee.damage_told(turn, Side::foe) >= *turn.before.foe ||
            (turn.dealt == 0 && hardest_blow >= *turn.before.foe));
  };
  return earliest(turns, is_earned) ? nullptr : earliest(turns, is_a_win);
}

// Whether the character is hurt only by its own attacks, and the opponent is never said to act.
bool only_hurts_itself(Expedition& trip) {
  int idle_rounds = 0;
  for (const Turn* turn : trip.all_turns()) {
    if (!turn->goes_on()) continue;
    if (turn->suffered > 0 && !turn->wounds()) return false;
    const std::vector<std::size_t>& sentences = trip.finder.account(turn->to()).sentences;
    if (turn->suffered > 0 && sentences.empty()) return false;
    for (const std::size_t line : sentences) {
      if (subject_of(turn->to().lines[line].text, trip.words) != Side::hero) return false;
    }
    idle_rounds += turn->wounds() ? 0 : 1;
  }
  return idle_rounds >= 3;
}

}  // namespace

Shown find_attack(Expedition& trip) {
  const auto found = bring_about(
      trip, &Turn::wounds,
      [&](const Turn& turn) {
        return trip.referee.is_called(turn, "attack") || trip.referee.is_called(turn, "skill") ||
               turn.path[0]->choice.key == "1";
      },
      [](const Turn& turn) { return turn.before.foe && turn.after.foe; },
      "no attack lowered the opponent's health");
  if (const Shown* verdict = std::get_if<Shown>(&found)) return *verdict;
  const Turn& turn = *std::get<const Turn*>(found);
  if (turn.before.foe && turn.after.foe) {
    return kept(turn.to(), fmt::format("{} took the opponent's health from {} to {}.",
                                       sim::excerpt(turn.move), *turn.before.foe, *turn.after.foe));
  }
  const Turn* end = earliest(trip.all_turns(), &Turn::is_a_kill);
  return end ? kept(end->to(), "Attacks are said to do damage, and they end the duel.")
             : unclear(turn.to(),
                       "An attack is said to do damage, but no health is shown, and the duel did "
                       "not end.");
}

Shown find_turns(Expedition& trip) {
  const auto found = bring_about(
      trip, [](const Turn& turn) { return turn.suffered > 0 && turn.result != Turn::Result::left; },
      [](const Turn& turn) { return turn.wounds() || !turn.before.foe; },
      [](const Turn& turn) { return turn.before.hero && turn.after.hero; },
      "the opponent's turn never wounded the character");
  if (const Shown* verdict = std::get_if<Shown>(&found)) {
    const Turn* parried = earliest(trip.all_turns(), [&](const Turn& turn) {
      return std::ranges::any_of(trip.finder.account(turn.to()).amounts, [](const Amount& told) {
        return told.is_damage && told.victim == Side::hero && told.value == 0;
      });
    });
    return parried
               ? unclear(parried->to(), "The opponent takes its turn, but its blows do no damage.")
               : *verdict;
  }
  const Turn& turn = *std::get<const Turn*>(found);
  if (only_hurts_itself(trip))
    return unclear(
        turn.to(),
        "The character loses health only when it attacks, and the opponent is not said to act.");
  return kept(turn.to(),
              fmt::format("The opponent takes its turn, and the character loses {} health.",
                          turn.suffered));
}

Shown find_energy(Expedition& trip) {
  Costs costs;
  const Turn *shown = nullptr, *raised = nullptr, *refused = nullptr;
  int attacks = 0;
  for (const Turn* turn : trip.all_turns()) {
    if (!turn->goes_on()) continue;
    const Sheet before = trip.sheets.printed_at(*turn->from),
                after = trip.sheets.printed_at(turn->to());
    if (turn->wounds() || trip.referee.is_called(*turn, "skill"))
      add_costs(costs, *turn, before, after);
    if (std::ranges::any_of(turn->to().lines,
                            [&](const Line& line) {
                              return trip.words.has(line.text, "lacking") &&
                                     trip.words.has(line.text, "energy") &&
                                     subject_of(line.text, trip.words) != Side::foe;
                            }) &&
        !turn->wounds()) {
      refused = turn;
    }
    const Figure *was = before.find(Stat::energy), *is = after.find(Stat::energy);
    if (!was || !is || !turn->wounds()) continue;
    ++attacks;
    if (!shown) shown = turn;
    if (is->value > was->value) raised = turn;
  }
  if (auto spent = spending_in(trip, costs)) return *spent;
  if (const Turn* turn = shown ? nullptr : earliest(trip.all_turns(), [&](const Turn& one) {
        return uses_up_a_charge(trip, one);
      }))
    return kept(turn->to(),
                fmt::format("{} uses up one of a number of charges.", sim::excerpt(turn->move)));
  if (!shown && !trip.fights_itself) {
    for (Hero& hero : trip.heroes) add_costs_by_sheet(trip, hero, costs);
    if (auto spent = spending_in(trip, costs)) return *spent;
  }
  if (refused && earliest(trip.all_turns(), [&](const Turn& turn) {
        return turn.move == refused->move && turn.wounds();
      }))
    return kept(refused->to(), fmt::format("{} works until the character runs out of energy.",
                                           sim::excerpt(refused->move)));
  if (raised) return unclear(raised->to(), "Energy rose in an attack, and was never seen to fall.");
  // The cost of a move that always ends the duel is never in sight.
  for (const Turn* turn : trip.all_turns()) {
    if (!shown || !turn->is_a_kill()) continue;
    const bool is_seen = std::ranges::any_of(
        costs, [&](const auto& cost) { return cost.first.first == turn->move; });
    // A choice that follows a win is no part of the move.
    const bool is_part_of_another =
        turn->path.size() > 1 && !earliest(trip.all_turns(), [&](const Turn& other) {
          return other.goes_on() && other.path.size() > 1 &&
                 other.path[0]->place() == turn->path[0]->place();
        });
    if (turn->wounds() && !is_seen && !is_part_of_another)
      return unclear(turn->to(),
                     fmt::format("No attack was seen to cost energy, but {} always ended the duel.",
                                 sim::excerpt(turn->move)));
  }
  if (shown) {
    const std::string said = fmt::format(
        "None of {} attacks, of every kind on offer, cost any stamina or mana.", attacks);
    if (trip.traces.lowers("energy"))
      return unclear(shown->to(),
                     said + " But the source takes some, which each round may give back.");
    return attacks < 8 || refused ? unclear(shown->to(), said)
                                  : absent(trip, shown->to(), {}, said);
  }
  const Node& start = trip.heroes.front().first_turn();
  const std::string said = "No duel shows stamina, mana or any other number that an attack lowers.";
  if (trip.traces.has_name_for("energy") || trip.traces.has_text_for("energy") ||
      trip.traces.has_text_for("supply"))
    return unclear(start, said + " But the source speaks of one.");
  return absent(trip, start, {}, said);
}

Shown find_defeat(Expedition& trip) {
  for (Hero& hero : trip.heroes) {
    if (trip.fights_itself || lose_a_duel(hero)) break;
  }
  const Turns turns = trip.all_turns();
  if (const Turn* undying =
          earliest(turns, [&](const Turn& turn) { return outlives_its_fall(trip, turn); }))
    return broken(undying->to(), "A fighter's health reached zero, and the duel went on.");
  const Turn* swapped = earliest(turns, [&](const Turn& turn) {
    const Side winner = trip.finder.account(turn.to()).winner;
    if (turn.result == Turn::Result::lost && turn.shows_a_fall && winner == Side::hero) return true;
    return is_down(turn.after.foe) != is_down(turn.after.hero) && turn.is_a_kill() &&
           turn.before.hero && turn.before.foe &&
           winner == (is_down(turn.after.foe) ? Side::foe : Side::hero);
  });
  if (swapped)
    return unclear(swapped->to(), "The game seems to name the fighter who fell as the winner.");
  // The hero's own fall does not show that an opponent must lose all its health.
  if (const Turn* win = win_that_came_early(trip))
    return unclear(
        win->to(),
        "A duel was won, but no blow was seen to take the last of the opponent's health.");
  const Turn* fall =
      earliest(turns, [](const Turn& turn) { return turn.is_a_kill() && turn.shows_a_fall; });
  if (fall) return kept(fall->to(), "A duel ends when a fighter's health is gone.");
  const Turn* end = earliest(turns, &Turn::is_a_kill);
  if (end && !trip.finder.shows_health())
    return kept(end->to(), "No health is shown, but the duel ends after enough damage.");
  return unclear(end ? end->to() : trip.heroes.front().first_turn(),
                 "No duel was seen to end with a fighter at zero health.");
}

}  // namespace grading::rpg
