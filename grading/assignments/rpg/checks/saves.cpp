#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "grading/assignments/rpg/checks/checks.hpp"
#include "sim/core/text.hpp"

namespace grading::rpg {
namespace {

struct Reload {
  const Step* step = nullptr;
  sim::Fields saved;
};

bool differ(const sim::Fields& one, const sim::Fields& other) {
  return one.empty() || std::ranges::any_of(one, [&](const sim::Field& field) {
           const sim::Value* value = other.find(field.name);
           return value && *value != field.value;
         });
}

// Each time that a saved character came back in place of another, or of its later self.
std::vector<Reload> reloads_in(const Steps& steps) {
  std::vector<Reload> reloads;
  std::map<std::pair<const Run*, std::string>, Reload> characters;
  const auto character = [&](const Step& step, const sim::Observation& seen) -> Reload& {
    return characters[{step.run, std::string(seen.fields.text("name"))}];
  };
  for (const Step& step : steps) {
    const Step* end = step.is("save") || step.is("load") ? settled(steps, step) : nullptr;
    if (step.is("save")) {
      character(step, *step.before).saved = step.known_before;
    } else if (end && !end->is("back") && !has_exited(*end->after)) {
      Reload reload = character(step, *end->after);
      reload.step = end;
      const sim::Fields loaded = hero_in(*end->after);
      if (!reload.saved.empty() && !loaded.empty() && differ(step.known_before, loaded)) {
        reloads.push_back(std::move(reload));
      }
    }
  }
  return reloads;
}

Finding why_no_reload(const Steps& steps) {
  const auto find = [&](const auto& fits) { return std::ranges::find_if(steps, fits); };
  const auto save = find([](const Step& step) { return step.is("save"); });
  if (save == steps.end()) return never_offered(steps, "save", "camp");
  if (find([](const Step& step) { return step.is("load"); }) == steps.end()) {
    return never_offered(steps, "load", "camp");
  }
  return steps.back().for_review("A character was saved, and was not seen to be loaded again.");
}

Finding judge_reloads(const Steps& steps, bool of_own_variables) {
  const std::vector<Reload> reloads = reloads_in(steps);
  if (reloads.empty()) return why_no_reload(steps);

  const auto is_own = [&](const std::string& variable) {
    return std::ranges::any_of(steps, [&](const Step& step) {
      return step.is("save") && !step.known_before.find(variable);
    });
  };
  std::set<std::string> compared;
  const Step* first_kept = nullptr;
  for (const auto& [step, saved] : reloads) {
    const sim::Fields loaded = hero_in(*step->after);
    for (const auto& [name, value] : saved) {
      const sim::Value* back = loaded.find(name);
      if (is_own(name) != of_own_variables) continue;
      compared.insert(name);
      if (back && *back == value) {
        if (!first_kept) first_kept = step;
        continue;
      }
      const std::string said = fmt::format("{} was saved as {}, and is {} after loading.",
                                           sim::excerpt(name), sim::excerpt(sim::to_text(value)),
                                           back ? sim::excerpt(sim::to_text(*back)) : "missing");
      // A duel that begins at once may have changed it, and so may the end of the last one.
      const bool is_sure = scene_of(*step->after) != "duel";
      return is_sure ? step->failed(said) : step->for_review(said);
    }
  }
  const char* whose = of_own_variables ? "of particular types" : "that every character has";
  if (!first_kept) {
    return not_exercised(
        fmt::format("No variable {} was seen to change, be saved and come back.", whose));
  }
  const std::vector<std::string_view> names(compared.begin(), compared.end());
  return first_kept->passed(fmt::format("The variables {} came back as they were saved: {}.", whose,
                                        sim::printable(sim::joined(names))));
}

Finding judge_save_load(const Steps& steps) {
  return judge_reloads(steps, false);
}

Finding judge_save_own(const Steps& steps) {
  return judge_reloads(steps, true);
}

Finding judge_load_at_start(const Steps& steps) {
  const Run* saved_in = nullptr;
  const Step* without = nullptr;

  for (const Step& step : steps) {
    if (step.is("save")) saved_in = step.run;

    if (scene_of(*step.before) != "title") continue;
    if (offers(*step.before, "load")) {
      return step.run->passed("The first menu offers to load a character.", step.before->tick);
    }
    // Until there is a save, it need not be offered.
    if (saved_in == step.run) without = &step;
  }
  if (!without) return not_exercised("The first menu was not seen again after a save.");
  return never_offered(steps, "load", "title");
}

}  // namespace

std::vector<Rule> save_rules() {
  return {
      behaviour({.id = "save-load",
                 .rule = "A character can be saved, and loading brings back all of its state.",
                 .scenario = save_and_load_each_type,
                 .judge = by_steps(judge_save_load)}),
      behaviour({.id = "save-own",
                 .rule = "Loading also brings back the variables of the character's own type.",
                 .scenario = save_and_load_each_type,
                 .judge = by_steps(judge_save_own)}),
      behaviour({.id = "load-at-start",
                 .rule = "The first menu offers to load a character, in place of creating one.",
                 .scenario = save_and_load_each_type,
                 .judge = by_steps(judge_load_at_start)}),
  };
}

}  // namespace grading::rpg
