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

  void choose(std::string_view word);
  bool choose_if_offered(std::string_view name);

  // These say whether they got there.
  bool create();
  bool get_to_a_duel();
  // Plays on, to the end of a duel if need be, until it is on offer, and chooses it.
  bool get_to(std::string_view name);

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
  bool is_duelling() const { return scene() == "duel" && can_go_on(); }

  bool move_on();
  void await_prompt();
  void answer_request();

  Play play_;

  std::size_t type_;
  std::string_view name_;
  int choices_left_;
  std::size_t types_seen_ = 0;
  std::size_t turn_ = 0;
  std::map<std::string, std::string> saves_;
};

}  // namespace grading::rpg
