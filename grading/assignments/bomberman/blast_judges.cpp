// The judges of explosions.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "grading/assignments/bomberman/events.hpp"
#include "grading/assignments/bomberman/judges.hpp"
#include "grading/checks/tally.hpp"
#include "sim/core/text.hpp"

namespace grading::bomberman {
namespace {

constexpr const char* no_blast = "No `bomb` was seen to go off by itself and leave a `flame`.";

constexpr double windows_tick_ms = 1'000.0 / 64;

struct Timing {
  std::int64_t ms = 0;
  const Blast* blast = nullptr;
};

// By the median, as a trace's clock stutters.
Finding judge_timings(std::vector<Timing> timings, std::string_view what, int ms,
                      int tolerance_ms) {
  if (timings.empty()) return not_exercised(no_blast);
  std::ranges::stable_sort(timings, {}, &Timing::ms);
  const Timing& median = timings[timings.size() / 2];
  const std::string message = fmt::format("{} {} ms", what, median.ms);
  const auto fits = [&](double factor) {
    return std::abs(static_cast<double>(median.ms) * factor - ms) <= tolerance_ms;
  };
  const std::int64_t timer_ms = median.blast->round->run->last().fields.number(timer_field);
  if (timer_ms > 0 && !fits(1)) {
    // Windows rounds a timer's period up to its own ticks, and here only the shortest are.
    const auto asked = static_cast<double>(timer_ms);
    const double here = std::max(asked, windows_tick_ms);
    const std::string why = fmt::format(" by the ticks of its {} ms timer", timer_ms);
    if (fits(asked / here))
      return with(median.blast->passed(message + ", and the right time" + why + '.'), "ms",
                  median.ms);
    if (timer_ms <= 50 && fits(std::ceil(asked / windows_tick_ms) * windows_tick_ms / here)) {
      return median.blast->round->run->for_review(
          message + ", which on Windows may come out right" + why + '.', median.blast->tick);
    }
  }
  return with(std::abs(median.ms - ms) <= tolerance_ms
                  ? median.blast->passed(message + '.')
                  : median.blast->failed(fmt::format("{}; it should be {} ms, give or take {}.",
                                                     message, ms, tolerance_ms)),
              "ms", median.ms);
}

std::optional<Finding> judge_reach(const Blast& blast, int range) {
  const Round& round = *blast.round;
  const Tick spread = round.after(blast.tick, spread_ms);
  for (const Point cell : round.at(std::min(spread, round.end)).cells_with(thing::flame)) {
    if (cell.x == blast.at.x || cell.y == blast.at.y) continue;
    return blast.failed(fmt::format("The bomb at {} burns {}, which is not in line with it.",
                                    place(blast.at), place(cell)));
  }
  std::optional<Finding> finding;
  for (const Point way : ways) {
    const int reach = blast.reach(way);
    // The handout does not say whether the key and the door stop flames.
    const int room = blast.room(way, thing::wall | thing::item);
    if (reach > range || (reach < std::min(range, room) && round.lasts_to(spread))) {
      return with(blast.failed(fmt::format("The bomb at {} should reach {} towards {}, but "
                                           "reaches {}.",
                                           place(blast.at), range, place(blast.at + way), reach)),
                  "range", reach);
    }
    if (reach == range && room > range) {
      finding = with(blast.passed(fmt::format("The explosion has a range of {}.", range)), "range",
                     range);
    }
  }
  return finding;
}

// Of the bombs that were dropped, and went off, after this many range power-ups.
Finding judge_ranges(const Rounds& rounds, int pickups, std::string unseen) {
  Tally tally;
  for (const Blast& blast : blasts_of(rounds)) {
    const Round& round = *blast.round;
    if (round.picked_up(thing::range_up, blast.dropped->tick) != pickups ||
        round.picked_up(thing::range_up | thing::other_up | thing::mystery, blast.tick) !=
            pickups) {
      continue;
    }
    tally.add(judge_reach(blast, 1 + pickups));
  }
  return tally.finding(std::move(unseen));
}

// Where the staged level has a power-up behind a brick.
std::vector<Point> staged_treasure(const Round& round) {
  std::vector<Point> cells;
  const std::optional<sim::Level>& level = round.run->setup().level;
  if (!level) return cells;
  const std::vector<std::string_view> rows = sim::split_lines(level->text);
  for (Point cell; cell.y < std::ssize(rows); ++cell.y) {
    for (cell.x = 0; cell.x < std::ssize(rows[cell.y]); ++cell.x) {
      if (rows[cell.y][cell.x] == 'R' || rows[cell.y][cell.x] == 'B') cells.push_back(cell);
    }
  }
  return cells;
}

// A failure, if a whole stage that was read from a window had only its key and its door.
std::optional<Finding> lack_of_power_ups(const Rounds& rounds) {
  constexpr std::size_t fewest_bricks = 30;
  std::size_t broken = 0;
  const Round* bare = nullptr;
  for (const Round& round : rounds) {
    Things seen = 0;
    for (const Board& board : round.boards) {
      for (const Item& item : board.items) seen |= board.things_at(item.at) & thing::item;
    }
    if (seen & ~(thing::key | thing::door)) return std::nullopt;
    const std::size_t left = round.boards.back().cells_with(thing::brick).size();
    broken += round.boards[0].cells_with(thing::brick).size() - left;
    if (left == 0 && seen == (thing::key | thing::door)) bare = &round;
  }
  if (!bare || broken < fewest_bricks) return std::nullopt;
  return bare->run->failed(
      fmt::format(
          "{} bricks were destroyed, all of one stage's among them, and none left a power-up.",
          broken),
      bare->boards.back().tick);
}

bool can_reach(const Board& board, Point from, Point to) {
  return std::ranges::any_of(ways, [&](Point way) {
    for (int cells = 1; cells <= board.range; ++cells) {
      if (from + way * cells == to) return true;
      if (board.has(from + way * cells, thing::any)) break;
    }
    return false;
  });
}

// When the board next has neither a bomb nor a flame; nothing if the round ends first.
std::optional<Tick> calm_after(const Round& round, Tick tick) {
  for (std::size_t index = round.index_at(tick) + 1; index < round.boards.size(); ++index) {
    const Board& board = round.boards[index];
    if (board.is_in_play() && !board.has(thing::bomb | thing::flame)) return board.tick;
  }
  return std::nullopt;
}

// A game may go on showing a bomb amid its own flames.
bool has_gone_off(const Round& round, const Bomb& bomb, Point neighbour, Tick from, Tick by) {
  if (!round.at(by).has(bomb.at, thing::bomb)) return true;
  return std::ranges::any_of(ways, [&](Point way) {
    const Point cell = bomb.at + way;
    return cell.x != neighbour.x && cell.y != neighbour.y &&
           round.ever_has(cell, thing::flame, from, by);
  });
}

}  // namespace

Finding judge_fuse(const Rounds& rounds, int ms, int tolerance_ms) {
  for (const Round& round : rounds) {
    for (const Bomb& bomb : round.bombs) {
      const Tick overdue = round.after(round.boards[bomb.dropped].tick, 2 * ms + tolerance_ms);
      if (bomb.blast || !round.lasts_to(overdue)) continue;
      return round.run->failed(fmt::format("The bomb at {} never goes off.", place(bomb.at)),
                               overdue);
    }
  }
  const std::vector<Blast> blasts = blasts_of(rounds);
  std::vector<Timing> timings;
  timings.reserve(blasts.size());
  for (const Blast& blast : blasts) {
    timings.push_back({blast.round->run->ms(blast.tick - blast.dropped->tick), &blast});
  }
  return judge_timings(timings, "A bomb goes off after", ms, tolerance_ms);
}

Finding judge_flame_time(const Rounds& rounds, int ms, int tolerance_ms) {
  const std::vector<Blast> blasts = blasts_of(rounds);
  std::vector<Timing> timings;
  for (const Blast& blast : blasts) {
    const Round& round = *blast.round;
    const auto burning = [](const Board& board) { return board.has(thing::flame); };
    const auto lit = std::find_if(round.boards.begin() + round.index_at(blast.tick),
                                  round.boards.end(), burning);
    if (lit == round.boards.end()) continue;
    const auto out = std::find_if_not(lit, round.boards.end(), burning);
    const Tick end = out == round.boards.end() ? round.end : out->tick;
    const std::int64_t lasted_ms = round.run->ms(end - lit->tick);
    const bool is_joined = std::ranges::any_of(round.bombs, [&](const Bomb& other) {
      const Tick tick = other.blast ? round.boards[*other.blast].tick : 0;
      return tick > blast.tick && tick < end;
    });
    const bool is_whole = out != round.boards.end() && out->is_in_play();
    if (!is_joined && (is_whole || lasted_ms > ms + tolerance_ms)) {
      timings.push_back({lasted_ms, &blast});
    }
  }
  return judge_timings(timings, "An explosion lasts", ms, tolerance_ms);
}

Finding judge_range(const Rounds& rounds) {
  return judge_ranges(rounds, 0, "No `flame` was seen with two open cells ahead of it.");
}

Finding judge_range_up(const Rounds& rounds) {
  return judge_ranges(rounds, 1, "No bomb was seen to go off in the open after a range power-up.");
}

Finding judge_breaks_bricks(const Rounds& rounds) {
  Tally tally;
  for (const Blast& blast : blasts_of(rounds)) {
    const Board* after = blast.aftermath();
    for (const Point way : ways) {
      const Point cell = blast.at + way;
      if (!after || !blast.before->has(cell, thing::brick)) continue;
      // It may crumble for as long as the flames last.
      const Tick latest = blast.round->after(blast.tick, ending_ms);
      if (!blast.round->at(latest).has(cell, thing::brick)) {
        tally.add(blast.passed("An explosion destroys the brick that it hits."));
      } else if (blast.round->lasts_to(latest)) {
        tally.add(
            blast.failed(fmt::format("The brick at {} outlasts a bomb next to it.", place(cell))));
      }
    }
  }
  return tally.finding("No bomb was seen to go off next to a brick.");
}

Finding judge_blocked(const Rounds& rounds) {
  Things stoppers = 0;
  Finding finding;
  for (const Blast& blast : blasts_of(rounds)) {
    const Board* after = blast.aftermath();
    for (const Point way : ways) {
      const int distance = blast.room(way, thing::wall) + 1;
      const Point wall = blast.at + way * distance;
      const Point behind = wall + way;
      const Things kind = blast.before->has(wall, thing::block) ? thing::block : thing::brick;
      const bool breaks_more =
          after && blast.before->has(behind, thing::brick) && !after->has(behind, thing::brick);
      if (blast.burns(behind) || breaks_more) {
        return blast.failed(fmt::format("The explosion goes through the {} at {}.",
                                        kind == thing::block ? "block" : "brick", place(wall)));
      }
      if (after && kind == thing::block && !after->has(wall, thing::block)) {
        return blast.failed(fmt::format("The explosion destroys the block at {}.", place(wall)));
      }
      if (!after || blast.dropped->range <= distance || after->has(behind, thing::block)) continue;
      stoppers |= kind;
      finding = blast.passed("Bricks and blocks stop an explosion.");
    }
  }
  if (stoppers == thing::wall) return finding;
  return not_exercised("No explosion had the range to go past both a brick and a block.");
}

Finding judge_reveal(const Rounds& rounds) {
  Tally tally;
  for (const Blast& blast : blasts_of(rounds)) {
    const Round& round = *blast.round;
    const Board* after = blast.aftermath();
    if (!after) continue;
    const std::vector<Point> treasure = staged_treasure(round);
    for (const Point cell : blast.before->cells_with(thing::brick)) {
      if (after->has(cell, thing::brick)) continue;
      const Tick later = round.after(after->tick, spread_ms);
      if (round.at(later).has(cell, thing::power_up)) {
        tally.add(blast.passed("Destroying a brick reveals the power-up behind it."));
      } else if (round.picked_up(thing::power_up, later) ==
                     round.picked_up(thing::power_up, blast.tick) &&
                 (round.ever_has(cell, thing::power_up, blast.tick, later) ||
                  (std::ranges::count(treasure, cell) > 0 &&
                   round.boards[0].has(thing::power_up)))) {
        tally.add(
            blast.failed(fmt::format("The brick at {} hid a power-up, but none is there "
                                     "after the explosion.",
                                     place(cell))));
      }
    }
  }
  Finding finding = tally.finding("No brick with a power-up behind it was destroyed.");
  return finding.outcome == Finding::Outcome::not_exercised
             ? lack_of_power_ups(rounds).value_or(finding)
             : finding;
}

Finding judge_burns_power_ups(const Rounds& rounds) {
  Tally tally;
  for (const Blast& blast : blasts_of(rounds)) {
    const Board* after = blast.aftermath();
    if (!after) continue;
    for (const Point cell : blast.before->cells_with(thing::power_up)) {
      if (!blast.burns(cell) && steps_between(cell, blast.at) > 1) continue;
      tally.add(
          after->has(cell, thing::power_up)
              ? blast.failed(fmt::format("The power-up at {} outlasts an explosion.", place(cell)))
              : blast.passed("An explosion destroys a power-up that lies in the open."));
    }
  }
  return tally.finding("No explosion was seen to reach a power-up.");
}

Finding judge_chain(const Rounds& rounds) {
  // The second fuse has to have well over `at_once_ms` left, or it would go off anyway.
  constexpr int at_once_ms = 300;
  constexpr int least_lead_ms = 600;
  Tick lone_ticks = 0;  // For which the flames of one bomb last.
  for (const Blast& blast : blasts_of(rounds)) {
    const std::optional<Tick> calm = calm_after(*blast.round, blast.tick);
    if (calm && (lone_ticks == 0 || *calm - blast.tick < lone_ticks))
      lone_ticks = *calm - blast.tick;
  }
  Tally tally;
  for (const Round& round : rounds) {
    for (const Bomb& first : round.bombs) {
      if (!first.blast || *first.blast == first.dropped) continue;
      const Tick tick = round.boards[*first.blast].tick;
      const Tick deadline = round.after(tick, at_once_ms);
      Board before = round.boards[*first.blast - 1];
      before.range = round.boards[first.dropped].range;
      for (const Bomb& second : round.bombs) {
        const Tick dropped = round.boards[second.dropped].tick;
        if (dropped < round.after(round.boards[first.dropped].tick, least_lead_ms) ||
            dropped >= tick || !before.has(second.at, thing::bomb) ||
            !can_reach(before, first.at, second.at)) {
          continue;
        }
        // Flames may hide the second bomb, and then only their end tells when it went off.
        const std::optional<Tick> calm = calm_after(round, tick);
        const bool is_timed =
            calm && lone_ticks > 0 && std::ranges::none_of(round.bombs, [&](const Bomb& third) {
              return third.dropped > second.dropped && round.boards[third.dropped].tick < *calm;
            });
        const Tick lead = dropped - round.boards[first.dropped].tick;
        if (is_timed ? *calm - tick - lone_ticks <= std::max(lead * 2 / 3, deadline - tick)
                     : lone_ticks == 0 && has_gone_off(round, second, first.at, tick, deadline)) {
          tally.add(round.run->passed("An explosion sets off the bomb that it hits.", tick));
        } else if (is_timed || (round.lasts_to(deadline) &&
                                !has_gone_off(round, second, first.at, tick, deadline))) {
          tally.add(round.run->failed(
              fmt::format("The explosion hit the bomb at {}, which did not go off at once.",
                          place(second.at)),
              tick));
        }
      }
    }
  }
  return tally.finding("No explosion was seen to hit a bomb with time left on its fuse.");
}

}  // namespace grading::bomberman
