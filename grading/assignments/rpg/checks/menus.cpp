#include <fmt/core.h>

#include <set>

#include "grading/assignments/rpg/checks/checks.hpp"
#include "sim/core/text.hpp"

namespace grading::rpg {
namespace {

Finding judge_loop(const Steps& steps) {
  Finding finding = not_exercised("No duel was seen to follow another.");
  const Step* ended = nullptr;
  for (const Step& step : steps) {
    if (ended && (ended->run != step.run || step.is("exit"))) ended = nullptr;
    if (step.ends_duel()) ended = &step;
    if (!ended) continue;
    if (has_exited(*step.after)) {
      if (ended->wins()) {
        return step.failed("The game ended after a duel was won. It should go on until 'exit'.");
      }
      finding = step.for_review("The game ended after a duel, though 'exit' was not chosen.");
    } else if (scene_of(*step.after) == "duel" && finding.outcome != Finding::Outcome::review) {
      finding = step.passed("After a duel the menu comes back, and another duel can be fought.");
      ended = nullptr;
    }
  }
  return finding;
}

Finding judge_exit(const Steps& steps) {
  const Step* last = nullptr;
  int tries = 0;
  for (const Step& step : steps) {
    if (!step.is("exit")) continue;
    const Step* end = settled(steps, step);
    if (end && has_exited(*end->after)) return end->passed("'exit' ends the game.");
    last = &step;
    ++tries;
  }
  if (!last) return never_offered(steps, "exit", "camp");
  if (tries < 3) return last->for_review("'exit' led to a question that was not understood.");
  return last->failed("'exit' was chosen three times, and the game went on.");
}

bool is_unknown(const sim::Entity& button) {
  static const std::set<std::string> known{"back", "continue", "defend", "duel", "exit", "flee",
                                           "item", "load",     "new",    "rest", "save"};
  const std::string_view role = button.attributes.text("role");
  return role != "type" && role != "attack" && !known.contains(name_of(button));
}

}  // namespace

Finding never_offered(const Steps& steps, std::string_view name, std::string_view scene) {
  std::set<std::string> harmful;
  std::set<const Run*> runs;
  for (const Step& step : steps) {
    if (step.wounds()) harmful.insert(step.word);
  }
  std::optional<Finding> absent;
  for (const Step& step : steps) {
    if (!runs.insert(step.run).second) continue;
    for (const sim::Observation* seen : step.run->seen()) {
      const bool is_there = scene_of(*seen) == scene;
      if (is_there && !absent) {
        absent = step.run->failed(fmt::format("The menu does not offer '{}'.", name), seen->tick);
      }
      for (const sim::Entity* button : seen->all("button")) {
        const std::string word = name_of(*button);
        if (word == name && (is_there || scene == "camp")) {
          return not_exercised(fmt::format("'{}' is on a menu, but was not reached.", name));
        }
        const bool is_in_reach =
            is_there || (scene == "duel" && button->attributes.text("role") == "attack");
        if (is_in_reach && !harmful.contains(word) && is_unknown(*button)) {
          return step.run->for_review(
              fmt::format("No choice is called '{}', though one is called {}.", name,
                          sim::excerpt(word)),
              seen->tick);
        }
      }
    }
  }
  if (absent) return *absent;
  return not_exercised(fmt::format("No menu that should offer '{}' was reached.", name));
}

std::vector<Rule> menu_rules() {
  return {
      behaviour(
          {.id = "loop",
           .rule = "After a duel the menu comes back, with more duels, until the player exits.",
           .scenario = fight_for_a_level,
           .judge = by_steps(judge_loop)}),
      behaviour({.id = "exit",
                 .rule = "The player can exit the game.",
                 .scenario = choose_exit,
                 .judge = by_steps(judge_exit)}),
  };
}

}  // namespace grading::rpg
