#pragma once

#include <map>
#include <set>

#include "grading/assignments/mario/facts.hpp"
#include "grading/assignments/mario/rounds.hpp"
#include "grading/assignments/mario/scenarios/scenarios.hpp"
#include "grading/checks/tally.hpp"

namespace grading::mario {

std::vector<Rule> movement_rules();
std::vector<Rule> obstacle_rules();
std::vector<Rule> brick_rules();
std::vector<Rule> item_rules();
std::vector<Rule> weapon_rules();
std::vector<Rule> enemy_rules();
std::vector<Rule> loss_rules();
std::vector<Rule> flag_rules();
std::vector<Rule> reset_rules();

using RoundsJudge = std::function<Finding(const Rounds& rounds, const sim::Settings& parameters)>;

// Its findings span the time in which their moment's effects show. If the rule is never put to the
// test and the game lacks one of the `needed` features, that fails it.
Judge by_rounds(RoundsJudge judge, std::vector<std::string_view> needed = {});

// One verdict from the times that a rule was put to the test. Runs share their beginnings, so what
// is said of the same second counts once.
class Votes {
 public:
  // Where a rule can be tried in several ways, such as from the left and from the right, `way` says
  // which it was. Keeping it in one way does not make up for missing it in another.
  void kept(Finding pass, int way = 0);
  // A failure that rests on a guess, such as at what the game calls a touch. It decides if the rule
  // is never kept, and is overlooked if the rule is kept three times as often.
  void missed(Finding failure, int way = 0);
  void kept_in_part() { tally_.add_kept_in_part(); }
  void broken(Finding failure) { tally_.add(std::move(failure)); }

  bool is_ever_kept() const { return !kept_.empty(); }
  // `unseen` says why, if the rule was never put to the test.
  Finding finding(std::string unseen) const;

 private:
  Tally tally_;
  std::map<int, Finding> first_miss_;  // By the way.
  std::set<int> ways_kept_;
  std::set<sim::Tick> kept_;
  std::set<sim::Tick> missed_;
};

// For either kind of mushroom.
Judge walks_and_falls(std::string_view kind);

// Whether a click fired a bullet before Mario had touched a flower. Empty if there was none.
std::optional<bool> fires_unarmed(const Round& round);

// The touches at which an item was taken.
std::vector<Touch> takings(const Round& round, std::string_view kind);
// An item that Mario walks through counts against the rule.
void expect_to_vanish(const Round& round, std::string_view kind, Votes& votes);

}  // namespace grading::mario
