#include <fmt/core.h>

#include <algorithm>

#include "grading/assignments/rpg/checks/checks.hpp"
#include "grading/checks/chance.hpp"

namespace grading::rpg {
namespace {

// For what should come about now and then.
class Trials {
 public:
  void add(const Step& step, bool came_about) {
    if (came_about && !success_) success_ = &step;
    last_ = &step;
    ++count_;
  }

  Finding finding(std::string passed, std::string_view never) const {
    if (success_) return success_->passed(std::move(passed));
    if (count_ == 0) return not_exercised("It could not be tried with its effect in sight.");
    const std::string said = fmt::format("In {} tries, {}.", count_, never);
    const std::optional<std::string> rarity = too_rare(0, count_, least_chance);
    if (!rarity) return not_exercised(said + " That is too few to tell.");
    return with(last_->failed(said + ' ' + *rarity), "tries", count_);
  }

 private:
  const Step* success_ = nullptr;
  const Step* last_ = nullptr;
  int count_ = 0;
};

Finding judge_attack(const Steps& steps) {
  Trials trials;
  for (const Step& step : steps) {
    if (step.wounds() || (step.is_attack() && step.shows("opponent_health"))) {
      trials.add(step, step.wounds());
    }
  }
  return trials.finding("An attack lowers the opponent's health.",
                        "no attack lowered the opponent's health");
}

Finding judge_turns(const Steps& steps) {
  Trials trials;
  for (const Step& step : steps) {
    if (step.is_attack() && step.shows("health")) trials.add(step, step.lowers("health"));
  }
  return trials.finding("The opponent takes its turn, and wounds the character.",
                        "the opponent's turn never wounded the character");
}

Finding judge_energy(const Steps& steps) {
  int attacks = 0;
  const Step* last = nullptr;
  for (const Step& step : steps) {
    if (!step.is_attack() || !step.shows("energy")) continue;
    if (step.lowers("energy")) return step.passed("An attack costs stamina, mana or the like.");
    const sim::Fields& had = step.before->fields;
    if (had.number("max_energy", had.number("energy")) <= 0) continue;
    ++attacks;
    last = &step;
  }
  if (attacks < 20) return not_exercised("Too few attacks were made while energy was shown.");
  return last->failed(fmt::format("None of {} attacks cost any stamina or mana.", attacks));
}

Finding judge_defend(const Steps& steps) {
  for (const Step& step : steps) {
    if (!step.is_turn() || !step.is("defend")) continue;
    if (!step.messages.empty() || step.raises("turns") || step.lowers("health")) {
      return step.passed("The character can defend in a duel.");
    }
    return step.for_review("'defend' was chosen, and nothing was seen to happen.");
  }
  return never_offered(steps, "defend", "duel");
}

Finding judge_flee(const Steps& steps) {
  if (std::ranges::none_of(steps, [](const Step& step) { return step.is("flee"); })) {
    return never_offered(steps, "flee", "duel");
  }
  Trials trials;
  for (const Step& step : steps) {
    if (!step.is("flee")) continue;
    const std::string_view outcome = step.outcome();
    const bool has_fallen = outcome == "draw" || step.after->fields.number("health", 1) <= 0;
    const bool is_away = (step.ends_duel() && !has_fallen) ||
                         (outcome == "fled" && step.before->fields.text("outcome") != "fled");
    trials.add(step, is_away);
  }
  return trials.finding("Fleeing ends the duel.", "'flee' never ended the duel");
}

Finding judge_defeat(const Steps& steps) {
  Finding finding = not_exercised("No duel was seen to end with a fighter at zero health.");
  for (const Step& step : steps) {
    const bool shows_both = step.shows("health") && step.shows("opponent_health");
    if (!step.is_turn() || step.is("flee") || !shows_both) continue;
    const auto is_down = [](const sim::Observation* seen, std::string_view field) {
      return seen->fields.number(field, 1) <= 0;
    };
    const bool hero_down = is_down(step.after, "health");
    const bool opponent_down = is_down(step.after, "opponent_health");
    const std::string_view outcome = step.outcome();
    if (!step.ends_duel()) {
      // Zero all along is a field that has not been wired up.
      for (const char* field : {"health", "opponent_health"}) {
        const Step* next = next_of(steps, step);
        if (step.lowers(field) && is_down(step.after, field) && next && next->is_attack() &&
            !next->ends_duel() && is_down(next->after, field)) {
          return step.failed("A fighter's health reached zero, and the duel went on.");
        }
      }
    } else if (hero_down != opponent_down && outcome == (hero_down ? "won" : "lost")) {
      const char* said = hero_down ? "The character fell, and the duel counts as won."
                                   : "The opponent fell, and the duel counts as lost.";
      return step.failed(said);
    } else if (hero_down || opponent_down) {
      if (finding.outcome != Finding::Outcome::not_exercised) continue;
      finding = step.passed("A duel ends when a fighter's health reaches zero.");
    } else if (outcome == "won" && !step.raises("opponent_health")) {
      return step.for_review(fmt::format("A duel was won with the opponent at {} health.",
                                         step.after->fields.number("opponent_health")));
    }
  }
  return finding;
}

}  // namespace

std::vector<Rule> duel_rules() {
  return {
      behaviour({.id = "attack",
                 .rule = "In a duel, an attack or a spell lowers the opponent's health.",
                 .scenario = duel_with_each_type,
                 .judge = by_steps(judge_attack)}),
      behaviour({.id = "turns",
                 .rule = "The opponent takes turns too, and can wound the character.",
                 .scenario = duel_with_each_type,
                 .judge = by_steps(judge_turns)}),
      behaviour({.id = "energy",
                 .rule = "Some attack or spell costs stamina, mana or the like.",
                 .scenario = duel_with_each_type,
                 .judge = by_steps(judge_energy)}),
      behaviour({.id = "defend",
                 .rule = "The character can defend in a duel.",
                 .scenario = duel_with_each_type,
                 .judge = by_steps(judge_defend)}),
      behaviour({.id = "flee",
                 .rule = "The character can flee, which ends the duel.",
                 .scenario = flee_and_go_on,
                 .judge = by_steps(judge_flee)}),
      behaviour({.id = "defeat",
                 .rule = "A duel goes on until a fighter has zero health, and that one loses.",
                 .needs = {"attack"},
                 .scenario = fight_for_a_level,
                 .judge = by_steps(judge_defeat)}),
  };
}

}  // namespace grading::rpg
