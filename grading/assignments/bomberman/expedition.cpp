#include "grading/assignments/bomberman/expedition.hpp"

#include <algorithm>

#include "grading/assignments/bomberman/events.hpp"

namespace grading::bomberman {
namespace {

constexpr int most_stages_played = 4;
constexpr int most_setbacks = 10;
constexpr std::size_t most_crashes = 4;

constexpr std::array<RoundsJudge, 5> bomb_judges{judge_one_bomb, judge_bomb_up, judge_chain,
                                                 judge_range_up, judge_blocked};

}  // namespace

const Recordings& Expedition::opening(Lab& lab) {
  if (!opening_) {
    int errands = 0;
    play_until(lab, [&](const Findings& findings) {
      return findings.has_opened() || ++errands > most_opening_bombs;
    });
    opening_ = runs_with(pilot_ ? &pilot_->bomber.play().recording() : nullptr);
  }
  const auto is_of_a_bomb = [](const Crash& crash) { return crash.rule == "blocked"; };
  const auto crash = std::ranges::find_if(crashes_, is_of_a_bomb);
  if (crash != crashes_.end() && Findings(*opening_).wants(judge_breaks_bricks))
    throw crash->mishap;
  return *opening_;
}

Recordings Expedition::whole(Lab& lab, bool glanced) {
  glances(lab);
  try {
    opening(lab);
  } catch (const Mishap&) {
    // It is for the rules of the first bombs.
  }
  play_until(lab, [](const Findings&) { return false; });
  Recordings runs = glanced ? stages_ : runs_with(nullptr);
  // Those of the stages that were played would count twice.
  const std::size_t played = std::min<std::size_t>(stages_begun_, glances(lab).size());
  if (!glanced) return runs;
  if (!watched_) {
    runs.insert(runs.end(), glances(lab).begin() + played, glances(lab).end());
    watched_ = watch_further(lab, std::move(runs));
  }
  return *watched_;
}

const std::vector<Pilot>& Expedition::near_mobs(Lab& lab) {
  whole(lab);
  return near_mobs_;
}

std::optional<Pace> Expedition::digging_pace() const {
  const Findings findings(opening_.value_or(Recordings()));
  if (findings.outcome_of(judge_breaks_bricks) != Finding::Outcome::pass) return std::nullopt;
  Pace pace = findings.pace_after({});
  pace.reach = pace.sure_reach;
  pace.keeps_its_line.clear();
  return pace;
}

Recordings Expedition::runs_with(const Recording* more) const {
  Recordings runs = stages_;
  runs.insert(runs.end(), sidelines_.begin(), sidelines_.end());
  if (more) runs.push_back(*more);
  return runs;
}

void Expedition::play_until(Lab& lab, const std::function<bool(const Findings&)>& is_done) {
  while (!is_over_) {
    const Findings findings(runs_with(pilot_ ? &pilot_->bomber.play().recording() : nullptr));
    if (is_done(findings)) return;
    if (!pilot_) {
      is_over_ = !begin_stage(lab, findings);
      continue;
    }
    Pilot& pilot = *pilot_;
    pilot.pace = findings.pace_after(pilot.pace);
    const Pilot& checkpoint = progress_.checkpoints.emplace_back(pilot);
    try {
      const bool has_more = run_errand(pilot, findings);
      spent_ms_ += pilot.elapsed_ms() - checkpoint.elapsed_ms();
      if (pilot.elapsed_ms() > progress_.setback_ms + ending_ms) progress_.setbacks_in_a_row = 0;
      if (pilot.board().status == sim::Status::won || (pilot.board().is_in_play() && !has_more)) {
        end_stage();
      } else if (!pilot.board().is_in_play()) {
        take_back(Recording(pilot.bomber.play()), findings);
      }
    } catch (Mishap& mishap) {
      is_over_ = !mishap.fault || crashes_.size() + 1 >= most_crashes;
      note_crash(std::move(mishap));
      if (errand_ != Errand::dig) progress_.tries[errand_] += 100;
      take_back(Recording(checkpoint.bomber.play()), findings);
    }
    if (is_over_ && pilot_) end_stage();
  }
}

bool Expedition::begin_stage(Lab& lab, const Findings& findings) {
  const auto is_bare = [](const Round& round) { return !round.boards.back().has(thing::brick); };
  // What two whole stages have not shown, a third will not.
  const bool is_hopeless = findings.fails(judge_drop) || findings.fails(judge_breaks_bricks) ||
                           std::ranges::count_if(findings.rounds, is_bare) >= 2 ||
                           (stages_begun_ > 1 && blasts_of(findings.rounds).empty());
  const bool is_wanted = findings.wants_items() || (!lab.takes("level") && findings.wants_mobs());
  const bool has_seen_all = findings.has_seen(thing::key) && findings.has_seen(thing::door) &&
                            findings.has_seen(thing::range_up) && findings.has_seen(thing::bomb_up);
  if (stages_begun_ == most_stages_played || spent_ms_ > most_ms_played - digging_ms / 2 ||
      is_hopeless || !is_wanted || (lab.takes("level") && has_seen_all)) {
    return false;
  }
  progress_ = {};
  try {
    const Pilot& pilot = pilot_.emplace(lab.start(++stages_begun_));
    if (pilot.board().is_in_play()) return true;
    end_stage();
    return false;
  } catch (Mishap& mishap) {
    note_crash(std::move(mishap));
    return true;
  }
}

void Expedition::end_stage() {
  if (pilot_) stages_.push_back(pilot_->bomber.play());
  pilot_.reset();
}

void Expedition::take_back(const Recording& failed, const Findings& before) {
  const Findings after(runs_with(&failed));
  const auto is_new = [&](RoundsJudge judge) { return before.wants(judge) && !after.wants(judge); };
  const auto is_learnt = [&](const auto& one) {
    const auto old = before.sorts.find(one.first);
    return one.second.adds_bomb && (old == before.sorts.end() || !old->second.adds_bomb);
  };
  if (std::ranges::any_of(bomb_judges, is_new) || std::ranges::any_of(after.sorts, is_learnt) ||
      is_new(judge_range) || is_new(judge_mob_meets_bomb)) {
    sidelines_.push_back(failed);
  }
  // It may have been cornered before the errand began.
  std::vector<Pilot>& checkpoints = progress_.checkpoints;
  for (int count = 0; count < progress_.setbacks_in_a_row && checkpoints.size() > 1; ++count)
    checkpoints.pop_back();
  const Board last(failed.frames().back()->seen);
  const std::int64_t failed_ms = failed.length() * failed.game().tick_ms;
  const bool is_in_danger =
      last.has(thing::flame | thing::bomb) || last.has_mob_near(last.player.value_or(Point{}), 2);
  // Losses that always come at the same time, or one for no cause, are the game's own limit.
  if (last.status == sim::Status::lost && failed_ms > 2 * leaving_ms &&
      (!is_in_danger ||
       (progress_.setbacks_in_a_row >= 2 && std::abs(failed_ms - progress_.setback_ms) <= 100))) {
    stage_ms_ = std::min(stage_ms_, failed_ms - ending_ms);
    while (checkpoints.size() > 1 && checkpoints.back().elapsed_ms() > stage_ms_ - leaving_ms)
      checkpoints.pop_back();
  }
  Pilot& pilot = pilot_.emplace(std::move(checkpoints.back()));
  checkpoints.pop_back();
  const int sure_reach = pilot.pace.sure_reach;
  pilot.pace = after.pace_after(pilot.pace);
  pilot.pace.sure_reach = sure_reach;
  progress_.setback_ms = failed_ms;
  progress_.delay_ms = 450 * (1 + progress_.setbacks % 4);
  if (++progress_.setbacks > most_setbacks || ++progress_.setbacks_in_a_row > 4) end_stage();
}

}  // namespace grading::bomberman
