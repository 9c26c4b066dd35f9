#pragma once

#include "grading/assignments/rpg/reader/account.hpp"

// The numbers of one line, each with the words that go with it.
namespace grading::rpg {

struct Number {
  std::int64_t value = 0;  // A fraction is rounded up, so that only zero is zero.
  std::optional<std::int64_t> most;
  std::size_t place = 0;     // Where its label starts.
  bool is_a_figure = false;  // It says how things stand, and not how they changed.
  bool is_damage = false;
  bool is_a_limit = false;  // "Max HP"
  Stat stat = Stat::other;
  // In "Turn 2 | Goblin HP: 5", the label is "hp", the owner "goblin" and the lead is empty.
  // In "Goblin | HP: 5", the owner is empty and the lead is "goblin".
  std::string label;
  std::string owner;
  std::string lead;
};

// Without bars such as [###--], and with "player 2" as words.
std::string without_ornaments(std::string_view line);

// For `health_word`, see Cast.
std::vector<Number> numbers_in(std::string_view line, const Words& words,
                               const std::optional<std::string>& health_word);

}  // namespace grading::rpg
