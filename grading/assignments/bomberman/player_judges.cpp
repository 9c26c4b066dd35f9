// The judges of what the keys do, and of what happens to the player.

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "grading/assignments/bomberman/events.hpp"
#include "grading/assignments/bomberman/judges.hpp"
#include "grading/checks/tally.hpp"
#include "sim/games/bomberman/directions.hpp"

namespace grading::bomberman {
namespace {

using sim::bomberman::space_key;

// The ticks from which the player stays for a moment in a cell that goes on holding such a thing.
std::vector<Tick> stays_on(const Round& round, Things things) {
  std::vector<Tick> ticks;
  for (const Board& board : round.boards) {
    if (!board.player || !board.has(*board.player, things)) continue;
    const Tick later = round.after(board.tick, sure_ms);
    if (round.stands_still(board.tick, later) && round.at(later).has(*board.player, things)) {
      ticks.push_back(board.tick);
    }
  }
  return ticks;
}

Finding judge_collecting(const Rounds& rounds, Things things, std::string_view name) {
  Tally tally;
  for (const Round& round : rounds) {
    for (const Tick tick : stays_on(round, things)) {
      const Tick later = round.after(tick, crumble_ms);
      if (!round.lasts_to(later) || !round.at(later).has(round.player_at(tick), things)) continue;
      tally.add(round.run->failed(
          fmt::format("The player stepped on a {}, and it stayed where it was.", name), tick));
    }
    for (const Pickup& pickup : round.pickups) {
      if ((pickup.what & things) == 0) continue;
      tally.add(round.run->passed(fmt::format("Stepping on a {} picks it up.", name), pickup.tick));
    }
  }
  return tally.finding(fmt::format("The player never got to a {}.", name));
}

bool holds_key(const Round& round, Tick tick) {
  return round.at(tick).has_key || round.picked_up(thing::key, tick) > 0;
}

// The first time in the moments before the round was lost that the player was by the danger.
template <class IsNear>
std::optional<Tick> fatal_meeting(const Round& round, IsNear is_near) {
  if (!round.is_lost) return std::nullopt;
  std::optional<Point> player;
  for (std::size_t index = round.index_at(round.end - round.run->ticks_in(ending_ms));
       index < round.boards.size(); ++index) {
    const Board& board = round.boards[index];
    if (board.player && (!player || board.has_player_near(*player, 1))) player = board.player;
    if (player && is_near(board, *player)) return board.tick;
  }
  return std::nullopt;
}

// The first board with more bombs than `pickups` bomb power-ups allow.
const Board* excess_of_bombs(const Round& round, int pickups) {
  for (const Bomb& bomb : round.bombs) {
    const Board& board = round.boards[bomb.dropped];
    const auto is_live = [&](Point cell) { return !board.has(cell, thing::flame); };
    if (round.picked_up(thing::bomb_up, board.tick) == pickups &&
        round.picked_up(thing::other_up | thing::mystery | thing::trinket, board.tick) == 0 &&
        std::ranges::count_if(board.cells_with(thing::bomb), is_live) > pickups + 1) {
      return &board;
    }
  }
  return nullptr;
}

// A tap after which the player comes to rest a little further on, in the same cell. A first tap may
// only turn it, and its picture with it, so the next one that way has to do the same.
std::optional<Finding> find_creeping(const Round& round) {
  sim::KeySet crept_by = 0;
  for (const Press& press : presses_in(round)) {
    const bool is_second = std::exchange(crept_by, 0) == press.key;
    const Tick rested = round.after(press.tick, move_ms);
    if (!is_arrow(press) || press.held_ms > longest_tap_ms || press.until < rested ||
        !round.lasts_to(rested) || !round.stands_still(press.tick, press.until)) {
      continue;
    }
    const Point way = way_for(press.key);
    const Point offset = round.at(rested).player_offset;
    const Point shift = offset - round.at(press.tick).player_offset;
    const int crept = along(shift, way);
    if (crept < least_creep || offset != round.at(press.until).player_offset ||
        round.at(press.tick).has(round.player_at(press.tick) + way, thing::any)) {
      continue;
    }
    crept_by = press.key;
    if (!is_second && crept < sure_creep) continue;
    return round.run->failed(
        fmt::format("One tap of the {} key moved the player only {}% of a cell.",
                    round.run->game().keys[std::countr_zero(press.key)], crept),
        press.tick);
  }
  return std::nullopt;
}

}  // namespace

Finding judge_move(const Rounds& rounds) {
  sim::KeySet tapped = 0;
  Finding finding;
  for (const Round& round : rounds) {
    const Run& run = *round.run;
    const Tick begin = round.boards[0].tick;
    if (const std::string_view keys = run.at(begin).fields.text(other_keys_field); !keys.empty()) {
      return run.failed(fmt::format("The player is moved by {}, and not by the arrow keys.", keys),
                        begin);
    }
    if (std::optional<Finding> creep = find_creeping(round)) return *creep;
    for (const Press& press : presses_in(round)) {
      const Tick until = std::min(press.until, round.after(press.tick, 3 * move_ms));
      if (!is_arrow(press) || until < round.after(press.tick, move_ms) || !round.lasts_to(until) ||
          !round.stands_still(press.tick - run.ticks_in(move_ms), press.tick)) {
        continue;
      }
      const Point from = round.player_at(press.tick);
      const Point to = round.player_at(until);
      const Point way = way_for(press.key);
      if (round.at(press.tick).has(from + way, thing::wall | thing::bomb | thing::door)) continue;
      const int cells = steps_between(from, to);
      const std::string_view key = run.game().keys[std::countr_zero(press.key)];
      const bool is_clean_tap = press.held_ms <= longest_tap_ms && press.rest_ms >= move_ms;
      if (cells == 0 && press.held_ms >= move_ms && is_listening(round, press.tick) &&
          round.stands_still(press.tick, until)) {
        return run.failed(fmt::format("The {} key was held, and the player did not move.", key),
                          press.tick);
      }
      if (is_clean_tap && (cells > 1 || to != from + way * cells)) {
        return run.failed(fmt::format("One tap of the {} key moved the player from {} to {}.", key,
                                      place(from), place(to)),
                          press.tick);
      }
      if (to != from + way || press.held_ms >= move_ms) continue;
      tapped |= press.key;
      finding = run.passed("Each arrow key moves the player one cell.", press.tick);
    }
  }
  if (tapped == space_key - 1) return finding;
  return not_exercised("Not every arrow key was seen to move the player one cell.");
}

Finding judge_solid(const Rounds& rounds) {
  Things met = 0;
  Finding finding;
  for (const Round& round : rounds) {
    for (const Board& board : round.boards) {
      if (!board.player || board.player == round.boards[0].player) continue;
      const Board& later = round.at(round.after(board.tick, crumble_ms));
      if (!board.has(*board.player, thing::wall) || !later.has(*board.player, thing::wall))
        continue;
      return round.run->failed(
          fmt::format("The player walked into the {} at {}.",
                      board.has(*board.player, thing::brick) ? "brick" : "block",
                      place(*board.player)),
          board.tick);
    }
    for (const Press& press : presses_in(round)) {
      for (const Things wall : {thing::block, thing::brick}) {
        if (!bumps(round, press, wall)) continue;
        met |= wall;
        finding = round.run->passed("Blocks and bricks stop the player.", press.tick);
      }
    }
  }
  if (met == thing::wall) return finding;
  return not_exercised("The player did not walk up against both a block and a brick.");
}

Finding judge_pick_up(const Rounds& rounds) {
  return judge_collecting(rounds, thing::range_up | thing::bomb_up, "power-up");
}

Finding judge_key(const Rounds& rounds) {
  return judge_collecting(rounds, thing::key, "key");
}

Finding judge_locked_door(const Rounds& rounds) {
  Tally tally;
  for (const Round& round : rounds) {
    const Run& run = *round.run;
    const Board& last = round.boards.back();
    const bool was_on_key = std::ranges::any_of(round.boards, [](const Board& board) {
      return board.player && board.has(*board.player, thing::key);
    });
    // With neither `has_key` nor a key to see, it may have been picked up out of sight.
    const auto was_read = [](const Board& board) { return !board.items.empty(); };
    const bool shows_keys = run.at(last.tick).fields.find("has_key") || last.has(thing::key) ||
                            std::ranges::any_of(round.boards, was_read);
    if (round.is_won && shows_keys && !holds_key(round, round.end) && !was_on_key &&
        round.picked_up(thing::mystery | thing::trinket, round.end) == 0) {
      tally.add(run.failed("The stage was cleared without the key.", round.end));
    }
    std::vector<Tick> tries = stays_on(round, thing::door);
    for (const Press& press : presses_in(round)) {
      if (bumps(round, press, thing::door)) tries.push_back(press.tick);
    }
    for (const Tick tick : tries) {
      if (holds_key(round, tick) || !round.lasts_to(round.after(tick, ending_ms))) continue;
      tally.add(run.passed("The door stays shut without the key.", tick));
    }
  }
  return tally.finding("The player never got to the door without the key.");
}

Finding judge_clear(const Rounds& rounds) {
  Tally tally;
  for (const Round& round : rounds) {
    const Run& run = *round.run;
    for (const Tick tick : stays_on(round, thing::door)) {
      if (!holds_key(round, tick) || !round.lasts_to(round.after(tick, ending_ms))) continue;
      tally.add(run.failed("The player is on the door with the key, and the stage is not cleared.",
                           tick));
    }
    if (!round.is_won || !holds_key(round, round.end)) continue;
    bool was_at_the_door = false;
    for (std::size_t index = round.index_at(round.end - run.ticks_in(ending_ms));
         index < round.boards.size(); ++index) {
      for (const Point door : round.boards[index].cells_with(thing::door)) {
        was_at_the_door |= round.boards[index].has_player_near(door, 1);
      }
    }
    tally.add(was_at_the_door
                  ? run.passed("Stepping on the door with the key clears the stage.", round.end)
                  : run.for_review("The stage was cleared away from any `door`.", round.end));
  }
  return tally.finding("The player never got to the door with the key.");
}

Finding judge_flame_kills(const Rounds& rounds) {
  Tally tally;
  for (const Round& round : rounds) {
    for (const Tick tick : stays_on(round, thing::flame)) {
      // One who is sent back to the start from close by cannot be told from one who walks there.
      const Tick later = round.after(tick, ending_ms);
      if (!round.lasts_to(later) || round.at(later).player == round.boards[0].player) continue;
      tally.add(round.run->failed("The player stood in an explosion, and lived.", tick));
    }
    // A game may say that it is over before it draws the flames.
    const auto burns = [&](const Board& board, Point cell) {
      const auto is_due = [&](const Bomb& bomb) {
        return !bomb.blast && steps_between(bomb.at, cell) <= 1 &&
               round.after(round.boards[bomb.dropped].tick, crumble_ms) <= board.tick;
      };
      return board.has(cell, thing::flame) ||
             (&board == &round.boards.back() && !board.has_mob_near(cell, 2) &&
              std::ranges::any_of(round.bombs, is_due));
    };
    const Board& last = round.boards.back();
    const bool may_be_bitten =
        last.player && last.has_mob_near(*last.player, 1) && !last.has(*last.player, thing::flame);
    if (const auto tick = fatal_meeting(round, burns); tick && !may_be_bitten) {
      tally.add(round.run->passed("An explosion kills the player.", *tick));
    }
  }
  return tally.finding("The player was never caught in an explosion.");
}

Finding judge_mob_kills(const Rounds& rounds) {
  Tally tally;
  for (const Round& round : rounds) {
    for (std::size_t index = 1; index < round.boards.size(); ++index) {
      const Board& board = round.boards[index];
      if (!board.player || !board.has_mob_near(*board.player, 0)) continue;
      const Tick later = round.after(board.tick, ending_ms);
      const Tick earlier = board.tick - round.run->ticks_in(move_ms);
      if (!round.lasts_to(later) || !round.stands_still(earlier, round.after(board.tick, move_ms)))
        continue;
      const std::string message = "A mob walked into the player, who lived.";
      // At the start, the player may have died and come back to the same cell.
      tally.add(board.player == round.boards[0].player ? round.run->for_review(message, board.tick)
                                                       : round.run->failed(message, board.tick));
    }
    const auto bites = [](const Board& board, Point cell) {
      return board.has_mob_near(cell, 1) && !board.has(thing::flame | thing::bomb);
    };
    if (const auto tick = fatal_meeting(round, bites)) {
      tally.add(round.run->passed("A mob that hits the player kills them.", *tick));
    }
  }
  return tally.finding("No mob was seen to walk into the player.");
}

Finding judge_drop(const Rounds& rounds) {
  Tally tally;
  for (const Round& round : rounds) {
    for (const Request& request : requests_in(round)) {
      const Tick tick = request.press.tick;
      if (request.is_granted) tally.add(round.run->passed("Space drops a bomb.", tick));
      // Flames with no bomb before them are a slip in the wiring.
      const bool is_unseen =
          round.bombs.empty() &&
          std::ranges::any_of(round.boards, [](auto& one) { return one.has(thing::flame); });
      if (request.down > 0 || !request.is_refused || is_unseen) continue;
      tally.add(round.run->failed("Space was pressed with no bomb down, and dropped none.", tick));
    }
  }
  return tally.finding("Space was not seen to bring an entity of the kind `bomb`.");
}

Finding judge_one_bomb(const Rounds& rounds) {
  Tally tally;
  for (const Round& round : rounds) {
    if (const Board* board = excess_of_bombs(round, 0)) {
      return round.run->failed("Two bombs are down at once, before any power-up.", board->tick);
    }
    for (const Request& request : requests_in(round)) {
      const Tick tick = request.press.tick;
      if (request.down != 1 || request.is_granted || round.picked_up(thing::bomb_up, tick) > 0) {
        continue;
      }
      tally.add(round.run->passed("At first the player has only one bomb.", tick));
    }
  }
  return tally.finding("Space was not pressed again while the first bomb was down.");
}

Finding judge_bomb_up(const Rounds& rounds) {
  const bool had_two = judge_one_bomb(rounds).outcome == Finding::Outcome::fail;
  Tally tally;
  for (const Round& round : rounds) {
    const Run& run = *round.run;
    if (const Board* board = excess_of_bombs(round, 1)) {
      return run.failed("Three bombs are down at once, after one bomb power-up.", board->tick);
    }
    for (const Request& request : requests_in(round)) {
      const Tick tick = request.press.tick;
      if (request.down != 1 || round.picked_up(thing::bomb_up, tick) == 0) continue;
      if (request.is_granted) {
        tally.add(
            had_two
                ? run.for_review(
                      "Two bombs could be down before any power-up, so a second one shows nothing.",
                      tick)
                : run.passed("A bomb power-up gives one more bomb.", tick));
      }
      if (request.is_refused) {
        tally.add(run.failed("After a bomb power-up, there is still no second bomb.", tick));
      }
    }
  }
  return tally.finding("A second bomb was not tried after a bomb power-up.");
}

}  // namespace grading::bomberman
