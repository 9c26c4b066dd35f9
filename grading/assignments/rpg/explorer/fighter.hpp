#pragma once

#include <set>

#include "grading/assignments/rpg/explorer/turns.hpp"

namespace grading::rpg {

// Plays one type of character's duels, and keeps every turn that it has tried.
class Fighter {
 public:
  Fighter(Map& map, Referee& referee) : map_(map), referee_(referee) {}

  // The turns of one duel. It takes back what loses, as far as it can.
  Turns fight(const Node& start);
  Turns watch(const Node& whole_duel) { return {note(referee_.whole_duel(whole_duel))}; }
  Turns try_all(const Node& node);
  const Turn* repeat(const Node& node, const Turn& earlier);
  // Until the duel ends, `is_enough` or the count is reached.
  Turns keep_repeating(const Node& start, const Turn& earlier, int most,
                       const std::function<bool(const Turn&)>& is_enough = {});

  const Turns& tried() const { return tried_; }
  // A turn of the move that it likes best. Null if none has been seen to wound.
  const Turn* favourite() const { return favourite_; }

 private:
  Turns play(const Node& start, bool looks_ahead);
  Turns with_another_ending(const Turns& turns);
  const Turn* first_that_wounds(const Node& node);
  const Turn* best_at(const Node& node, int turns_in_vain);
  const Turn* note(const Turn* turn);

  Map& map_;
  Referee& referee_;
  Turns tried_;
  std::set<const Turn*> known_;
  const Turn* favourite_ = nullptr;
};

}  // namespace grading::rpg
