#include "grading/assignments/rpg/explorer/turns.hpp"

#include <algorithm>

namespace grading::rpg {
namespace {

using Result = Turn::Result;

constexpr int most_choices_in_a_move = 4;
constexpr std::size_t most_moves_under_a_menu = 16;
constexpr int most_nodes_looked_back = 40;

std::string name_of(const Path& choices) {
  std::string name;
  for (const Node* step : choices) {
    const std::string label(bare(without_digits(step->choice.label)));
    name += (name.empty() ? "" : " > ") + (label.empty() ? step->choice.key : label);
  }
  return name;
}

}  // namespace

bool Turn::uses_a_file() const {
  return std::ranges::any_of(path, [](const Node* node) { return !node->files.empty(); });
}

bool Referee::is_called(const Turn& turn, std::string_view meaning) const {
  return std::ranges::any_of(turn.path, [&](const Node* node) {
    return map_.words().meaning_of(node->choice.label) == meaning;
  });
}

std::int64_t Referee::damage_told(const Turn& turn, Side victim) {
  std::int64_t damage = 0;
  for (const Node* node : turn.path) {
    for (const Amount& amount : finder_.account(*node).amounts) {
      if (amount.is_damage && amount.victim == victim) damage += std::abs(amount.value);
    }
  }
  return damage;
}

Healths Referee::healths_at(const Node& node) {
  Healths healths;
  const Node* earlier = &node;
  for (int back = 0; earlier && back < most_nodes_looked_back && !finder_.is_peaceful(*earlier);
       ++back) {
    const Account& told = finder_.account(*earlier);
    const Figure *hero = told.last(Side::hero, Stat::health),
                 *foe = told.last(Side::foe, Stat::health);
    if (hero && !healths.hero) healths.hero = hero->value;
    if (foe && !healths.foe) healths.foe = foe->value;
    if (healths.hero && healths.foe) break;
    earlier = earlier->parent;
  }
  return healths;
}

Turns Referee::try_all(const Node& node) {
  Turns turns;
  for (const Option& option : node.options())
    std::ranges::copy(try_option(node, option), std::back_inserter(turns));
  return turns;
}

Turns Referee::try_option(const Node& node, const Option& option) {
  return follow_up(node, map_.choose(node, option));
}

const Turn* Referee::repeat(const Node& node, const Turn& earlier) {
  const Node* next = &node;
  for (const Node* step : earlier.path) {
    const Node* further = map_.choose_again(*next, step->choice);
    if (!further) break;
    if (is_settled(node, *(next = further))) break;
  }
  if (next == &node) return nullptr;
  const Turns turns = follow_up(node, *next);
  const auto best = std::ranges::find_if(turns, &Turn::wounds);
  return turns.empty() ? nullptr : best == turns.end() ? turns.front() : *best;
}

const Turn* Referee::whole_duel(const Node& node) {
  Turn& turn = turns_[{node.parent, &node, true}] = {node.parent, {&node}, node.choice.label};
  const Account& told = finder_.account(node);
  turn.dealt = damage_told(turn, Side::foe);
  turn.suffered = damage_told(turn, Side::hero);
  std::map<std::pair<Side, std::string>, std::pair<std::int64_t, std::int64_t>> spans;
  for (const Figure& figure : told.figures) {
    if (figure.stat != Stat::health) continue;
    if (figure.side == Side::foe && !turn.before.foe) turn.before.foe = figure.value;
    turn.shows_a_fall |= figure.value <= 0;
    const std::pair fighter(figure.owner.empty() ? figure.side : Side::unknown, figure.owner);
    spans.try_emplace(fighter, figure.value, 0).first->second.second = figure.value;
  }
  // With no word of the blows, the healths tell of them.
  std::erase_if(spans, [](const auto& span) { return span.second.second >= span.second.first; });
  if (spans.size() >= 2 && (turn.dealt == 0 || turn.suffered == 0)) {
    turn.dealt = spans.begin()->second.first - spans.begin()->second.second;
    turn.suffered = spans.rbegin()->second.first - spans.rbegin()->second.second;
  }
  turn.shows_a_fall |= turn.before.foe && turn.dealt >= *turn.before.foe;
  turn.result = node.has_crashed()          ? Result::crashed
                : told.winner == Side::hero ? Result::won
                : told.winner == Side::foe  ? Result::lost
                                            : Result::decided;
  return &turn;
}

bool Referee::is_settled(const Node& from, const Node& node) {
  if (!node.prompt || finder_.is_peaceful(node) || node.prompt->is_walked ||
      finder_.is_a_turn(node))
    return true;
  const Account& told = finder_.account(node);
  const auto shows_zero = [&](Side side) {
    const Figure* health = told.last(side, Stat::health);
    return health && health->value <= 0;
  };
  return !submenus_.contains(node.place()) && node.place() != from.place() &&
         (shows_zero(Side::foe) || shows_zero(Side::hero) || told.winner != Side::unknown);
}

// A menu belongs to the duel if the duel can go on from it.
Turns Referee::follow_up(const Node& from, const Node& node) {
  if (is_settled(from, node)) return {turn_to(from, node, !finder_.is_a_turn(node))};
  const Path path = path_to(node, &from);
  if (std::ranges::count(path, node.place(), &Node::place) > 1) return {};
  if (std::ssize(path) >= most_choices_in_a_move) return {turn_to(from, node, false)};
  Turns turns;
  for (const Option& option : node.options()) {
    if (turns.size() >= most_moves_under_a_menu) break;
    std::ranges::copy(follow_up(from, map_.choose(node, option)), std::back_inserter(turns));
  }
  if (std::ranges::any_of(turns, &Turn::goes_on)) submenus_.insert(node.place());
  const auto is_of = [](Result result) {
    return [result](const Turn* turn) { return turn->result == result; };
  };
  // Under a menu of items, say, every choice may happen to be the hero's last.
  const bool has_struck =
      most_dealt_[name_of(path)] > 0 || std::ranges::any_of(path, [&](const Node* step) {
        return finder_.account(*step).blows() > 0;
      });
  const std::string_view meaning = map_.words().meaning_of(path.front()->choice.label);
  const bool is_called_a_menu =
      path.size() == 1 && (meaning == "item" || meaning == "skill" || meaning == "status");
  const bool has_just_ended = !has_struck && meaning != "flee" &&
                              (is_called_a_menu || std::ranges::any_of(turns, &Turn::is_a_kill)) &&
                              !turns.empty();
  const bool is_unclear = turns.empty() || std::ranges::all_of(turns, is_of(Result::unknown));
  if (submenus_.contains(node.place()) || has_just_ended ||
      std::ranges::all_of(turns, is_of(Result::crashed)))
    return turns;
  if (is_unclear) return {turn_to(from, node, false)};
  finder_.mark_as_peaceful(node);
  return {turn_to(from, node, true)};
}

const Turn* Referee::turn_to(const Node& from, const Node& node, bool is_outside) {
  const auto [place, is_new] = turns_.try_emplace({&from, &node, is_outside});
  Turn& turn = place->second;
  if (!is_new) return &turn;
  turn.from = &from;
  turn.path = path_to(node, &from);
  turn.move = name_of(turn.path);
  measure(turn);
  if (node.has_crashed()) {
    turn.result = Result::crashed;
  } else if (node.is_lost() || (!is_outside && !finder_.is_a_turn(node))) {
    turn.result = Result::unknown;
  } else if (is_outside || is_another_duel(turn)) {
    turn.result = how_it_ended(turn);
  } else {
    turn.result = Result::goes_on;
    most_dealt_[turn.move] = std::max(most_dealt_[turn.move], turn.dealt);
    most_suffered_ = std::max(most_suffered_, turn.suffered);
  }
  return &turn;
}

void Referee::measure(Turn& turn) {
  turn.before = healths_at(*turn.from);
  const Node* earlier = turn.from;
  for (int back = 0; earlier && back < most_nodes_looked_back && !finder_.is_peaceful(*earlier);
       ++back, earlier = earlier->parent) {
    if (const Figure* foe = finder_.account(*earlier).last(Side::foe, Stat::health))
      turn.foe_at_first = std::max(turn.foe_at_first, foe->most.value_or(foe->value));
  }

  for (const Node* node : turn.path) {
    const Account& told = finder_.account(*node);
    for (const Figure& figure : told.figures) {
      if (figure.stat != Stat::health || figure.side == Side::unknown) continue;
      std::optional<std::int64_t>& health =
          figure.side == Side::hero ? turn.after.hero : turn.after.foe;
      // What follows a fighter's fall is about the next duel.
      if (is_down(health) || is_down(turn.after.foe)) continue;
      const std::optional<std::int64_t> was = health ? health : turn.before.hero;
      turn.heals |= figure.side == Side::hero && was && figure.value > *was && !is_down(was);
      health = figure.value;
    }
  }
  turn.dealt = turn.before.foe && turn.after.foe ? *turn.before.foe - *turn.after.foe
               : finder_.shows_health()          ? 0
                                                 : damage_told(turn, Side::foe);
  turn.suffered = turn.before.hero && turn.after.hero   ? *turn.before.hero - *turn.after.hero
                  : turn.before.hero || turn.after.hero ? 0
                                                        : damage_told(turn, Side::hero);
}

// The duel's menu is back, but the game may have gone straight on to the next opponent.
bool Referee::is_another_duel(const Turn& turn) {
  const Figure* foe = finder_.account(turn.to()).last(Side::foe, Stat::health);
  const bool is_by_a_strange_menu =
      std::any_of(turn.path.begin(), turn.path.end() - 1,
                  [&](const Node* node) { return !submenus_.contains(node->place()); });
  const bool has_a_winner = std::ranges::any_of(
      turn.path, [&](const Node* node) { return finder_.account(*node).winner != Side::unknown; });
  if (!foe || !turn.before.foe) return has_a_winner && !foe;
  const Figure* was = finder_.account(*turn.from).last(Side::foe, Stat::health);
  const bool is_whole = foe->value >= foe->most.value_or(turn.foe_at_first);
  if (was && was->most && foe->most && was->most != foe->most && is_whole) return true;
  if (foe->value <= *turn.before.foe) return false;
  const bool has_fled = is_called(turn, "flee");
  const bool was_struck_down =
      std::ranges::any_of(finder_.account(turn.to()).amounts, [&](const Amount& told) {
        return told.is_damage && told.victim == Side::foe && told.value >= *turn.before.foe;
      });
  return is_down(turn.after.foe) || has_a_winner || was_struck_down ||
         (is_whole && (is_by_a_strange_menu || has_fled || 2 * *turn.before.foe < foe->value));
}

Result Referee::how_it_ended(Turn& turn) {
  // A foe with more health than before is the next one.
  if (turn.dealt < 0) turn.after.foe.reset();
  turn.dealt = std::max<std::int64_t>(turn.dealt, 0);
  turn.heals = false;
  Side winner = Side::unknown;
  std::int64_t dealt = 0, suffered = 0, unplaced = 0;
  for (const Node* node : turn.path) {
    const Account& told = finder_.account(*node);
    if (winner == Side::unknown) winner = told.winner;
    for (const Amount& amount : told.amounts) {
      if (amount.is_xp) continue;
      if (amount.is_damage && amount.victim == Side::hero) {
        suffered += std::abs(amount.value);
      } else if (amount.is_damage) {
        dealt += std::abs(amount.value);
      } else if (amount.victim != Side::hero && unplaced == 0) {
        unplaced = amount.value;
      }
    }
  }
  const std::int64_t usual = most_dealt_[turn.move];
  const bool is_an_attack = usual > 0 || dealt > 0 || turn.dealt > 0;
  if (dealt == 0 && is_an_attack) dealt = unplaced > 0 ? unplaced : usual;
  const bool foe_fell = is_down(turn.after.foe) || (turn.before.foe && is_an_attack &&
                                                    !turn.after.foe && dealt >= *turn.before.foe);
  const bool hero_fell =
      is_down(turn.after.hero) || (turn.before.hero && suffered >= *turn.before.hero);
  turn.shows_a_fall = foe_fell || hero_fell;
  if (is_down(turn.after.foe) != is_down(turn.after.hero))
    return is_down(turn.after.foe) ? Result::won : Result::lost;
  const bool may_fall = !turn.before.hero || *turn.before.hero <= most_suffered_;
  if (!is_an_attack && !hero_fell &&
      (is_called(turn, "flee") || turn.uses_a_file() || is_called(turn, "exit")) &&
      !(may_fall && winner == Side::foe))
    return Result::left;
  // To yield may be called a defeat, though no blow could have felled the hero.
  if (!is_an_attack && !hero_fell && suffered == 0 && unplaced == 0 && winner == Side::foe &&
      most_suffered_ > 0 && turn.before.hero > 3 * most_suffered_)
    return Result::left;
  // The numbers outweigh the words, which may be in any language and any mood.
  if (foe_fell != hero_fell && turn.before.hero && turn.before.foe && (hero_fell || !may_fall))
    return foe_fell ? Result::won : Result::lost;
  if (winner != Side::unknown) {
    turn.shows_a_fall |= winner == Side::foe && turn.before.hero && may_fall;
    return winner == Side::hero ? Result::won : Result::lost;
  }
  if (foe_fell) return Result::won;
  if (hero_fell) return Result::lost;
  if (is_an_attack) return turn.before.hero && !may_fall ? Result::won : Result::decided;
  return turn.before.hero && may_fall ? Result::decided : Result::left;
}

}  // namespace grading::rpg
