#include "grading/assignments/rpg/steps.hpp"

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
    const sim::Value* number = button->attributes.find("number");
    if (word.empty() ? button->attributes.flag("selected")
                     : name_of(*button) == word || (number && sim::to_text(*number) == word)) {
      return button;
    }
  }
  return nullptr;
}

void add_new_messages(const sim::Observation& before, const sim::Observation& after,
                      std::vector<std::string>& messages) {
  const std::vector<const sim::Entity*> log = after.all("message");
  for (const sim::Entity* message : log) {
    const sim::Entity* old = entity_with_id(before, message->id);
    const std::string_view text = message->attributes.text("text");
    if (!old || old->attributes.text("text") != text) {
      messages.emplace_back(text);
    }
  }
  if (log.empty() && after.fields.text("message") != before.fields.text("message")) {
    messages.emplace_back(after.fields.text("message"));
  }
}

void extend(Step& step, sim::Tick tick) {
  for (const sim::Observation* seen : step.run->seen_between(step.after->tick, tick)) {
    add_new_messages(*step.after, *seen, step.messages);
    step.known_after = hero_in(*seen);
    step.after = seen;
  }
}

void add_steps(const Run& run, Steps& steps) {
  const std::size_t earlier = steps.size();
  const sim::KeySet enter = run.game().key("enter");
  sim::KeySet held = 0;
  std::string typed;
  for (const auto& [tick, input] : run.inputs().changes()) {
    const bool pressed_enter = (input.keys & ~std::exchange(held, input.keys) & enter) != 0;

    const std::size_t line_end = input.text.find('\n');
    typed += input.text.substr(0, line_end);
    if (!pressed_enter && !input.click && line_end == std::string::npos) continue;
    Step* last = steps.size() > earlier ? &steps.back() : nullptr;
    if (last) extend(*last, tick);
    const sim::Observation& seen = run.at(tick);
    Step step{&run, &seen, &seen, std::string(sim::trimmed(typed))};
    typed.clear();
    const sim::Entity* button = button_chosen(seen, input, step.word);
    if (button && button->attributes.flag("enabled", true)) {
      step.word = name_of(*button);
      step.role = button->attributes.text("role", "command");
    }
    step.known_before = last ? last->known_after : hero_in(seen);
    step.known_after = step.known_before;
    steps.push_back(std::move(step));
  }
  if (steps.size() > earlier) extend(steps.back(), run.length());
}

}  // namespace

std::string_view scene_of(const sim::Observation& seen) {
  return seen.fields.text("scene");
}

bool has_exited(const sim::Observation& seen) {
  return scene_of(seen) == "exited";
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
                           "xp", "potions", "wins", "losses"}) {
    if (const sim::Value* value = seen.fields.find(name)) hero.set(name, *value);
  }
  return hero;
}

bool is_hurt(const sim::Observation& seen, int percent) {
  const std::int64_t full = seen.fields.number("max_health");
  return seen.fields.number("health", full) < full / 100 * percent + full % 100 * percent / 100;
}

bool Step::ends_duel() const {
  return is_turn() && !is("save") && !is("load") && !is("exit") && scene_of(*after) != "duel";
}

bool Step::shows(std::string_view field) const {
  const std::string_view who = field.starts_with("opponent_") ? "opponent_name" : "name";
  const auto is_number = [&](const sim::Observation* seen) {
    return std::get_if<std::int64_t>(seen->fields.find(field)) != nullptr;
  };
  return is_number(before) && is_number(after) && !has_exited(*after) &&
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
    return steps.empty() ? not_exercised("No menu with a choice was shown.") : judge(steps);
  };
}

}  // namespace grading::rpg
