#include "grading/assignments/mario/scenarios/errand.hpp"

#include <algorithm>

#include "grading/assignments/mario/assignment.hpp"
#include "grading/assignments/mario/player/trace.hpp"

namespace grading::mario {
namespace {

// What was about Mario then, or else at the end of the last run.
void trace_moment(const Recordings& runs, const Finding& finding) {
  const Run run(runs[finding.moment ? finding.moment->recording : runs.size() - 1], 0);
  const sim::Tick tick = finding.moment ? finding.moment->tick + 40 : run.length();
  for (const sim::Observation* seen : run.seen_between(tick - 120, tick)) {
    const sim::Entity* player = seen->first("player");
    std::string near;
    for (const sim::Entity& thing : seen->entities) {
      const Box box = area_of(thing);
      if (!player || thing.kind == "floor_brick" || !grown(area_of(*player), 70).overlaps(box))
        continue;
      near += fmt::format(" {}#{} {},{} {}x{}", thing.kind, thing.id % 10'000, box.x, box.y,
                          box.width, box.height);
    }
    trace("    @{} {} hp {} coins {}{}", seen->tick, sim::to_text(seen->status),
          seen->fields.number("hp"), seen->fields.number("coins"), near);
  }
}

}  // namespace

std::string course(const std::string& ground, const std::string& overhead) {
  std::string floor(ground.size(), '#');
  std::string things = ground;
  for (std::size_t hole = 0; (hole = things.find('_')) != std::string::npos;) {
    floor[hole] = things[hole] = '.';
  }
  return overhead + "\n.\n" + things + '\n' + floor + '\n';
}

Errand::Errand(Lab& lab, Scenario scenario, const std::string& level, int seconds)
    : lab_(lab),
      scenario_(scenario),
      survey_(lab.exploration<Surveys>().of(lab, level)),
      map_(survey_.map()) {
  map_.allow_seconds(seconds);
}

std::vector<Finding::Outcome> Errand::outcomes() const {
  std::vector<Finding::Outcome> all;
  for (const Rule& rule : definition().rules) {
    if (rule.scenario != scenario_) continue;
    const sim::Settings defaults(rule.check.parameters);
    const Finding finding = runs_.empty() ? not_exercised("No run.")
                                          : rule.check.judge({.recordings = runs_}, defaults);
    trace("{} after {} runs and {} looks: {}", rule.check.id, runs_.size(),
          map_.handling().looks_spent, finding.message);
    if (is_tracing() && finding.outcome != Finding::Outcome::pass && !runs_.empty())
      trace_moment(runs_, finding);
    all.push_back(finding.outcome);
  }
  return all;
}

bool Errand::has_passed() const {
  return std::ranges::all_of(outcomes(),
                             [](auto outcome) { return outcome == Finding::Outcome::pass; });
}

bool Errand::offer(const Pilot& pilot) {
  using enum Finding::Outcome;
  keep(pilot.recording());
  const std::vector<Finding::Outcome> all = outcomes();
  const auto has = [&](Finding::Outcome outcome) { return std::ranges::count(all, outcome) > 0; };
  failed_trials_ += has(fail) || has(review);
  // One that was broken once and kept once may yet be kept often enough to pass.
  is_done_ = !has(not_exercised) &&
             (failed_trials_ >= (has(review) ? 4 : 2) || (!has(fail) && !has(review)));
  return is_done_;
}

bool Errand::try_out(const std::function<bool()>& trial) {
  try {
    const bool is_done = trial();
    ++whole_trials_;
    return is_done;
  } catch (const Mishap& mishap) {
    if (!mishap.fault) throw;
    breakdown_ = mishap;
    return false;
  }
}

bool Errand::visit(std::string_view kind, Stance stance, int most, const Deed& deed,
                   int most_moves) {
  Checkpoints from = map_.trail();
  const auto guarded = [&](Pilot& pilot, const sim::Entity& thing) {
    return try_out([&] { return deed(pilot, thing); });
  };
  return map_.visit(from, kind, map_.sightings(kind), stance, most, guarded,
                    {.most_moves = most_moves});
}

bool Errand::meet_toxics(const Checkpoints& from, int most,
                         const std::function<bool(Meeting&)>& deed, const Goal& manner) {
  std::set<int> met;
  const auto is_new = [&](const sim::Observation& /*seen*/, const sim::Entity& thing) {
    return thing.kind == "toxic_mushroom" && !met.contains(thing.id);
  };
  for (; most > 0 && map_.has_time(); --most) {
    std::optional<Meeting> meeting = map_.meet(from, is_new, manner);
    if (!meeting) return false;
    met.insert(meeting->id);
    if (try_out([&] { return deed(*meeting); })) return true;
  }
  return false;
}

Recordings Errand::evidence() {
  if (breakdown_ && whole_trials_ == 0) throw Mishap(*breakdown_);
  if (!has_passed()) keep(map_.furthest().recording());
  Evidence all{.recordings = std::move(runs_), .facts = survey_.facts()};
  if (map_.fault()) all.obstacle = "On the way there: " + map_.fault()->detail;
  if (breakdown_) all.obstacle = "In one trial: " + breakdown_->fault->detail;
  return lab_.hand_over(std::move(all));
}

}  // namespace grading::mario
