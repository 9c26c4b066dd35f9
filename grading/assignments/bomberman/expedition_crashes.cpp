// Which rule a crash during an expedition is put down to.

#include <algorithm>

#include "grading/assignments/bomberman/events.hpp"
#include "grading/assignments/bomberman/expedition.hpp"

namespace grading::bomberman {

void Expedition::note_crash(Mishap mishap) {
  if (!mishap.recording) return;
  const std::vector<const Reading*> frames = mishap.recording->frames();
  const Board last(frames.back()->seen);
  const Board first(frames.front()->seen);
  const std::vector<Point> hot = last.cells_with(thing::bomb | thing::flame);
  const auto is_shut_in = [&](const Mob& mob) { return first.shuts_in(mob.at); };
  Crash crash{"blocked", false, {}};
  if (last.cells_with(thing::bomb).size() > 1) {
    crash = {"chain", errand_ == Errand::chain};
  } else if (std::ranges::any_of(hot, [&](Point cell) { return last.has_mob_near(cell, 2); })) {
    crash = {"burns-mobs"};
  } else if (!hot.empty() && errand_ == Errand::burn) {
    crash = {"burns-power-ups", true};
  } else if (hot.empty() && pilot_ && (errand_ == Errand::visit || errand_ == Errand::leave)) {
    crash = {errand_ == Errand::leave ? "clear" : "pick-up"};
  } else if (hot.empty()) {
    const bool is_early = last.tick < mishap.recording->game().ticks_in(crumble_ms);
    crash = {is_early ? "mob-shut-in" : "straight-walk",
             is_early && std::ranges::any_of(first.mobs, is_shut_in)};
  }
  crash.mishap = std::move(mishap);
  crashes_.push_back(std::move(crash));
}

Recordings Expedition::with_crashes(Lab& lab, Recordings runs) const {
  Evidence evidence{std::move(runs)};
  for (const auto& [rule, is_sure, mishap] : crashes_) {
    if (!mishap.recording || !mishap.fault || evidence.facts.find("crash " + rule)) continue;
    evidence.obstacle = mishap.fault->detail;
    evidence.facts.set("crash " + rule, std::ssize(evidence.recordings));
    evidence.facts.set("sure " + rule, is_sure && mishap.fault->kind == Fault::Kind::breakdown);
    evidence.recordings.push_back(*mishap.recording);
  }
  return lab.hand_over(std::move(evidence));
}

std::optional<Finding> crash_in_trying(const std::string& rule, const Evidence& evidence,
                                       const Runs& runs) {
  const std::int64_t index = evidence.facts.number("crash " + rule, -1);
  if (index < 0 || index >= std::ssize(runs)) return std::nullopt;
  const Run& run = runs[index];
  const std::optional<Fault>& fault = run.reading_at(run.length()).fault;
  if (!fault) return std::nullopt;
  if (!evidence.facts.flag("sure " + rule)) {
    return run.for_review(fault->detail + " See whether this rule is the cause.", run.length());
  }
  Finding finding = run.failed(fault->detail, run.length());
  finding.span.emplace();
  return with(finding, "fault", fault->name);
}

}  // namespace grading::bomberman
