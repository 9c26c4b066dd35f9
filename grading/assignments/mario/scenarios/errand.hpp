#pragma once

#include "grading/assignments/mario/rounds.hpp"
#include "grading/assignments/mario/scenarios/scenarios.hpp"
#include "grading/assignments/mario/scenarios/survey.hpp"

namespace grading::mario {

// A level to stage. A `_` in the ground is a hole. `overhead` is in the lowest row that Mario can
// walk under, big or small.
std::string course(const std::string& ground, const std::string& overhead = ".");

// One scenario's work. It goes on from the survey's checkpoints, and keeps trying until the judges
// of the scenario's rules are satisfied.
class Errand {
 public:
  // `seconds` are of the game's time, on all forks together.
  Errand(Lab& lab, Scenario scenario, const std::string& level, int seconds = 60);

  Survey& survey() { return survey_; }
  Explorer& map() { return map_; }
  const Pilot& start() const { return *map_.trail().front(); }

  // Adds a run to the evidence.
  void keep(const Recording& run) { runs_.push_back(run); }
  // Adds the pilot's run to the evidence, and says whether the errand is done: each rule has
  // passed, or has been broken in a second trial too.
  bool offer(const Pilot& pilot);
  bool is_done() const { return is_done_; }
  bool has_passed() const;

  // From the sweep's trail; see Explorer::visit.
  bool visit(std::string_view kind, Stance stance, int most, const Deed& deed, int most_moves = 30);
  // One toxic mushroom after another, the handiest first, until the deed says that it is done.
  bool meet_toxics(const Checkpoints& from, int most, const std::function<bool(Meeting&)>& deed,
                   const Goal& manner = {});

  // Unless each rule has passed, the sweep's run is added. It shows what is on the map, and may
  // show a rule kept that the errand saw broken.
  Recordings evidence();

 private:
  std::vector<Finding::Outcome> outcomes() const;
  // A crash may have another cause than the rule, so it fails the rule only if no trial is without
  // one.
  bool try_out(const std::function<bool()>& trial);

  Lab& lab_;
  Scenario scenario_;
  Survey& survey_;
  Explorer map_;
  Recordings runs_;
  int failed_trials_ = 0;
  int whole_trials_ = 0;
  std::optional<Mishap> breakdown_;
  bool is_done_ = false;
};

// After a meal, long enough for any change of size.
Pilot digested(Pilot pilot);
// That big Mario, and those that the sweep came by.
Checkpoints with_the_big_ones(const Explorer& map, Pilot big);
// Armed, at rest, and if he can get there, far enough from the top of the view for a shot to be
// seen.
std::optional<Pilot> armed_in_the_open(Errand& errand);
// From the map's nearest hole. Gives him once the game has had time to end.
std::optional<Pilot> fall_from(Explorer& map, const Checkpoints& from);
// Takes Mario to the flag, and gives him once the game has had time to end.
std::optional<Pilot> finish_from(Explorer& map, Checkpoints from);
// He ends with more coins than any of those had.
std::optional<Pilot> earn_a_coin(Explorer& map, Checkpoints from, std::vector<Box> coins,
                                 Goal manner = {});

}  // namespace grading::mario
