#pragma once

#include "grading/assignments/mario/rounds.hpp"

namespace grading::mario {

// At a toxic mushroom, Mario lost HP, shrank or lost the game.
struct Wound {
  const Frame* frame = nullptr;
  std::int64_t hp_lost = 0;
  std::vector<const Touch*> suspects;
  bool is_clear = false;  // There was one toxic mushroom, and nothing else that might hurt.

  bool is_from(int id) const;
};

// What passed between Mario and the toxic mushrooms in a round.
class Fight {
 public:
  explicit Fight(const Round& round);
  // Wounds point at its touches.
  Fight(const Fight&) = delete;

  const std::vector<Touch>& touches() const { return touches_; }
  const std::vector<Wound>& wounds() const { return wounds_; }
  const Wound* wound_in(const Touch& touch) const;
  // The next from the same one.
  const Wound* repeat_of(const Wound& wound) const;
  // Mario walked right into it and it lived, with nothing about that might shield or heal him.
  bool is_collision(const Touch& touch) const;

  // For review, if something unseen takes HP near there soon after. It may be the dead one.
  std::optional<Finding> doubt_about_a_kill(const Frame& kill, const Box& place) const;

 private:
  void add_wound(const Frame& frame, std::int64_t hp_lost);

  const Round& round_;
  std::vector<Touch> touches_;
  std::vector<Touch> near_misses_;  // For a game that throws him clear before a touch is seen.
  std::vector<Wound> wounds_;
};

// Where the last HP went, if it did. A game may end, or begin again, before it shows 0.
const Frame* loss_of_last_hp(const Round& round, const Round* next);

// As Round::vanishes, but empty for one that first walked on: it may have gone down a hole.
std::optional<bool> dies(const Round& round, const sim::Entity& toxic, const Frame& blow);

// Whether it was still walking when any animation of its death would be over.
bool walks_on(const Round& round, int id, const Frame& from);

}  // namespace grading::mario
