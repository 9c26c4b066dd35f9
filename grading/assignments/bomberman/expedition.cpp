#include "grading/assignments/bomberman/expedition.hpp"

#include <algorithm>

#include "grading/assignments/bomberman/events.hpp"
#include "grading/assignments/bomberman/judges.hpp"

namespace grading::bomberman {
namespace {

constexpr std::size_t stages_glanced = 12;
constexpr int most_stages_played = 4;
constexpr int most_ms_played = 600'000;
constexpr int digging_ms = 150'000;  // For a second key or door, once all else is found.
constexpr int leaving_ms = 35'000;   // To fetch the key and go to the door.
constexpr int most_ms_watched = 700'000;
constexpr int most_setbacks = 10;
constexpr int most_measurements = 8;  // Of the range, after each item.
constexpr int most_opening_bombs = 10;
constexpr std::size_t most_crashes = 4;

constexpr std::array<RoundsJudge, 4> opening_judges{judge_drop, judge_one_bomb, judge_range,
                                                    judge_breaks_bricks};
constexpr std::array<RoundsJudge, 5> bomb_judges{judge_one_bomb, judge_bomb_up, judge_chain,
                                                 judge_range_up, judge_blocked};

Pilot::Place at_cell(Point goal) {
  return [goal](const Board&, Point cell) { return cell == goal; };
}

// Whether two mobs are a short walk apart, or one has a way open and has not taken it.
bool is_worth_watching(const Board& first, const Board& now, bool for_meetings) {
  return std::ranges::any_of(now.mobs, [&](const Mob& mob) {
    if (now.has(mob.at, thing::wall)) return false;
    const auto is_open = [&](Point way) { return !now.has(mob.at + way, thing::wall); };
    const auto is_it = [&](const Mob& was) { return was.id == mob.id && was.at == mob.at; };
    if (!for_meetings) {
      return mob.look != 0 && mob.facing == Point{} && std::ranges::any_of(ways, is_open) &&
             std::ranges::any_of(first.mobs, is_it);
    }
    const Distances steps = distances_from(now, {mob.at});
    return std::ranges::any_of(now.mobs, [&](const Mob& other) {
      return other.id != mob.id && steps_at(now, steps, other.at) <= 6;
    });
  });
}

int median_of(std::vector<int> values, int otherwise) {
  std::ranges::sort(values);
  return values.empty() ? otherwise : values[values.size() / 2];
}

}  // namespace

struct Expedition::Findings {
  explicit Findings(Recordings recordings) : evidence{std::move(recordings)} {}
  Findings(const Findings&) = delete;

  Finding::Outcome outcome_of(RoundsJudge judge) const {
    const auto [known, is_new] = outcomes.try_emplace(judge);
    if (is_new) known->second = judge(rounds).outcome;
    return known->second;
  }
  bool wants(RoundsJudge judge) const {
    return outcome_of(judge) == Finding::Outcome::not_exercised;
  }
  bool fails(RoundsJudge judge) const { return outcome_of(judge) == Finding::Outcome::fail; }

  // The round of the last run, which is the one being played. Null if it has none.
  const Round* round() const {
    return rounds.empty() || rounds.back().run != &runs.back() ? nullptr : &rounds.back();
  }
  int taken(Things things) const { return round() ? round()->picked_up(things, round()->end) : 0; }
  bool has_opened() const {
    const auto is_wanted = [&](RoundsJudge judge) { return wants(judge); };
    return blasts_of(rounds).size() >= 3 && std::ranges::none_of(opening_judges, is_wanted);
  }
  bool has_seen(Things things) const {
    return std::ranges::any_of(rounds, [&](const Round& one) {
      return std::ranges::any_of(one.boards, [&](const Board& board) { return board.has(things); });
    });
  }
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
  Pace pace_after(Pace pace) const {
    std::vector<int> fuses;
    std::vector<int> flames;
    for (const Blast& blast : blasts_of(rounds)) {
      const Round& of = *blast.round;
      fuses.push_back(static_cast<int>(of.run->ms(blast.tick - blast.dropped->tick)));
      std::size_t out = of.index_at(blast.tick);
      while (out + 1 < of.boards.size() && of.boards[out].has(thing::flame)) ++out;
      if (out + 1 < of.boards.size())
        flames.push_back(static_cast<int>(of.run->ms(of.boards[out].tick - blast.tick)));
      if (&of != round()) continue;
      for (const Point way : ways) pace.sure_reach = std::max(pace.sure_reach, blast.reach(way));
    }
    pace.fuse_ms = std::clamp(median_of(fuses, pace.fuse_ms), 600, 6'000);
    pace.flame_ms = std::clamp(median_of(flames, pace.flame_ms), 300, 3'000);
    const std::vector<Blast> own = round() ? blasts_of(*round()) : std::vector<Blast>();
    const int untried = round() ? taken(thing::range_up | thing::mystery) -
                                      round()->picked_up(thing::range_up | thing::mystery,
                                                         own.empty() ? 0 : own.back().dropped->tick)
                                : 0;
    pace.reach = std::max(pace.sure_reach + untried,
                          1 + (fails(judge_range_up) ? 0 : taken(thing::range_up)));
    pace.burns_through_walls = fails(judge_blocked);
    std::vector<int> stays;
    for (const Stay& stay : stays_of(rounds)) {
      if (stay.came != Point{} && stay.came == stay.went)
        stays.push_back(static_cast<int>(stay.round->run->ms(stay.to - stay.since)) / 2);
      if (stay.round == round() && stay.mob.type != Mob::Type::other) {
        pace.keeps_its_line[stay.mob.id] = stay.mob.type == Mob::Type::straight;
      }
    }
    pace.mob_ms = std::clamp(median_of(stays, pace.mob_ms), 120, 1'500);
    return pace;
  }

  // What it is, by all that has been seen.
  Things kind_at(const Board& board, Point cell) const {
    const Item* item = board.item_at(cell);
    if (!item)
      return board.has(cell, thing::item)
                 ? board.cells[cell.y * board.size.x + cell.x] & thing::item
                 : 0;
    return sorts.contains(item->look) ? sorts.at(item->look).kind : thing::mystery;
  }

  // Of a bomb there, the bricks that it breaks; -1 if it would burn something that is needed.
  int bricks_for(const Board& board, Point site, const Pace& pace, Things fair_game = 0) const {
    if (!wants_range()) fair_game |= thing::range_up;
    if (!wants_bombs()) fair_game |= thing::bomb_up;
    for (const Point cell : cells_in_reach(board, site, pace.reach)) {
      if (kind_at(board, cell) & ~fair_game) return -1;
    }
    return static_cast<int>(
        std::ranges::count_if(cells_in_reach(board, site, pace.sure_reach),
                              [&](Point cell) { return board.has(cell, thing::brick); }));
  }

  Evidence evidence;
  Runs runs{evidence};
  Rounds rounds = rounds_of(runs);
  Sorts sorts = sorts_in(rounds);
  mutable std::map<RoundsJudge, Finding::Outcome> outcomes;
};

const Recordings& Expedition::glances(Lab& lab) {
  if (glances_) return *glances_;
  Recordings stages;
  int meetings_left = 4;
  for (std::uint64_t seed = 1; stages.size() < stages_glanced; ++seed) {
    try {
      Bomber bomber(lab.start(seed));
      const Board first = bomber.board();
      bomber.wait(2'500);
      // A title may hold the mobs back.
      if (std::ranges::equal(first.mobs, bomber.board().mobs, {}, &Mob::at, &Mob::at))
        bomber.wait(4'000);
      if (is_worth_watching(first, bomber.board(), false)) bomber.wait(2'000);
      if (!lab.takes("level") && meetings_left > 0 &&
          is_worth_watching(first, bomber.board(), true)) {
        bomber.wait(8'000);
        meetings_left -= Findings({bomber.play()}).wants(judge_mob_meets_mob) ? 1 : 2;
      }
      stages.push_back(bomber.play());
      if (!first.is_in_play()) break;
    } catch (const Mishap& mishap) {
      // A few stages may go wrong, and the rest still show how they are made.
      if (!mishap.fault || seed - stages.size() > 3) throw;
      note_crash(mishap);
    }
  }
  return glances_.emplace(std::move(stages));
}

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

// To show that a mob never turns takes some hundreds of chances.
Recordings Expedition::watch_further(Lab& lab, Recordings runs) {
  constexpr int spell_ms = 5'000;
  constexpr int fewest_chances = 4;  // In a spell, for the stage to be worth more.
  const auto chances_in = [](const Pilot& pilot) {
    return std::ranges::count_if(stays_of(Findings({pilot.bomber.play()}).rounds),
                                 &Stay::has_a_side_open);
  };
  std::int64_t watched_ms = 0;
  for (std::uint64_t seed = stages_glanced + 10; watched_ms < most_ms_watched; ++seed) {
    const Findings findings(runs);
    if (stays_of(findings.rounds).empty() ||
        !(findings.wants(judge_random_walk) || findings.wants(judge_straight_walk)))
      break;
    try {
      Pilot pilot(lab.start(seed));
      for (int spells = 1; pilot.stay(spell_ms) && spells < 12; ++spells) {
        if (chances_in(pilot) < fewest_chances * spells) break;
      }
      watched_ms += pilot.elapsed_ms() + spell_ms;
      runs.push_back(pilot.bomber.play());
    } catch (const Mishap&) {
      break;
    }
  }
  return runs;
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

bool Expedition::may_try(Errand errand, int most) {
  if (progress_.tries[errand] >= most) return false;
  ++progress_.tries[errand];
  errand_ = errand;
  return true;
}

bool Expedition::run_errand(Pilot& pilot, const Findings& findings) {
  const bool is_wanted = stages_begun_ == 1 || findings.wants_items() || findings.wants_mobs();
  if (!is_wanted || pilot.duds >= 3 || pilot.elapsed_ms() > stage_ms_ ||
      spent_ms_ > most_ms_played || findings.fails(judge_breaks_bricks)) {
    return false;
  }
  // What went wrong goes otherwise if it is tried a little later.
  if (!pilot.stay(std::exchange(progress_.delay_ms, 0))) return true;
  if (near_mobs_.size() < 3 && pilot.can_reach(has_mob) && pilot.await_quiet())
    near_mobs_.push_back(pilot);
  if (!pilot.board().is_in_play()) return true;

  const bool is_leaving = !pilot.board().has(thing::brick) || progress_.idle_errands >= 2 ||
                          pilot.elapsed_ms() > stage_ms_ - leaving_ms ||
                          (pilot.elapsed_ms() > digging_ms && pilot.board().has(thing::item) &&
                           !findings.wants_power_ups() && findings.has_seen(thing::door));
  if (try_power_ups(pilot, findings) || visit_an_item(pilot, findings, false) ||
      see_to_mobs(pilot, findings, is_leaving && pilot.elapsed_ms() < stage_ms_ - leaving_ms) ||
      (is_leaving && visit_an_item(pilot, findings, true))) {
    return true;
  }
  errand_ = Errand::dig;
  // When nothing else can be got at, something has to burn.
  const Things fair_game = progress_.idle_errands > 0 ? thing::item : 0;
  const bool is_first = findings.wants(judge_drop);
  const bool has_dug =
      pilot.board().has(thing::brick) && pilot.bomb([&](const Board& board, Point site) {
        const int bricks = findings.bricks_for(board, site, pilot.pace, fair_game);
        return bricks > 0 ? 2 * bricks : 0;
      });
  if (has_dug && is_first && !pilot.board().has(thing::bomb)) pilot.bomber.press_space();
  progress_.idle_errands = has_dug ? 0 : progress_.idle_errands + 1;
  if (has_dug && findings.wants(judge_one_bomb) && findings.taken(thing::item) == 0 && !is_first) {
    pilot.press_again(Pilot::Encore::from_rest, ++progress_.tries[Errand::dig] > 4);
  }
  // An errand ends where it is safe, as that is where the next is taken back to.
  pilot.await_blast();
  // Mobs may be in the way.
  if (!has_dug && pilot.board().has(thing::brick) && pilot.hunt(true, 8'000)) {
    pilot.await_quiet();
    if (++progress_.tries[Errand::clear_the_way] <= 8) progress_.idle_errands = 0;
  }
  return progress_.idle_errands < 4;
}

bool Expedition::try_power_ups(Pilot& pilot, const Findings& findings) {
  const Round* round = findings.round();
  const std::vector<Taking> takings = round ? takings_in(*round) : std::vector<Taking>();
  const Sort last = takings.empty() ? Sort{thing::key} : findings.sorts.at(takings.back().look);
  const bool is_untried = last.kind != thing::key && last.kind != thing::door;
  const int reach = pilot.pace.reach;
  const auto anywhere = [&](const Board& board, Point site) {
    // Bombs in a row need room to run.
    const auto is_open = [&](Point way) { return !board.has(site + way, thing::any); };
    const int bricks = findings.bricks_for(board, site, pilot.pace);
    return bricks < 0 ? 0 : 1 + bricks + static_cast<int>(std::ranges::count_if(ways, is_open));
  };
  const auto with_room = [&](const Board& board, Point site) {
    const auto is_long = [&](Point way) {
      int cells = 0;
      while (!board.has(site + way * (cells + 1), thing::wall | thing::item)) ++cells;
      return cells > reach;
    };
    return std::ranges::any_of(ways, is_long) ? anywhere(board, site) : 0;
  };
  const auto volley = [&](const Pilot::Worth& worth, std::initializer_list<Pilot::Encore> encores) {
    if (!pilot.bomb(worth)) return false;
    for (const Pilot::Encore encore : encores) {
      if (!pilot.press_again(encore, progress_.tries[errand_] % 3 == 0)) break;
    }
    pilot.await_quiet();
    return true;
  };
  const auto is_proven = [](const auto& one) { return one.second.adds_bomb.value_or(false); };
  const bool has_one_more = findings.taken(thing::bomb_up) == 1;
  if (((is_untried && !last.adds_bomb && last.kind != thing::range_up &&
        std::ranges::none_of(findings.sorts, is_proven)) ||
       (has_one_more && findings.wants(judge_bomb_up))) &&
      may_try(Errand::try_a_second, 6) &&
      (volley(with_room, {Pilot::Encore::from_rest}) ||
       volley(anywhere, {Pilot::Encore::from_rest}))) {
    return true;
  }
  if (((is_untried && !last.adds_range && last.kind != thing::bomb_up) ||
       (findings.taken(thing::range_up) == 1 && findings.wants(judge_range_up))) &&
      may_try(Errand::measure_range, most_measurements) && volley(with_room, {})) {
    return true;
  }
  if (findings.taken(thing::bomb_up) == 0 || findings.fails(judge_bomb_up)) return false;
  if (findings.wants(judge_chain) && may_try(Errand::chain, 6) &&
      volley(anywhere, {Pilot::Encore::in_reach})) {
    return true;
  }
  return has_one_more && stages_begun_ == 1 && may_try(Errand::try_a_third, 1) &&
         volley(anywhere, {Pilot::Encore::at_once, Pilot::Encore::at_once});
}

bool Expedition::visit_an_item(Pilot& pilot, const Findings& findings, bool is_leaving) {
  const Round* round = findings.round();
  if (!round || (!findings.has_opened() && round->bombs.size() < most_opening_bombs && !is_leaving))
    return false;
  const Board& board = round->boards.back();
  // A key may work without going, and so may be among the things that stayed.
  const auto has_stayed = [&](const Taking& one) {
    const Sort& sort = findings.sorts.at(one.look);
    return sort.stayed && !(sort.kind & thing::power_up);
  };
  const bool may_hold_key = findings.taken(thing::key | thing::trinket | thing::mystery) > 0 ||
                            std::ranges::count_if(takings_in(*round), has_stayed) > 1;
  const bool is_door_tried =
      !findings.wants(judge_locked_door) ||
      std::ranges::any_of(findings.sorts, [](const auto& one) { return one.second.stayed; });
  const bool is_done_digging = is_leaving || (stages_begun_ > 1 && !findings.wants_power_ups());
  const std::vector<Taking> takings = takings_in(*round);
  const bool is_testing = !takings.empty() &&
                          findings.sorts.at(takings.back().look).kind == thing::mystery &&
                          !findings.sorts.at(takings.back().look).adds_range &&
                          progress_.tries[Errand::measure_range] < most_measurements && !is_leaving;
  std::vector<Point> cells = board.cells_with(thing::item);
  // The door comes last, as it may end the stage.
  std::ranges::stable_sort(cells, {}, [&](Point cell) {
    const Item* item = board.item_at(cell);
    const bool may_be_door =
        board.has(cell, thing::door) || (item && findings.sorts.at(item->look).stayed);
    return std::pair(may_be_door && may_hold_key, steps_between(cell, pilot.cell()));
  });
  for (const Point cell : cells) {
    const Things kind = findings.kind_at(board, cell);
    const Item* item = board.item_at(cell);
    const Sort sort = item ? findings.sorts.at(item->look) : Sort{};
    const bool is_door = kind == thing::door || (kind == thing::mystery && sort.stayed);
    const bool is_wanted =
        is_door              ? (may_hold_key ? is_done_digging : !is_door_tried)
        : kind == thing::key ? (is_door_tried || is_leaving) && findings.wants_the_door()
        : kind == thing::range_up
            ? findings.taken(kind) == 0 && findings.wants_range() && !is_testing
        : kind == thing::bomb_up
            ? findings.taken(kind) == 0 && findings.wants_bombs() && !is_testing
        : kind == thing::trinket
            ? findings.wants_the_door() &&
                  std::ranges::count(takings, item->look, &Taking::look) == 0 &&
                  (is_door_tried || is_leaving)
            : !is_testing &&
                  (!sort.was_visited() ||
                   (item && std::ranges::count(takings, item->look, &Taking::look) == 0));
    int& visits =
        progress_.visits[2 * (cell.y * board.size.x + cell.x) + (is_door && may_hold_key ? 1 : 0)];
    if (visits >= 2 || !pilot.can_reach(at_cell(cell))) continue;
    if (is_wanted) {
      ++visits;
      if (!is_door || !sort.was_visited())
        progress_.tries[Errand::measure_range] = progress_.tries[Errand::try_a_second] = 0;
      errand_ = is_door && may_hold_key ? Errand::leave : Errand::visit;
      if (!pilot.await_quiet() || !pilot.stay(2 * spread_ms) || !pilot.go(at_cell(cell)))
        return true;
      // Walking off shows whether it is still there, and whether the game goes on.
      if (!pilot.stay(spread_ms)) return true;
      if (pilot.cell() == cell) pilot.bomber.stir();
      pilot.stay(pilot.board().has(cell, thing::item) || is_door ? ending_ms : spread_ms);
      return true;
    }
    const bool is_spare =
        (kind & (thing::range_up | thing::bomb_up)) &&
        (findings.taken(kind) > 0 ||
         !(kind == thing::range_up ? findings.wants_range() : findings.wants_bombs()));
    if (is_spare && findings.wants(judge_burns_power_ups) && may_try(Errand::burn, 4) &&
        pilot.bomb([&](const Board& now, Point site) {
          return steps_between(site, cell) == 1 &&
                 findings.bricks_for(now, site, pilot.pace, kind) >= 0;
        })) {
      pilot.await_quiet();
      pilot.stay(2 * spread_ms);
      return true;
    }
  }
  return false;
}

bool Expedition::see_to_mobs(Pilot& pilot, const Findings& findings, bool is_leaving) {
  if (!opening_ || pilot.board().mobs.empty()) return false;
  const bool wants_walks = findings.wants(judge_random_walk) || findings.wants(judge_straight_walk);
  const bool wants_meeting = pilot.board().mobs.size() > 1 && findings.wants(judge_mob_meets_mob) &&
                             glances_ && Findings(*glances_).wants(judge_mob_meets_mob);
  if (is_leaving && (wants_walks || wants_meeting) && may_try(Errand::watch, 4)) {
    pilot.stay(12'000);
    return true;
  }
  // Mobs that are burnt early cannot be watched.
  const bool to_burn = !findings.wants(judge_mob_meets_bomb);
  const bool is_time =
      is_leaving || (pilot.elapsed_ms() >= progress_.next_hunt_ms &&
                     (stages_begun_ > 1 || (!to_burn && progress_.tries[Errand::hunt] < 2)));
  if (!findings.wants_mobs() || !is_time || !pilot.can_reach(has_mob) || !may_try(Errand::hunt, 10))
    return false;
  if (!pilot.hunt(to_burn, 8'000)) {
    // There may be no room to run until more has been dug.
    progress_.next_hunt_ms = pilot.elapsed_ms() + 12'000;
  } else if (pilot.await_quiet()) {
    pilot.stay(to_burn ? ending_ms : 0);
  }
  return true;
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
