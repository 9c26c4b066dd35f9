#pragma once

#include <string>
#include <vector>

#include "grading/assignments/rpg/reader/menu.hpp"

// What the options of a menu do, in the reference game's terms.
namespace grading::rpg {

struct Choice {
  Option option;
  std::string name;
  std::string role = "command";  // Or type, attack, or option for a follow-up's.
  std::string also;              // A second name, as for "save and quit".
  // A name that it could have instead, or `anything`.
  std::string might_be;
  bool is_selected = false;  // The one to take, in a follow-up.
};

// What the game is waiting for.
struct Prompt {
  // title, name, camp, duel or file; or `question` for a follow-up to the last choice.
  std::string scene = "question";
  std::vector<Choice> choices;
  bool is_a_guess = false;
};

// What has gone before a menu.
struct Situation {
  std::string action;  // The name of the last choice but for follow-ups.
  bool is_an_attack = false;
  bool was_in_a_duel = false;
  bool has_hero = false;
  bool wants_a_type = false;
  bool has_ended_a_duel = false;
  bool tells_of_blows = false;         // The text with the menu does.
  bool is_known_from_duels = false;    // The menu is.
  std::vector<std::string> own_words;  // That mark the hero's save or type in a list.
};

Prompt interpret(const Menu& menu, std::string_view question, const Situation& situation,
                 const Words& words);

}  // namespace grading::rpg
