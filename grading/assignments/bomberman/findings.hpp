#pragma once

#include <map>

#include "grading/assignments/bomberman/hindsight.hpp"
#include "grading/assignments/bomberman/judges.hpp"
#include "grading/assignments/bomberman/pilot.hpp"

namespace grading::bomberman {

using RoundsJudge = Finding (*)(const Rounds&);

// What the runs of an expedition show so far, and so which rules are still to be put to the test.
struct Findings {
  explicit Findings(Recordings recordings) : evidence{std::move(recordings)} {}
  Findings(const Findings&) = delete;

  Finding::Outcome outcome_of(RoundsJudge judge) const;
  bool wants(RoundsJudge judge) const {
    return outcome_of(judge) == Finding::Outcome::not_exercised;
  }
  bool fails(RoundsJudge judge) const { return outcome_of(judge) == Finding::Outcome::fail; }

  // The round of the last run, which is the one being played. Null if it has none.
  const Round* round() const {
    return rounds.empty() || rounds.back().run != &runs.back() ? nullptr : &rounds.back();
  }
  int taken(Things things) const { return round() ? round()->picked_up(things, round()->end) : 0; }
  bool has_opened() const;
  bool has_seen(Things things) const;
  bool wants_range() const {
    return wants(judge_range_up) || (wants(judge_blocked) && !fails(judge_range_up));
  }
  bool wants_bombs() const {
    return wants(judge_bomb_up) || (wants(judge_chain) && !fails(judge_bomb_up));
  }
  bool wants_the_door() const {
    return wants(judge_key) || wants(judge_clear) || wants(judge_locked_door);
  }
  bool wants_power_ups() const {
    return (!fails(judge_pick_up) && (wants_range() || wants_bombs())) ||
           wants(judge_burns_power_ups);
  }
  bool wants_items() const {
    return wants_the_door() || (wants_power_ups() && !fails(judge_reveal));
  }
  bool wants_mobs() const { return wants(judge_mob_meets_bomb) || wants(judge_burns_mobs); }

  // How the game has gone so far, on top of what the pilot itself has timed.
  Pace pace_after(Pace pace) const;

  // What it is, by all that has been seen.
  Things kind_at(const Board& board, Point cell) const;

  // Of a bomb there, the bricks that it breaks; -1 if it would burn something that is needed.
  int bricks_for(const Board& board, Point site, const Pace& pace, Things fair_game = 0) const;

  Evidence evidence;
  Runs runs{evidence};
  Rounds rounds = rounds_of(runs);
  Sorts sorts = sorts_in(rounds);
  mutable std::map<RoundsJudge, Finding::Outcome> outcomes;
};

}  // namespace grading::bomberman
