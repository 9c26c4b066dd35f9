#pragma once

#include "grading/assignments/rpg/explorer/expedition.hpp"
#include "grading/checks/rules.hpp"

// What exploring a console game shows of each rule. Each of these may explore further.
namespace grading::rpg {

struct Shown {
  Finding::Outcome outcome = Finding::Outcome::not_exercised;
  std::string message;
  const Node* at = nullptr;  // The run that leads here is the evidence.
};

inline Shown kept(const Node& at, std::string message) {
  return {Finding::Outcome::pass, std::move(message), &at};
}
inline Shown broken(const Node& at, std::string message) {
  return {Finding::Outcome::fail, std::move(message), &at};
}
inline Shown unclear(const Node& at, std::string message) {
  return {Finding::Outcome::review, std::move(message), &at};
}

// creation.cpp
Shown find_types(Expedition& trip);
Shown find_naming(Expedition& trip);
Shown find_addressed(Expedition& trip);
Shown find_unique_types(Expedition& trip);

// blows.cpp
Shown find_attack(Expedition& trip);
Shown find_turns(Expedition& trip);
Shown find_energy(Expedition& trip);
Shown find_defeat(Expedition& trip);

// moves.cpp
Shown find_defend(Expedition& trip);
Shown find_flee(Expedition& trip);
// A turn that leaves a duel with the hero alive and the game going on. Null if there is none.
const Turn* flight_from(Expedition& trip, Hero& hero, const Node& node);

// healing.cpp
Shown find_healing(Expedition& trip);

// progress.cpp
Shown find_levels(Expedition& trip);
Shown find_after_combat(Expedition& trip);
Shown find_loop(Expedition& trip);
Shown find_exit(Expedition& trip);
// The nearest end of the program that is not a death.
Outcome way_out(Expedition& trip, const Node& from);

// saving.cpp
struct SavingShown {
  Shown save_load;
  Shown save_own;
  Shown load_at_start;
};
SavingShown find_saving(Expedition& trip);

// findings.cpp

// The host remembers the runs of these seeds, and plays any other afresh each time.
constexpr std::uint64_t most_games = 16;

// Repeats a move, through duels of several games, until it is done or has been tried often enough
// for a fail. Gives the last turn, and how many there were.
std::pair<const Turn*, int> persist(Expedition& trip, Hero& hero, const Turn& move,
                                    const std::function<bool(const Turn&)>& is_done);
// A fail, if the map and the source agree that no choice has one of these meanings.
Shown absent(Expedition& trip, const Node& at, std::initializer_list<std::string_view> meanings,
             std::string message);
// Of those that fit, the one with the shortest run. Null if none does.
const Turn* earliest(const Turns& turns, const std::function<bool(const Turn&)>& fits);

}  // namespace grading::rpg
