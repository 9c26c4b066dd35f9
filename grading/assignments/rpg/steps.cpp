#include "grading/assignments/rpg/steps.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "sim/core/text.hpp"

namespace grading::rpg {
namespace {

const sim::Entity* button_chosen(const sim::Observation& seen, const sim::Input& input,
                                 std::string_view typed) {
  if (input.click) return entity_under(seen, *input.click, "button");
  if (scene_of(seen) == "name") return nullptr;
  const std::string word = sim::lower_case(typed);
  for (const sim::Entity* button : buttons_of(seen)) {
    if (button->attributes.find("key")) {
      if (sim::lower_case(key_of(*button)) == word) return button;
      continue;
    }
    const sim::Value* number = button->attributes.find("number");
    if (word.empty() ? button->attributes.flag("selected")
                     : name_of(*button) == word || (number && sim::to_text(*number) == word)) {
      return button;
    }
  }
  return nullptr;
}

void add_new_messages(const sim::Observation& before, const sim::Observation& after,
                      std::vector<Message>& messages) {
  const std::vector<const sim::Entity*> log = after.all("message");
  for (const sim::Entity* message : log) {
    const sim::Entity* old = entity_with_id(before, message->id);
    const std::string_view text = message->attributes.text("text");
    if (!old || old->attributes.text("text") != text) {
      messages.push_back({std::string(text), std::string(message->attributes.text("about"))});
    }
  }
  if (log.empty() && after.fields.text("message") != before.fields.text("message")) {
    messages.push_back({std::string(after.fields.text("message"))});
  }
}

void extend(Step& step, sim::Tick tick) {
  for (const sim::Observation* seen : step.run->seen_between(step.after->tick, tick)) {
    add_new_messages(*step.after, *seen, step.messages);
    const bool is_another = seen->fields.text("name") != step.known_after.text("name") ||
                            !step.is_unsure_of(the_variables);
    if (is_another) step.known_after = {};
    for (const auto& [name, value] : hero_in(*seen)) step.known_after.set(name, value);
    step.after = seen;
  }
}

void add_follow_up(Step& step, const sim::Entity* button, std::string_view typed) {
  const bool is_a_question = scene_of(*step.after) == "question";
  step.has_answer_after_duel |= is_a_question && !typed.empty() && step.outcome() != "none";
  if (!button || !step.is_attack() || step.outcome() != "none" || is_a_sheet(*step.after)) return;
  if (button->attributes.text("role") == "attack") step.word = name_of(*button);
  if (name_of(*button) == "back") step.role.clear();
}

void add_steps(const Run& run, Steps& steps) {
  const std::size_t earlier = steps.size();
  const sim::KeySet enter = run.game().key("enter");
  sim::KeySet held = 0;
  std::string typed;
  for (const auto& [tick, input] : run.inputs().changes()) {
    const bool pressed_enter = (input.keys & ~std::exchange(held, input.keys) & enter) != 0;
    const bool restarts = input.data == restart;
    const std::size_t line_end = input.text.find('\n');
    typed += input.text.substr(0, line_end);
    if (!pressed_enter && !input.click && !restarts && line_end == std::string::npos) continue;
    Step* last = steps.size() > earlier ? &steps.back() : nullptr;
    if (last) extend(*last, tick);
    const sim::Observation& seen = run.at(tick);
    Step step{&run, &seen, &seen, restarts ? input.data : std::string(sim::trimmed(typed))};
    typed.clear();
    const sim::Entity* button = restarts ? nullptr : button_chosen(seen, input, step.word);
    if (last && !restarts && step.is_unsure_of(the_choices) &&
        (scene_of(seen) == "question" || (button && name_of(*button) == "status"))) {
      add_follow_up(*last, button, step.word);
      continue;
    }
    if (button && button->attributes.flag("enabled", true)) {
      step.word = name_of(*button);
      step.role = button->attributes.text("role", "command");
      step.also = button->attributes.text("also");
    }
    step.known_before = last ? last->known_after : hero_in(seen);
    if (!step.is_unsure_of(the_variables) ||
        !(step.is("load") || step.is("new") || step.role == "type")) {
      step.known_after = step.known_before;
    }
    steps.push_back(std::move(step));
  }
  if (steps.size() > earlier) extend(steps.back(), run.length());
}

// For a TA whose student's game could not be followed.
std::string how_far_it_got(const Runs& runs) {
  const auto was_seen = [&](std::string_view field, std::string_view value) {
    return std::ranges::any_of(runs, [&](const Run& run) {
      return std::ranges::any_of(run.seen(), [&](const sim::Observation* seen) {
        return seen->fields.text(field) == value;
      });
    });
  };
  if (was_seen("scene", "duel")) return {};
  if (was_seen("scene", "camp")) return " No duel with a menu of moves was reached.";
  const std::string_view prompt = runs.back().last().fields.text("prompt");
  return fmt::format(" The game's main menu was not reached{}.",
                     prompt.empty() ? "" : ": play stopped at " + sim::excerpt(prompt));
}

}  // namespace

std::string_view scene_of(const sim::Observation& seen) {
  return seen.fields.text("scene");
}

bool has_exited(const sim::Observation& seen) {
  return scene_of(seen) == "exited";
}

bool is_a_sheet(const sim::Observation& seen) {
  return seen.fields.flag("from_a_sheet");
}

std::vector<const sim::Entity*> buttons_of(const sim::Observation& seen, std::string_view role) {
  std::vector<const sim::Entity*> buttons = seen.all("button");
  std::erase_if(buttons, [&](const sim::Entity* button) {
    return !button->attributes.flag("enabled", true) ||
           (!role.empty() && button->attributes.text("role") != role);
  });
  return buttons;
}

std::string name_of(const sim::Entity& button) {
  return sim::lower_case(button.attributes.text("name"));
}

std::string key_of(const sim::Entity& button) {
  return std::string(button.attributes.text("key", button.attributes.text("name")));
}

bool offers(const sim::Observation& seen, std::string_view name) {
  return std::ranges::any_of(buttons_of(seen),
                             [&](const sim::Entity* button) { return name_of(*button) == name; });
}

sim::Fields hero_in(const sim::Observation& seen) {
  static constexpr std::array looks{"energy_name", "xp_needed",     "trait", "guarding", "ailment",
                                    "action",      "action_age_ms", "dealt", "healed"};
  sim::Fields hero;
  if (seen.fields.text("name").empty()) return hero;
  if (const sim::Entity* player = seen.first("player")) {
    for (const auto& [name, value] : player->attributes) {
      if (std::ranges::count(looks, name) == 0) hero.set(name, value);
    }
  }
  for (const char* name : {"name", "type", "level", "health", "max_health", "energy", "max_energy",
                           "xp", "potions", "wins", "losses", "best_health"}) {
    if (seen.fields.flag(energy_is_listed) && std::string_view(name).ends_with("energy")) continue;
    if (const sim::Value* value = seen.fields.find(name)) hero.set(name, *value);
  }
  return hero;
}

bool is_common(std::string_view variable) {
  return sim::index_of({"name", "type", "level", "health", "max_health", "best_health", "xp"},
                       variable)
      .has_value();
}

bool is_hurt(const sim::Observation& seen, int percent) {
  const std::int64_t full = seen.fields.number("max_health", seen.fields.number("best_health"));
  return seen.fields.number("health", full) < full / 100 * percent + full % 100 * percent / 100;
}

bool Step::ends_duel() const {
  const bool is_over =
      scene_of(*after) != "duel" || (is_unsure_of(the_outcome) && outcome() != "none");
  // A question that was never answered is not the end.
  return is_turn() && !is("save") && !is("load") && !is("exit") && is_over &&
         !(scene_of(*after) == "question" && outcome() == "none");
}

sim::Tick Step::moment() const {
  if (!is_turn() || !is_unsure_of(the_outcome)) return after->tick;
  sim::Tick tick = after->tick;
  for (const sim::Observation* seen : run->seen_between(before->tick, after->tick)) {
    if (is_a_sheet(*seen)) break;
    tick = seen->tick;
    if (seen->fields.text("outcome") != "none") break;
  }
  return tick;
}

bool Step::shows(std::string_view field) const {
  const std::string_view who = field.starts_with("opponent_") ? "opponent_name" : "name";
  const auto is_number = [&](const sim::Observation* seen) {
    return std::get_if<std::int64_t>(seen->fields.find(field)) != nullptr;
  };
  return is_number(before) && is_number(after) &&
         (is_unsure_of(the_variables) || !has_exited(*after)) &&
         before->fields.text(who) == after->fields.text(who);
}

bool Step::raises(std::string_view field) const {
  return shows(field) && after->fields.number(field) > before->fields.number(field);
}

bool Step::lowers(std::string_view field) const {
  return shows(field) && after->fields.number(field) < before->fields.number(field);
}

const Step* next_of(const Steps& steps, const Step& step) {
  return &step != &steps.back() && (&step)[1].run == step.run ? &step + 1 : nullptr;
}

const Step* settled(const Steps& steps, const Step& step) {
  const Step* last = &step;
  while (last && sim::index_of({"file", "load", "result"}, scene_of(*last->after))) {
    last = next_of(steps, *last);
  }
  return last;
}

Judge by_steps(Finding (*judge)(const Steps& steps)) {
  return [judge](const Runs& runs, const sim::Settings&) {
    Steps steps;
    for (const Run& run : runs) add_steps(run, steps);
    Finding finding =
        steps.empty() ? not_exercised("No menu with a choice was shown.") : judge(steps);
    if (finding.outcome == Finding::Outcome::not_exercised &&
        runs.front().reading_at(0).doubt_about(the_choices)) {
      finding.message += how_far_it_got(runs) + " A route or hints may get further.";
    }
    return finding;
  };
}

}  // namespace grading::rpg
