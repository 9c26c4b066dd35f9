#include <algorithm>
#include <array>

#include "sim/games/rpg/rpg.hpp"
#include "sim/games/rpg/screen.hpp"

namespace sim::rpg {
namespace {

constexpr int hero_id = 1;
constexpr int opponent_id = 2;
constexpr int first_button_id = 10;
constexpr int first_message_id = 100;

// Ages stop here, so that a game left alone soon stops changing.
constexpr int oldest_ms = 5000;

constexpr std::array<std::string_view, 9> scene_names{
    "title", "name", "camp", "duel", "result", "load", "replace", "leave", "exited"};
constexpr std::array<std::string_view, 5> outcome_names{"none", "won", "lost", "draw", "fled"};

std::int64_t age_ms(Tick ticks) {
  return std::min<std::int64_t>(ticks * info().tick_ms, oldest_ms);
}

std::string ailment_name(const Ailment& ailment) {
  if (ailment.turns == 0) return "none";
  return ailment.kind == Effect::burn ? "burning" : "poisoned";
}

std::string role_of(Command command) {
  if (command == Command::create) return "type";
  if (command == Command::attack) return "attack";
  return command == Command::load ? "save" : "command";
}

void show_stats(Fields& fields, const std::string& prefix, const Fighter& fighter) {
  const Stats stats = fighter ? fighter->stats() : Stats{.level = 0};
  fields.set(prefix + "name", stats.name);
  fields.set(prefix + "type", std::string(fighter ? fighter->type().name : ""));
  fields.set(prefix + "level", stats.level);
  fields.set(prefix + "health", stats.health.now);
  fields.set(prefix + "max_health", stats.health.most);
  fields.set(prefix + "energy", stats.energy.now);
  fields.set(prefix + "max_energy", stats.energy.most);
}

}  // namespace

void Rpg::observe(Observation& observation) const {
  show_fields(observation.fields);
  if (hero_) show_fighter(observation, true);
  if (opponent_) show_fighter(observation, false);
  show_menu(observation);
  show_log(observation);
  observation.text = draw_screen(observation);
}

void Rpg::show_fields(Fields& fields) const {
  fields.set("scene", std::string(scene_names.at(static_cast<std::size_t>(scene_))));
  show_stats(fields, "", hero_);
  const Stats stats = hero_ ? hero_->stats() : Stats{};
  fields.set("xp", stats.xp);
  fields.set("potions", stats.potions);
  fields.set("wins", stats.wins);
  fields.set("losses", stats.losses);
  show_stats(fields, "opponent_", opponent_);
  fields.set("intent", std::string(scene_ == Scene::duel ? intent_.name(*opponent_) : ""));
  fields.set("turns", turns_);
  fields.set("outcome", std::string(outcome_names.at(static_cast<std::size_t>(outcome_))));
  fields.set("streak", streak_);
  fields.set("prompt", prompt());
  fields.set("typed", typed_);
  fields.set("message", log_.empty() ? "" : log_.back().text);
  fields.set("new_type", std::string(recruit_ ? recruit_->type().name : ""));
  fields.set("scene_age_ms", age_ms(now_ - scene_began_));
  request_.show(fields);
}

void Rpg::show_fighter(Observation& observation, bool is_hero) const {
  const Fighter& fighter = is_hero ? hero_ : opponent_;
  const Turn& turn = is_hero ? hero_turn_ : opponent_turn_;
  Fields& shown = observation
                      .add(is_hero ? hero_id : opponent_id, is_hero ? "player" : "opponent",
                           {is_hero ? 160 : 660, 90}, {140, 170})
                      .attributes;
  show_stats(shown, "", fighter);
  fighter->save(shown);
  shown.set("energy_name", std::string(fighter->type().energy_name));
  shown.set("xp_needed", fighter->xp_needed(tuning_));
  shown.set("trait", fighter->trait());
  shown.set("guarding", fighter->guarding());
  shown.set("ailment", ailment_name(fighter->ailment()));
  shown.set("action", std::string(turn.action));
  shown.set("action_age_ms", turn.action.empty() ? oldest_ms : age_ms(now_ - turn_began_));
  shown.set("dealt", turn.damage);
  shown.set("healed", turn.healed);
  if (!is_hero && scene_ == Scene::duel && intent_.kind == Action::Kind::attack) {
    shown.set("intent_power", fighter->type().moves.at(intent_.move).power);
  }
}

void Rpg::show_menu(Observation& observation) const {
  int index = 0;
  for (const Choice& choice : menu()) {
    std::string label = choice.name;
    if (choice.command != Command::load) label[0] += 'A' - 'a';
    Button{first_button_id + index, choice.name, button_area(index)}.add_to(
        observation, label, choice.obstacle.empty());
    Fields& shown = observation.entities.back().attributes;
    shown.set("role", role_of(choice.command));
    shown.set("hint", choice.obstacle.empty() ? choice.hint : choice.obstacle);
    shown.set("selected", index == cursor_);
    shown.set("number", ++index);
    if (choice.command == Command::attack) {
      shown.set("power", hero_->type().moves.at(choice.index).power);
    }
  }
}

void Rpg::show_log(Observation& observation) const {
  for (const Message& message : log_) {
    Fields& shown =
        observation.add(first_message_id + message.number, "message", {}, {}).attributes;
    shown.set("text", message.text);
    shown.set("new", message.number > messages_read_);
    shown.set("age_ms", age_ms(now_ - message.tick));
  }
}

}  // namespace sim::rpg
