// The rules about making a character: its type and its name.

#include <fmt/core.h>

#include <algorithm>

#include "grading/assignments/rpg/findings/findings.hpp"
#include "grading/checks/tally.hpp"
#include "sim/core/text.hpp"

namespace grading::rpg {
namespace {

using WordSet = std::set<std::string>;
using Wording = std::vector<std::string_view>;
// The lines that stood over the first move. One that comes again is of a table or a menu.
using Opening = std::set<Wording>;

void add_words(WordSet& words, std::string_view text) {
  for (const std::string_view word : words_in(text)) words.emplace(word);
}

// How a type fights, in its first duel.
struct Likeness {
  std::set<std::string> moves;
  std::set<std::string> variables;  // The labels of its figures and of its menu.
  std::set<std::int64_t> numbers;
  WordSet ever_said;     // Its words, but for the names of types and opponents.
  WordSet surely_own;    // The words of `ever_said` that were not said before its first move.
  WordSet usually_said;  // The words of `surely_own` that come with most uses of an attack.
  std::map<std::string, std::set<Wording>> transcripts;  // Of each attack's turns.
  bool says_its_type = false;
  const Turn* attack = nullptr;
};

bool has_a_figure(const Account& told, std::size_t line) {
  return std::ranges::count(told.figures, line, &Figure::line) > 0 &&
         std::ranges::count(told.sentences, line) == 0;
}

// What a line tells, if anything. A figure may follow it: "Ann casts a spark! (mana 35)".
std::string_view message_in(const Opening& opening, const Account& told, const Node& node,
                            std::size_t index) {
  const std::string_view text = node.lines[index].text;
  if (!has_a_figure(told, index)) return text;
  const std::string_view clause = text.substr(0, text.find_first_of(".!,(["));
  const bool has_a_label = std::ranges::any_of(told.figures, [&](const Figure& figure) {
    return figure.line == index && find_phrase(clause, figure.label);
  });
  const bool is_a_sentence = !has_a_label && length_in_words(clause) >= 3 &&
                             std::ranges::none_of(clause, is_digit) &&
                             !opening.contains(words_in(text));
  return is_a_sentence ? clause : std::string_view();
}

// Every word that a turn brings, in order and whoever it is about, but for these names.
Wording transcript_of(const Opening& opening, const Turn& turn, const WordSet& names) {
  Wording transcript;
  for (const Node* node : turn.path) {
    for (const Line& line : node->lines) {
      const Wording wording = words_in(line.text);
      if (opening.contains(wording)) continue;
      for (const std::string_view word : wording) {
        if (!names.contains(std::string(word))) transcript.push_back(word);
      }
    }
  }
  return transcript;
}

// All that comes before the opponent's reply, and after it what the hero does.
WordSet own_words_in(Expedition& trip, const Opening& opening, const Turn& turn,
                     const WordSet& opponents) {
  WordSet words;
  bool has_replied = false;
  for (const Node* node : turn.path) {
    const Account& told = trip.finder.account(*node);
    if (node != turn.path.back() && told.amounts.empty()) continue;
    for (std::size_t index = 0; index < node->lines.size(); ++index) {
      const std::string_view text = message_in(opening, told, *node, index);
      const Wording line = words_in(text);
      if (line.empty() || trip.words.has(text, "versus")) continue;
      Side subject = subject_of(text, trip.words);
      const auto named = std::ranges::find_if(line, [&](std::string_view word) {
        return names_the_hero(word) || opponents.contains(std::string(word));
      });
      if (named != line.end() && !opponents.empty() &&
          (names_the_hero(*named) || named - line.begin() < 2))
        subject = names_the_hero(*named) ? Side::hero : Side::foe;
      const bool is_suffered = trip.words.has(text, "suffers");
      has_replied |= subject == Side::foe && !is_suffered;
      if (!has_replied || (subject == Side::hero && !is_suffered)) add_words(words, text);
    }
  }
  return words;
}

Likeness likeness_of(Expedition& trip, const Hero& hero) {
  WordSet names, opponents, opening_words;
  Opening opening;
  for (const Hero& one : trip.heroes) add_words(names, one.type);
  for (const Line& line : hero.first_turn().lines) {
    add_words(opening_words, line.text);
    opening.insert(words_in(line.text));
  }
  Turns turns = hero.fighter.tried();
  std::erase_if(turns, [&](const Turn* turn) {
    return turn->from->spot->seed != 1 || hero.career.size() < 2 ||
           turn->from->depth >= hero.career[1].end().depth;
  });
  for (const Turn* turn : turns) {
    const Figure* foe = trip.finder.account(turn->to()).last(Side::foe, Stat::health);
    if (foe && !names_the_hero(foe->owner)) add_words(opponents, foe->owner);
  }
  names.insert(opponents.begin(), opponents.end());

  Likeness likeness;
  std::map<std::string, int> uses;
  std::map<std::string, std::map<std::string, int>> said;
  for (const Turn* turn : turns) {
    if (turn->wounds()) {
      likeness.moves.insert(turn->move);
      likeness.transcripts[turn->move].insert(transcript_of(opening, *turn, names));
    }
    likeness.variables.insert(turn->path.front()->choice.label);
    // The end of a duel has words that are about no move.
    if (!turn->goes_on() && (likeness.attack || !turn->wounds())) continue;
    if (turn->wounds() && !likeness.attack) likeness.attack = turn;
    if (turn->wounds()) likeness.numbers.insert(turn->dealt);
    ++uses[turn->move];
    for (const std::string& word : own_words_in(trip, opening, *turn, opponents)) {
      likeness.says_its_type |= find_phrase(hero.type, word) && !opponents.contains(word);
      if (names.contains(word)) continue;
      likeness.ever_said.insert(word);
      if (opening_words.contains(word)) continue;
      likeness.surely_own.insert(word);
      ++said[turn->move][word];
    }
  }
  for (const std::string& move : likeness.moves) {
    for (const auto& [word, times] : said[move]) {
      if (2 * times > uses[move]) likeness.usually_said.insert(word);
    }
  }
  for (const Sheet* sheet : {&hero.career[0].sheet, &hero.career[0].opening}) {
    for (const auto& [label, figure] : sheet->figures) {
      likeness.variables.insert(label);
      likeness.numbers.insert(figure.value);
    }
  }
  return likeness;
}

bool has_words_unlike(const WordSet& words, const Likeness& other) {
  return std::ranges::any_of(
      words, [&](const std::string& word) { return !other.ever_said.contains(word); });
}

// Whether both have the same attacks, and each was seen to print the same for both, word for word.
// That no difference was found is not enough: a type's message may have been taken for a table, or
// be printed by the other type's opponent too.
bool attack_alike(const Likeness& one, const Likeness& other) {
  return one.moves == other.moves && std::ranges::all_of(one.moves, [&](const std::string& move) {
           return std::ranges::any_of(one.transcripts.at(move), [&](const Wording& transcript) {
             return other.transcripts.at(move).contains(transcript);
           });
         });
}

// By its words alone.
const Node* menu_of_known_types(Expedition& trip) {
  for (const Node& node : trip.map.nodes()) {
    const auto is_a_type = [&](const Option& option) {
      return trip.words.has(option.label, "type");
    };
    if (std::ranges::count_if(node.options(), is_a_type) >= 3 &&
        !trip.words.has(node.prompt->question, "foe"))
      return &node;
  }
  return nullptr;
}

// One that is not on the way to the first duel, and has three choices that mean nothing known.
const Node* side_menu_like_types(Expedition& trip) {
  std::set<std::string_view> passed;
  for (const Node* node : path_to(*trip.first_duel.found)) passed.insert(node->place());
  for (const Node& node : trip.map.nodes()) {
    if (!node.parent || !node.prompt || !passed.insert(node.place()).second ||
        trip.finder.is_a_turn(node) || trip.finder.is_a_turn(*node.parent) ||
        !trip.words.meaning_of(node.choice.label).empty())
      continue;
    const auto is_unknown = [&](const Option& option) {
      return option.label != option.key && trip.words.meaning_of(option.label).empty();
    };
    if (std::ranges::count_if(node.options(), is_unknown) >= 3 && trip.traces.heirs().size() >= 3)
      return &node;
  }
  return nullptr;
}

// A menu that only some of the types meet before their first duel, which may divide them further.
bool has_a_menu_for_some_types(Expedition& trip) {
  std::map<std::string_view, std::size_t> meetings;
  for (const Hero& hero : trip.heroes) {
    std::set<std::string_view> places;
    for (const Node* node : path_to(hero.first_turn(), trip.types.node)) {
      if (node->options().size() >= 2 && !trip.finder.is_a_turn(*node))
        places.insert(node->place());
    }
    for (const std::string_view place : places) ++meetings[place];
  }
  return std::ranges::any_of(meetings,
                             [&](const auto& one) { return one.second < trip.heroes.size(); });
}

// The first that asks for a character's name, on any run.
const Node* question_for_a_name(Expedition& trip) {
  for (const Node& node : trip.map.nodes()) {
    for (const std::string& question : node.questions) {
      if (trip.words.has(question, "name") && !trip.words.has(question, "file") &&
          !trip.words.has(question, "not a class") && node.files.empty())
        return &node;
    }
  }
  return nullptr;
}

// Between duels, and not for a file. It may be a way to name the character.
const Node* choice_that_asks_for_a_word(Expedition& trip) {
  const auto is_for_a_file = [&](const std::string& one) { return trip.words.has(one, "file"); };
  for (const Node& node : trip.map.nodes()) {
    if (!node.questions.empty() && node.files.empty() && node.parent &&
        !trip.finder.is_a_turn(*node.parent) && std::ranges::none_of(node.questions, is_for_a_file))
      return &node;
  }
  return nullptr;
}

// A heading with the name alone, or with its type, addresses nobody.
bool is_a_message(Expedition& trip, const Node& node, std::size_t line) {
  if (has_a_figure(trip.finder.account(node), line)) return false;
  std::string text = trip.words.without(node.lines[line].text, "filler");
  for (const char* meaning : {"type", "name", "hero"}) text = trip.words.without(text, meaning);
  return words_in(text).size() >
         1 + (node.hero_type.empty() && trip.types.node && text.find('(') != std::string::npos ? 1
                                                                                               : 0);
}

// A game may cut a name short.
bool has_part_of_a_typed_name(std::string_view text) {
  const std::string hero = plain(heros_name);
  return std::ranges::any_of(words_in(text), [&](std::string_view word) {
    return word.size() >= 3 && hero.starts_with(word);
  });
}

}  // namespace

Shown find_types(Expedition& trip) {
  const Node* named = menu_of_known_types(trip);
  if (named && trip.types.choices < 3 &&
      (!trip.types.node || named->place() != trip.types.node->place()))
    return trip.heroes.empty()
               ? kept(*named, "A menu offers three or more character types.")
               : unclear(*named, "This menu names three types, but was not on the way to a duel.");
  if (trip.heroes.empty()) return {};
  const TypeMenu& menu = trip.types;
  if (!menu.node) {
    const std::string said =
        "A new character begins its first duel, and no menu of types was offered.";
    const Path way = path_to(*trip.first_duel.found);
    const bool may_be_typed = std::ranges::any_of(way, [&](const Node* node) {
      return std::ranges::any_of(node->questions, [&](const std::string& question) {
        return !trip.words.has(question, "name") || trip.words.has(question, "type");
      });
    });
    const auto unexplained = std::ranges::find_if(way, [&](const Node* node) {
      const auto is_unknown = [&](const Option& option) {
        return trip.words.meaning_of(option.label).empty();
      };
      return !trip.finder.is_a_turn(*node) && !node->prompt->is_walked &&
             std::ranges::count_if(node->options(), is_unknown) >= 3 &&
             !trip.words.has(node->prompt->question, "not a class") &&
             !trip.words.has(node->prompt->question, "foe") && node->depth < 3 &&
             !trip.traces.heirs().empty() && !trip.traces.has_text_for("attack");
    });
    if (unexplained != way.end()) return unclear(**unexplained, said + " Or is it this one?");
    if (const Node* other = side_menu_like_types(trip))
      return unclear(*other, said + " Or is it this one?");
    if (menu.other_menus > 0 && trip.traces.heirs().size() >= 3)
      return unclear(*way.back(), said + " Or was one of the menus on the way about types?");
    return may_be_typed ? unclear(*way.back(), said + " Is the type asked for as a word?")
                        : broken(*way.back(), said);
  }
  const std::string said = fmt::format(
      "The menu offers {} character types with which a duel can be fought: {}.", menu.choices,
      sim::printable(sim::joined(sim::names_of(trip.heroes, &Hero::type))));
  if (menu.choices < 2 || (!menu.is_sure && (menu.choices < 3 || menu.other_menus > 0)))
    return unclear(*menu.node, said + " Is that the menu of types?");
  if (menu.choices >= 3) return kept(*menu.node, said);
  const auto listed = std::ranges::count_if(menu.node->options(), [&](const Option& option) {
    const std::string_view meaning = trip.words.meaning_of(option.label);
    return (meaning.empty() || meaning == "type") &&
           !trip.map.choose(*menu.node, option).has_ended();
  });
  if (listed >= 3)
    return unclear(*menu.node, said + " Its other choices were not seen to lead to one.");
  return menu.other_menus > 0 || has_a_menu_for_some_types(trip)
             ? unclear(*menu.node, said + " Another menu may add more.")
             : broken(*menu.node, said + " It takes 3.");
}

Shown find_naming(Expedition& trip) {
  const Node* anywhere = question_for_a_name(trip);
  if (trip.heroes.empty())
    return anywhere ? kept(*anywhere, "The player is asked for a name.") : Shown{};
  // Beside a ready-made character, a game may offer one of the player's own.
  const auto named = std::ranges::find_if(trip.heroes, [](const Hero& hero) {
    return std::ranges::any_of(path_to(hero.first_turn()),
                               [](const Node* node) { return !node->questions.empty(); });
  });
  const Node& first_turn = (named == trip.heroes.end() ? trip.heroes.front() : *named).first_turn();
  const Node *asked = nullptr, *perhaps = nullptr;
  for (const Node* node : path_to(first_turn)) {
    for (const std::string& question : node->questions) {
      if (trip.words.has(question, "file") && !trip.words.has(question, "name")) continue;
      perhaps = node;
      if (!asked && trip.words.has(question, "name") && !trip.words.has(question, "foe"))
        asked = node;
    }
  }
  if (perhaps) {
    for (const Node& node : trip.map.nodes()) {
      if (node.files.empty() && std::ranges::any_of(node.lines, names_the_hero, &Line::text))
        return kept(node,
                    fmt::format("The name {} was typed for a new character, and the game uses it.",
                                heros_name));
    }
  }
  if (asked)
    return kept(*asked, "The player is asked for a name, though the game was not seen to use it.");
  if (perhaps)
    return unclear(*perhaps,
                   "The game asks for a word, and never shows it again. Is that the name?");
  const Path way = path_to(first_turn);
  const bool has_a_guess = std::ranges::any_of(way, [&](const Node* node) {
    return node->prompt && trip.words.has(node->prompt->question, "name");
  });
  const std::string said = "A new character began a duel, and no name was asked for.";
  if (const Node* later = anywhere ? nullptr : choice_that_asks_for_a_word(trip))
    return unclear(*later, said + " But this choice asks for a word.");
  return has_a_guess || anywhere ? unclear(first_turn, said + " But a question spoke of one.")
                                 : broken(first_turn, said);
}

Shown find_addressed(Expedition& trip) {
  const Node* in_a_table = nullptr;
  const Node* in_a_sentence = nullptr;
  const Node* nearly = nullptr;
  const Turn* last = nullptr;
  for (const Turn* turn : trip.all_turns()) {
    if (turn->uses_a_file() && turn->goes_on()) continue;
    if (!last || turn->wounds()) last = turn;
    for (const Node* node : turn->path) {
      for (std::size_t index = 0; index < node->lines.size(); ++index) {
        if (!nearly && has_part_of_a_typed_name(node->lines[index].text)) nearly = node;
        if (!names_the_hero(node->lines[index].text)) continue;
        const Node*& first = is_a_message(trip, *node, index) ? in_a_sentence : in_a_table;
        if (!first || node->depth < first->depth) first = node;
      }
    }
  }
  if (in_a_sentence) return kept(*in_a_sentence, "A duel's messages use the character's name.");
  if (in_a_table)
    return unclear(*in_a_table,
                   "A duel shows the character's name beside its numbers, but no message uses it.");
  if (nearly)
    return unclear(
        *nearly,
        fmt::format("No message of a duel has the name {}, but one has a part of it.", heros_name));
  if (!last) return unclear(trip.heroes.front().first_turn(), "No turn of a duel could be played.");
  const Shown naming = find_naming(trip);
  if (naming.outcome == Finding::Outcome::fail)
    return broken(last->to(),
                  "The player cannot name the character, so no message addresses it by that name.");
  const Turn* first = earliest(trip.all_turns(), &Turn::wounds);
  const std::string said = fmt::format(
      "The character was named {}, and no message of any duel used that name.", heros_name);
  return (naming.outcome == Finding::Outcome::pass ? broken : unclear)((first ? first : last)->to(),
                                                                       said);
}

Shown find_unique_types(Expedition& trip) {
  if (trip.heroes.size() < 2) {
    const Shown types = find_types(trip);
    return {types.outcome, "There are no types to compare. " + types.message, types.at};
  }
  std::vector<Likeness> all;
  for (const Hero& hero : trip.heroes) {
    all.push_back(likeness_of(trip, hero));
    if (!all.back().attack)
      return unclear(hero.first_turn(),
                     fmt::format("{} was not seen to attack.", sim::excerpt(hero.type)));
  }
  TallyOf<Shown> tally;
  for (std::size_t second = 1; second < all.size(); ++second) {
    for (std::size_t first = 0; first < second; ++first) {
      const Likeness &one = all[first], &other = all[second];
      const std::string both =
          sim::excerpt(trip.heroes[first].type) + " and " + sim::excerpt(trip.heroes[second].type);
      const Node& at = other.attack->to();
      const bool has_own_moves = one.moves != other.moves || one.variables != other.variables;
      const bool usually_differ =
          has_words_unlike(one.usually_said, other) || has_words_unlike(other.usually_said, one);
      const bool ever_differ =
          has_words_unlike(one.surely_own, other) && has_words_unlike(other.surely_own, one);
      const bool may_differ =
          has_words_unlike(one.ever_said, other) && has_words_unlike(other.ever_said, one);
      if (usually_differ || (ever_differ && has_own_moves)) {
        if (!has_own_moves && one.numbers == other.numbers)
          tally.add(unclear(
              at, both + " have messages of their own, but show the same attacks and numbers."));
      } else if (attack_alike(one, other) && !may_differ && trip.types.is_sure &&
                 !(one.says_its_type && other.says_its_type)) {
        tally.add(
            broken(at, both + " have the same attacks, and print the same messages for them."));
      } else {
        tally.add(
            unclear(at, both + " were not seen to have messages of their own when they attack."));
      }
    }
  }
  tally.add(
      all.size() < 3 && !trip.types.is_named
          ? unclear(*trip.types.node, "This menu gives two characters that differ. Are they types?")
          : kept(all.back().attack->to(),
                 fmt::format("Each of {} types has messages, and attacks or numbers, of its own.",
                             all.size())));
  return tally.finding({});
}

}  // namespace grading::rpg
