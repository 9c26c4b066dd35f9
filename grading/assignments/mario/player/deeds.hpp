#pragma once

#include "grading/assignments/mario/player/pilot.hpp"

// What Mario does once he is at a thing.
namespace grading::mario {

struct Gift {
  std::string kind;  // Empty if nothing came out.
  int id = 0;        // Of its entity; a coin may have none.
};

// Straight up from beneath its middle, as games differ about a glancing blow. It waits long enough
// for a judge to be sure of the result, unless it is `hasty` and something has come out.
Gift strike(Pilot& pilot, const Box& brick, bool hasty = false);

// As high as he can. Gives where the top of his head got to.
int jump_straight_up(Pilot& pilot);

// Until he is past its middle, or for long enough to see that he is stopped.
void push_against(Pilot& pilot, const Box& solid);

// Walks at something until `done`. With `grazes` he keeps to its edge.
void chase(Pilot& pilot, int id, const std::function<bool()>& done, int most_ms,
           bool grazes = false);
// Says whether it hurt him in that time.
bool get_hurt_by(Pilot& pilot, int id, int most_ms, bool grazes = false);
// Says whether a thing that has hurt him before hurts him again. It may do so only as a touch
// begins, so he backs off and returns if need be.
bool get_hurt_again_by(Pilot& pilot, int id, bool grazes);
// A fork shows where it will be when he comes down. Says whether that was in his reach.
bool jump_on(Pilot& pilot, int id);

// Says whether a bullet was seen or spent.
bool shoot_at(Pilot& pilot, sim::Point place);
bool shoot_into_the_air(Pilot& pilot);
void await_the_bullets(Pilot& pilot);

// From at or near the pole, does whatever a game may want before it ends.
void seize_the_flag(Pilot& pilot, const Box& pole);
// After a fall or the last HP.
void await_the_end(Pilot& pilot);
// Tries the buttons and keys that may start a new game, each on a fork.
bool restart_the_game(Pilot& pilot);

}  // namespace grading::mario
