#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "grading/assignments/rpg/checks/checks.hpp"
#include "sim/core/text.hpp"

namespace grading::rpg {
namespace {

bool mentions(std::string_view message, std::string_view name) {
  return !name.empty() && sim::contains(sim::lower_case(message), sim::lower_case(name));
}

Finding judge_types(const Steps& steps) {
  std::set<std::string> offered;
  const Step* menu = nullptr;

  for (const Step& step : steps) {
    for (const sim::Entity* button : step.before->all("button")) {
      if (button->attributes.text("role") != "type") continue;

      offered.insert(name_of(*button));
      if (!menu) menu = &step;
    }
  }
  if (!menu) return not_exercised("No menu of character types was seen.");
  const std::string said = fmt::format("The menu offers {} character types.", offered.size());
  const sim::Tick tick = menu->before->tick;
  return with(offered.size() >= 3 ? menu->run->passed(said, tick)
                                  : menu->run->failed(said + " It takes 3.", tick),
              "types", std::ssize(offered));
}

Finding judge_naming(const Steps& steps) {
  Finding finding = not_exercised("No new character was seen to begin a duel.");
  const Step *chosen = nullptr, *named = nullptr;
  for (const Step& step : steps) {
    if (step.run != (&step == steps.data() ? nullptr : (&step)[-1].run)) chosen = named = nullptr;
    if (step.role == "type") chosen = &step;
    if (scene_of(*step.before) == "name") named = &step;
    const bool is_made =
        scene_of(*step.after) == "duel" || (named && scene_of(*step.after) == "camp");
    if (!(chosen || named) || !is_made) continue;
    const std::string_view name = step.after->fields.text("name");
    if (!named) return chosen->failed("A new character began a duel, and no name was asked for.");
    if (!step.after->fields.find("name")) return not_exercised("The field `name` is not shown.");
    if (!mentions(name, named->word)) {
      return step.failed(fmt::format("The character was named {}, and is called {}.",
                                     sim::excerpt(named->word), sim::excerpt(name)));
    }
    finding = named->passed("A new character is given the name that is typed.");
    chosen = named = nullptr;
  }
  return finding;
}

Finding judge_addressed(const Steps& steps) {
  int silent_turns = 0;
  const Step* last = nullptr;
  for (const Step& step : steps) {
    const std::string_view name = step.before->fields.text("name");
    if (!step.is_turn() || step.messages.empty() || name.empty()) continue;
    for (const std::string& message : step.messages) {
      if (mentions(message, name)) return step.passed("Messages use the character's name.");
    }
    // A program that shows only the latest message may have used the name in another.
    if (step.after->first("message")) ++silent_turns;
    last = &step;
  }
  if (silent_turns < 10)
    return not_exercised("Too few messages were shown in a named character's duels.");
  return last->failed(
      fmt::format("In {} turns, no message used the character's name.", silent_turns));
}

// What is left of a message about the hero without the names and numbers.
std::string wording_of(std::string_view message, const Step& step) {
  std::string text = sim::lower_case(message);
  for (const char* field : {"name", "opponent_name", "type", "opponent_type"}) {
    const std::string word =
        sim::lower_case(step.before->fields.text(field, step.after->fields.text(field)));
    for (std::size_t at = 0; !word.empty() && (at = text.find(word, at)) != std::string::npos;) {
      text.erase(at, word.size());
    }
  }
  std::erase_if(text, [](char letter) { return letter >= '0' && letter <= '9'; });
  return text;
}

struct Portrait {
  const Step* step = nullptr;
  int attacks = 0;
  std::map<std::string, int> wordings;
  std::set<std::string> traits;  // The names of its attacks and its variables.

  // How many of its messages the other never had.
  int unlike(const Portrait& other) const {
    int count = 0;
    for (const auto& [wording, times] : wordings)
      count += other.wordings.contains(wording) ? 0 : times;
    return count;
  }

  void add(const Step& attack) {
    step = &attack;
    ++attacks;
    traits.insert(attack.word);
    for (const sim::Field& variable : hero_in(*attack.before)) traits.insert(variable.name);
    const std::string_view opponent = attack.before->fields.text("opponent_name");
    int place = 0;
    for (const std::string& text : attack.messages) {
      // The hero's own come first, and end where one is about the opponent alone or first.
      const bool is_reply =
          !opponent.empty() && text.find(opponent) < text.find(attack.before->fields.text("name"));
      if (is_reply && place > 0) break;
      // By its place too, as a reply that names nobody may have another type's words.
      ++wordings[std::to_string(place++) + wording_of(text, attack)];
    }
  }
};

std::map<std::string, Portrait> portraits_in(const Steps& steps) {
  std::map<std::string, Portrait> portraits;
  std::string type;
  for (const Step& step : steps) {
    if (step.role == "type") type = step.word;
    if (!step.is_attack() || step.ends_duel() || step.messages.empty() || type.empty()) continue;
    portraits[type].add(step);
  }
  std::erase_if(portraits, [](const auto& one) { return one.second.attacks < 3; });
  return portraits;
}

Finding judge_unique_types(const Steps& steps) {
  const std::map<std::string, Portrait> portraits = portraits_in(steps);
  if (portraits.size() < 2) return not_exercised("Fewer than two types were seen to attack.");
  std::optional<Finding> doubt;
  for (auto one = portraits.begin(); one != portraits.end(); ++one) {
    for (auto other = std::next(one); other != portraits.end(); ++other) {
      const Portrait &first = one->second, &second = other->second;
      const std::string both = sim::excerpt(one->first) + " and " + sim::excerpt(other->first);
      if (first.unlike(second) + second.unlike(first) == 0 && first.step->after->first("message")) {
        return second.step->failed(both + " print the same messages when they attack.");
      }
      if (3 * first.unlike(second) < first.attacks && 3 * second.unlike(first) < second.attacks) {
        doubt = second.step->for_review(both + " print much the same messages when they attack.");
      } else if (first.traits == second.traits) {
        doubt = second.step->for_review(
            both + " have messages of their own, but show the same attacks and variables.");
      }
    }
  }
  return doubt.value_or(portraits.begin()->second.step->passed(fmt::format(
      "Each of {} types has messages, and attacks or variables, of its own.", portraits.size())));
}

Finding judge_healing(const Steps& steps) {
  std::set<std::string> tried;
  std::map<std::string, const Step*> in_vain;
  for (const Step& step : steps) {
    if (!(step.is("rest") || step.is("item")) || step.ends_duel()) continue;
    tried.insert(step.word);
    if (!step.shows("health")) continue;
    const sim::Fields& had = step.before->fields;
    if (step.raises("health")) {
      return step.passed(fmt::format("'{}' took health from {} to {}.", step.word,
                                     had.number("health"), step.after->fields.number("health")));
    }
    // In a duel the opponent's reply may hide what was healed.
    if (!step.is_turn() && scene_of(*step.after) == scene_of(*step.before) &&
        is_hurt(*step.before, 100)) {
      in_vain[step.word] = &step;
    }
  }
  if (in_vain.empty())
    return not_exercised("Neither resting nor an item was seen to raise health.");
  const Step& step = *in_vain.rbegin()->second;
  const std::string said =
      fmt::format("The character was hurt, and '{}' did not raise its health.", step.word);
  return in_vain.size() < tried.size() ? step.for_review(said + " Another cure may have.")
                                       : step.failed(said + " Nothing else did.");
}

// The first of the hero's numbers that counts and is higher afterwards, or nothing.
std::string grown_between(const sim::Fields& was, const sim::Fields& is,
                          const std::function<bool(std::string_view)>& counts) {
  if (was.text("name") != is.text("name")) return {};
  for (const sim::Field& field : was) {
    const std::int64_t before = was.number(field.name);
    if (counts(field.name) && is.number(field.name, before) > before) {
      return field.name;
    }
  }
  return {};
}

bool is_a_power(std::string_view name) {
  return !sim::index_of({"level", "xp", "wins", "losses", "health", "energy", "potions"}, name);
}

Finding judge_levels(const Steps& steps) {
  std::optional<Finding> doubt;
  std::set<std::string> attacks;
  const Step* rise = nullptr;  // The present character's.
  int wins = 0;
  for (const Step& step : steps) {
    const bool is_another = step.role == "type" || step.is("load") || step.role == "save" ||
                            scene_of(*step.before) == "file" || (rise && rise->run != step.run);
    if (step.role == "type") wins = 0;
    if (is_another) {
      rise = nullptr;
    } else if (!grown_between(step.known_before, step.known_after, [](auto name) {
                  return name == "level";
                }).empty()) {
      rise = &step;
      doubt = step.for_review("The level rose, but no number or attack that is shown did.");
    }
    if (rise == &step) {
      const std::string grown = grown_between(step.known_before, step.known_after, is_a_power);
      if (!grown.empty())
        return step.passed(fmt::format("A new level raised {}.", sim::excerpt(grown)));
    }
    // At the start of a duel, when nothing has been spent.
    if (scene_of(*step.before) != "duel") {
      for (const sim::Entity* attack : buttons_of(*step.after, "attack")) {
        if (attacks.insert(name_of(*attack)).second && rise && wins > 0) {
          return step.passed(
              fmt::format("A new level brought {}.", sim::excerpt(name_of(*attack))));
        }
      }
    }
    if (step.wins() && ++wins > wins_for_a_level && !doubt && step.after->fields.find("level")) {
      return step.failed(fmt::format("After {} wins, the level has not risen.", wins_for_a_level));
    }
  }
  return doubt.value_or(not_exercised("The character was not seen to gain a level."));
}

Finding judge_after_combat(const Steps& steps) {
  int wins = 0;
  const Step* last = nullptr;
  for (const Step& step : steps) {
    const Step* end = step.ends_duel() && !step.is("flee") ? settled(steps, step) : nullptr;
    if (!end || has_exited(*end->after)) continue;
    const std::string grown =
        grown_between(step.known_before, end->known_after, [](auto) { return true; });
    if (!grown.empty())
      return end->passed(fmt::format("After a duel, {} rose.", sim::excerpt(grown)));
    if (!step.wins() || !step.known_before.find("xp") || !end->after->fields.find("xp")) continue;
    ++wins;
    last = end;
  }
  if (wins < 3) return not_exercised("Too few duels were won while experience was shown.");
  return last->failed(
      fmt::format("None of {} wins brought the character xp, health or anything else.", wins));
}

}  // namespace

std::vector<Rule> character_rules() {
  return {
      behaviour({.id = "types",
                 .rule = "A menu offers at least three character types.",
                 .scenario = duel_with_each_type,
                 .judge = by_steps(judge_types)}),
      behaviour({.id = "naming",
                 .rule = "The player is asked to name a new character.",
                 .scenario = duel_with_each_type,
                 .judge = by_steps(judge_naming)}),
      behaviour({.id = "addressed",
                 .rule = "The game's messages address the character by its name.",
                 .scenario = duel_with_each_type,
                 .judge = by_steps(judge_addressed)}),
      behaviour({.id = "unique-types",
                 .rule = "Each type has messages of its own, and its own attacks or variables.",
                 .scenario = duel_with_each_type,
                 .judge = by_steps(judge_unique_types)}),
      behaviour({.id = "healing",
                 .rule = "Resting, or using a healing item, raises health.",
                 .scenario = get_hurt_and_heal,
                 .judge = by_steps(judge_healing)}),
      behaviour({.id = "levels",
                 .rule = "Experience raises the level, which brings more or stronger abilities.",
                 .scenario = fight_for_a_level,
                 .judge = by_steps(judge_levels)}),
      behaviour({.id = "after-combat",
                 .rule = "The character's state is updated after a duel.",
                 .scenario = fight_for_a_level,
                 .judge = by_steps(judge_after_combat)}),
  };
}

}  // namespace grading::rpg
