// The stages that an expedition only watches, for how they are made and how their mobs walk.

#include <algorithm>

#include "grading/assignments/bomberman/events.hpp"
#include "grading/assignments/bomberman/expedition.hpp"

namespace grading::bomberman {
namespace {

constexpr int most_ms_watched = 700'000;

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

}  // namespace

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

}  // namespace grading::bomberman
