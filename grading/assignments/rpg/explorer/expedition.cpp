#include "grading/assignments/rpg/explorer/expedition.hpp"

#include <algorithm>

#include "sim/core/text.hpp"

namespace grading::rpg {
namespace {

constexpr std::size_t most_heroes = 6;
constexpr std::size_t turns_tried_in_full = 5;
constexpr std::size_t duels_of_a_veteran = 10;

bool touches_a_save(const Node& node) {
  return node.uses_a_file(scene::FileUse::Kind::missing) ||
         (node.uses_a_file(scene::FileUse::Kind::read) &&
          std::ranges::any_of(node.files, [](const scene::FileUse& file) {
            return sim::contains(file.path, "sav");
          }));
}

}  // namespace

int Hero::wins() const {
  return static_cast<int>(std::ranges::count_if(career, &Interlude::follows_a_win));
}

Expedition::Expedition(Map& explored, const HandIn& hand_in)
    : map(explored), words(map.words()), traces(hand_in, words), first_duel(finder.first_duel()) {
  if (!first_duel.found) find_a_whole_duel();
  if (!first_duel.found) return;
  find_types();
  for (Hero& hero : heroes) {
    fight_on(hero);
    if (fights_itself || hero.career.size() < 2) continue;
    // With a wounded foe first, and then some spread over the duel.
    const Turns duel = hero.career[1].duel;
    for (std::size_t part = 1; part <= turns_tried_in_full; ++part)
      hero.fighter.try_all(
          *duel[part == 1 ? 1 % duel.size()
                          : (duel.size() - 1) * (part - 2) / (turns_tried_in_full - 2)]
               ->from);
  }
  for (Hero& hero : heroes) season(hero);
}

// A level may bring new moves.
void Expedition::season(Hero& hero) {
  while (hero.wins() < 2 && hero.career.size() < 4 && fight_on(hero)) {
  }
  try_latest_moves(hero);
}

void Expedition::try_latest_moves(Hero& hero) {
  const Interlude& last = hero.career.back();
  if (fights_itself || !last.next.found || !last.keeps_the_hero) return;
  const Turns turns = hero.fighter.try_all(*last.next.found);
  const auto next = std::ranges::find_if(turns, &Turn::goes_on);
  if (next != turns.end()) hero.fighter.try_all((*next)->to());
}

void Expedition::go_further() {
  for (Hero& hero : heroes) {
    while (hero.career.size() <= duels_of_a_veteran && map.steps() < most_steps / 3 &&
           fight_on(hero)) {
      if (!hero.career.back().follows_a_win()) break;
      try_latest_moves(hero);
    }
  }
  if (const Node* camp = heroes.front().career.back().camp) tour(*camp);
  if (const Node* camp = heroes.front().career.front().camp) tour(*camp);
}

// Opens each menu that can be reached with no fight.
void Expedition::tour(const Node& camp) {
  if (!camp.prompt || camp.prompt->is_walked || map.steps() >= most_steps / 2) return;
  search(map, camp,
         {.goal = [](const Node&) { return nullptr; },
          .may_pass =
              [&](const Node& node) {
                return !finder.is_a_turn(node) && !makes_a_character(node) &&
                       !node.prompt->is_walked && node.place() != camp.place();
              },
          .most_uses = 1,
          .most_choices = 40});
}

// A misread menu is no duel, and nothing may be failed for what it lacks.
bool Expedition::is_surely_a_duel() {
  return std::ranges::any_of(
             all_turns(),
             [&](const Turn* turn) {
               const std::string_view meaning = words.meaning_of(turn->path.front()->choice.label);
               const bool is_told = std::ranges::any_of(
                   finder.account(turn->to()).amounts, [&](const Amount& amount) {
                     return amount.value > 0 &&
                            (amount.value == turn->dealt || amount.value == turn->suffered);
                   });
               return is_told || meaning == "attack" || (turn->is_a_kill() && turn->after.foe == 0);
             }) ||
         fights_itself;
}

bool Expedition::has_swapped_the_fighters() {
  int swapped = 0, straight = 0;
  for (const Turn* turn : all_turns()) {
    if (!turn->goes_on() || turn->dealt == turn->suffered) continue;
    for (const Amount& told : finder.account(turn->to()).amounts) {
      if (told.victim != Side::hero || told.value <= 0) continue;
      swapped += told.value == turn->dealt ? 1 : 0;
      straight += told.value == turn->suffered ? 1 : 0;
    }
  }
  return swapped >= 5 && straight * 4 < swapped;
}

void Expedition::find_a_whole_duel() {
  first_duel = search(
      map, map.start(),
      {.goal = [&](const Node& node) { return finder.is_a_whole_duel(node) ? &node : nullptr; },
       .words = {"duel", "new", "start", "type"},
       .most_uses = 4});
  if (!first_duel.found) return;
  fights_itself = true;
  fight_ = first_duel.found->choice;
  first_duel.found = first_duel.found->parent;
}

Outcome Expedition::next_duel(const Node& from, std::function<bool(const Node&)> may_pass) {
  if (!fights_itself) return finder.next_duel(from, std::move(may_pass));
  Errand errand{.words = {"continue", "yes"}};
  errand.goal = [&](const Node& node) {
    return std::ranges::count(node.options(), fight_->label, &Option::label) > 0 ? &node : nullptr;
  };
  errand.may_pass = std::move(may_pass);
  return search(map, from, errand);
}

bool Expedition::makes_a_character(const Node& node) const {
  if (types.node && node.parent && node.parent->place() == types.node->place()) {
    const bool is_a_type = std::ranges::count(heroes, node.choice.label, &Hero::type) > 0;
    if (is_a_type) return true;
  }
  return !types.node && std::ranges::any_of(node.questions, [&](const std::string& question) {
    return words.has(question, "name") && !words.has(question, "file") &&
           !words.has(question, "foe");
  }) && words.meaning_of(node.choice.label) != "load";
}

// How much the words of a menu, and of what follows each choice, speak of types.
int Expedition::likeness_to_types(const Node& menu) {
  std::set<std::string> named;
  for (const Option& option : menu.options()) {
    const std::string_view meaning = words.meaning_of(option.label);
    if (words.has(option.label, "type")) {
      named.insert(option.label);
      continue;
    }
    std::vector<std::string> mentioned;
    for (const std::string& heir : traces.heirs()) {
      const auto has_heir = [&](const Line& line) {
        return find_phrase(line.text, heir).has_value();
      };
      if (find_phrase(option.label, heir) ||
          (meaning.empty() && std::ranges::any_of(map.choose(menu, option).lines, has_heir)))
        mentioned.push_back(heir);
    }
    if (mentioned.size() == 1) named.insert(mentioned[0]);
  }
  const std::string& question = menu.prompt->question;
  const int score = (named.size() >= 2 ? 3 : 0) + (words.has(question, "class") ? 2 : 0);
  if (words.has(question, "foe") || menu.prompt->is_an_amount) return score - 4;
  return score - (words.has(question, "not a class") ? 2 : 0);
}

// A character that has its name and a sheet is past choosing a type: it picks a place or a foe.
bool Expedition::is_met_by_a_made_character(const Node& menu) {
  const Path way = path_to(menu);
  const auto named =
      std::ranges::find_if(way, [](const Node* node) { return !node->questions.empty(); });
  return std::any_of(named, way.end(), [&](const Node* node) {
    return node != &menu && node->prompt && sheets.has_one(*node);
  });
}

// The first turn after each of the menu's choices that goes on to a duel, as one did on `way`.
std::vector<std::pair<std::string, const Node*>> Expedition::ways_in_from(const Node& menu,
                                                                          const Path& way) {
  std::set<std::string_view> earlier;
  for (const Node* node : path_to(menu)) earlier.insert(node->place());
  // Making a character may lead back to the first menu, or on to the same one for the opponent.
  for (const Node* node : way) earlier.erase(node->place());
  if (way.front()->place() != menu.place()) earlier.insert(menu.place());
  const auto goes_on = [&](const Node& node) {
    return !earlier.contains(node.place()) && !touches_a_save(node);
  };
  std::vector<std::pair<std::string, const Node*>> ways;
  for (const Option& option : menu.options()) {
    const std::string_view meaning = words.meaning_of(option.label);
    const bool is_a_command = !words.has(option.label, "type") &&
                              (meaning == "load" || meaning == "exit" || meaning == "back" ||
                               meaning == "other" || meaning == "no");
    const Node& chosen = map.choose(menu, option);
    // The types may be offered one at a time, and then the last is had by refusing the rest.
    const auto offers_one_type = [&](const Node& node) {
      return node.options().size() == 2 && words.has(node.options()[0].label, "type") &&
             words.meaning_of(node.options()[1].label) == "no";
    };
    const bool refuses_a_type = meaning == "no" && offers_one_type(menu);
    if (refuses_a_type && offers_one_type(chosen) && !earlier.contains(chosen.place()) &&
        chosen.depth < 12) {
      std::ranges::move(ways_in_from(chosen, way), std::back_inserter(ways));
      continue;
    }
    if ((is_a_command && !refuses_a_type) || !chosen.prompt ||
        (&chosen != way.front() && !goes_on(chosen)))
      continue;
    const Node* same_way = map.follow(chosen, {way.begin() + 1, way.end()});
    const Node* turn = next_duel(same_way ? *same_way : chosen, goes_on).found;
    if (!turn && same_way) turn = next_duel(chosen, goes_on).found;
    if (turn) ways.emplace_back(option.label, turn);
  }
  return ways;
}

void Expedition::find_types() {
  const Path way = path_to(*first_duel.found);
  for (const Node* node : way) {
    if (node != way.back()) finder.mark_as_peaceful(*node);
  }
  std::vector<std::pair<std::string, const Node*>> best_ways;
  int best = 0;
  for (auto step = way.begin(); step + 1 != way.end(); ++step) {
    const Node& menu = **step;
    const std::string_view taken = words.meaning_of(step[1]->choice.label);
    const bool is_a_command = !taken.empty() && !words.has(step[1]->choice.label, "type");
    const int likeness = menu.prompt->is_walked ? 0 : likeness_to_types(menu);
    if (menu.prompt->is_walked || (is_a_command && likeness < 3) || likeness < 0) continue;
    auto ways = ways_in_from(menu, {step + 1, way.end()});
    if (ways.size() < 2 && likeness < 2) continue;
    // A type shows in the hero's numbers or moves, where an opponent or a place does not.
    std::set<std::string> portraits;
    for (const auto& [label, turn] : ways) {
      std::string portrait(turn->place());
      for (const auto& [name, figure] : sheets.printed_at(*turn).figures)
        portrait += name + std::to_string(figure.value);
      portraits.insert(portrait);
    }
    const int score = 1 + likeness + (portraits.size() > 1 ? 2 : 0) + (ways.size() >= 3 ? 1 : 0);
    ++types.other_menus;
    const bool is_sure = likeness >= 2 || portraits.size() > 1;
    if (score <= best || (!is_sure && is_met_by_a_made_character(menu))) continue;
    best = score;
    types = {&menu, is_sure, static_cast<int>(ways.size()), types.other_menus, likeness >= 2};
    best_ways = std::move(ways);
    if (likeness >= 3 && types.choices >= 3) break;
  }
  if (types.node) --types.other_menus;
  if (best_ways.empty()) add_hero("", *first_duel.found, nullptr);
  for (auto& [label, turn] : best_ways) {
    if (heroes.size() < most_heroes) add_hero(std::move(label), *turn, types.node);
  }
}

void Expedition::add_hero(std::string type, const Node& first_turn, const Node* chosen_at) {
  Interlude start{.next = {&first_turn}};
  Path way = path_to(first_turn, chosen_at);
  if (!fights_itself) way.pop_back();
  std::ranges::reverse(way);
  look_around(start, way);
  heroes.push_back({std::move(type), {map, referee}, {std::move(start)}});
}

// `way` has the menus between the duels.
void Expedition::look_around(Interlude& interlude, const Path& way) {
  for (const Node* node : way) {
    if (node->prompt) finder.mark_as_peaceful(*node);
  }
  for (const Node* node : way) {
    if (sheets.has_one(*node)) {
      sheet_place_ = node->place();
      interlude.camp = node;
      break;
    }
    if (node->prompt &&
        (!interlude.camp || node->options().size() > interlude.camp->options().size()))
      interlude.camp = node;
  }
  if (!interlude.duel.empty() && !sheet_place_.empty() &&
      (!interlude.camp || !sheets.has_one(*interlude.camp))) {
    const Outcome camp = search(map, interlude.end(),
                                {.goal = where([&](const Node& node) {
                                   return node.place() == sheet_place_ && !makes_a_character(node);
                                 }),
                                 .may_pass =
                                     [&](const Node& node) {
                                       return !finder.is_a_turn(node) && !makes_a_character(node) &&
                                              node.files.empty();
                                     },
                                 .words = {"no", "back"},
                                 .most_choices = 20});
    if (camp.found) interlude.camp = camp.found;
  }
  if (interlude.camp) interlude.sheet = sheets.at(*interlude.camp);
  if (interlude.next.found && !fights_itself)
    interlude.opening = sheets.printed_at(*interlude.next.found);
}

Interlude Expedition::interlude_after(Turns duel) {
  Interlude interlude{std::move(duel)};
  const Node& end = interlude.end();
  if (interlude.duel.back()->goes_on()) return interlude;
  const auto is_the_same_hero = [&](const Node& node) {
    return !makes_a_character(node) && !(node.uses_a_file(scene::FileUse::Kind::read) &&
                                         words.meaning_of(node.choice.label) != "duel");
  };
  interlude.next = next_duel(end, is_the_same_hero);
  Path way{&end};
  if (interlude.next.found &&
      !std::ranges::all_of(path_to(*interlude.next.found, &end),
                           [&](const Node* node) { return is_the_same_hero(*node); })) {
    interlude.keeps_the_hero = false;
  } else if (interlude.next.found) {
    std::ranges::copy(path_to(*interlude.next.found, &end), std::back_inserter(way));
    if (!fights_itself) way.pop_back();
  } else {
    interlude.next = next_duel(end, [](const Node&) { return true; });
    interlude.keeps_the_hero = false;
  }
  look_around(interlude, way);
  if (!interlude.keeps_the_hero) interlude.opening = {};
  return interlude;
}

bool Expedition::heals_at_camp(const Node& camp, const Option& option) {
  if (camp.prompt->is_walked) return false;
  const Node& next = map.choose(camp, option);
  if (next.place() != camp.place() || !next.files.empty() || finder.account(next).blows() > 0)
    return false;
  const Sheet before = sheets.at(camp), after = sheets.at(next);
  const Figure *was = before.find(Stat::health), *is = after.find(Stat::health);
  return was && is && is->value > was->value && is->most == was->most;
}

// The next duel, after any rest that there is to be had.
const Node& Expedition::rested(const Interlude& interlude) {
  // An opponent that fell with no word of a win may only be getting up again.
  const bool may_go_on = !interlude.duel.empty() && interlude.next.found == &interlude.end() &&
                         finder.account(interlude.end()).winner == Side::unknown;
  const Node* camp =
      interlude.duel.empty() || (may_go_on && !fights_itself) ? nullptr : interlude.camp;
  if (!camp) return *interlude.next.found;
  for (const Option& option : camp->options()) {
    const std::string_view meaning = words.meaning_of(option.label);
    if (meaning != "rest" && meaning != "item" &&
        !(meaning.empty() && heals_at_camp(*camp, option)))
      continue;
    for (int times = 0; times < (meaning == "item" ? 1 : 3); ++times) {
      const Node* next = map.choose_again(*camp, option);
      if (next && next->place() == camp->place()) camp = next;
    }
  }
  if (camp == interlude.camp) return *interlude.next.found;
  const Node* turn =
      next_duel(*camp, [&](const Node& node) { return !makes_a_character(node); }).found;
  return turn ? *turn : *interlude.next.found;
}

bool Expedition::fight_on(Hero& hero) {
  const Interlude& last = hero.career.back();
  if (!last.next.found || !last.keeps_the_hero || map.is_spent()) return false;
  const Node& start = rested(last);
  Turns duel = fights_itself ? hero.fighter.watch(*map.choose_again(start, *fight_))
                             : hero.fighter.fight(start);
  if (duel.empty()) return false;
  hero.career.push_back(interlude_after(std::move(duel)));
  return true;
}

const Node* Expedition::first_turn_with_seed(const Hero& hero, std::uint64_t seed) {
  const Node* node = map.follow(map.start(seed), path_to(hero.first_turn()));
  return node ? next_duel(*node, [](const Node&) { return true; }).found : nullptr;
}

Turns Expedition::all_turns() const {
  Turns turns;
  for (const Hero& hero : heroes)
    std::ranges::copy(hero.fighter.tried(), std::back_inserter(turns));
  return turns;
}

std::set<std::string> Expedition::labels_seen() const {
  std::set<const Prompt*> prompts;
  std::set<std::string> labels;
  for (const Node& node : map.nodes()) {
    if (!prompts.insert(node.prompt).second) continue;
    for (const Option& option : node.options()) labels.insert(option.label);
  }
  return labels;
}

const Node* Expedition::menu_offering(std::string_view meaning) const {
  std::set<const Prompt*> prompts;
  for (const Node& node : map.nodes()) {
    if (prompts.insert(node.prompt).second && node.offers(meaning, words)) return &node;
  }
  return nullptr;
}

bool Expedition::is_mapped() const {
  return !heroes.empty() && traces.is_whole() && !map.is_spent() &&
         std::ranges::none_of(
             all_turns(), [](const Turn* turn) { return turn->result == Turn::Result::unknown; });
}

}  // namespace grading::rpg
