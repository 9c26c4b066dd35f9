#pragma once

#include "grading/assignments/rpg/explorer/expedition.hpp"

// Saves a character, restarts the game and loads it. A save is a choice that writes a file, and a
// load one that reads it back.
namespace grading::rpg {

// One character's way out of the game and back in.
struct RoundTrip {
  Hero* hero = nullptr;
  const Node* saved = nullptr;
  const Node* left_at = nullptr;  // The menu from which it was saved.
  const Node* restarted = nullptr;
  const Node* loaded = nullptr;
  const Node* crashed = nullptr;  // While it was reading the save.
  bool is_complete = false;       // As far as it got, no choice was left untried.
  bool needs_a_new_character = false;
  Sheet before;
  Sheet after;
  // If it was saved in a duel and is loaded outside one, `after` is from the start of another.
  std::optional<Sheet> before_another_duel;
};

bool is_as_new(const Hero& hero, const Figure& figure);

// One, and more for as long as each has another variable that differs from a new character's.
std::vector<RoundTrip> round_trips(Expedition& trip, Hero& hero);

// The loaded character fights again, and is saved over its own save.
std::optional<RoundTrip> second_trip(Expedition& trip, const RoundTrip& first);

// After the restart a new character of that type is made, and each choice to load between duels is
// tried over it. Gives the first that reads the save and in no way brings back what `first` did.
std::optional<RoundTrip> failed_load_in_play(Expedition& trip, const RoundTrip& first,
                                             const Hero& type);

// The start of the same character's next duel. Null if there is none near.
const Node* next_turn(Expedition& trip, const Node& node);

}  // namespace grading::rpg
