// A window does not show which way a mob faces while it cannot move. So such mobs are dug out, to
// see along which line they then walk.

#include <algorithm>
#include <set>

#include "grading/assignments/bomberman/expedition.hpp"
#include "grading/assignments/bomberman/judges.hpp"
#include "grading/assignments/bomberman/scenarios.hpp"

namespace grading::bomberman {
namespace {

// Two mobs agree by chance half the time, so a game that has any is given longer.
constexpr std::uint64_t most_stages_with_none = 40;
constexpr std::uint64_t most_stages_tried = 120;
constexpr int most_ms_dug = 400'000;
constexpr int furthest_mob = 16;  // In steps from the player, bricks aside.
constexpr int most_bombs = 12;

std::set<int> straight_looks_in(const Recordings& recordings) {
  const Findings findings(recordings);
  std::set<int> looks;
  for (const Round& round : findings.rounds) {
    for (const Mob& mob : round.boards[0].mobs) {
      if (mob.type == Mob::Type::straight && mob.look != 0) looks.insert(mob.look);
    }
  }
  return looks;
}

Distances through_bricks_to(Board board, Point cell) {
  for (Things& things : board.cells) things &= thing::block;
  return distances_from(board, {cell});
}

// The nearest that starts shut in.
std::optional<Point> prisoner_on(const Board& board, const std::set<int>& looks) {
  const Distances steps = through_bricks_to(board, board.player.value_or(Point{}));
  std::optional<Point> nearest;
  int least = furthest_mob + 1;
  for (const Mob& mob : board.mobs) {
    if (!looks.contains(mob.look) || !board.shuts_in(mob.at) || board.has(mob.at, thing::wall))
      continue;
    if (steps_at(board, steps, mob.at) >= least) continue;
    nearest = mob.at;
    least = steps_at(board, steps, mob.at);
  }
  return nearest;
}

void dig_out(Pilot& pilot, Point prisoner) {
  const Distances steps = through_bricks_to(pilot.board(), prisoner);
  const auto worth = [&](const Board& board, Point site) {
    int best = 0;
    for (const Point way : ways) {
      if (!board.has(site + way, thing::brick)) continue;
      best = std::max(best, 1 << std::max(furthest_mob - steps_at(board, steps, site + way), 0));
    }
    return best;
  };
  for (int bombs = 0; bombs < most_bombs && pilot.board().shuts_in(prisoner); ++bombs) {
    if (!pilot.bomb(worth) || !pilot.await_blast() || !pilot.stay(spread_ms)) return;
  }
  pilot.await_quiet();
  pilot.stay(ending_ms + crumble_ms);
}

}  // namespace

Recordings dig_out_mobs(Lab& lab, Recordings runs) {
  const auto is_settled = [&] { return !Findings(runs).wants(judge_mob_shut_in); };
  const std::set<int> looks = straight_looks_in(runs);
  const std::optional<Pace> pace = lab.exploration<Expedition>().digging_pace();
  if (looks.empty() || !pace || is_settled()) return runs;
  std::int64_t dug_ms = 0;
  for (std::uint64_t seed = 1; seed <= most_stages_tried && dug_ms < most_ms_dug; ++seed) {
    if (dug_ms == 0 && seed > most_stages_with_none) break;
    try {
      Pilot pilot(lab.start(seed));
      pilot.pace = *pace;
      const std::optional<Point> prisoner = prisoner_on(pilot.board(), looks);
      if (!prisoner) continue;
      dig_out(pilot, *prisoner);
      dug_ms += pilot.elapsed_ms();
      runs.push_back(pilot.bomber.play());
    } catch (const Mishap&) {
      break;  // A crash in digging is another rule's.
    }
    if (is_settled()) break;
  }
  return runs;
}

}  // namespace grading::bomberman
