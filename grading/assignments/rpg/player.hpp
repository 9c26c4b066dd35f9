#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>

#include "grading/assignments/rpg/steps.hpp"

namespace grading::rpg {

constexpr std::size_t most_types = 6;

// Works the menus of one game, and keeps the saves of a program that asks its host to.
class Player {
 public:
  // It creates the type at that place in the menu.
  Player(Lab& lab, std::size_t type, std::uint64_t seed, int most_choices = 600);

  const sim::Observation& now() const { return play_.now(); }
  std::string_view scene() const { return scene_of(now()); }
  std::string_view name() const { return name_; }
  std::string_view outcome() const { return now().fields.text("outcome"); }
  std::int64_t field(std::string_view name) const { return now().fields.number(name); }
  bool can_go_on() const { return !has_exited(now()) && choices_left_ > 0; }
  std::size_t types_seen() const { return types_seen_; }
  operator Recording() const { return play_.recording(); }

  // With the follow-ups, and a look at the character if the game offers one.
  void choose(std::string_view word);
  bool choose_if_offered(std::string_view name);

  // These say whether they got there.
  bool create();
  bool get_to_a_duel();
  // Plays on, to the end of a duel if need be, until it is on offer, and chooses it.
  bool get_to(std::string_view name);
  // With the files that the program has written.
  bool restart();

  // Each attack in its turn, or else whatever may make one possible.
  void attack();
  // It plays to win.
  void finish_duel(const std::function<bool()>& stop = [] { return false; });
  void leave_result();

  // The next character to be created is another.
  void change_character();
  // Answers whatever the game asks after `save` or `load`.
  void name_the_save(std::string_view name);

 private:
  bool is_unsure_of(std::string_view thing) const { return play_.is_unsure_of(thing); }
  bool is_duelling() const { return scene() == "duel" && can_go_on(); }
  void type(std::string_view line);
  void answer_questions(bool is_looking);
  void attack_with(std::size_t number);
  bool move_on();
  void await_prompt();
  void answer_request();

  Play play_;
  bool can_restart_;
  std::size_t type_;
  std::string_view name_;
  int choices_left_;
  std::size_t types_seen_ = 0;
  std::size_t turn_ = 0;
  std::size_t favourite_ = 0;  // Where a game does not say which attack is best, one that has won.
  std::size_t variety_ = 0;    // Which to take, if the attack that is chosen has several.
  std::map<std::string, std::size_t> tries_;  // Of each menu, since the last duel.
  std::map<std::string, std::string> saves_;
};

}  // namespace grading::rpg
