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
  bool was_on_a_sheet = false;
  sim::Fields at_first;  // The first value shown of each variable.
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
    sim::Fields& at_first = character(step, *step.before).at_first;
    for (const auto& [name, value] : step.known_before) {
      if (!at_first.find(name)) at_first.set(name, value);
    }
    const Step* end = step.is("save") || step.is("load") ? settled(steps, step) : nullptr;
    if (step.is("save")) {
      // Saving may be a rest as well.
      const bool is_shown_again = end && is_a_sheet(*end->after) && !has_exited(*end->after);
      const sim::Observation& shown = is_shown_again ? *end->after : *step.before;
      Reload& kept = character(step, *step.before);
      kept.was_on_a_sheet = is_a_sheet(shown);
      kept.saved = kept.was_on_a_sheet ? hero_in(shown) : step.known_before;
    } else if (end && !end->is("back") && !has_exited(*end->after)) {
      // A game with no sheet shows what it has loaded when the next duel begins.
      const Step* next = next_of(steps, *end);
      if (step.is_unsure_of(the_variables) && !end->after->fields.find("health") && next &&
          next->is("duel"))
        end = next;
      Reload reload = character(step, *end->after);
      reload.step = end;
      const sim::Fields loaded = hero_in(*end->after);
      const bool is_from_a_file = !step.is_unsure_of(the_saves) ||
                                  (end->after->fields.find("file") && end->setback().empty());
      if (!reload.saved.empty() && !loaded.empty() && differ(step.known_before, loaded) &&
          is_from_a_file) {
        reloads.push_back(std::move(reload));
      }
    }
  }
  return reloads;
}

Finding why_no_reload(const Steps& steps) {
  const auto find = [&](const auto& fits) { return std::ranges::find_if(steps, fits); };
  const auto save = find([](const Step& step) { return step.is("save"); });
  const bool goes_by_files = steps.front().is_unsure_of(the_saves);
  const bool has_file =
      find([](const Step& step) { return step.after->fields.find("file"); }) != steps.end();
  if (save == steps.end()) {
    if (has_file) return not_exercised("A file was written, though no menu offered to save.");
    if (goes_by_files && find([](const Step& step) { return step.wins(); }) == steps.end()) {
      return not_exercised("No menu offered to save, though one might after a win.");
    }
    return never_offered(steps, "save", "camp");
  }
  if (goes_by_files && !has_file) {
    return save->for_review("'save' was chosen, and no file appeared in the program's folder.");
  }
  // A game may load by itself, once it is told the name.
  if (!goes_by_files && find([](const Step& step) { return step.is("load"); }) == steps.end()) {
    return never_offered(steps, "load", "camp");
  }
  return steps.back().for_review("A character was saved, and was not seen to be loaded again.");
}

Finding judge_reloads(const Steps& steps, bool of_own_variables) {
  const std::vector<Reload> reloads = reloads_in(steps);
  if (reloads.empty()) return why_no_reload(steps);
  const bool sees_only_some = steps.front().is_unsure_of(the_variables);
  const auto is_own = [&](const std::string& variable) {
    return !(sees_only_some && is_common(variable)) &&
           std::ranges::any_of(steps, [&](const Step& step) {
             return step.is("save") && !step.known_before.find(variable);
           });
  };
  std::set<std::string> compared;
  const Step* telling = nullptr;  // A new character would not have had these values anyway.
  for (const auto& [step, saved, was_on_a_sheet, at_first] : reloads) {
    const sim::Fields loaded = hero_in(*step->after);
    for (const auto& [name, value] : saved) {
      const sim::Value* back = loaded.find(name);
      if (is_own(name) != of_own_variables || (sees_only_some && (!back || name == "best_health")))
        continue;
      compared.insert(name);
      if (back && *back == value) {
        const sim::Value* first = at_first.find(name);
        if (!telling && (!sees_only_some || (first && *first != value))) telling = step;
        continue;
      }
      const std::string said = fmt::format("{} was saved as {}, and is {} after loading.",
                                           sim::excerpt(name), sim::excerpt(sim::to_text(value)),
                                           back ? sim::excerpt(sim::to_text(*back)) : "missing");
      // A duel that begins at once may have changed it, and so may the end of the last one.
      const bool is_sure = scene_of(*step->after) != "duel" &&
                           (!sees_only_some || (was_on_a_sheet && is_a_sheet(*step->after)));
      return is_sure ? step->failed(said) : step->for_review(said);
    }
  }
  const char* whose = of_own_variables ? "of particular types" : "that every character has";
  if (!telling) {
    return not_exercised(
        fmt::format("No variable {} was seen to change, be saved and come back.", whose));
  }
  const std::vector<std::string_view> names(compared.begin(), compared.end());
  return telling->passed(fmt::format("The variables {} came back as they were saved: {}.", whose,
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
  bool loads_elsewhere = false;
  for (const Step& step : steps) {
    if (step.is("save") && (!step.is_unsure_of(the_saves) || step.run->last().fields.find("file")))
      saved_in = step.run;
    loads_elsewhere |= offers(*step.before, "load");
    if (scene_of(*step.before) != "title") continue;
    if (offers(*step.before, "load")) {
      return step.run->passed("The first menu offers to load a character.", step.before->tick);
    }
    // Until there is a save, it need not be offered.
    if (saved_in == step.run) without = &step;
  }
  if (!without) return not_exercised("The first menu was not seen again after a save.");
  if (without->is_unsure_of(the_saves) && !loads_elsewhere) {
    return without->for_review("No menu offers to load, but the game may do so by itself.");
  }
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
