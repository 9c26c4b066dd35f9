#include "grading/assignments/mario/checks/tally.hpp"

#include <algorithm>

namespace grading::mario {

void Tally::kept(const Round& round, const Frame& frame, std::string message) {
  if (!kept_) kept_ = round.run().passed(std::move(message), frame.tick);
}

void Tally::broken(const Round& round, const Frame& frame, std::string message) {
  if (!broken_) broken_ = round.run().failed(std::move(message), frame.tick);
}

void Tally::missed(const Round& round, const Frame& frame, std::string message) {
  if (!missed_) missed_ = round.run().failed(std::move(message), frame.tick);
}

Finding Tally::finding(std::string why_not_exercised) const {
  if (broken_) return *broken_;
  if (!missed_) return kept_ ? *kept_ : not_exercised(std::move(why_not_exercised));
  Finding finding = *missed_;
  if (kept_) {
    finding.outcome = Finding::Outcome::review;
    finding.message += " At another time the rule was kept.";
  }
  return finding;
}

void heed_doubt(Finding& finding, const Run& run, sim::Tick from, sim::Tick to) {
  if (finding.outcome != Finding::Outcome::fail) return;
  std::string_view doubt = run.at(std::max<sim::Tick>(from, 0)).fields.text("doubt");
  for (const sim::Observation* seen : run.seen_between(from, to)) {
    if (doubt.empty()) doubt = seen->fields.text("doubt");
  }
  if (doubt.empty()) return;
  finding.outcome = Finding::Outcome::review;
  finding.message += " But this may be misread. " + std::string(doubt);
}

Judge by_rounds(RoundsJudge judge, bool heeds_doubt) {
  return
      [judge = std::move(judge), heeds_doubt](const Runs& runs, const sim::Settings& parameters) {
        const Rounds rounds = rounds_of(runs);
        if (rounds.empty()) {
          return not_exercised(std::string(runs.front().last().fields.text(
              "doubt", "No entity of the kind `player` was seen in play.")));
        }
        Finding finding = judge(rounds, parameters);
        for (const Run& run : runs) {
          if (!heeds_doubt || !finding.moment || finding.moment->recording != run.index()) continue;
          const sim::Tick tick = finding.moment->tick;
          heed_doubt(finding, run, tick - run.ticks_in(300), tick + run.ticks_in(ending_ms));
        }
        const std::string_view doubt = runs.back().last().fields.text("doubt");
        if (finding.outcome == Finding::Outcome::not_exercised && !doubt.empty()) {
          finding.message += ' ' + std::string(doubt);
        }
        return finding;
      };
}

}  // namespace grading::mario
