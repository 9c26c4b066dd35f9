#include "grading/assignments/rpg/explorer/duel_finder.hpp"

#include <algorithm>
#include <utility>

namespace grading::rpg {
namespace {

constexpr int most_choices_in_a_round = 4;
constexpr int most_blows_in_a_round = 7;

// A duel's menu may gain or lose a move.
bool are_alike(const Prompt& one, const Prompt& other) {
  const auto shared = std::ranges::count_if(one.options, [&](const Option& option) {
    return option.label.size() > 1 &&
           std::ranges::count(other.options, option.label, &Option::label) > 0;
  });
  return one.place == other.place ||
         (shared >= 2 &&
          2 * shared >= std::max(std::ssize(one.options), std::ssize(other.options)));
}

// How often a health is shown lower than it was just before.
int falls_in(const Account& told) {
  std::map<std::string, std::int64_t> last;
  int falls = 0;
  for (const Figure& figure : told.figures) {
    if (figure.stat != Stat::health || figure.owner.empty()) continue;
    falls +=
        figure.value < std::exchange(last.try_emplace(figure.owner, 0).first->second, figure.value)
            ? 1
            : 0;
  }
  return falls;
}

bool has_a_creation(const Node& node) {
  return !node.hero_type.empty() || std::ranges::any_of(path_to(node), [](const Node* step) {
    return !step->questions.empty() && !step->uses_a_file(scene::FileUse::Kind::read);
  });
}

Errand errand_for_a_duel(int most_choices) {
  return {.words = {"duel", "attack", "new", "start", "type", "skill", "continue", "yes"},
          .most_uses = 30,
          .most_choices = most_choices};
}

}  // namespace

const Account& DuelFinder::account(const Node& node) {
  const auto [place, is_new] = accounts_.try_emplace(&node);
  if (is_new)
    place->second = read_account(node.lines, map_.words(), {node.hero_type, health_word_});
  return place->second;
}

bool DuelFinder::is_a_whole_duel(const Node& node) {
  const Account& told = account(node);
  // A weak opponent may fall to the player's first move.
  return !is_a_turn(node) && node.parent && !is_a_turn(*node.parent) &&
         !(node.parent->offers("attack", map_.words()) &&
           node.parent->offers("defend", map_.words())) &&
         (told.blows() >= 4 || falls_in(told) >= 3 ||
          ((told.blows() >= 2 || falls_in(told) >= 2) && told.winner != Side::unknown));
}

bool DuelFinder::fell_before(const Node& node, const Node& later) {
  if (node.choice.label != later.choice.label || node.place() != later.place()) return false;
  const Figure* foe = account(node).last(Side::foe, Stat::health);
  const Node* earlier = node.parent;
  for (int back = 0; earlier && back < most_choices_in_a_round; ++back, earlier = earlier->parent) {
    if (const Figure* was = account(*earlier).last(Side::foe, Stat::health))
      return was->value > foe->value && was->owner == foe->owner;
  }
  return false;
}

bool DuelFinder::ends_a_round(const Node& node) {
  if (!node.prompt || node.prompt->is_walked || is_peaceful(node)) return false;
  const Account& now = account(node);
  const Figure *foe = now.last(Side::foe, Stat::health), *hero = now.last(Side::hero, Stat::health);
  const bool is_over = now.winner != Side::unknown && now.blows() >= 2;
  if (is_over || now.blows() > most_blows_in_a_round) return false;
  if (goes_by_blows_ ? now.blows() == 0 || now.blows() > 3 || now.winner != Side::unknown
                     : !foe || foe->value <= 0 || (hero && hero->value <= 0))
    return false;
  bool has_come_round = false;
  std::optional<bool> has_fallen;
  const Node* earlier = node.parent;
  for (int back = 0; earlier && earlier->prompt && back < most_choices_in_a_round;
       ++back, earlier = earlier->parent) {
    has_come_round |= are_alike(*node.prompt, *earlier->prompt);
    const Account& then = account(*earlier);
    if (goes_by_blows_) {
      if (then.blows() > 0 && then.winner == Side::unknown) has_fallen = true;
    } else if (const Figure* was = then.last(Side::foe, Stat::health); was && !has_fallen) {
      const Figure* had = then.last(Side::hero, Stat::health);
      const bool has_both = hero && had;
      // A word that is only guessed to mean health has to fall by a number that is told, or twice
      // running.
      const auto is_the_fall = [&](const Amount& told) {
        return std::abs(told.value) == was->value - foe->value;
      };
      if (health_word_ && !std::ranges::any_of(now.amounts, is_the_fall) &&
          !duel_menus_.contains(earlier->place()) && !fell_before(*earlier, node))
        return false;
      has_fallen = was->most == foe->most && (has_both || !now.amounts.empty()) &&
                   (foe->value < was->value ||
                    (foe->value == was->value && has_both && hero->value < had->value &&
                     !is_peaceful(*earlier) && back < 2));
    }
    if (has_come_round && has_fallen) return *has_fallen;
  }
  return false;
}

bool DuelFinder::is_a_turn(const Node& node) {
  if (!node.prompt || is_peaceful(node)) return false;
  if (duel_menus_.contains(node.place())) return true;
  const bool is_like_a_known_one =
      std::ranges::any_of(
          duel_menus_, [&](const auto& known) { return are_alike(*node.prompt, *known.second); }) &&
      account(node).last(Side::foe, Stat::health);
  if (!is_like_a_known_one && !ends_a_round(node)) return false;
  duel_menus_[node.place()] = node.prompt;
  return true;
}

// A menu is known for a duel's only after a round, so the duel may have begun sooner.
void DuelFinder::recognise_earlier_turns(const Node& turn) {
  int gap = 0;
  for (const Node* earlier = turn.parent;
       earlier && gap < most_choices_in_a_round && !is_peaceful(*earlier);
       earlier = earlier->parent) {
    if (earlier->prompt && are_alike(*earlier->prompt, *turn.prompt))
      duel_menus_[earlier->place()] = earlier->prompt;
    gap = is_a_turn(*earlier) ? 0 : gap + 1;
  }
}

void DuelFinder::read_afresh(std::optional<std::string> health_word) {
  health_word_ = std::move(health_word);
  accounts_.clear();
}

// Health is the word that stands with both fighters' numbers as they fall.
bool DuelFinder::learn_health_word() {
  constexpr std::size_t most_candidates = 8;
  std::map<std::string, std::set<std::int64_t>> values;
  for (const Node& node : map_.nodes()) {
    for (const Figure& figure : account(node).figures) {
      const std::vector<std::string_view> words = words_in(figure.label);
      if (words.empty() || figure.stat == Stat::health) continue;
      values[std::string(words.front())].insert(figure.value);
      values[std::string(words.back())].insert(figure.value);
    }
  }
  std::vector<std::string> candidates;
  for (const auto& [word, seen] : values) {
    if (seen.size() > 2 && !names_the_hero(word)) candidates.push_back(word);
  }
  std::ranges::stable_sort(candidates, std::greater(),
                           [&](const std::string& word) { return values[word].size(); });
  candidates.resize(std::min(candidates.size(), most_candidates));
  candidates.emplace_back();

  std::optional<std::string> best;
  std::ptrdiff_t most_rounds = 1;
  for (const std::string& word : candidates) {
    read_afresh(word);
    const auto rounds = std::ranges::count_if(map_.nodes(), [&](const Node& node) {
      return ends_a_round(node) && account(node).last(Side::hero, Stat::health);
    });
    // With no word, any label passes for a name, and the fighters may be taken for each other.
    const bool is_only_as_good = word.empty() && best && rounds < 2 * most_rounds;
    if (rounds > most_rounds && !is_only_as_good) best = word;
    most_rounds = std::max(most_rounds, rounds);
  }
  read_afresh(best);
  return best.has_value();
}

Outcome DuelFinder::first_duel() {
  // A game may go on with a blank character when there is no save.
  const auto is_a_failed_load = [&](const Node& node) {
    return map_.words().meaning_of(node.choice.label) == "load" &&
           node.uses_a_file(scene::FileUse::Kind::missing);
  };
  Outcome outcome;
  // A search that is made again costs no steps.
  for (const auto& [most_choices, by_headings] :
       {std::pair{120, false}, {900, false}, {900, true}}) {
    map_.go_by_headings(by_headings);
    Errand errand = errand_for_a_duel(most_choices);
    errand.goal = [&](const Node& node) { return first_turn_before(node); };
    errand.may_pass = [&](const Node& node) { return !is_a_failed_load(node); };
    if ((outcome = search(map_, map_.start(), errand)).found) break;
    if (learn_health_word() && (outcome = search(map_, map_.start(), errand)).found) break;
    goes_by_blows_ = true;
    if ((outcome = search(map_, map_.start(), errand)).found) break;
    goes_by_blows_ = false;
    if (std::ranges::any_of(map_.nodes(), [&](const Node& node) { return is_a_whole_duel(node); }))
      break;
  }
  if (!outcome.found || has_a_creation(*outcome.found)) return outcome;
  // The way that was found may be to load a save that was handed in.
  Errand errand = errand_for_a_duel(150);
  errand.may_pass = [&](const Node& node) { return has_a_creation(node) || !is_a_turn(node); };
  errand.goal = [&](const Node& node) {
    return has_a_creation(node) ? first_turn_before(node) : nullptr;
  };
  const Outcome with_a_creation = search(map_, map_.start(), errand);
  return with_a_creation.found ? with_a_creation : outcome;
}

const Node* DuelFinder::first_turn_before(const Node& node, const Node* from) {
  if (!is_a_turn(node)) return nullptr;
  recognise_earlier_turns(node);
  if (from && is_a_turn(*from)) return from;
  const Path path = path_to(node, from);
  return *std::ranges::find_if(path, [&](const Node* one) { return is_a_turn(*one); });
}

Outcome DuelFinder::next_duel(const Node& from, std::function<bool(const Node&)> may_pass,
                              int most_choices) {
  Errand errand = errand_for_a_duel(most_choices);
  errand.may_pass = std::move(may_pass);
  errand.goal = [&](const Node& node) { return first_turn_before(node, &from); };
  return search(map_, from, errand);
}

}  // namespace grading::rpg
