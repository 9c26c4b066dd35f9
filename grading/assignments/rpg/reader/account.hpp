#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "grading/assignments/rpg/reader/menu.hpp"

// Reads what a console game says of its fighters.
namespace grading::rpg {

enum class Side { unknown, hero, foe };
enum class Stat { other, health, energy, level, xp };

// A number that states how things stand, such as "HP: 12/20".
struct Figure {
  Side side = Side::unknown;
  Stat stat = Stat::other;
  std::string label;  // The game's own words for it, without the fighter's name.
  std::string owner;  // The name that goes with it, if one does.
  std::int64_t value = 0;
  std::optional<std::int64_t> most;
  std::size_t line = 0;
};

// A number in a sentence, such as "bites for 7 damage".
struct Amount {
  std::int64_t value = 0;
  bool is_damage = false;
  bool is_xp = false;
  Side victim = Side::unknown;
};

// What is known of a game beforehand.
struct Cast {
  std::string hero_type;
  // If words.toml lacks the game's. It is empty where health stands with a name alone.
  std::optional<std::string> health_word;
};

// The lines that one choice brought.
struct Account {
  std::vector<Figure> figures;
  std::vector<Amount> amounts;
  std::vector<std::size_t> sentences;  // The lines that tell of something, and are no table.
  Side winner = Side::unknown;
  bool tells_of_a_new_level = false;

  // The last that it shows; null if there is none.
  const Figure* last(Side side, Stat stat) const;
  int blows() const;
};

Account read_account(const std::vector<Line>& lines, const Words& words, const Cast& cast);

// Whom a sentence starts with, if it names either.
Side subject_of(std::string_view sentence, const Words& words);
bool names_the_hero(std::string_view text);

}  // namespace grading::rpg
