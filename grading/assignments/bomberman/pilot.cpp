#include "grading/assignments/bomberman/pilot.hpp"

#include <algorithm>

#include "grading/assignments/bomberman/events.hpp"

namespace grading::bomberman {
namespace {

constexpr int most_refused_steps = 4;
constexpr int shunning_ms = 2'500;
constexpr double usual_risk = 0.06;

// Whether there is a cell out of its reach to run to, mobs aside.
bool has_shelter(const Board& board, const Pace& pace, Point site) {
  const std::vector<Point> burnt =
      cells_in_reach(board, site, pace.reach + 1, pace.burns_through_walls);
  const int most_steps = (pace.fuse_ms - 450) / pace.step_ms;
  for (const Point way : ways) {
    for (int steps = 1;
         steps <= most_steps && !board.has(site + way * steps, thing::wall | thing::item);
         ++steps) {
      const Point cell = site + way * steps;
      const Point side{way.y, way.x};
      const auto is_free = [&](Point one) { return !board.has(one, thing::wall | thing::item); };
      if (std::ranges::count(burnt, cell) == 0) return true;
      if (steps < most_steps && (is_free(cell + side) || is_free(cell - side))) return true;
    }
  }
  return false;
}

double boldness_after(std::int64_t ms) {
  return 1 + static_cast<double>(ms) / 2'500;
}

}  // namespace

bool has_mob(const Board& board, Point cell) {
  return board.has_mob_near(cell, 0);
}

std::vector<Point> Pilot::cells_where(const Place& is_there) const {
  std::vector<Point> cells;
  for (Point one; one.y < board().size.y; ++one.y) {
    for (one.x = 0; one.x < board().size.x; ++one.x) {
      if (!board().has(one, thing::wall) && is_there(board(), one)) cells.push_back(one);
    }
  }
  return cells;
}

bool Pilot::can_reach(const Place& is_there) const {
  return board().is_in_play() &&
         steps_at(board(), distances_from(board(), cells_where(is_there)), cell()) < unreachable;
}

void Pilot::follow_bombs() {
  std::erase_if(lit_, [&](Lit& lit) {
    const bool is_there = board().has(lit.at, thing::bomb);
    lit.was_seen |= is_there;
    // Until its time is up, flames elsewhere are another bomb's.
    const bool has_burnt = elapsed_ms() < lit.since_ms + pace.fuse_ms
                               ? board().has(lit.at, thing::flame)
                               : board().has(thing::flame);
    const bool may_be_hidden = !lit.was_seen && cell() == lit.at && !has_burnt;
    if (is_there || may_be_hidden) return false;
    duds += !lit.was_seen && lit.is_sure_to_drop ? 1 : 0;
    return true;
  });
  for (const Point at : board().cells_with(thing::bomb)) {
    if (std::ranges::count(lit_, at, &Lit::at) == 0)
      lit_.push_back({at, elapsed_ms() - pace.step_ms, true});
  }
}

Forecast Pilot::forecast(bool with_a_bomb_here) const {
  std::vector<Fuse> fuses;
  fuses.reserve(lit_.size() + 1);
  for (const Lit& lit : lit_) {
    fuses.push_back({lit.at, static_cast<int>(lit.since_ms + pace.fuse_ms - elapsed_ms())});
  }
  if (with_a_bomb_here) fuses.push_back({cell(), pace.fuse_ms});
  return {board(), pace, std::move(fuses)};
}

bool Pilot::move(const Distances& to_goal, std::int64_t since_ms) {
  if (!board().is_in_play() || board().has(cell(), thing::block) ||
      refused_steps_ >= most_refused_steps) {
    refused_steps_ = 0;
    return false;
  }
  const Point way = forecast().best_way(to_goal, boldness_after(elapsed_ms() - since_ms));
  const std::int64_t start_ms = elapsed_ms();
  if (way == Point{}) {
    bomber.idle();
  } else if (const bool meets_an_item = board().has(cell() + way, thing::item); bomber.step(way)) {
    const auto took_ms = static_cast<int>(std::min<std::int64_t>(elapsed_ms() - start_ms, 700));
    pace.step_ms = std::max((3 * pace.step_ms + took_ms) / 4, 100);
    arrived_ms_ = elapsed_ms();
    refused_steps_ = 0;
  } else {
    refused_steps_ += meets_an_item ? most_refused_steps : 1;
  }
  follow_bombs();
  return board().is_in_play();
}

void Pilot::press() {
  lit_.push_back({cell(), elapsed_ms(), false, is_calm()});
  bomber.press_space();
  follow_bombs();
}

bool Pilot::go(const Place& is_there, int most_ms) {
  // What it goes for may be gone as it gets there.
  const std::vector<Point> goals = cells_where(is_there);
  for (const std::int64_t since_ms = elapsed_ms(); std::ranges::count(goals, cell()) == 0;) {
    const Distances to_goal = distances_from(board(), goals);
    if (elapsed_ms() - since_ms >= most_ms || steps_at(board(), to_goal, cell()) == unreachable ||
        !move(to_goal, since_ms)) {
      return false;
    }
  }
  return board().is_in_play();
}

bool Pilot::stay(int ms) {
  const Point home = cell();
  for (const std::int64_t end_ms = elapsed_ms() + ms; elapsed_ms() < end_ms;) {
    if (!move(distances_from(board(), {home}), elapsed_ms())) break;
  }
  return board().is_in_play();
}

bool Pilot::await_blast() {
  const std::int64_t end_ms = elapsed_ms() + 3 * ending_ms;
  while (!lit_.empty() && elapsed_ms() < end_ms && stay(1)) {
  }
  return stay(spread_ms) && lit_.empty();
}

bool Pilot::await_quiet() {
  const std::int64_t end_ms = elapsed_ms() + 3 * ending_ms;
  while (!is_calm() && elapsed_ms() < end_ms && stay(1)) {
  }
  return board().is_in_play() && is_calm();
}

std::optional<Point> Pilot::best_site(const Worth& worth,
                                      const std::map<int, std::int64_t>& shunned) const {
  Board later = board();
  int wait_ms = board().has(thing::flame) ? pace.flame_ms / 2 : 0;
  for (const Lit& lit : lit_) {
    wait_ms = static_cast<int>(lit.since_ms + pace.fuse_ms + pace.flame_ms - elapsed_ms());
    // Its bricks are worth nothing more, and may still leave an item.
    for (const Point burnt : cells_in_reach(board(), lit.at, pace.sure_reach)) {
      if (board().has(burnt, thing::brick)) later.at(burnt) = thing::block;
    }
  }
  const Distances steps = distances_from(later, {cell()});
  const Distances from_mobs = distances_from(later, cells_where(has_mob));
  std::optional<Point> best;
  double most = 0;
  for (int index = 0; index < std::ssize(steps); ++index) {
    const Point site = later.cell_at(index);
    const auto until = shunned.find(index);
    if (steps[index] == unreachable || later.has(site, thing::item | thing::wall) ||
        (until != shunned.end() && until->second > elapsed_ms())) {
      continue;
    }
    const int walk_ms = steps[index] * pace.step_ms;
    const int elbow_room = std::min(from_mobs[index], 5) + 1;
    const double rate =
        elbow_room * worth(later, site) /
        (pace.fuse_ms + pace.flame_ms + 1.0 + std::max(walk_ms - wait_ms, walk_ms / 4));
    if (rate > most && has_shelter(later, pace, site)) std::tie(best, most) = std::pair(site, rate);
  }
  return best;
}

bool Pilot::bomb(const Worth& worth, int most_ms) {
  std::map<int, std::int64_t> shunned;  // Until when, for sites that had a mob too near.
  for (const std::int64_t since_ms = elapsed_ms(); elapsed_ms() - since_ms < most_ms;) {
    if (!board().is_in_play()) return false;
    const std::optional<Point> site = best_site(worth, shunned);
    if (!site && is_calm() && shunned.empty()) return false;
    if (site == cell() && is_calm()) {
      if (forecast(true).risk_after(pace.step_ms) <
          usual_risk * boldness_after(elapsed_ms() - since_ms)) {
        press();
        return board().is_in_play();
      }
      shunned[board().index_of(cell())] = elapsed_ms() + shunning_ms;
      continue;
    }
    if (!move(distances_from(board(), {site.value_or(cell())}), since_ms)) return false;
  }
  return false;
}

bool Pilot::press_again(Encore encore, bool is_reckless) {
  constexpr int lead_ms = 700;  // Of the first fuse, so that a chain shows.
  if (lit_.empty()) return false;
  const Lit first = lit_.front();
  const auto is_fit = [&](const Board& now, Point one) {
    return !now.has(one, thing::any) && std::ranges::count(lit_, one, &Lit::at) == 0 &&
           (encore != Encore::in_reach || steps_between(one, first.at) == 1);
  };
  const int press_ms = encore == Encore::from_rest ? sure_ms + 100 : 100;
  while (!lit_.empty() && elapsed_ms() + press_ms + 50 < first.since_ms + pace.fuse_ms) {
    const bool is_time = encore == Encore::from_rest  ? elapsed_ms() - arrived_ms_ >= sure_ms
                         : encore == Encore::in_reach ? elapsed_ms() - first.since_ms >= lead_ms
                                                      : true;
    const bool is_placed = is_fit(board(), cell());
    if (is_placed && is_time &&
        (is_reckless || forecast(true).risk_after(press_ms + pace.step_ms / 2) < 3 * usual_risk)) {
      press();
      return board().is_in_play();
    }
    if (is_placed && (is_reckless || encore == Encore::in_reach) && !is_time) {
      bomber.idle();
    } else if (!move(distances_from(board(), cells_where(is_fit)), elapsed_ms())) {
      break;
    }
  }
  return false;
}

bool Pilot::hunt(bool to_burn, int most_ms) {
  for (const std::int64_t since_ms = elapsed_ms(); elapsed_ms() - since_ms < most_ms;) {
    if (!can_reach(has_mob)) return false;
    const Distances from_mobs = distances_from(board(), cells_where(has_mob));
    const std::vector<Point> burnt = cells_in_reach(board(), cell(), pace.reach);
    const auto has_item = [&](Point one) { return board().has(one, thing::item); };
    if (is_calm() && std::ranges::none_of(burnt, has_item)) {
      const Forecast after = forecast(true);
      const double chance =
          to_burn
              ? after.chance_of_a_mob(burnt, pace.fuse_ms + 100, pace.fuse_ms + pace.flame_ms / 2)
              : forecast().chance_of_a_mob({cell()}, 2 * pace.mob_ms, pace.fuse_ms - pace.mob_ms);
      const double boldness = boldness_after(elapsed_ms() - since_ms);
      if (chance > 0.3 + 0.3 / boldness && after.risk_after(pace.step_ms) < usual_risk * boldness) {
        press();
        return board().is_in_play();
      }
    }
    const auto is_a_stand = [&](const Board& now, Point one) {
      const int steps = steps_at(now, from_mobs, one);
      return steps >= 2 && steps <= 4 && !now.has(one, thing::item) &&
             std::ranges::any_of(now.mobs, [&](const Mob& mob) {
               return mob.at + mob.facing * steps == one || mob.at - mob.facing * steps == one;
             });
    };
    const std::vector<Point> stands = cells_where(is_a_stand);
    if (!move(stands.empty() ? from_mobs : distances_from(board(), stands), since_ms)) return false;
  }
  return false;
}

bool Pilot::await_a_mob(int most_ms) {
  const auto is_in_its_path = [&](const Board& now, Point one) {
    return one != bomber.start() && !now.has(one, thing::any) &&
           std::ranges::any_of(now.mobs, [&](const Mob& mob) {
             for (const Point way : {mob.facing, mob.facing * -1}) {
               for (Point next = mob.at + way; way != Point{} && !now.has(next, thing::wall);
                    next = next + way) {
                 if (next == one) return true;
               }
             }
             return false;
           });
  };
  for (const std::int64_t end_ms = elapsed_ms() + most_ms; elapsed_ms() < end_ms;) {
    if (!board().is_in_play()) return false;
    if (is_in_its_path(board(), cell())) {
      const auto has_come = [&](const Board& now) {
        return now.has_mob_near(cell(), 0) || !is_in_its_path(now, cell());
      };
      bomber.wait_until(has_come, 2 * ending_ms);
      if (!board().is_in_play() || board().has_mob_near(cell(), 0)) return true;
      continue;
    }
    const std::vector<Point> paths = cells_where(is_in_its_path);
    // It has come to be hit, so it need not be careful.
    if (!move(distances_from(board(), paths), elapsed_ms() - 60'000)) return !board().is_in_play();
  }
  return false;
}

}  // namespace grading::bomberman
