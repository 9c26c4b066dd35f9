#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "grading/checks/rules.hpp"

// A run as a list of the player's choices, made out from its inputs and observations alone.
namespace grading::rpg {

std::string_view scene_of(const sim::Observation& seen);
bool has_exited(const sim::Observation& seen);
// The enabled ones; of any role if none is given.
std::vector<const sim::Entity*> buttons_of(const sim::Observation& seen,
                                           std::string_view role = {});
std::string name_of(const sim::Entity& button);

bool offers(const sim::Observation& seen, std::string_view name);
// The fields about the player's character, with the attributes of the entity `player` that are not
// just for looks. Empty if there is no character.
sim::Fields hero_in(const sim::Observation& seen);

// Whether the character is seen to have less than that share of its health.
bool is_hurt(const sim::Observation& seen, int percent);

// One choice of the player's.
struct Step {
  const Run* run = nullptr;
  const sim::Observation* before = nullptr;
  const sim::Observation* after = nullptr;  // Just before the next choice.
  std::string word;                         // A button's name, or else what was typed.
  std::string role;                         // Empty if it was no enabled button's.
  std::vector<std::string> messages;        // Those that it brought.
  sim::Fields known_before, known_after;    // The character's variables.

  bool is(std::string_view button) const { return !role.empty() && word == button; }
  std::string_view outcome() const { return after->fields.text("outcome"); }
  bool is_turn() const { return !role.empty() && scene_of(*before) == "duel"; }
  bool is_attack() const { return is_turn() && role == "attack"; }
  bool ends_duel() const;
  bool wins() const { return ends_duel() && outcome() == "won"; }
  bool wounds() const { return is_attack() && (wins() || lowers("opponent_health")); }
  // Whether both sides of it show this number, of the same fighter.
  bool shows(std::string_view field) const;
  bool raises(std::string_view field) const;
  bool lowers(std::string_view field) const;

  Finding passed(std::string message) const { return run->passed(std::move(message), after->tick); }
  Finding failed(std::string message) const { return run->failed(std::move(message), after->tick); }
  Finding for_review(std::string message) const {
    return run->for_review(std::move(message), after->tick);
  }
};

using Steps = std::vector<Step>;  // One run's after another's.

// The next step of the same run, or null.
const Step* next_of(const Steps& steps, const Step& step);

// The step after which no file, save or result is being asked about; null if the run ends first.
const Step* settled(const Steps& steps, const Step& step);

Judge by_steps(Finding (*judge)(const Steps& steps));

}  // namespace grading::rpg
