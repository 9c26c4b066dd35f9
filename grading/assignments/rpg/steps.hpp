#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "grading/checks/rules.hpp"

// A run as a list of the player's choices, made out from its inputs and observations alone.
namespace grading::rpg {

// What a reader may be unsure of.
constexpr std::string_view the_choices = "choices";  // What each does, and that it is taken.
constexpr std::string_view the_outcome = "outcome";  // It is then told once, by the turn it ends.
// A variable is then there only if it has just been shown, and among numbers of any other sort.
constexpr std::string_view the_variables = "variables";
constexpr std::string_view the_saves = "saves";  // The field `file` then names what was written.

// A flag: the entity `player` has the energy under the game's own word, as it is some type's own.
constexpr std::string_view energy_is_listed = "energy_is_listed";
constexpr std::string_view unnamed = "(unnamed)";  // The `name`, until a reader knows one.

std::string_view scene_of(const sim::Observation& seen);
bool has_exited(const sim::Observation& seen);
// Whether its numbers were read from a look at the character's `status`.
bool is_a_sheet(const sim::Observation& seen);
// The enabled ones; of any role if none is given.
std::vector<const sim::Entity*> buttons_of(const sim::Observation& seen,
                                           std::string_view role = {});
std::string name_of(const sim::Entity& button);
std::string key_of(const sim::Entity& button);  // What to type.
bool offers(const sim::Observation& seen, std::string_view name);
// The fields about the player's character, with the attributes of the entity `player` that are not
// just for looks. Empty if there is no character.
sim::Fields hero_in(const sim::Observation& seen);

// Whether every type of character has the variable of that name.
bool is_common(std::string_view variable);
// Whether the character is seen to have less than that share of its health.
bool is_hurt(const sim::Observation& seen, int percent);

struct Message {
  std::string text;
  std::string about;  // If it was read from text: move (the character's own), state or other.
};

// A choice, with the answers to any `question` that follows it, and any look at the `status`.
struct Step {
  const Run* run = nullptr;
  const sim::Observation* before = nullptr;
  const sim::Observation* after = nullptr;  // Just before the next choice.
  std::string word;                         // A button's name, or else what was typed.
  std::string role;                         // Empty if it was no enabled button's.
  std::string also;                         // The button's second name.
  std::vector<Message> messages;            // Those that it brought.
  // The last value shown of each of the character's variables.
  sim::Fields known_before, known_after;
  bool has_answer_after_duel = false;

  bool is(std::string_view button) const {
    return !role.empty() && (word == button || also == button);
  }
  bool is_unsure_of(std::string_view thing) const {
    return run->reading_at(before->tick).doubt_about(thing);
  }
  std::string_view outcome() const { return after->fields.text("outcome"); }
  // In a game that is read, why the choice came to nothing: invalid, lacking or failed.
  std::string_view setback() const { return after->fields.text("setback"); }
  bool is_turn() const { return !role.empty() && scene_of(*before) == "duel"; }
  bool is_attack() const { return is_turn() && role == "attack"; }
  bool ends_duel() const;
  bool wins() const { return ends_duel() && outcome() == "won"; }
  bool wounds() const { return is_attack() && (wins() || lowers("opponent_health")); }
  // Whether both sides of it show this number, of the same fighter.
  bool shows(std::string_view field) const;
  bool raises(std::string_view field) const;
  bool lowers(std::string_view field) const;

  // Where a replay opens: for a turn, on what it did, and not on a look at the status afterwards.
  sim::Tick moment() const;
  Finding passed(std::string message) const { return run->passed(std::move(message), moment()); }
  Finding failed(std::string message) const { return run->failed(std::move(message), moment()); }
  Finding for_review(std::string message) const {
    return run->for_review(std::move(message), moment());
  }
};

using Steps = std::vector<Step>;  // One run's after another's.

// The next step of the same run, or null.
const Step* next_of(const Steps& steps, const Step& step);

// The step after which no file, save or result is being asked about; null if the run ends first.
const Step* settled(const Steps& steps, const Step& step);

Judge by_steps(Finding (*judge)(const Steps& steps));

}  // namespace grading::rpg
