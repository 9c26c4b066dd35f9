#include "grading/assignments/mario/player/search.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <limits>
#include <queue>

#include "grading/assignments/mario/player/trace.hpp"

namespace grading::mario {
namespace {

constexpr int most_planned_spots = 4'000;
constexpr int most_mishaps = 3;

// In looks.
constexpr int wound_cost = 250;
constexpr int danger_cost = 40;
constexpr int avoided_cost = 150;
constexpr int setback_cost = 25;
constexpr int revisit_cost = 20;
constexpr int stuck_cost = 80;

// A further checkpoint at one spot could offer nothing but other timing.
constexpr int most_visits = 2;

// Whether he would keep clear of hazards that go on as they are going.
bool looks_safe(const Pilot& pilot, const Hop& hop, int pause) {
  constexpr int looks_after = 6;
  const int looks = pause + static_cast<int>(hop.path.size()) + looks_after;
  const Box& from = pilot.box();
  for (const Hazard& hazard : pilot.hazards()) {
    if (!hop.bounds.widened(std::abs(hazard.speed) * looks / fine + 60).overlaps(hazard.box) ||
        hazard.box.overlaps(from)) {
      continue;
    }
    for (int look = 0; look < looks; ++look) {
      const sim::Point at =
          look < pause ? sim::Point{from.x, from.y}
                       : hop.path[std::min<std::size_t>(look - pause, hop.path.size() - 1)];
      Box box = hazard.box.widened(4);
      box.x += hazard.speed * (look + 1) / fine;
      if (box.overlaps({at.x, at.y, from.width, from.height})) return false;
    }
  }
  return true;
}

// Whether a hazard could get to the hop at all.
bool is_within_harms_reach(const Pilot& pilot, const Hop& hop) {
  constexpr int looks_ahead = 30;
  return std::ranges::any_of(pilot.hazards(), [&](const Hazard& hazard) {
    return hop.touches(hazard.box.widened(std::abs(hazard.speed) * looks_ahead / fine + 4));
  });
}

std::optional<int> safe_pause(const Pilot& pilot, const Hop& hop) {
  for (const int pause : {0, 8, 16, 28}) {
    if (looks_safe(pilot, hop, pause)) return pause;
  }
  return std::nullopt;
}

// Some games will not jump again at once, and some take him off a ledge before they look at the
// jump key.

bool has_balked(const Pilot& from, const Move& move, const std::vector<sim::Point>& path) {
  const Box& box = from.box();
  return move.jump && !solid_in(from.now(), {box.x + 5, box.y - 10, box.width - 10, 10}) &&
         std::ranges::all_of(path, [&](sim::Point at) {
           return at.y == box.y || (at.y > box.y && move.jump == 0);
         });
}

// Only the real game knows how far out he can stand. Gives him as he leaves the ground, at the last
// tick that he can.
std::optional<Pilot> off_the_very_edge(const Pilot& from, int direction) {
  constexpr int longest_run_ticks = 24;
  std::optional<Pilot> latest;
  Pilot runner = from;
  for (int ticks = 0; ticks < longest_run_ticks && runner.is_playing();
       ++ticks, runner.step(direction, false, 1)) {
    Pilot jumper = runner;
    for (int looks = 0; looks <= from.gait().hold; ++looks) jumper.step(direction, true);
    if (jumper.box().bottom() >= from.box().bottom() - from.gait().height() / 8) break;
    latest = std::move(jumper);
  }
  return latest;
}

void trace_move(const Pilot& from, const Hop& guess, int pause, const Pilot& after) {
  trace("  from {},{} h{} to {} jump {} turn {} pause {}; guessed {},{}; got {},{}{}{}",
        from.box().x, from.box().bottom(), from.box().height, guess.move.to_x,
        guess.move.jump.value_or(-1), guess.move.turn, pause, guess.end.x, guess.end.bottom(),
        after.box().x, after.box().bottom(), after.wounds() > from.wounds() ? " hurt" : "",
        after.is_playing() ? "" : " ended");
}

}  // namespace

Search::Search(Terrain& terrain, Handling& handling, Checkpoints& checkpoints, const Goal& goal)
    : terrain_(terrain), handling_(handling), checkpoints_(checkpoints), goal_(goal) {
  for (const auto& pilot : checkpoints) fewest_wounds_ = std::min(fewest_wounds_, pilot->wounds());
  for (const auto& pilot : checkpoints) {
    tries_.push_back({handicap_of(*pilot)});
    note_a_visit(*pilot);
  }
}

int Search::handicap_of(const Pilot& pilot) const {
  return (pilot.wounds() - fewest_wounds_) * wound_cost;
}

void Search::note_a_visit(const Pilot& pilot) {
  int& visits = visits_[spot_of(pilot.box())];
  if (pilot.wounds() == fewest_wounds_ || visits == 0) ++visits;
}

bool Search::reaches_a_target(const Hop& hop) const {
  return std::ranges::any_of(targets_, [&](const Box& target) {
    return goal_.must_stand ? target.overlaps(feet_of(hop.end)) : hop.touches(target);
  });
}

int Search::distance_left(const Box& mario) const {
  int least = std::numeric_limits<int>::max();
  for (const Box& target : targets_) least = std::min(least, gap_between(target, mario));
  return std::max(least, 0);
}

// Only a plan's first hop can be timed. A later one is taken to meet any hazard that it might, or
// else putting a risk off would always look better than taking it.
std::optional<int> Search::cost_of(const Hop& hop, std::size_t from, bool is_first) const {
  const auto is_touched = [&](const Box& box) { return hop.touches(box); };
  if (std::ranges::any_of(poles_, is_touched)) return std::nullopt;
  int cost = hop.cost + (std::ranges::any_of(goal_.avoided, is_touched) ? avoided_cost : 0);
  if (is_first && tries_[from].moves.contains(hop.move)) return std::nullopt;
  if (goal_.is_urgent) return cost;
  const Pilot& pilot = *checkpoints_[from];
  if (is_first) return cost + safe_pause(pilot, hop).value_or(danger_cost);
  return cost + (is_within_harms_reach(pilot, hop) ? danger_cost : 0);
}

// A* from all the checkpoints at once, for the least play that is still to be done.
std::optional<Search::Choice> Search::plan(bool generous) {
  struct Node {
    Box box;
    int cost = 0;
    std::size_t from = 0;
    const Hop* first = nullptr;  // Null for the checkpoint itself.
    bool is_goal = false;
    bool is_first = true;
  };
  std::vector<Node> nodes;
  std::priority_queue<std::pair<int, int>> open;
  std::unordered_map<Spot, int> cheapest;
  const auto add = [&](const Node& node) {
    // Overrating what is left makes the search much shorter and the way hardly longer.
    const int left = node.is_goal ? 0 : distance_left(node.box) * fine * 2 / handling_.small.speed;
    open.emplace(-node.cost - left, nodes.size());
    nodes.push_back(node);
  };
  for (std::size_t index = 0; index < checkpoints_.size(); ++index) {
    add({checkpoints_[index]->box(), tries_[index].handicap, index});
  }
  for (int spots = 0; !open.empty() && spots < most_planned_spots;) {
    const Node node = nodes[open.top().second];
    open.pop();
    if (node.is_goal) return Choice{node.from, *node.first, node.is_first};
    if (node.first && cheapest[spot_of(node.box)] < node.cost) continue;
    ++spots;
    const std::pair<int, int> edges = terrain_.edges_for(*checkpoints_[node.from]);
    const auto consider = [&](const Hop& hop, bool is_guess) {
      if (hop.end.x < edges.first || hop.end.x > edges.second) return;
      const bool is_goal = reaches_a_target(hop);
      const auto known = cheapest.find(spot_of(hop.end));
      const int most = is_goal || known == cheapest.end() ? 1 << 30 : known->second;
      if (node.cost + hop.cost >= most) return;
      const auto visited = visits_.find(spot_of(hop.end));
      const int visits = visited == visits_.end() ? 0 : visited->second;
      if (visits >= most_visits * (is_goal ? 2 : 1)) return;
      const auto cost = cost_of(hop, node.from, !node.first);
      const auto distrust = is_guess && cost ? terrain_.distrust_of(node.box, hop) : 0;
      if (!cost || !distrust) return;
      const int total =
          node.cost + *cost + *distrust + visits * revisit_cost + (is_guess ? hop.cost / 4 : 0);
      if (total >= most) return;
      if (!is_goal) cheapest[spot_of(hop.end)] = total;
      add({hop.end, total, node.from, node.first ? node.first : &hop, is_goal, !node.first});
    };
    for (const Hop& hop : terrain_.known_hops(node.box)) consider(hop, false);
    const Gait& gait = checkpoints_[node.from]->gait();
    for (const Hop& hop : terrain_.guessed_hops(node.box, gait, generous)) consider(hop, true);
    if (!generous || !goal_.is_dogged) continue;
    for (const Hop& hop : terrain_.guessed_hops(node.box, gait, false)) consider(hop, true);
  }

  return std::nullopt;
}

// From near a target, and from where little has been tried.
std::optional<Search::Choice> Search::choose_blindly() {
  constexpr int kinds_of_move = 8;
  const auto place_of = [&](std::size_t index) {
    const Box& box = checkpoints_[index]->box();
    return std::pair(box.x / 50, box.bottom() / 25);
  };
  std::optional<std::size_t> best;
  int least = std::numeric_limits<int>::max();
  for (std::size_t index = 0; index < checkpoints_.size(); ++index) {
    const int tried = blind_tries_[place_of(index)];
    const int cost =
        distance_left(checkpoints_[index]->box()) + 40 * tried + tries_[index].handicap;
    if (tried == kinds_of_move || cost >= least) continue;
    least = cost;
    best = index;
  }
  if (!best) return std::nullopt;
  const Pilot& pilot = *checkpoints_[*best];
  const int x = pilot.box().x;
  const auto gap = [&](const Box& box) { return gap_between(box, pilot.box()); };
  const int side = std::ranges::min(targets_, {}, gap).centre_x() > x ? 1 : -1;
  const int apex = static_cast<int>(pilot.gait().apex());
  const std::array<Move, kinds_of_move> moves{{{x + side * 120},
                                               {x + side * 900, 0},
                                               {x + side * 110, 0, apex * 2 / 3},
                                               {x + side * 900, 3},
                                               {x + side * 40},
                                               {x, 0},
                                               {x - side * 110, 0, apex / 2},
                                               {x - side * 120}}};
  return Choice{*best, hop_along(moves[blind_tries_[place_of(*best)]++], {}, pilot.box())};
}

void Search::measure_if_big(const Pilot& pilot) {
  if (pilot.is_big() && !handling_.big && handling_.tries_at_big++ < 4)
    handling_.big = measure_gait(pilot);
}

void Search::mind_the_pole(const Pilot& pilot) {
  for (const char* kind : {"flag_pole", "flag"}) {
    const sim::Entity* pole = pilot.now().first(kind);
    if (pole && poles_.empty() && !goal_.may_touch_flag) poles_ = {grown(area_of(*pole), 50)};
  }
}

void Search::keep(Pilot pilot) {
  measure_if_big(pilot);
  tries_.push_back({handicap_of(pilot)});
  note_a_visit(pilot);
  checkpoints_.push_back(std::make_shared<const Pilot>(std::move(pilot)));
}

// Of a move that did not hurt him, and did not meet the goal.
void Search::learn_from(const Choice& choice, Pilot pilot, std::vector<sim::Point> path) {
  const Box from = checkpoints_[choice.from]->box();
  if (!pilot.is_playing() || (!poles_.empty() && is_at_the_flag(pilot.box(), pilot.now()))) {
    return terrain_.learn(from, choice.hop, std::nullopt);
  }
  terrain_.learn_the_edges(*checkpoints_[choice.from], choice.hop, pilot);
  // The same moves may go further once a brick is out of the way.
  if (terrain_.update(pilot)) {
    visits_.clear();
    return keep(std::move(pilot));
  }
  const bool has_stirred = std::ranges::any_of(path, [&](sim::Point at) {
    return at != sim::Point{from.x, from.y};
  });
  if (!has_stirred) tries_[choice.from].handicap += stuck_cost;
  terrain_.learn(from, choice.hop, hop_along(choice.hop.move, std::move(path), pilot.box()));
  if (spot_of(pilot.box()) != spot_of(from)) keep(std::move(pilot));
}

// Gives the pilot if it has met the goal.
std::optional<Pilot> Search::attempt(const Choice& choice) {
  constexpr int second_pause = 19;
  const std::shared_ptr<const Pilot> from = checkpoints_[choice.from];
  const Move& move = choice.hop.move;
  tries_[choice.from].moves.insert(move);
  const int first_pause = goal_.is_urgent ? 0 : safe_pause(*from, choice.hop).value_or(0);
  for (const int pause : {first_pause, first_pause + second_pause}) {
    const bool is_last_try = pause > first_pause;
    Pilot pilot = *from;
    pilot.wait(pause * look_ms);

    std::vector<sim::Point> path = pilot.make(move);
    if (goal_.is_dogged && move.jump && move.turn == 0 && pilot.has_fallen() && !is_last_try) {
      if (std::optional<Pilot> again =
              off_the_very_edge(*from, move.to_x > from->box().x ? 1 : -1)) {
        pilot = std::move(*again);
        path = pilot.make({move.to_x});
      }
    }
    const bool is_hurt = pilot.wounds() > from->wounds();
    trace_move(*from, choice.hop, pause, pilot);

    const bool is_spoilt = goal_.is_spoilt && goal_.is_spoilt(*from, pilot);
    const bool is_in_order = pilot.is_playing() ? !is_hurt || is_last_try : goal_.may_touch_flag;
    if (!is_spoilt && is_in_order && goal_.is_met(pilot)) return pilot;
    if (has_balked(*from, move, path)) {
      if (!is_last_try) continue;
      // That says nothing against the same jump from a better foothold.
      if (move.jump == 0 && !is_hurt && pilot.box().bottom() > from->box().bottom()) {
        terrain_.learn_a_slip(from->box());
        break;
      }
    }
    if (is_hurt ||
        (!pilot.is_playing() && !pilot.has_fallen() && is_within_harms_reach(*from, choice.hop))) {
      tries_[choice.from].handicap += setback_cost;
      if (is_last_try && pilot.is_playing() && !is_spoilt) keep(std::move(pilot));
      continue;
    }
    if (is_spoilt && pilot.is_playing()) {
      tries_[choice.from].handicap += setback_cost / 4;
    } else {
      learn_from(choice, std::move(pilot), std::move(path));
    }
    break;
  }
  return std::nullopt;
}

std::optional<Pilot> Search::run(std::int64_t until_looks_spent) {
  for (const auto& pilot : checkpoints_) {
    if (goal_.is_met(*pilot)) return *pilot;
  }
  if (checkpoints_.empty() || !handling_.small.can_travel()) return std::nullopt;
  if (checkpoints_.size() == 1) terrain_.update(*checkpoints_.back());
  measure_if_big(*checkpoints_.back());
  int blind_moves = 0;
  for (int moves = 0; moves < goal_.most_moves && handling_.looks_spent < until_looks_spent;
       ++moves) {
    const Pilot& latest = *checkpoints_.back();
    mind_the_pole(latest);
    targets_ = goal_.targets(latest);
    if (targets_.empty()) break;
    std::optional<Choice> choice = plan(false);
    if (!choice) choice = plan(true);
    if (!choice && blind_moves++ < goal_.most_blind_moves) choice = choose_blindly();
    has_run_dry_ = !choice;
    if (!choice) break;
    try {
      if (std::optional<Pilot> pilot = attempt(*choice)) {
        if (pilot->is_playing()) {
          terrain_.update(*pilot);
          keep(*pilot);
        }
        return pilot;
      }
    } catch (const Mishap& mishap) {
      if (!mishap.fault || (choice->is_last && !goal_.must_stand)) throw;
      fault_ = mishap.fault;
      if (++mishaps_ == most_mishaps) break;
      terrain_.learn(checkpoints_[choice->from]->box(), choice->hop, std::nullopt);
    }
  }
  return std::nullopt;
}

}  // namespace grading::mario
