#include "sim/games/rpg/types.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sim/core/text.hpp"
#include "sim/games/rpg/save.hpp"

namespace sim::rpg {
namespace {

constexpr int most_rage = 5;
constexpr int percent_per_rage = 8;
constexpr int shield_bash_percent = 30;
constexpr int runes_for_surge = 2;
constexpr int surge_percent = 150;
constexpr int mana_from_ward = 3;
constexpr int critical_percent = 170;

constexpr Type warrior{
    .name = "warrior",
    .description = "tough; weapons cost stamina, and wounds feed rage",
    .energy_name = "stamina",
    .health_percent = 110,
    .moves = {{
        {"sword", 1, 2, 100, 95, Effect::none, "{0} slashes at {1} with a sword"},
        {"axe", 1, 4, 160, 80, Effect::none, "{0} heaves an axe at {1}"},
        {"hammer", 3, 4, 145, 95, Effect::pierce, "{0} brings a hammer down on {1}"},
        {"greatsword", 5, 7, 235, 85, Effect::none, "{0} whirls a greatsword at {1}"},
    }},
    .voice = {.greeting = "{0} the warrior stamps in, armour rattling.",
              .defend = "{0} plants both feet behind a shield.",
              .rest = "{0} leans on the shield and breathes",
              .potion = "{0} bites the cork off a potion",
              .flee = "{0} clanks away, calling it a change of ground.",
              .level_up = "{0} has outgrown another suit of armour",
              .victory = "{0} roars over the fallen {1}.",
              .fall = "{0} topples like a felled oak."},
};

constexpr Type wizard{
    .name = "wizard",
    .description = "frail; spells cost mana, and every third one surges",
    .energy_name = "mana",
    .health_percent = 90,
    .moves = {{
        {"spark", 1, 2, 105, 100, Effect::none, "{0} flicks a spark at {1}"},
        {"fireball", 1, 4, 135, 90, Effect::burn, "{0} hurls a fireball at {1}"},
        {"drain", 3, 4, 140, 95, Effect::drain, "{0} draws the life out of {1}"},
        {"meteor", 5, 7, 270, 85, Effect::none, "{0} calls a meteor down on {1}"},
    }},
    .voice = {.greeting = "{0} the wizard appears in a puff of blue smoke.",
              .defend = "{0} traces a shimmering ward.",
              .rest = "{0} meditates, a foot above the ground",
              .potion = "{0} sips a potion and finds it under-brewed",
              .flee = "{0} folds the air and steps through it.",
              .level_up = "{0} understands the next page at last",
              .victory = "{0} adds {1} to a footnote.",
              .fall = "{0} crumples into a heap of robes."},
};

constexpr Type rogue{
    .name = "rogue",
    .description = "sly; tricks cost focus, with poison and lucky hits",
    .energy_name = "focus",
    .health_percent = 100,
    .moves = {{
        {"dagger", 1, 2, 100, 100, Effect::none, "{0} darts at {1} with a dagger"},
        {"venom", 1, 4, 115, 95, Effect::poison, "{0} nicks {1} with a green blade"},
        {"backstab", 3, 4, 145, 90, Effect::pierce, "{0} turns up behind {1}"},
        {"flurry", 5, 6, 220, 85, Effect::none, "{0} throws a fan of knives at {1}"},
    }},
    .voice = {.greeting = "{0} the rogue has been here all along.",
              .defend = "{0} crouches, ready to spring aside.",
              .rest = "{0} idly flips a coin",
              .potion = "{0} downs somebody else's potion",
              .flee = "{0} is suddenly nowhere to be seen.",
              .level_up = "{0} has picked up a new trick or two",
              .victory = "{0} bows, holding the purse of {1}.",
              .fall = "{0} runs out of luck."},
};

std::vector<std::string_view> weapon_names() {
  return names_of(warrior.moves, &Move::name);
}

int past_guard(int damage, const Tuning& tuning) {
  return percent_of(damage, 100 - tuning.defend_percent);
}

}  // namespace

const Type& Warrior::type() const {
  return warrior;
}

void Warrior::save(Fields& fields) const {
  Character::save(fields);
  fields.set("weapon", std::string(warrior.moves.at(weapon_).name));
  fields.set("rage", rage_);
}

void Warrior::load(SaveReader& reader) {
  Character::load(reader);
  weapon_ = reader.choice("weapon", weapon_names());
  rage_ = reader.number("rage", 0, most_rage);
}

Blow Warrior::strike(const Move& move, int damage, Rng& /*rng*/) {
  weapon_ = index_of(weapon_names(), move.name).value_or(0);
  const int rage = std::exchange(rage_, 0);
  return {percent_of(damage, 100 + rage * percent_per_rage),
          rage > 1 ? "{0} puts all that rage behind it!" : ""};
}

Blow Warrior::parry(int damage, const Tuning& tuning, Rng& /*rng*/) {
  return {past_guard(damage, tuning), "{0} blocks, and rams the shield into {1}",
          std::max(1, percent_of(damage, shield_bash_percent))};
}

int Warrior::take_damage(int damage) {
  if (damage > 0 && rage_ < most_rage) ++rage_;
  return Character::take_damage(damage);
}

std::string Warrior::trait() const {
  return fmt::format("{}, rage {}", warrior.moves.at(weapon_).name, rage_);
}

const Type& Wizard::type() const {
  return wizard;
}

void Wizard::save(Fields& fields) const {
  Character::save(fields);
  fields.set("runes", runes_);
}

void Wizard::load(SaveReader& reader) {
  Character::load(reader);
  runes_ = reader.number("runes", 0, runes_for_surge);
}

Blow Wizard::strike(const Move& /*move*/, int damage, Rng& /*rng*/) {
  if (runes_++ < runes_for_surge) return {damage};
  runes_ = 0;
  return {percent_of(damage, surge_percent), "The runes around {0} flare: the spell surges!"};
}

Blow Wizard::parry(int damage, const Tuning& tuning, Rng& /*rng*/) {
  regain_energy(mana_from_ward);
  return {past_guard(damage, tuning), "The ward of {0} drinks the blow as mana"};
}

std::string Wizard::trait() const {
  return runes_ == runes_for_surge ? "surge ready" : fmt::format("runes {}", runes_);
}

const Type& Rogue::type() const {
  return rogue;
}

void Rogue::roll(std::string name, const Tuning& tuning, Rng& rng) {
  Character::roll(std::move(name), tuning, rng);
  luck_ = rng.between(15, 25);
}

void Rogue::save(Fields& fields) const {
  Character::save(fields);
  fields.set("luck", luck_);
  fields.set("hidden", hidden_);
}

void Rogue::load(SaveReader& reader) {
  Character::load(reader);
  luck_ = reader.number("luck", 0, 100);
  hidden_ = reader.choice("hidden", {"false", "true"}) == 1;
}

Blow Rogue::strike(const Move& /*move*/, int damage, Rng& rng) {
  if (!std::exchange(hidden_, false) && !rng.percent(luck_)) return {damage};
  return {percent_of(damage, critical_percent), "{0} finds a weak spot!"};
}

Blow Rogue::parry(int damage, const Tuning& tuning, Rng& rng) {
  if (!rng.percent(tuning.defend_percent)) return {damage, "{0} springs the wrong way"};
  hidden_ = true;
  return {0, "{0} rolls clear and melts into the shadows"};
}

std::string Rogue::trait() const {
  return hidden_ ? "hidden" : fmt::format("luck {}", luck_);
}

const std::vector<Fighter>& blank_characters() {
  static const std::vector<Fighter> blanks{Fighter(std::make_unique<Warrior>()),
                                           Fighter(std::make_unique<Wizard>()),
                                           Fighter(std::make_unique<Rogue>())};
  return blanks;
}

std::vector<std::string_view> type_names() {
  return names_of(blank_characters(), [](const Fighter& blank) { return blank->type().name; });
}

}  // namespace sim::rpg
