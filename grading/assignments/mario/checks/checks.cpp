#include "grading/assignments/mario/checks/checks.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sim/core/text.hpp"

namespace grading::mario {
namespace {

constexpr std::size_t passes_to_outweigh_a_miss = 3;
constexpr sim::Tick ticks_in_a_vote = 100;

template <class Wanted>
const sim::Entity* first_seen(const Runs& runs, Wanted is_wanted) {
  for (const Run& run : runs) {
    for (const sim::Observation* seen : run.seen()) {
      const auto found = std::ranges::find_if(seen->entities, is_wanted);
      if (found != seen->entities.end()) return &*found;
    }
  }
  return nullptr;
}

// Not one that is only guessed at, as when Mario is put back at the start.
bool shows_an_ending(const Run& run) {
  return std::ranges::any_of(run.seen(), [](const sim::Observation* seen) {
    return seen->status == sim::Status::won || seen->status == sim::Status::lost;
  });
}

// For a rule that was never put to the test.
Finding unless_absent(Finding finding, const Runs& runs, const sim::Fields& facts,
                      const std::vector<std::string_view>& needed) {
  const auto is_unknown = [](const sim::Entity& one) { return one.kind == "unknown"; };
  if (const sim::Entity* unknown = needed.empty() ? nullptr : first_seen(runs, is_unknown)) {
    finding.message += fmt::format(" It is not known what {} is; a `sprites` hint can say.",
                                   sim::excerpt(unknown->attributes.text("sprite")));
    return finding;
  }
  for (const std::string_view feature : needed) {
    const auto is_it = [&](const sim::Entity& one) { return one.kind.starts_with(feature); };
    if (!facts.flag(fact::lacks(feature)) || first_seen(runs, is_it)) continue;
    if (feature == "ending" && std::ranges::any_of(runs, shows_an_ending)) continue;
    const Run& run = runs.back();
    Finding absent = run.failed(
        fmt::format("No {} was seen as far as Mario can go, and the source has no trace of one.",
                    spoken(feature)),
        run.length());
    absent.span.emplace();
    return absent;
  }
  return finding;
}

}  // namespace

Judge by_rounds(RoundsJudge judge, std::vector<std::string_view> needed) {
  return [judge = std::move(judge), needed = std::move(needed)](const Evidence& evidence,
                                                                const sim::Settings& parameters) {
    const Runs runs(evidence);
    const Rounds rounds(runs, evidence.facts);
    if (rounds.empty()) return not_exercised("No entity of the kind `player` was seen in play.");
    Finding finding = judge(rounds, parameters);
    if (finding.outcome == Finding::Outcome::not_exercised) {
      return unless_absent(std::move(finding), runs, evidence.facts, needed);
    }
    if (!finding.span && finding.moment) {
      const sim::Tick tick = finding.moment->tick;
      finding.span = {tick - runs[0].ticks_in(300), tick + runs[0].ticks_in(reaction_ms)};
    }
    return finding;
  };
}

void Votes::kept(Finding pass, int way) {
  ways_kept_.insert(way);
  kept_.insert(pass.moment->tick / ticks_in_a_vote);
  tally_.add(std::move(pass));
}

void Votes::missed(Finding failure, int way) {
  missed_.insert(failure.moment->tick / ticks_in_a_vote);
  first_miss_.try_emplace(way, std::move(failure));
}

Finding Votes::finding(std::string unseen) const {
  Tally tally = tally_;
  const bool is_outweighed = kept_.size() >= passes_to_outweigh_a_miss * missed_.size();
  for (const auto& [way, miss] : first_miss_) {
    if (!is_outweighed || !ways_kept_.contains(way)) tally.add_miss(miss);
  }
  return tally.finding(std::move(unseen));
}

void expect_to_vanish(const Round& round, std::string_view kind, Votes& votes) {
  for (const Touch& touch : round.touches(kind)) {
    if (touch.first_deep && round.vanishes(*touch.thing, *touch.first) == false &&
        round.vanishes(*touch.thing, *touch.first_deep) == false) {
      votes.missed(round.failed(*touch.first,
                                fmt::format("Mario touched a {}, and it stayed.", spoken(kind))));
    }
  }
}

std::vector<Touch> takings(const Round& round, std::string_view kind) {
  std::vector<Touch> taken;
  for (const Touch& touch : round.touches(kind)) {
    const bool is_new = std::ranges::none_of(taken, [&](const Touch& earlier) {
      return earlier.thing->id == touch.thing->id &&
             round.ms_between(*earlier.first, *touch.first) < 2'000;
    });
    if (!is_new || round.vanishes(*touch.thing, *touch.first) != true) continue;
    Touch taking = touch;
    // The first touch may have been a graze.
    while (entity_with_id(*taking.last->seen, touch.thing->id) &&
           taking.last < &round.at(touch.first->tick, reaction_ms)) {
      ++taking.last;
    }
    // One that he only brushed may have gone down a hole.
    const sim::Entity* last_seen = entity_with_id(*taking.last[-1].seen, touch.thing->id);
    if (!last_seen || area_of(*last_seen).y < taking.last->mario.bottom() + 30)
      taken.push_back(taking);
  }
  return taken;
}

}  // namespace grading::mario
